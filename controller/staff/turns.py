"""Secrets are checked one at a time, in an order that keeps a real sign-in ahead of a flood."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from controller.staff.denials import Busy

PATIENCE_SECONDS = 5


class Turns:
    """The id with the fewest wrong tries goes next, and of those the one that came last.

    One id's tries keep their order, so guesses made in parallel can't outrun its lock-out.
    """

    def __init__(self, wrong_tries: Callable[[str], int]) -> None:
        self._wrong_tries = wrong_tries
        self._lines: dict[str, list[asyncio.Future[None]]] = {}

    @asynccontextmanager
    async def turn(self, id: str) -> AsyncIterator[None]:
        called = asyncio.get_running_loop().create_future()
        line = self._lines.setdefault(id, [])
        line.append(called)
        self._call_next()
        try:
            await asyncio.wait([called], timeout=PATIENCE_SECONDS)
            if not called.done():
                raise Busy("Too many sign-ins at once: try again", id)
            yield
        finally:
            line.remove(called)
            if not line:
                del self._lines[id]
            self._call_next()

    def _call_next(self) -> None:
        if self._lines and not any(line[0].done() for line in self._lines.values()):
            self._lines[min(reversed(self._lines), key=self._wrong_tries)][0].set_result(None)
