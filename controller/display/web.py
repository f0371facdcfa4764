"""What every page's server shares: safe headers, checks on who is asking, and errors."""

import json
import ssl
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from importlib.resources import files
from os import strerror
from pathlib import PurePath
from typing import Any, TypeAlias

from aiohttp import web

from controller.errors import BadInput
from controller.files.numbers import as_written

Handler: TypeAlias = Callable[[web.Request], Awaitable[web.StreamResponse]]

LOOPBACK = "127.0.0.1"
LOOPBACK_NAMES = frozenset({LOOPBACK, "localhost", "::1"})
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


def guarded_app(
    statuses: dict[type[Exception], int], *, policy: str = "", any_host: bool = False
) -> web.Application:
    """`statuses` gives each error meant for the user its status; `policy` adds to the CSP."""
    statuses = {BadInput: 400, **statuses}
    if "frame-ancestors" not in policy:
        policy += "; frame-ancestors 'none'"

    @web.middleware
    async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
        # Host stops DNS rebinding, and Origin stops another site's page in the same browser.
        if not (any_host or _host_name(request) in LOOPBACK_NAMES):
            return error(403, "This server answers only to localhost")
        own = f"{request.scheme}://{request.host}"
        if request.headers.get("Origin", own) != own:
            return error(403, "Requests from other sites are refused")
        try:
            return await handler(request)
        except tuple(statuses) as problem:
            status = next(code for kind, code in statuses.items() if isinstance(problem, kind))
            return error(status, str(problem))
        except web.HTTPError as problem:
            return error(problem.status, problem.reason)

    async def add_headers(_: web.Request, response: web.StreamResponse) -> None:
        response.headers["Content-Security-Policy"] = (
            f"default-src 'self'; base-uri 'none'; form-action 'self'; {policy.lstrip('; ')}"
        )
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Referrer-Policy"] = "same-origin"
        response.headers["Cache-Control"] = "no-store"

    app = web.Application(middlewares=[guard])
    app.on_response_prepare.append(add_headers)
    return app


def static_routes(package: str, prefix: str = "/static", home: str = "") -> list[web.RouteDef]:
    """A package's static folder, read once. Its index.html is at `home`, or at / for /static."""
    routes, home = [], "/" if prefix == "/static" else home
    for file in (files(package) / "static").iterdir():
        if kind := _TYPES.get(PurePath(file.name).suffix):
            path = home if home and file.name == "index.html" else f"{prefix}/{file.name}"
            routes.append(web.get(path, _constant(file.read_bytes(), kind)))
    return routes


@asynccontextmanager
async def listening(
    app: web.Application, port: int, host: str = LOOPBACK, tls: ssl.SSLContext | None = None
) -> AsyncIterator[None]:
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port, ssl_context=tls).start()
        except OverflowError:
            raise BadInput(f"there is no port {port}: choose one up to 65535") from None
        except OSError as problem:
            why = strerror(problem.errno) if problem.errno and problem.errno > 0 else problem
            raise BadInput(f"can't listen on {host} port {port} ({why}): choose another") from None
        yield
    finally:
        await runner.cleanup()


async def json_body(request: web.Request) -> dict[str, Any]:
    try:
        is_json = request.content_type == "application/json"
        body = json.loads(await request.text(), parse_float=as_written) if is_json else None
    except (ValueError, RecursionError, LookupError):
        body = None
    if not isinstance(body, dict):
        raise BadInput("Send one JSON object, as application/json")
    return body


def bearer(request: web.Request) -> str:
    return request.headers.get("Authorization", "").removeprefix("Bearer ")


def error(status: int, text: str) -> web.Response:
    return web.json_response({"error": text}, status=status)


def _host_name(request: web.Request) -> str | None:
    try:
        return request.url.host
    except ValueError:
        return None


def _constant(content: bytes, kind: str) -> Handler:
    async def serve(_: web.Request) -> web.Response:
        return web.Response(body=content, content_type=kind, charset="utf-8")

    return serve
