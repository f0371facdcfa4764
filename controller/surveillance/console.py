"""Surveillance's console: read-only, behind a sign-in, in a process of its own."""

import asyncio
import signal
from collections.abc import Callable

from controller.display.web import guarded_app, listening, static_routes
from controller.errors import CheckFailed
from controller.staff.denials import Busy, Denied
from controller.surveillance.access import NotLogged
from controller.surveillance.answers import Answers
from controller.surveillance.door import Door
from controller.surveillance.pages import access, days, events, players, reports, rounds
from controller.surveillance.room import Room
from controller.surveillance.visits import Visits


async def serve_console(room: Room, door: Door, announce: Callable[[str], None]) -> None:
    tls, access_log = door.tls(), door.access()
    app = guarded_app(
        {Busy: 429, Denied: 401, CheckFailed: 409, NotLogged: 503},
        policy="style-src 'self' 'unsafe-inline'",  # the printable page carries its own
        any_host=tls is not None,  # a rebound name would fail the certificate
    )
    visits = Visits(door.roster(), door.idle_seconds, access_log, room.feed)
    visits.add_to(app)
    answers = Answers(room.catalog)
    for module in rounds, reports, days, players, events:
        module.add_to(answers)
    access.add_to(answers, access_log)
    app.add_routes(static_routes("controller.surveillance"))
    app.add_routes([*static_routes("controller.display", "/display"), *answers.routes])

    watching, keeping = asyncio.create_task(room.run()), asyncio.create_task(visits.run())
    for stop_signal in signal.SIGINT, signal.SIGTERM:
        asyncio.get_running_loop().add_signal_handler(stop_signal, watching.cancel)
    async with listening(app, door.port, door.host, tls):
        announce(door.address)
        await asyncio.wait([watching])
        keeping.cancel()
        await visits.log_unlisted()
        room.feed.close()
    if not watching.cancelled():
        watching.result()
