"""A whole virtual table: the devices, a config that is wired to them, and the daemon."""

import os
import shutil
import signal
import sqlite3
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from importlib.resources import as_file, files
from pathlib import Path
from typing import Annotated, Any, Literal, cast

import yaml
from pydantic import Field

from controller.audit.playback import resume
from controller.audit.state_dir import StateDir
from controller.audit.writing.journal_db import inspect
from controller.display.control import CONTROL, ask_daemon
from controller.files.schema import AnyCase, BadKey, Model
from controller.games.defaults import house_game
from controller.games.game import Game
from controller.games.layout import BETTING
from controller.games.summary import Json
from controller.poker.money import Currency
from controller.staff.members import Role, new_member
from controller.table.values import MAX_SEATS, Spot
from controller.view.notation import TypedLocale
from hardware_sim.devices.modbus import Dialect, ModbusUnit
from hardware_sim.devices.pins import Header, OwnPins, ShiftChain
from hardware_sim.devices.readers import Ending, new_reader
from hardware_sim.devices.wire import Wire
from hardware_sim.process import Process, free_port
from hardware_sim.screen import Badge, Screen
from hardware_sim.table import Bank, Inputs, WiredTable

DEALER, SUPERVISOR = Badge("1", "1111", "dealer"), Badge("9", "9999", "supervisor")
KEY_PIN, LAMP_PIN = 26, 27
CHAIN_PINS, CHECK = (5, 6, 13), (1, 0, 1, 1, 0)
SPOT_PINS = range(26)

# A scenario has no stray hands, so its chips are believed at once and may move at any speed.
BRISK = {"poll": 0.005, "debounce": 0.005, "grace": 0, "double_press": 0, "chatter": 1000}


ReaderKind = Annotated[Literal["beetek", "barcode", "pn532"], AnyCase]
ScannerEnds = Annotated[Ending | None, AnyCase]


class Layout(Model):
    """What kind of table to build."""

    game: str
    seats: int = Field(6, ge=1, le=MAX_SEATS)
    sensors: Annotated[Literal["amounts", "presence"], AnyCase] = "amounts"
    wiring: Annotated[Literal["modbus", "chain", "pins"] | None, AnyCase] = None
    reader: ReaderKind = "beetek"
    rules: dict[str, Any] | None = None
    currency: Currency = Currency()
    modbus: Dialect | None = None
    scanner_ends: ScannerEnds = None
    locale: TypedLocale | None = None

    def house(self) -> Game:
        """Raises BadKey for a table that can't be built."""
        game = house_game(self.game, self.rules, self.currency)
        if self.sensors == "amounts" and self.wiring not in (None, "modbus"):
            raise BadKey(("wiring",), "GPIO senses presence only: use modbus for amounts")
        if self.wiring == "pins" and self.seats * len(game.wagers) > len(SPOT_PINS):
            raise BadKey(("wiring",), f"a Pi has only {len(SPOT_PINS)} pins to spare: use chain")
        if self.modbus and self.wired_by != "modbus":
            raise BadKey(("modbus",), "needs `wiring: modbus`")
        if self.scanner_ends and self.reader != "barcode":
            raise BadKey(("scanner_ends",), "needs `reader: barcode`")
        return game

    @property
    def wired_by(self) -> str:
        return self.wiring or ("modbus" if self.sensors == "amounts" else "chain")


