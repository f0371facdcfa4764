"""Inputs and the lamp on a Pi's own pins, and inputs through chained 74HC165 shift registers.

Pins have BCM numbers. The library is RPi.GPIO, or rpi-lgpio, which has the same API.
"""

import importlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from types import ModuleType

from drivers.device import DeviceError
from drivers.poller import Sample


def load_library() -> ModuleType:
    try:
        gpio = importlib.import_module("RPi.GPIO")
        gpio.setwarnings(False)
        gpio.setmode(gpio.BCM)
    except ImportError:
        raise DeviceError(
            "no GPIO library is installed: install python3-rpi-lgpio with apt, and make the "
            "virtual environment with --system-site-packages"
        ) from None
    except RuntimeError as error:  # what RPi.GPIO raises off a Pi
        raise DeviceError(f"the GPIO library can't run here: {error}") from None
    return gpio


@contextmanager
def _claimed(gpio: ModuleType, inputs: Sequence[int], pull_up: bool) -> Iterator[None]:
    try:
        for pin in inputs:
            gpio.setup(pin, gpio.IN, pull_up_down=gpio.PUD_UP if pull_up else gpio.PUD_DOWN)
        yield
    except RuntimeError as error:
        raise DeviceError(f"GPIO failed: {error}") from None


@contextmanager
def own_pins(gpio: ModuleType, pins: Sequence[int], *, active_low: bool) -> Iterator[Sample]:
    """Each pin is pulled to its idle level, so a cut wire reads as empty."""
    with _claimed(gpio, pins, pull_up=active_low):
        yield lambda: [int(bool(gpio.input(pin)) != active_low) for pin in pins]


@dataclass(frozen=True)
class Chain:
    load: int
    clock: int
    data: int
    inputs: int
    check: tuple[int, ...]  # the levels wired to the spare inputs that follow them


@contextmanager
def shift_registers(gpio: ModuleType, chain: Chain, *, active_low: bool) -> Iterator[Sample]:
    read, write = gpio.input, gpio.output

    def shift_in() -> list[int]:
        write(chain.load, 0)
        write(chain.load, 1)
        levels = []
        for _ in range(chain.inputs + len(chain.check)):
            levels.append(int(read(chain.data)))
            write(chain.clock, 1)
            write(chain.clock, 0)
        return levels

    def sample() -> list[int]:
        for _ in range(3):  # one glitch isn't a broken chain
            levels = shift_in()
            if tuple(levels[chain.inputs :]) == chain.check:
                return [level ^ active_low for level in levels[: chain.inputs]]
        raise DeviceError("the shift registers' check pattern is wrong: the chain is broken")

    with _claimed(gpio, [chain.data], pull_up=active_low):
        gpio.setup(chain.load, gpio.OUT, initial=1)
        gpio.setup(chain.clock, gpio.OUT, initial=0)
        yield sample


class Lamp:
    def __init__(self, gpio: ModuleType, pin: int, *, active_low: bool) -> None:
        self._gpio, self._pin, self._active_low = gpio, pin, active_low
        try:
            gpio.setup(pin, gpio.OUT, initial=int(active_low))
        except Exception as error:  # noqa: BLE001 - each library has error types of its own
            raise DeviceError(f"the lamp's pin {pin} can't be used: {error}") from None

    def light(self, on: bool) -> None:
        self._gpio.output(self._pin, int(on != self._active_low))
