"""A Modbus RTU unit: an input module (function 02) and a chip reader's gateway (03, 04) in one."""

import struct
import time
from typing import Annotated, Literal

from pydantic import Field

from controller.files.schema import AnyCase, Model
from hardware_sim.devices.wire import Cable, Wire

READ_INPUTS, READ_REGISTERS = 2, {"holding": 3, "input": 4}
_REQUEST_BYTES = 8
_ILLEGAL_FUNCTION, _ILLEGAL_ADDRESS = 1, 2


def with_crc(frame: bytes) -> bytes:
    crc = 0xFFFF
    for byte in frame:
        crc ^= byte
        for _ in range(8):
            crc = crc >> 1 ^ 0xA001 if crc & 1 else crc >> 1
    return frame + crc.to_bytes(2, "little")


class Dialect(Model):
    """How units and their lines differ. All but `stray` are keys of the controller's config too."""

    registers: Annotated[Literal["input", "holding"], AnyCase] = "input"
    word_order: Annotated[Literal["high_first", "low_first"], AnyCase] = "high_first"
    baud: int | None = Field(None, ge=300, le=4_000_000)  # a pty has no speed, so we keep to this
    stop_bits: int = Field(1, ge=1, le=2)
    echo: bool = False
    stray: Annotated[Literal["none", "before", "after", "both"], AnyCase] = "none"  # a 00


class ModbusUnit:
    """Each input is on when its value isn't 0, and has two registers."""

    def __init__(
        self, wire: Cable, inputs: int, unit: int = 1, dialect: Dialect | None = None
    ) -> None:
        self.wire, self.unit, self.dialect = wire, unit, dialect or Dialect()
        self.values = [0] * inputs
        self.exception: int | None = None  # a code to give in place of every answer
        self.echo, self._silent = self.dialect.echo, False
        self._received = b""
        wire.on_receive = self._receive

    def set(self, channel: int, value: int) -> None:
        self.values[channel] = value

    def plug(self) -> None:
        self._silent = False
        if isinstance(self.wire, Wire):
            self.wire.plug()

    def unplug(self) -> None:
        """On a real line, a unit that falls silent is as good as unplugged."""
        self._silent = True
        if isinstance(self.wire, Wire):
            self.wire.unplug()

    def _receive(self, data: bytes) -> None:
        if self._silent:
            return
        if self.echo:
            self.wire.send(data)
        self._received += data
        while len(self._received) >= _REQUEST_BYTES:
            request = self._received[:_REQUEST_BYTES]
            whole = with_crc(request[:-2]) == request
            self._received = self._received[_REQUEST_BYTES if whole else 1 :]
            unit, function, first, count = struct.unpack(">BBHH", request[:-2])
            if whole and unit == self.unit:
                self._reply(with_crc(bytes([unit]) + self._answer(function, first, count)))

    def _reply(self, frame: bytes) -> None:
        dialect = self.dialect
        before, after = (b"\0" * (dialect.stray in (end, "both")) for end in ("before", "after"))
        if dialect.baud and isinstance(self.wire, Wire):
            time.sleep((_REQUEST_BYTES + len(frame)) * (9 + dialect.stop_bits) / dialect.baud)
        self.wire.send(before + frame + after)

    def _answer(self, function: int, first: int, count: int) -> bytes:
        read_registers = READ_REGISTERS[self.dialect.registers]
        if self.exception:
            return bytes([function | 0x80, self.exception])
        if function == READ_INPUTS and first + count <= len(self.values):
            bits = sum(bool(v) << i for i, v in enumerate(self.values[first : first + count]))
            data = bits.to_bytes((count + 7) // 8, "little")
        elif function == read_registers and first + count <= 2 * len(self.values):
            values = self.values
            if self.dialect.word_order == "low_first":
                values = [(value & 0xFFFF) << 16 | value >> 16 for value in values]
            registers = struct.pack(f">{len(values)}I", *values)
            data = registers[2 * first : 2 * (first + count)]
        else:
            known = function in (READ_INPUTS, read_registers)
            return bytes([function | 0x80, _ILLEGAL_ADDRESS if known else _ILLEGAL_FUNCTION])
        return bytes([function, len(data)]) + data