class Bench(WiredTable):
    """A WiredTable whose daemon is ours too, so that its power can be cut."""

    def __init__(self, layout: Layout, folder: Path, extra: Json, stack: ExitStack) -> None:
        game = layout.house()
        self.folder, self.header = folder, Header(folder / "pins")
        self.wires: list[Wire] = []
        self._stack = stack
        shoe = new_reader(layout.reader, self.wire("shoe"), layout.scanner_ends)
        reader = {"driver": layout.reader, "port": str(folder / "shoe")}
        if shoe.codes:
            reader["codes"] = "codes.yaml"
            (folder / "codes.yaml").write_text(yaml.safe_dump(dict(shoe.codes)))
        spots = [Spot(seat, wager) for seat in range(1, layout.seats + 1) for wager in game.wagers]
        bank, sensors = self._sensors(layout, game, spots)
        self.config: Json = {
            "table": "SIM",
            "test": True,
            "game": game.name,
            "seats": layout.seats,
            "currency": layout.currency.model_dump(),
            **({"locale": layout.locale} if layout.locale else {}),
            "state": str(folder / "state"),
            "rules": layout.rules,
            "readers": [reader],
            "sensors": [sensors],
            "next_key": {"pin": KEY_PIN},
            "lamp": {"pin": LAMP_PIN},
            "warn_below_mb": 20,
            **extra,
            "display": {"port": free_port(), **extra.get("display", {})},
            "timing": BRISK | extra.get("timing", {}),
        }
        self.config_file, self.state = folder / "table.yaml", StateDir(Path(self.config["state"]))
        arguments = ["run", "--config", str(self.config_file)]
        self.daemon = Process(arguments, folder / "daemon.log", self.header.environment)
        screen = Screen(self.config["display"]["port"])
        screen.give_up = self.daemon.check_alive
        stack.callback(screen.close)
        stack.callback(self.daemon.stop)
        super().__init__(
            screen,
            shoe,
            Bank(bank, spots, amounts=layout.sensors == "amounts"),
            lambda down: self.header.ground(KEY_PIN, down),
            layout.currency,
            (DEALER, SUPERVISOR),
        )

    @property
    def lamp(self) -> bool:
        return self.header.output(LAMP_PIN)

    def write_config(self) -> Path:
        self.config_file.write_text(yaml.safe_dump(self.config, sort_keys=False))
        return self.config_file

    def start(self) -> None:
        self.write_config()
        for wire in self.wires:
            wire.release()
        self.daemon.start()
        self.screen.wait("the daemon to start", lambda view: not view["settling"])

    def stop(self, how: signal.Signals = signal.SIGTERM) -> int | None:
        status = self.daemon.stop(how)
        self.screen.wait_until_blank()
        return status

    def cut_power(self) -> None:
        self.stop(signal.SIGKILL)
        self.start()

    def upgrade(self) -> None:
        """Cut the power, and come back as a copy of the software with another version number."""
        self.stop(signal.SIGKILL)
        release = Path(tempfile.mkdtemp(dir=self.folder))
        copy_software(release)
        with (release / "controller" / "__init__.py").open("a") as file:
            file.write(f'__version__ += "+{release.name}"\n')
        path = self.daemon.environment["PYTHONPATH"]
        self.daemon.environment["PYTHONPATH"] = f"{release}{os.pathsep}{path}"
        self.start()

    def leave_tidy(self) -> None:
        """Between rounds the players take their chips, or the next start would find a gap."""
        if self.view["step"] == BETTING:
            self.plug("spots")
            self.spoil("clean")
            self.clear()
            if self.view["next_key"]:
                self.press()

    def restore_felt(self) -> None:
        """If the state that we start on has a round open, its chips are still down."""
        with suppress(OSError, ValueError, sqlite3.Error):  # the daemon will say what is wrong
            table = resume(inspect(self.state.private)[0])
            if table and table.open_round:
                down = {spot: level or 1 for spot, level in table.felt.sensed.items()}
                self.lay({spot: down.get(spot, 0) for spot in self.bank.spots}, wait=False)

    def hire_staff(self) -> None:
        self.hire({"Test Dealer": DEALER, "Test Supervisor": SUPERVISOR})

    def hire(self, badges: Mapping[str, Badge]) -> None:
        """By name."""
        self.screen.wait(
            "the daemon's control file", lambda _: (self.state.private / CONTROL).exists()
        )
        members = [_member(name, badge) for name, badge in badges.items()]
        ask_daemon(self.state, "/api/staff", {"by": "simulator", "add": members})

    def wire(self, name: str) -> Wire:
        """A new virtual cable, whose far end is the file of that name in `folder`."""
        wire = Wire(self.folder / name)
        self.wires.append(wire)
        self._stack.callback(wire.unplug)
        return wire

    def _sensors(self, layout: Layout, game: Game, spots: list[Spot]) -> tuple[Inputs, Json]:
        wagers = list(game.wagers)
        match layout.wired_by:
            case "pins":
                pins = {str(spot): pin for spot, pin in zip(spots, SPOT_PINS, strict=False)}
                return OwnPins(self.header, SPOT_PINS), {"driver": "gpio", "pins": pins}
            case "chain":
                return ShiftChain(self.header, CHAIN_PINS, len(spots), CHECK), {
                    "driver": "gpio",
                    "chain": dict(zip(("load", "clock", "data"), CHAIN_PINS, strict=True)),
                    "wagers": wagers,
                    "check": list(CHECK),
                }
        unit = ModbusUnit(self.wire("spots"), len(spots), dialect=layout.modbus)
        unsaid = {"stray"} if layout.sensors == "amounts" else {"stray", "registers", "word_order"}
        return unit, {
            "driver": "modbus",
            "port": str(self.folder / "spots"),
            "baud": 115200,
            "reads": layout.sensors,
            "words": 2,
            "scale": layout.currency.text(1),
            "wagers": wagers,
            **unit.dialect.model_dump(exclude=unsaid, exclude_defaults=True),
        }


@contextmanager
def virtual_table(layout: Layout, *, started: bool = True, **extra: Any) -> Iterator[Bench]:
    """A running table with a dealer signed in. `extra` keys go into its config."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="tablectl-sim-")))
        bench = Bench(layout, folder, extra, stack)
        bench.restore_felt()
        if started:
            bench.start()
            bench.hire_staff()
            bench.sign_in()
        yield bench


def copy_software(folder: Path) -> None:
    """With `folder` first on PYTHONPATH, it is the copy that runs."""
    for package in "controller", "controller.config":
        with as_file(files(package)) as source:
            shutil.copytree(source, folder.joinpath(*package.split(".")), dirs_exist_ok=True)


@cache
def _member(name: str, badge: Badge) -> Json:
    return new_member(badge.id, name, cast(Role, badge.role), badge.pin).model_dump()
