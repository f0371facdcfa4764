"""The dealer display's routes. It listens on loopback only."""

import asyncio
import hmac
from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import asdict
from typing import Literal, Protocol

from aiohttp import web
from pydantic import Field

from controller import words
from controller.audit.telling import recall
from controller.display.desk import Desk, NotAllowed
from controller.display.health import Monitor
from controller.display.sign.routes import sign_routes
from controller.display.web import bearer, guarded_app, json_body, listening, static_routes
from controller.files.schema import Model, under
from controller.games.summary import Json
from controller.staff.changes import StaffChange
from controller.staff.denials import Busy, Denied, MustChoose
from controller.staff.sessions import Session
from controller.table.state import Refusal
from controller.view.day import day_view
from controller.view.notation import PLAIN, Notation
from controller.view.posted import posted_rules

DONE = {"ok": True}
MOST_STAFF_BYTES = 4 << 20


class Credentials(Model):
    id: str = Field(max_length=64)
    pin: str = Field(max_length=64, repr=False)
    role: Literal["dealer", "supervisor"]


class NewPin(Model):
    id: str = Field(max_length=64)
    pin: str = Field(max_length=64, repr=False)
    new_pin: str = Field(max_length=64, repr=False)


class FloorLink(Protocol):
    token: str

    async def question(self) -> Json: ...
    async def hear(self, body: Json) -> None: ...


def serving(
    desk: Desk,
    monitor: Monitor,
    port: int,
    framed_by: Sequence[str],
    link: FloorLink | None = None,
    notation: Notation = PLAIN,
) -> AbstractAsyncContextManager[None]:
    policy = f"frame-ancestors {' '.join(framed_by)}" if framed_by else ""
    statuses = {MustChoose: 428, Busy: 429, Denied: 401, NotAllowed: 403, Refusal: 409}
    app = guarded_app(statuses, policy=policy)
    app.add_routes([*static_routes("controller.display"), *monitor.routes(), *_routes(desk)])
    app.add_routes(sign_routes(desk.running))
    app.add_routes(_link_routes(link) if link else ())

    async def tell_notation(_: web.Request) -> web.Response:
        return web.json_response(asdict(notation))

    app.router.add_get("/api/notation", tell_notation)

    async def end_streams(_: web.Application) -> None:
        desk.running.feed.close()

    app.on_shutdown.append(end_streams)
    return listening(app, port)


def serving_monitor(monitor: Monitor, address: str) -> AbstractAsyncContextManager[None]:
    """/healthz and /metrics alone, for a scraper on another machine."""
    app = guarded_app({}, any_host=True)
    app.add_routes(monitor.routes())
    host, _, port = address.partition(":")
    return listening(app, int(port), host)


def _routes(desk: Desk) -> web.RouteTableDef:
    routes, running = web.RouteTableDef(), desk.running
    routes.get("/api/events")(running.feed.stream)

    def signed_in(request: web.Request) -> Session:
        if session := desk.sessions.find(bearer(request)):
            return session
        raise Denied("Sign in first", None)

    @routes.get("/api/view")
    async def view(_: web.Request) -> web.Response:
        return web.json_response(running.feed.message)

    @routes.get("/api/rules")
    async def rules(_: web.Request) -> web.Response:
        return web.json_response(posted_rules(running.shown))

    @routes.post("/api/sign-in")
    async def sign_in(request: web.Request) -> web.Response:
        with under():
            typed = Credentials.model_validate(await json_body(request))
        return web.json_response(await desk.sign_in(typed.id, typed.pin, typed.role))

    @routes.post("/api/pin")
    async def change_pin(request: web.Request) -> web.Response:
        with under():
            typed = NewPin.model_validate(await json_body(request))
        running.require_room()
        await desk.change_pin(typed.id, typed.pin, typed.new_pin)
        return web.json_response(DONE)

    @routes.get("/api/session")
    async def session(request: web.Request) -> web.Response:
        found = signed_in(request)
        return web.json_response({**found.member.public, "role": found.acting_as})

    @routes.post("/api/sign-out")
    async def sign_out(request: web.Request) -> web.Response:
        await desk.sign_out(signed_in(request))
        return web.json_response(DONE)

    @routes.post("/api/command")
    async def command(request: web.Request) -> web.Response:
        await desk.command(signed_in(request), await json_body(request))
        return web.json_response(DONE)

    @routes.post("/api/preview")
    async def preview(request: web.Request) -> web.Response:
        return web.json_response(await desk.preview(signed_in(request), await json_body(request)))

    @routes.get("/api/day")
    async def day(request: web.Request) -> web.Response:
        signed_in(request)
        return web.json_response(day_view(running.shown))

    @routes.get("/api/recall")
    async def recent(request: web.Request) -> web.Response:
        signed_in(request)
        return web.json_response(await asyncio.to_thread(recall.recent_rounds, desk.sealed))

    @routes.get(r"/api/recall/{round:\d{1,12}}")
    async def recalled(request: web.Request) -> web.Response:
        signed_in(request)
        number = int(request.match_info["round"])
        records = await asyncio.to_thread(recall.recent_records, desk.sealed, number)
        if not records:
            raise web.HTTPNotFound(reason=words.NO_SUCH_ROUND.format(round=number))
        frames = await asyncio.to_thread(recall.told_whole, desk.sealed, records)
        return web.json_response({"summary": recall.closed_summary(records[-1]), "frames": frames})

    @routes.post("/api/staff")
    async def staff(request: web.Request) -> web.Response:
        _require_token(request, desk.control_token, "Staff are changed with tablectl staff")
        with under():
            change = StaffChange.model_validate(await json_body(request, MOST_STAFF_BYTES))
        running.require_room()
        desk.change_staff(change)
        return web.json_response(DONE)

    return routes


def _link_routes(link: FloorLink) -> web.RouteTableDef:
    routes, refusal = web.RouteTableDef(), "Linked meters are for tablectl floor push --follow"

    @routes.get("/api/link")
    async def ask(request: web.Request) -> web.Response:
        _require_token(request, link.token, refusal)
        return web.json_response(await link.question())

    @routes.post("/api/link")
    async def answer(request: web.Request) -> web.Response:
        _require_token(request, link.token, refusal)
        await link.hear(await json_body(request))
        return web.json_response(DONE)

    return routes


def _require_token(request: web.Request, token: str, refusal: str) -> None:
    if not hmac.compare_digest(bearer(request).encode(errors="replace"), token.encode()):
        raise NotAllowed(refusal)
