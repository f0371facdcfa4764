"""Surveillance's console: read-only, behind a sign-in, in a process of its own."""

import asyncio
import signal
from collections.abc import Callable

from aiohttp import web

from controller.audit.searching.catalog import Found
from controller.audit.searching.query import Search
from controller.display.web import (
    guarded_app,
    listening,
    static_routes,
)
from controller.errors import CheckFailed
from controller.games.game import HAND_LINES
from controller.games.incidents import INCIDENT_KINDS
from controller.staff.roster import Denied
from controller.surveillance.answers import Answers
from controller.surveillance.door import Door, add_sign_in
from controller.surveillance.evidence import evidence, printable_page
from controller.surveillance.pages import days, events, players, reports
from controller.surveillance.room import Room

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
    answers, catalog = Answers(room.catalog), room.catalog
    for module in reports, days, players, events:
        module.add_to(answers)

    def round_in(request: web.Request) -> Found:
        return catalog.one(request.match_info["round"], int(request.match_info["log"]))

    @answers.get("/api/choices")
    def choices(_: web.Request) -> web.Response:
        return web.json_response({"hands": HAND_LINES, "incidents": INCIDENT_KINDS})

    @answers.get("/api/rounds")
    def rounds(request: web.Request) -> web.Response:
        search = answers.search(request).model_copy(update={"tests": True})
        calendar, found = catalog.calendar(search), list(catalog.find(search, ROUNDS_SHOWN + 1))
        listed = [
            {**catalog.summary(f), "log": f.log, "when": calendar.words(f.closed)}
            for f in found[:ROUNDS_SHOWN]
        ]
        return web.json_response({"rounds": listed, "more": len(found) > ROUNDS_SHOWN})

    @answers.get(r"/api/round/{log:\d{1,9}}/{round}")
    def one_round(request: web.Request) -> web.Response:
        return web.json_response(evidence(catalog, round_in(request)))

    @answers.get(r"/api/round/{log:\d{1,9}}/{round}/page")
    def page(request: web.Request) -> web.Response:
        text = printable_page(evidence(catalog, round_in(request)))
        return web.Response(text=text, content_type="text/html")

    @answers.get(r"/api/round/{log:\d{1,9}}/{round}/records")
    def records(request: web.Request) -> web.Response:
        found = round_in(request)
        lines = b"".join(
            each.line + b"\n" for each in catalog.segment(found.log, found.seq).evidence
        )
        return answers.download(
            lines, "application/jsonl", f"round-{found.round:d}.jsonl", Search(log=found.log)
        )

    return answers.routes
