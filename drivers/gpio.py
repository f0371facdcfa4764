"""Inputs and the lamp on a Pi's own pins, and inputs through chained 74HC165 shift registers.

Pins have BCM numbers. The library is RPi.GPIO, or rpi-lgpio, which has the same API.
"""

import importlib
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from types import ModuleType

from drivers.device import DeviceError
from drivers.outputs import Output
from drivers.poller import Sample

# Each device loads the library in its own thread. Two at once could each open the chip, and one
# that waited on the other's failed import would be given half a module.
_loading = threading.Lock()
_IMPORT_AGAIN_SECONDS = 2  # a failed import is slow, and lgpio prints a line for each
_ACCESS = "that /dev/gpiomem or /dev/gpiochip0 exists, and that this user is in the group gpio"


def load_library() -> ModuleType:
    """Worth trying again after a failure: neither library remembers a missing device."""
    with _loading:
        gpio = _import_library()
        with _failing("the GPIO chip can't be opened", "RPI_LGPIO_CHIP, " + _ACCESS):
            gpio.setwarnings(False)
            gpio.setmode(gpio.BCM)
    return gpio


def _import_library() -> ModuleType:
    try:
        return importlib.import_module("RPi.GPIO")
    except ImportError as error:
        why = (
            f"no GPIO library is installed ({error}): install python3-rpi-lgpio with apt, and make "
            "the virtual environment with --system-site-packages"
        )
    except Exception as error:  # noqa: BLE001 - RuntimeError off a Pi, OSError for lgpio's pipe
        why = (
            f"the GPIO library can't run here: {error} (it needs a Pi, and rpi-lgpio a working "
            "directory or LG_WD that it can write to)"
        )
    raise DeviceError(why, _IMPORT_AGAIN_SECONDS)


@contextmanager
def _failing(what: str, check: str = "") -> Iterator[None]:
    try:
        yield
    except DeviceError:
        raise
    except Exception as error:  # noqa: BLE001 - lgpio.error, for one, has no other base
        raise DeviceError(f"{what}: {error}" + (check and f" (check {check})")) from None


@contextmanager
def _claimed(gpio: ModuleType, inputs: Sequence[int], pull_up: bool) -> Iterator[None]:
    for pin in inputs:
        _set_up(gpio, pin, gpio.IN, pull_up_down=gpio.PUD_UP if pull_up else gpio.PUD_DOWN)
    with _failing("GPIO failed"):
        yield


def _set_up(gpio: ModuleType, pin: int, direction: int, **how: int) -> None:
    """It is only now that RPi.GPIO opens /dev/gpiomem."""
    with _failing(f"GPIO{pin} can't be used", "that nothing else has the pin, " + _ACCESS):
        gpio.setup(pin, direction, **how)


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
        _set_up(gpio, chain.load, gpio.OUT, initial=1)
        _set_up(gpio, chain.clock, gpio.OUT, initial=0)
        yield sample


class Lamp:
    def __init__(self, gpio: ModuleType, pin: int, *, active_low: bool) -> None:
        self._gpio, self._pin, self._active_low = gpio, pin, active_low
        _set_up(gpio, pin, gpio.OUT, initial=int(active_low))

    def light(self, on: bool) -> None:
        with _failing("GPIO failed"):
            self._gpio.output(self._pin, int(on != self._active_low))


class LampOutput(Output):
    """A lamp that is waited for like any other device, and then shows what was last asked of it."""

    def __init__(self, pin: int, *, active_low: bool) -> None:
        super().__init__(backlog=1)
        self._pin, self._active_low, self._on = pin, active_low, False

    def light(self, on: bool) -> None:
        if on != self._on:
            self._on = on
            self.send(b"")  # only to wake the thread

    def open(self) -> Lamp:
        return Lamp(load_library(), self._pin, active_low=self._active_low)

    def serve(self) -> None:
        lamp = self.open()
        while self._waiting or not self.stopping.is_set():
            self._next()
            lamp.light(self._on)
            self.connected()
