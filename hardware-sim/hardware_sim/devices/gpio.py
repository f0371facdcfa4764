"""RPi.GPIO's API over a simulated header. `site/` offers it under that name."""

import os

from hardware_sim.devices import pins

BOARD, BCM = 10, 11
OUT, IN = 0, 1
LOW, HIGH = 0, 1
PUD_OFF, PUD_DOWN, PUD_UP = 20, 21, 22

if pins.ENVIRONMENT not in os.environ:
    raise RuntimeError("This module can only be run on a Raspberry Pi!")

_header = pins.map_header(os.environ[pins.ENVIRONMENT])
_mode: int | None = None
_directions: dict[int, int] = {}
_pulled_up: set[int] = set()
_latched, _shifted = b"", 0


class error(Exception):
    """As lgpio's, which is no RuntimeError."""


def setwarnings(on: bool) -> None:
    """There are none to give."""


def setmode(mode: int) -> None:
    global _mode
    if mode != BCM:
        raise ValueError("The simulated header has BCM numbers only")
    if _header[pins.TROUBLE] == pins.NO_CHIP:  # rpi-lgpio opens its device here
        raise error("can not open gpiochip")
    _mode = mode


def getmode() -> int | None:
    return _mode


def setup(channel: int, direction: int, pull_up_down: int = PUD_OFF, initial: int = LOW) -> None:
    if _mode is None:
        raise RuntimeError("Please set pin numbering mode using GPIO.setmode")
    if _header[pins.TROUBLE] == pins.NO_ACCESS:  # and RPi.GPIO here
        raise RuntimeError("No access to /dev/mem.  Try running as root!")
    if not 0 <= channel < pins.PINS:
        raise ValueError("The channel sent is invalid on a Raspberry Pi")
    _directions[channel] = direction
    (_pulled_up.add if pull_up_down == PUD_UP else _pulled_up.discard)(channel)
    if direction == OUT:
        output(channel, initial)


def input(channel: int) -> int:
    if channel not in _directions:
        raise RuntimeError("You must setup() the GPIO channel first")
    if _directions[channel] == OUT:
        return _header[pins.OUTPUT + channel]
    if _header[pins.CHAIN_PLUGGED] and channel == _header[pins.CHAIN_DATA]:
        return _latched[_shifted] if _shifted < len(_latched) else LOW
    driven = _header[pins.DRIVEN + channel]
    return int(channel in _pulled_up if driven == pins.FLOATING else driven == pins.HIGH)


def output(channel: int, value: int) -> None:
    global _latched, _shifted
    if _directions.get(channel) != OUT:
        raise RuntimeError("The GPIO channel has not been set up as an OUTPUT")
    was = _header[pins.OUTPUT + channel]
    _header[pins.OUTPUT + channel] = bool(value)
    # A 74HC165 loads while its load pin is low, and otherwise shifts on a rising clock.
    load = _header[pins.CHAIN_LOAD]
    if channel == load and not (value and was):
        _latched, _shifted = _header[pins.CHAIN_INPUTS :], 0
    elif value and not was and channel == _header[pins.CHAIN_CLOCK]:
        _shifted += _header[pins.OUTPUT + load]


def cleanup() -> None:
    _directions.clear()
