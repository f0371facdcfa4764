"""A bench rig: real serial ports and output pins, wired to a controller that we didn't start."""

import importlib
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from controller.display.control import call
from controller.errors import BadInput, suggest
from controller.files.schema import AnyCase, BadKey, KeyPath, Model
from controller.files.yaml_file import YamlFile
from controller.games.spot_order import spot_order
from controller.table.setup import Setup
from controller.table.values import Spot, SpotName
from hardware_sim.bench import Layout, ReaderKind, ScannerEnds
from hardware_sim.devices.modbus import Dialect, ModbusUnit
from hardware_sim.devices.readers import READERS, new_reader
from hardware_sim.devices.wire import SerialCable
from hardware_sim.screen import Badge, Screen
from hardware_sim.table import Bank, CannotDo, WiredTable

Pin = Annotated[int, Field(ge=0, le=27)]


class Login(Model):
    id: str
    pin: str = Field(repr=False)


class ShoeLine(Model):
    port: str
    driver: ReaderKind = "beetek"
    baud: int | None = Field(None, ge=300)  # by default the reader's usual speed
    ends: ScannerEnds = None

    @model_validator(mode="after")
    def _only_a_scanner_ends(self) -> Self:
        if self.ends and self.driver != "barcode":
            raise BadKey(("ends",), "needs `driver: barcode`")
        return self


class SpotLines(Dialect):
    """A Modbus unit that we play, with two registers of minor units for each spot; or pins."""

    port: str | None = None
    baud: int = Field(19200, ge=300)
    parity: Annotated[Literal["none", "even", "odd"], AnyCase] = "none"
    unit: int = Field(1, ge=1, le=247)
    reads: Annotated[Literal["amounts", "presence"], AnyCase] = "presence"
    wagers: tuple[str, ...] = ()  # by default the felt's, in the order that `init` wires them
    pins: dict[SpotName, Pin] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if bool(self.pins) == bool(self.port):
            raise BadInput("give either `port` or `pins`")
        return self


class RigFile(Model):
    display: int = Field(8700, ge=1, le=65535)  # on this machine: forward it with ssh -L
    dealer: Login
    supervisor: Login
    shoe: ShoeLine
    spots: SpotLines
    next_key: Pin | None = None
    power_cut: tuple[str, ...] = ()  # a command that cuts the power, and gives it back


class OutputPins:
    """Each pin goes high for "on", to drive an optocoupler across the controller's input."""

    def __init__(self, pins: Sequence[int]) -> None:
        try:
            self._gpio, self._pins = importlib.import_module("RPi.GPIO"), pins
        except (ImportError, RuntimeError) as error:
            raise BadInput(f"the rig uses output pins, but RPi.GPIO can't run: {error}") from None
        self._gpio.setmode(self._gpio.BCM)
        for pin in pins:
            self._gpio.setup(pin, self._gpio.OUT, initial=0)

    def set(self, channel: int, value: int) -> None:
        self._gpio.output(self._pins[channel], int(bool(value)))


class Rig(WiredTable):
    def __init__(self, file: RigFile, stack: ExitStack) -> None:
        try:
            self.setup = Setup.model_validate(call(file.display, "/api/rules")[1]["setup"])
        except OSError:
            raise BadInput(
                f"no controller answers on port {file.display} of this machine"
            ) from None
        if not self.setup.test:
            raise BadInput(f"{self.setup.table} is a live table: a rig needs `test: true`")
        self._power_cut = file.power_cut
        screen, line = Screen(file.display), file.shoe
        stack.callback(screen.close)
        cable = stack.enter_context(SerialCable(line.port, line.baud or READERS[line.driver].baud))
        key = None if file.next_key is None else OutputPins([file.next_key])
        super().__init__(
            screen,
            new_reader(line.driver, cable, line.ends),
            self._bank(file.spots, stack),
            partial(key.set, 0) if key else None,
            self.setup.currency,
            (
                Badge(**vars(file.dealer), role="dealer"),
                Badge(**vars(file.supervisor), role="supervisor"),
            ),
        )

    def _bank(self, lines: SpotLines, stack: ExitStack) -> Bank:
        felt = spot_order(self.setup.house)
        named: dict[KeyPath, str] = {("wagers", i): wager for i, wager in enumerate(lines.wagers)}
        named |= {("pins", str(spot)): spot.wager for spot in lines.pins}
        for path, wager in named.items():
            if wager not in felt:
                problem = f"{wager} isn't on the controller's felt; {suggest(wager, felt)}"
                raise BadKey(("spots", *path), problem)
        if not lines.port:
            return Bank(OutputPins(list(lines.pins.values())), list(lines.pins), amounts=False)
        seats = range(1, self.setup.seats + 1)
        spots = [Spot(seat, wager) for seat in seats for wager in lines.wagers or felt]
        cable = SerialCable(lines.port, lines.baud, lines.parity[0].upper(), lines.stop_bits)
        unit = ModbusUnit(stack.enter_context(cable), len(spots), lines.unit, lines)
        return Bank(unit, spots, lines.reads == "amounts")

    def prepare(self, layout: Layout, grace: float = 0, double_press: float = 0) -> None:
        """Clear the table for a scenario, if the controller is set up as the scenario needs."""
        setup, game = self.setup, layout.house()
        timing = round(grace * 1000), round(double_press * 1000)
        same_timing = (setup.grace_ms, setup.double_press_ms) == timing
        needs = {
            f"the game {game.name}": setup.game == game.name,
            f"{layout.seats} seats": setup.seats >= layout.seats,
            f"{layout.sensors} sensors": self.bank.amounts == (layout.sensors == "amounts"),
            "other house rules": setup.house.rules == game.rules,
            "another currency": setup.currency == layout.currency,
            f"grace {grace:g} and double_press {double_press:g}": same_timing,
        }
        if unmet := next((need for need, met in needs.items() if not met), None):
            raise CannotDo(f"it needs a controller with {unmet}")
        self.plug("spots")
        self.spoil("clean")
        self.lay(dict.fromkeys(self.bank.spots, 0))
        self.supervisor("void", reason="Clearing the rig")
        self._undo_table_rulings()
        self.dealer("next")

    def cut_power(self) -> None:
        if not self._power_cut:
            super().cut_power()
        before = self.screen.connections
        try:
            subprocess.run(self._power_cut, check=True)
        except (OSError, subprocess.CalledProcessError) as error:
            raise BadInput(f"the rig's `power_cut` failed: {error}") from None
        self.screen.wait_for_connection(after=before)

    def _undo_table_rulings(self) -> None:
        for seat in self.view["seats"]:
            if seat["state"] == "closed":
                self.supervisor("close_seat", seat=seat["seat"], closed=False)
            if any("by_hand" in spot for spot in seat["spots"].values()):
                self.supervisor("key_by_hand", seat=seat["seat"], by_hand=False)
        for wager in call(self.screen.port, "/api/rules")[1]["limits"]:
            low, high = map(self.currency.text, self.setup.house.limits.get(wager, (None, None)))
            self.supervisor("set_limits", spot=wager, min=low, max=high)
        for wager, terms in self.setup.house.progressives.items():
            if terms.seed:  # a scenario begins with a new meter
                self.supervisor("set_meter", wager=wager, amount=str(terms.seed))


@contextmanager
def open_rig(path: Path) -> Iterator[Rig]:
    file = YamlFile(path)
    with ExitStack() as stack:
        with file.blamed():
            rig = Rig(RigFile.model_validate(file.data), stack)
        yield rig
