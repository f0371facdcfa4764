"""Surveillance's console: read-only, behind a sign-in, in a process of its own."""

import asyncio
import signal
from collections.abc import Callable

from aiohttp import web

from controller.audit.searching.catalog import Found
from controller.audit.searching.query import Search
from controller.display.web import (
    Handler,
    guarded_app,
    listening,
    static_routes,
)
from controller.errors import CheckFailed
from controller.files.schema import under
from controller.games.game import HAND_LINES
from controller.games.incidents import INCIDENT_KINDS
from controller.games.summary import Json
from controller.staff.roster import Denied
from controller.surveillance.door import Door, add_sign_in
from controller.surveillance.evidence import evidence, printable_page
from controller.surveillance.report import GROUPINGS, report
from controller.surveillance.room import Room
from controller.surveillance.spreadsheet import as_csv

ROUNDS_SHOWN = 100


async def serve_console(room: Room, door: Door, announce: Callable[[str], None]) -> None:
    tls, roster = door.tls(), door.roster()
    app = guarded_app(
        {Denied: 401, CheckFailed: 409},
        policy="style-src 'self' 'unsafe-inline'",  # the printable page carries its own
        any_host=tls is not None,  # a rebound name would fail the certificate
    )
    add_sign_in(app, room, roster)
    app.add_routes(static_routes("controller.surveillance"))
    app.add_routes([*static_routes("controller.display", "/display"), *_routes(room)])
    watching = asyncio.create_task(room.run())
    for stop_signal in signal.SIGINT, signal.SIGTERM:
        asyncio.get_running_loop().add_signal_handler(stop_signal, watching.cancel)
    async with listening(app, door.port, door.host, tls):
        announce(f"{'https' if tls else 'http'}://{door.host}:{door.port}/")
        await asyncio.wait([watching])
        room.feed.close()
    if not watching.cancelled():
        watching.result()


def _routes(room: Room) -> web.RouteTableDef:
    routes, catalog = web.RouteTableDef(), room.catalog

    def in_thread(path: str) -> Callable[[Callable[[web.Request], web.Response]], Handler]:
        def register(answer: Callable[[web.Request], web.Response]) -> Handler:
            async def handle(request: web.Request) -> web.Response:
                with under():
                    return await asyncio.to_thread(answer, request)

            routes.get(path)(handle)
            return handle

        return register

    def search_in(request: web.Request) -> Search:
        typed = {k: v for k, v in request.query.items() if v.strip() and k not in ("by", "format")}
        return Search.model_validate(typed)

    def round_in(request: web.Request) -> Found:
        return catalog.one(request.match_info["round"], int(request.match_info["log"]))

    @in_thread("/api/choices")
    def choices(_: web.Request) -> web.Response:
        return web.json_response({"hands": HAND_LINES, "incidents": INCIDENT_KINDS})

    @in_thread("/api/rounds")
    def rounds(request: web.Request) -> web.Response:
        search = search_in(request).model_copy(update={"tests": True})
        calendar, found = catalog.calendar(search), list(catalog.find(search, ROUNDS_SHOWN + 1))
        listed = [
            {**catalog.summary(f), "log": f.log, "when": calendar.words(f.closed)}
            for f in found[:ROUNDS_SHOWN]
        ]
        return web.json_response({"rounds": listed, "more": len(found) > ROUNDS_SHOWN})

    @in_thread(r"/api/round/{log:\d{1,9}}/{round}")
    def one_round(request: web.Request) -> web.Response:
        return web.json_response(evidence(catalog, round_in(request)))

    @in_thread(r"/api/round/{log:\d{1,9}}/{round}/page")
    def page(request: web.Request) -> web.Response:
        text = printable_page(evidence(catalog, round_in(request)))
        return web.Response(text=text, content_type="text/html")

    @in_thread(r"/api/round/{log:\d{1,9}}/{round}/records")
    def records(request: web.Request) -> web.Response:
        found = round_in(request)
        lines = b"".join(
            each.line + b"\n" for each in catalog.segment(found.log, found.seq).evidence
        )
        return _download(lines, "application/jsonl", f"round-{found.round:d}.jsonl")

    @in_thread("/api/report")
    def totals(request: web.Request) -> web.Response:
        by = next((by for by in GROUPINGS if by == request.query.get("by")), GROUPINGS[0])
        groups: list[Json] = report(catalog, search_in(request), by)
        if request.query.get("format") == "csv":
            return _download(as_csv(groups), "text/csv", f"report-by-{by}.csv")
        return web.json_response(groups)

    return routes


def _download(content: bytes, kind: str, name: str) -> web.Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return web.Response(body=content, content_type=kind, headers=headers)
