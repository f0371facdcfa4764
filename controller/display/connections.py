"""Taking connections, up to a limit. A newcomer always gets in, so hoarding locks nobody out.

aiohttp has no such limit, and doesn't hear of a connection until its TLS handshake is over.
"""

import asyncio
import socket
import ssl
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

from aiohttp import web
from aiohttp.typedefs import Handler

MOST_CONNECTIONS = 256
SILENT_SECONDS = 10.0  # before its first request
BACKLOG = 1024
RETRY_SECONDS = 0.1

T = TypeVar("T")


def least_missed(oldest_first: Sequence[T]) -> T:
    """The older half came before any flood did, and the newest must be given their chance."""
    return oldest_first[len(oldest_first) // 2]


@dataclass
class _Connection:
    wire: socket.socket
    greeting: asyncio.Task[None]
    silence: asyncio.Handle
    is_asking: bool = False


class Connections:
    def __init__(self, tls: ssl.SSLContext | None) -> None:
        self._tls = tls
        self._open: dict[object, _Connection] = {}  # by protocol, the oldest first

    @web.middleware
    async def watch(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if (connection := self._open.get(request.protocol)) is None:
            return await handler(request)  # it has just been closed
        connection.silence.cancel()
        connection.is_asking = True
        try:
            return await handler(request)
        finally:
            connection.is_asking = False

    async def accept(self, door: socket.socket, new: Callable[[], asyncio.Protocol]) -> None:
        """Until cancelled. It takes one at each turn of the loop, so a card never waits long."""
        loop = asyncio.get_running_loop()
        while True:
            try:
                wire, _ = await loop.sock_accept(door)
            except OSError:  # the caller has gone already, or there is no descriptor to be had
                await asyncio.sleep(RETRY_SECONDS)
                continue
            self._make_room()
            protocol = new()
            self._open[protocol] = _Connection(
                wire,
                loop.create_task(self._greet(wire, protocol)),
                loop.call_later(SILENT_SECONDS, self._close, protocol),
            )
            await asyncio.sleep(0)

    async def _greet(self, wire: socket.socket, protocol: asyncio.Protocol) -> None:
        loop = asyncio.get_running_loop()
        with suppress(OSError):  # a handshake that fails is the caller's business
            await loop.connect_accepted_socket(lambda: protocol, wire, ssl=self._tls)

    def _make_room(self) -> None:
        for gone in [key for key, each in self._open.items() if each.wire.fileno() < 0]:
            self._close(gone)
        if len(self._open) >= MOST_CONNECTIONS:
            idle = [key for key, each in self._open.items() if not each.is_asking]
            crowded = len(idle) < MOST_CONNECTIONS // 2  # so the idle ones may be newcomers
            self._close(least_missed(list(self._open)) if crowded else idle[0])

    def _close(self, protocol: object) -> None:
        """Whoever is reading it sees its end, and tidies up."""
        connection = self._open.pop(protocol)
        connection.silence.cancel()
        with suppress(OSError):
            connection.wire.shutdown(socket.SHUT_RDWR)
