"""Following a running table's public view from another process."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress

import aiohttp

from controller.display.web import LOOPBACK
from controller.games.summary import Json
from controller.view.shapes import Message, shows_table

SILENT_SECONDS, RETRY_SECONDS = 3.0, 0.5


def status_of(view: Message) -> Json:
    """What a line in the pit needs of a view."""
    shown = "title", "round", "step", "held", "alerts", "lost", "day"
    return {name: value for name, value in view.items() if name in shown} | {
        "dealer": view["dealt_by"] and view["dealt_by"]["name"],
        "holds": list(dict.fromkeys(hold["text"] for hold in view["holds"])),
    }


async def follow_table(port: int, show: Callable[[Message | None], None]) -> None:
    """Until cancelled, call `show` with each view, or None when the table can't be heard."""
    timeout = aiohttp.ClientTimeout(sock_connect=SILENT_SECONDS, sock_read=SILENT_SECONDS)
    async with aiohttp.ClientSession(timeout=timeout, read_bufsize=1 << 20) as session:
        while True:
            with suppress(aiohttp.ClientError, TimeoutError, ValueError):
                async with session.get(f"http://{LOOPBACK}:{port}/api/events") as response:
                    async for line in response.content:
                        view = json.loads(line[6:]) if line.startswith(b"data: {") else {}
                        if shows_table(view):
                            show(view)
            show(None)
            await asyncio.sleep(RETRY_SECONDS)
