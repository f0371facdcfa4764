"""Modbus RTU over RS-485: discrete inputs for presence, input registers for amounts."""

import struct
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

import minimalmodbus
import serial

from drivers.device import DeviceError
from drivers.poller import Sample
from drivers.ports import PORT_ERRORS, open_port, read_some

REPLY_SECONDS = 0.25
TRIES = 3  # with the drain after each, a dead unit is given up on within 2 seconds


@dataclass(frozen=True)
class Block:
    """Consecutive inputs of one unit."""

    unit: int
    first: int
    count: int
    words: int = 0  # registers for each amount, high word first; 0 for discrete inputs


class Bus:
    """One RS-485 line. The banks that share it take turns."""

    def __init__(self, url: str, baud: int, *, parity: str = "N", echo: bool = False) -> None:
        self._url, self._baud, self._parity, self._echo = url, baud, parity, echo
        self._turn = threading.Lock()
        self._open = ExitStack()
        self._port: serial.Serial | None = None
        self._users = 0

    @contextmanager
    def bank(self, block: Block) -> Iterator[Sample]:
        with self._turn:
            self._users += 1
        try:
            yield lambda: self._sample(block)
        finally:
            with self._turn:
                self._users -= 1
                if not self._users:
                    self._close()

    def _sample(self, block: Block) -> list[int]:
        for _ in range(TRIES):
            with self._turn:
                try:
                    values, why = self._try(block)
                except PORT_ERRORS:
                    self._close()
                    raise DeviceError(f"lost {self._url}") from None
            if values is not None:
                return values
        raise DeviceError(f"unit {block.unit} on {self._url} {why}")

    def _try(self, block: Block) -> tuple[list[int] | None, str]:
        if self._port is None:
            opening = open_port(self._url, self._baud, REPLY_SECONDS, self._parity)
            self._port = self._open.enter_context(opening)
        try:
            return self._read(self._port, block), ""
        except minimalmodbus.NoResponseError:
            why = "doesn't answer: check its power, address and speed"
        except minimalmodbus.SlaveReportedException:
            why = "refuses the request: check `reads`, `first` and the number of spots"
        except minimalmodbus.ModbusException:
            why = "answers with damaged frames: check the wiring, and `echo`"
        _drain(self._port)
        return None, why

    def _read(self, port: serial.Serial, block: Block) -> list[int]:
        unit = minimalmodbus.Instrument(port, block.unit)
        unit.handle_local_echo = self._echo
        if not block.words:
            return list(unit.read_bits(block.first, block.count, functioncode=2))
        # Its read_registers checks each register in Python, which is most of an idle table's work.
        # The private call beneath it, the reason for the version pin, still checks the frame.
        registers = block.count * block.words
        reply = unit._perform_command(4, struct.pack(">HH", block.first, registers))
        if len(reply) != 1 + 2 * registers or reply[0] != 2 * registers:
            raise minimalmodbus.InvalidResponseError
        return list(struct.unpack(f">{block.count}{'H' if block.words == 1 else 'I'}", reply[1:]))

    def _close(self) -> None:
        self._port = None
        self._open.close()


def _drain(port: serial.Serial) -> None:
    """Wait for silence, or a late reply would pass for the answer to the next request."""
    give_up = time.monotonic() + REPLY_SECONDS
    while read_some(port) and time.monotonic() < give_up:
        pass
