"""A CD5220 two-line display."""

import re

from hardware_sim.devices.wire import Cable

_COMMAND = re.compile(rb"\x1b@|\x0c|\x1bQ([AB])([^\r]*)\r")


class PoleDisplay:
    def __init__(self, wire: Cable) -> None:
        self.wire, self.lines = wire, ("", "")
        self._received = b""
        wire.on_receive = self._receive

    def _receive(self, data: bytes) -> None:
        self._received += data
        while command := _COMMAND.search(self._received):
            self._received, (upper, lower) = self._received[command.end() :], self.lines
            text = (command[2] or b"").decode().rstrip()
            self.lines = {b"A": (text, lower), b"B": (upper, text), None: ("", "")}[command[1]]
