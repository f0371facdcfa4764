"""What every page's server shares: safe headers, checks on who is asking, and errors."""

import asyncio
import json
import logging
import socket
import ssl
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, closing
from importlib.resources import files
from os import strerror
from pathlib import PurePath
from typing import Any, TypeAlias

from aiohttp import web
from aiohttp.http import HttpProcessingError

from controller.display.connections import BACKLOG, Connections
from controller.errors import BadInput, Unavailable
from controller.files.numbers import as_written

Handler: TypeAlias = Callable[[web.Request], Awaitable[web.StreamResponse]]

LOOPBACK = "127.0.0.1"
LOOPBACK_NAMES = frozenset({LOOPBACK, "localhost", "::1"})
MOST_BODY_BYTES, BODY_SECONDS = 128 << 10, 5.0
IDLE_SECONDS = 75.0  # between one request on a connection and the next
_MALFORMED = HttpProcessingError, web.RequestPayloadError
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}

# A malformed request is answered with 400. It is not ours to mend, and anyone could flood the log.
_server_log = logging.getLogger(__name__)
_server_log.addFilter(lambda said: not (said.exc_info and isinstance(said.exc_info[1], _MALFORMED)))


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
    connections = Connections(tls)
    app.middlewares.insert(0, connections.watch)
    runner = web.AppRunner(
        app,
        access_log=None,
        logger=_server_log,
        shutdown_timeout=1,
        keepalive_timeout=IDLE_SECONDS,
        auto_decompress=False,
    )
    await runner.setup()
    assert runner.server
    async with AsyncExitStack() as stack:
        stack.push_async_callback(runner.cleanup)
        for door in await _doors(host, port):
            stack.enter_context(door)
            accepting = asyncio.create_task(connections.accept(door, runner.server))
            stack.push_async_callback(asyncio.wait, [accepting])
            stack.callback(accepting.cancel)
        yield


async def _doors(host: str, port: int) -> list[socket.socket]:
    """A listening socket for each of the host's addresses."""
    bind = asyncio.get_running_loop().create_server
    try:
        with closing(await bind(asyncio.Protocol, host, port, start_serving=False)) as bound:
            for door in (doors := [each.dup() for each in bound.sockets]):
                door.listen(BACKLOG)
    except OverflowError:
        raise BadInput(f"there is no port {port}: choose one up to 65535") from None
    except OSError as problem:
        why = strerror(problem.errno) if problem.errno and problem.errno > 0 else problem
        raise Unavailable(f"can't listen on {host} port {port} ({why})") from None
    return doors


async def json_body(request: web.Request, most_bytes: int = MOST_BODY_BYTES) -> dict[str, Any]:
    content = await _content(request, most_bytes)
    try:
        is_json = request.content_type == "application/json"
        body = json.loads(content, parse_float=as_written) if is_json else None
    except (ValueError, RecursionError):
        body = None
    if not isinstance(body, dict):
        raise BadInput("Send one JSON object, as application/json")
    return body


async def _content(request: web.Request, most_bytes: int) -> bytes:
    if request.headers.get("Content-Encoding", "identity").lower() != "identity":
        raise web.HTTPUnsupportedMediaType(reason="Send the body as it is, not compressed")
    try:
        async with asyncio.timeout(BODY_SECONDS):
            await request.content.readexactly(most_bytes + 1)
    except asyncio.IncompleteReadError as whole:
        return whole.partial
    except TimeoutError:
        raise web.HTTPRequestTimeout(reason="The body took too long to come") from None
    except (OSError, *_MALFORMED):
        raise BadInput("The body was cut short") from None
    reason = f"The body is over {most_bytes >> 10:,} KiB"
    raise web.HTTPRequestEntityTooLarge(most_bytes, most_bytes + 1, reason=reason)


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
