"""The demo's page, and the lifetime of everything behind it."""

import asyncio
import signal
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path

from aiohttp import web

from controller.display.feed import Feed
from controller.display.web import guarded_app, json_body, listening, static_routes
from controller.errors import CheckFailed
from controller.files.schema import under
from controller.games.summary import Json
from hardware_sim.demo.show import Click, Show


async def serve_demo(
    game: str,
    port: int,
    state: Path,
    seed: int | None,
    announce: Callable[[str], None],
    rules: Json | None = None,
    locale: str | None = None,
) -> None:
    """`rules` take the place of the demo's own, in that game."""
    loop, feed, origin = asyncio.get_running_loop(), Feed(), f"http://127.0.0.1:{port}"

    def publish(message: Json) -> None:
        loop.call_soon_threadsafe(feed.publish, message)

    show = Show(game, rules, locale, state, [origin, f"http://localhost:{port}"], publish, seed)
    for stop_signal in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
        loop.add_signal_handler(stop_signal, show.stop)

    async def click(request: web.Request) -> web.Response:
        with under():
            clicked = Click.model_validate(await json_body(request))
        await asyncio.wrap_future(show.click(clicked))
        return web.json_response({"ok": True})

    async def notation(_: web.Request) -> web.Response:
        return web.json_response(asdict(show.notation))

    app = guarded_app({CheckFailed: 409}, policy="frame-src http://127.0.0.1:*")
    app.add_routes(
        [
            *static_routes("hardware_sim.demo"),
            *static_routes("controller.display", "/display"),
            web.get("/api/events", feed.stream),
            web.get("/api/notation", notation),
            web.post("/api/click", click),
        ]
    )
    async with listening(app, port):
        running = asyncio.create_task(asyncio.to_thread(show.run))
        while not (show.ready.is_set() or running.done()):
            await asyncio.wait([running], timeout=0.05)
        if not running.done():
            announce(f"{origin}/")
        try:
            await running
        finally:
            feed.close()
