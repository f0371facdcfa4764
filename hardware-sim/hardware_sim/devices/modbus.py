"""A Modbus RTU unit: an input module (function 02) and a chip reader's gateway (04) in one."""

import struct

from hardware_sim.devices.wire import Cable, Wire

READ_INPUTS, READ_REGISTERS = 2, 4
_REQUEST_BYTES = 8
_ILLEGAL_FUNCTION, _ILLEGAL_ADDRESS = 1, 2


def with_crc(frame: bytes) -> bytes:
    crc = 0xFFFF
    for byte in frame:
        crc ^= byte
        for _ in range(8):
            crc = crc >> 1 ^ 0xA001 if crc & 1 else crc >> 1
    return frame + crc.to_bytes(2, "little")


class ModbusUnit:
    """Each input is on when its value isn't 0, and has two registers, high word first."""

    def __init__(self, wire: Cable, inputs: int, unit: int = 1) -> None:
        self.wire, self.unit = wire, unit
        self.values = [0] * inputs
        self.echo = self._silent = False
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
                self.wire.send(with_crc(bytes([unit]) + self._answer(function, first, count)))

    def _answer(self, function: int, first: int, count: int) -> bytes:
        if function == READ_INPUTS and first + count <= len(self.values):
            bits = sum(bool(v) << i for i, v in enumerate(self.values[first : first + count]))
            data = bits.to_bytes((count + 7) // 8, "little")
        elif function == READ_REGISTERS and first + count <= 2 * len(self.values):
            registers = struct.pack(f">{len(self.values)}I", *self.values)
            data = registers[2 * first : 2 * (first + count)]
        else:
            known = function in (READ_INPUTS, READ_REGISTERS)
            return bytes([function | 0x80, _ILLEGAL_ADDRESS if known else _ILLEGAL_FUNCTION])
        return bytes([function, len(data)]) + data
