"""A Pi's header in shared memory. One process drives the pins; the other reads them as RPi.GPIO.

A socket call for each pin would cost several percent of a core at a table's polling rate.
"""

import mmap
import os
from collections.abc import Sequence
from pathlib import Path

ENVIRONMENT = "TABLECTL_SIM_PINS"
PINS = 28
FLOATING, LOW, HIGH = 0, 1, 2

# Offsets, one byte each: what the outside drives, what the Pi drives, and a chain of 74HC165s.
DRIVEN, OUTPUT = 0, 32
CHAIN_PLUGGED, CHAIN_LOAD, CHAIN_CLOCK, CHAIN_DATA = range(64, 68)
CHAIN_INPUTS, SIZE = 128, 256

# What keeps the library from the pins, as a byte at TROUBLE.
TROUBLE = 96
NO_TROUBLE, NO_CHIP, NO_ACCESS = range(3)


def map_header(path: str | Path) -> mmap.mmap:
    with Path(path).open("r+b") as file:
        return mmap.mmap(file.fileno(), SIZE)


class Header:
    def __init__(self, path: Path) -> None:
        self.path = path
        path.write_bytes(bytes(SIZE))
        self.memory = map_header(path)

    @property
    def environment(self) -> dict[str, str]:
        """What makes `import RPi.GPIO` find this header, in a process that knows nothing of it."""
        paths = [str(Path(__file__).with_name("site")), os.environ.get("PYTHONPATH")]
        return {ENVIRONMENT: str(self.path), "PYTHONPATH": os.pathsep.join(filter(None, paths))}

    def ground(self, pin: int, grounded: bool) -> None:
        """A switch, or an open-collector sensor, between the pin and ground."""
        self.memory[DRIVEN + pin] = LOW if grounded else FLOATING

    def set_trouble(self, trouble: int) -> None:
        self.memory[TROUBLE] = trouble

    def output(self, pin: int) -> bool:
        return bool(self.memory[OUTPUT + pin])


class OwnPins:
    """Active-low sensors, each on a pin of its own."""

    def __init__(self, header: Header, pins: Sequence[int]) -> None:
        self._header, self._pins = header, pins

    def set(self, channel: int, value: int) -> None:
        self._header.ground(self._pins[channel], bool(value))


class ShiftChain:
    """Active-low sensors on chained 74HC165s, with `check` wired to the inputs that follow."""

    def __init__(
        self, header: Header, pins: tuple[int, int, int], inputs: int, check: Sequence[int]
    ) -> None:
        self._memory = memory = header.memory
        memory[CHAIN_LOAD], memory[CHAIN_CLOCK], memory[CHAIN_DATA] = pins
        levels = bytes([1] * inputs + list(check))
        memory[CHAIN_INPUTS : CHAIN_INPUTS + len(levels)] = levels
        self.plug()

    def set(self, channel: int, value: int) -> None:
        self._memory[CHAIN_INPUTS + channel] = not value

    def plug(self) -> None:
        self._memory[CHAIN_PLUGGED] = 1

    def unplug(self) -> None:
        self._memory[CHAIN_PLUGGED] = 0
