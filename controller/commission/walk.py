"""Walking a technician round the table, one input at a time, to catch crossed wires."""

from collections.abc import Callable, Iterator
from operator import itemgetter

from controller.commission.checks import Finding
from controller.commission.probe import Heard, Probe
from controller.daemon.wiring import Wired, Wiring
from controller.table.setup import Setup
from drivers import readings

CONNECT_SECONDS = 10.0


class Walk:
    def __init__(
        self, setup: Setup, wiring: Wiring, probe: Probe, say: Callable[[str], None]
    ) -> None:
        self._setup, self._wiring, self._probe, self._say = setup, wiring, probe, say
        self._working: list[Wired] = []

    def connect(self) -> Iterator[Finding]:
        silent = list(self._wiring.devices)
        for wired, reading in self._probe.listen(CONNECT_SECONDS):
            if name := self._input_on((wired, reading)):
                yield Finding("warn", name, "is on already: clear the felt, or check `active`")
            elif wired in silent and isinstance(reading, readings.Disconnected):
                silent.remove(wired)
                yield Finding("FAIL", wired.name, reading.why)
            elif wired in silent and isinstance(reading, readings.Connected):
                silent.remove(wired)
                self._working.append(wired)
                yield Finding("ok", wired.name, "connected")
            if not silent:
                return
        yield from (Finding("FAIL", wired.name, "never reported") for wired in silent)

    def every_input(self, patience: float) -> Iterator[Finding]:
        seated = (
            (spot.seat, w, i) for w in self._working for i, spot in enumerate(w.spots) if spot
        )
        inputs = [(w, i) for _, w, i in sorted(seated, key=itemgetter(0))]
        for wired, channel in inputs + [(w, 0) for w in self._working if w.role == "keys"]:
            name = self._name(wired, channel)
            self._say(f"Press the {name}" if wired.role == "keys" else f"Put a chip on {name}")
            yield self._await_input(name, patience)
        for wired in self._working:
            if wired.role == "reader":
                self._say(f"Draw the ace of spades through the {wired.name}")
                yield self._await_ace(wired, patience)

    def watch(self) -> None:
        """Say everything that happens, until interrupted. The lamp follows the key."""
        for heard in self._probe.listen():
            self._say(self._words(heard))
            wired, reading = heard
            if (
                self._wiring.lamp
                and wired.role == "keys"
                and isinstance(reading, readings.InputChanged)
            ):
                self._wiring.lamp.light(bool(reading.value))

    def _await_input(self, name: str, patience: float) -> Finding:
        for heard in self._probe.listen(patience):
            if (answered := self._input_on(heard)) == name:
                read = self._words(heard).removeprefix(f"{name}: ")
                if _is_swapped(heard[1]):
                    return Finding("FAIL", name, f"{read}, which is no chip: check `word_order`")
                return Finding("ok", name, read)
            if answered:
                return Finding("FAIL", name, f"{answered} answered instead: the wires are crossed")
        return Finding("FAIL", name, f"nothing in {patience:g} seconds: check its sensor and wire")

    def _await_ace(self, reader: Wired, patience: float) -> Finding:
        for wired, reading in self._probe.listen(patience):
            if wired.role == "reader":
                right = wired is reader and wired.as_card(reading) == readings.CardRead("As")
                return Finding(
                    "ok" if right else "FAIL", reader.name, self._words((wired, reading))
                )
        return Finding("FAIL", reader.name, f"no card in {patience:g} seconds: check its mode")

    def _input_on(self, heard: Heard) -> str | None:
        wired, reading = heard
        if isinstance(reading, readings.InputChanged) and wired.level(reading.value) != 0:
            return self._name(wired, reading.channel)
        return None

    def _name(self, wired: Wired, channel: int) -> str:
        if wired.role == "keys":
            return wired.name
        if spot := wired.spots[channel]:
            return f"seat {spot.seat} {self._setup.house.wagers[spot.wager].label}"
        return f"unused input {channel + 1} of the {wired.name}"

    def _level(self, level: int | None) -> str:
        if level is None:
            return "on"
        return self._setup.currency.spoken(level) if level else "off"

    def _words(self, heard: Heard) -> str:
        wired, reading = heard
        match wired.as_card(reading):
            case readings.InputChanged(channel, value):
                return f"{self._name(wired, channel)}: {self._level(wired.level(value))}"
            case readings.Chatter(channel, chattering):
                return (
                    f"{self._name(wired, channel)}: {'chattering' if chattering else 'calm again'}"
                )
            case readings.CardRead(card):
                what = f"read {card}" if card else "passed a card that it couldn't read"
            case readings.MessageDamaged() if isinstance(reading, readings.CodeRead):
                what = f"read the code {reading.code}, which hasn't been taught"
            case readings.MessageDamaged():
                what = "sent a damaged message: check its speed and cable"
            case readings.Alarm(code):
                what = f"raised alarm {code}"
            case readings.Disconnected(why):
                what = f"was lost: {why}"
            case _:
                what = "is connected"
        return f"the {wired.name} {what}"


def _is_swapped(reading: readings.Reading) -> bool:
    """Whether an amount in two registers would be less with them the other way round."""
    return (
        isinstance(reading, readings.InputChanged) and reading.value >> 16 > reading.value & 0xFFFF
    )
