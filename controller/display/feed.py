"""The newest message, pushed to browsers as server-sent events.

Each message is whole, so a slow listener skips to the newest and never holds the table up.
"""

import asyncio
import json
from collections.abc import Callable, Mapping
from typing import Any

from aiohttp import web

from controller.display.connections import least_missed

HEARTBEAT_SECONDS = 1.0  # a page that hears nothing for a few of these blanks itself
MOST_LISTENERS = 16  # each is written to for every card
STALLED_SECONDS = 10.0


def event_of(message: Mapping[str, Any]) -> bytes:
    return b"data: %b\n\n" % json.dumps(message, separators=(",", ":")).encode()


class Feed:
    def __init__(self) -> None:
        self.message: Mapping[str, Any] = {}
        self._event = b""
        self._listeners: dict[asyncio.Event, asyncio.Transport | None] = {}  # the oldest first
        self._closed = False

    def publish(self, message: Mapping[str, Any]) -> bool:
        """Says whether it was news."""
        if message == self.message:
            return False
        self.message, self._event = message, event_of(message)
        self._wake()
        return True

    def close(self) -> None:
        self._closed = True
        self._wake()

    async def stream(
        self,
        request: web.Request,
        allowed: Callable[[], object] = lambda: True,
        event: Callable[[], bytes] | None = None,
        most_listeners: int = MOST_LISTENERS,
    ) -> web.StreamResponse:
        """With `event`, the listener gets that in the message's place, whenever it has changed."""
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        if len(self._listeners) >= most_listeners:
            self._drop(least_missed(list(self._listeners)))
        news, sent = asyncio.Event(), b""
        self._listeners[news] = request.transport
        try:
            await response.prepare(request)
            while not self._closed and allowed():
                news.clear()
                newest = event() if event else self._event
                fresh, sent = newest != sent, newest
                async with asyncio.timeout(STALLED_SECONDS):
                    await response.write(sent if fresh else b"event: alive\ndata: 1\n\n")
                beat = asyncio.get_running_loop().call_later(HEARTBEAT_SECONDS, news.set)
                await news.wait()
                beat.cancel()
        except (ConnectionError, TimeoutError):
            self._drop(news)
        finally:
            self._listeners.pop(news, None)
        return response

    def _drop(self, listener: asyncio.Event) -> None:
        if transport := self._listeners.pop(listener, None):
            transport.abort()
        listener.set()

    def _wake(self) -> None:
        for listener in self._listeners:
            listener.set()
