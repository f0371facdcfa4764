"""Modbus RTU over RS-485: discrete inputs for presence, input or holding registers for amounts."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass

import minimalmodbus
import serial

from drivers.device import DeviceError
from drivers.poller import Sample
from drivers.ports import PORT_ERRORS, open_port
from drivers.rs485 import FRAME_GAP, REQUEST_BYTES, Framing, Line, Unchanged

TRIES = 3  # with the drain after each, a dead unit on a fast line is given up on within 2 seconds
WAIT_SECONDS = 0.01  # for a byte, before the clock is looked at again

# By exception code. Only the first three can be the config's fault.
_REFUSALS = {
    0x01: "refuses the request, since it has no such function: check `reads` and `registers`",
    0x02: "refuses the request for those addresses: check `registers`, `first`, `words` and the "
    "number of spots",
    0x03: "refuses the request for so many: split the spots into two banks",
    0x04: "reports a failure of its own: see its lights and its manual",
    0x06: "says that it is busy: it may be starting up",
    0x0A: "is a gateway with no path to its device: check the gateway's own settings",
    0x0B: "is a gateway whose device doesn't answer: check the power and cable behind it",
}


@dataclass(frozen=True)
class Block:
    """Consecutive inputs of one unit."""

    unit: int
    first: int
    count: int
    words: int = 0  # registers for each amount; 0 for discrete inputs
    low_first: bool = False
    holding: bool = False

    @property
    def function(self) -> int:
        return 2 if not self.words else 3 if self.holding else 4

    def amounts(self, registers: list[int]) -> list[int]:
        if self.words == 1:
            return registers
        firsts, seconds = registers[::2], registers[1::2]
        pairs = zip(*((seconds, firsts) if self.low_first else (firsts, seconds)), strict=True)
        return [high << 16 | low for high, low in pairs]

    def seconds(self, framing: Framing) -> float:
        """The least time for which one reading takes up the line."""
        data = 2 * self.words * self.count or (self.count + 7) // 8
        return framing.seconds(REQUEST_BYTES + 5 + data + 2 * FRAME_GAP)


class Bus:
    """One RS-485 line. The banks that share it take turns."""

    def __init__(
        self, url: str, baud: int, *, parity: str = "N", echo: bool = False, stop_bits: int = 1
    ) -> None:
        self._url, self._framing, self._echo = url, Framing(baud, parity, stop_bits), echo
        self._in_use, self._next_in_line = threading.Lock(), threading.Lock()
        self._open = ExitStack()
        self._line: Line | None = None
        self._users = 0
        self._latest: dict[Block, tuple[bytes, list[int]]] = {}  # a reply, and its amounts

    @contextmanager
    def bank(self, block: Block) -> Iterator[Sample]:
        with self._turn():
            self._users += 1
        try:
            yield lambda: self._sample(block)
        finally:
            with self._turn():
                self._users -= 1
                if not self._users:
                    self._close()

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """On a slow line a bank polls without a rest, and would often win a single lock again."""
        with self._next_in_line:
            self._in_use.acquire()
        try:
            yield
        finally:
            self._in_use.release()

    def _sample(self, block: Block) -> list[int]:
        for _ in range(TRIES):
            with self._turn():
                try:
                    values, why = self._try(block)
                except PORT_ERRORS:
                    self._close()
                    raise DeviceError(f"lost {self._url}") from None
            if values is not None:
                return values
        raise DeviceError(f"unit {block.unit} on {self._url} {why}")

    def _try(self, block: Block) -> tuple[list[int] | None, str]:
        line = self._line = self._line or self._connect()
        try:
            return self._read(line, block), ""
        except minimalmodbus.SlaveReportedException:
            code = line.frame[2]
            why = f"{_REFUSALS.get(code, 'reports a fault: see its manual')} (exception {code:02X})"
        except minimalmodbus.NoResponseError:
            why = f"doesn't answer at {self._framing}: check its power, address and speed"
        except minimalmodbus.LocalEchoError:
            why = "gives no true echo of the request: check the wiring, and `echo`"
        except minimalmodbus.ModbusException:
            why = "answers with damaged frames: check the wiring, and `echo`"
        except serial.SerialTimeoutException:  # also raised when it was we who stalled
            why = "can't be written to: check the adapter"
        line.drain()
        return None, why

    def _connect(self) -> Line:
        framing = self._framing
        port = open_port(self._url, framing.baud, WAIT_SECONDS, framing.parity, framing.stop_bits)
        return Line(self._open.enter_context(port), framing)

    def _read(self, line: Line, block: Block) -> list[int]:
        unit = minimalmodbus.Instrument(line, block.unit)
        unit.handle_local_echo = self._echo
        unit.clear_buffers_before_each_transaction = False  # the line does that
        # It checks each register in Python, which would be a quarter of an idle table's work.
        line.expected, amounts = self._latest.get(block, (None, []))
        if not block.words:
            return list(unit.read_bits(block.first, block.count, block.function))
        with suppress(Unchanged):
            registers = unit.read_registers(block.first, block.count * block.words, block.function)
            amounts = block.amounts(registers)
            self._latest[block] = line.frame, amounts
        return list(amounts)

    def _close(self) -> None:
        self._line = None
        self._open.close()
