"""Bytes going out, to a video recorder or a small display. A slow listener loses old ones."""

import select
import socket
import threading
from collections import deque
from contextlib import ExitStack, suppress

from drivers.device import Device, DeviceError
from drivers.ports import open_port, read_some

MAX_CLIENTS = 8


class Output(Device):
    def __init__(self, backlog: int) -> None:
        super().__init__()
        self._waiting: deque[bytes] = deque(maxlen=backlog)
        self._wake = threading.Event()

    def send(self, data: bytes) -> None:
        """Never blocks."""
        self._waiting.append(data)
        self._wake.set()

    def _next(self) -> bytes:
        """The oldest message, or nothing after a short wait."""
        if not self._waiting:
            self._wake.wait(0.2)
        self._wake.clear()
        return self._waiting.popleft() if self._waiting else b""


class PortOutput(Output):
    """A serial port, or a TCP connection that we make: socket://host:port."""

    def __init__(self, url: str, baud: int, backlog: int, greeting: bytes = b"") -> None:
        super().__init__(backlog)
        self._url, self._baud, self._greeting = url, baud, greeting
        self._repeats, self._last = backlog == 1, b""

    def serve(self) -> None:
        with open_port(self._url, self._baud, timeout=0) as port:
            self.connected()
            # Something that shows only the newest message has lost it, along with its power.
            port.write(self._greeting + (self._last if self._repeats else b""))
            while self._waiting or not self.stopping.is_set():
                read_some(port)  # notices a closed peer, and throws away what it says
                if data := self._next():
                    self._last = data
                    port.write(data)


class ListeningOutput(Output):
    """Recorders that connect to us. One that doesn't keep up is dropped."""

    def __init__(self, host: str, port: int, backlog: int) -> None:
        super().__init__(backlog)
        self._address = host, port

    def serve(self) -> None:
        try:
            server = socket.create_server(self._address)
        except (OSError, OverflowError) as error:
            raise DeviceError(f"can't listen on {self._address}: {error}") from None
        clients: list[socket.socket] = []
        with server, ExitStack() as stack:
            stack.callback(_close_all, clients)
            self.connected()
            while self._waiting or not self.stopping.is_set():
                data = self._next()
                while select.select([server], [], [], 0)[0]:
                    clients.append(server.accept()[0])
                    clients[-1].setblocking(False)
                    if len(clients) > MAX_CLIENTS:
                        clients.pop(_least_missed(clients)).close()
                clients[:] = [client for client in clients if _delivered(client, data)]


def _least_missed(clients: list[socket.socket]) -> int:
    """The oldest that has hung up, as a monitor that tries the port does, or else the oldest."""
    return next((at for at, client in enumerate(clients) if _has_hung_up(client)), 0)


def _has_hung_up(client: socket.socket) -> bool:
    try:
        return not client.recv(1, socket.MSG_PEEK)
    except OSError as error:
        return not isinstance(error, BlockingIOError)


def _close_all(clients: list[socket.socket]) -> None:
    for client in clients:
        client.close()


def _delivered(client: socket.socket, data: bytes) -> bool:
    with suppress(OSError):
        if not data or client.send(data) == len(data):
            return True
    client.close()
    return False
