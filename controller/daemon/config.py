"""A table's config file: its keys, and the checks that span them."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field

from controller.audit.searching.calendar import Calendar
from controller.audit.state_dir import INSTALLED_STATE, StateDir
from controller.daemon.hardware import (
    UNUSED,
    Address,
    AlarmLamp,
    AnyReader,
    AnySensors,
    Cctv,
    CodeReader,
    Key,
    ModbusSensors,
    SmallDisplay,
)
from controller.daemon.posted import check_posted
from controller.errors import BadInput, listed, suggest
from controller.files.paths import TypedPath, parse_path
from controller.files.schema import AnyCase, BadKey, KeyPath, Model, matching, under
from controller.files.shown import as_text
from controller.files.yaml_file import YamlFile
from controller.games.defaults import house_game
from controller.games.game import Game
from controller.games.rules import Rules
from controller.games.rules_file import TypedRules, house_rules
from controller.poker.money import Currency, TypedAmount
from controller.table.day.entries import MAX_CHIP_VALUES
from controller.table.inputs import POWER
from controller.table.setup import GamingDay, Setup, TableName
from controller.table.values import MAX_SEATS, Spot
from controller.view.notation import Notation, TypedLocale, notation_of

KEY_NAME = "NEXT key"
_MAX_BYTES = 64 << 10
_MAX_REGISTERS = 125  # in one Modbus request


class Timing(Model):
    """In seconds."""

    poll: float = Field(0.05, ge=0.002, le=1)
    debounce: float = Field(0.3, ge=0.002, le=3)
    grace: float = Field(3, ge=0, le=60)
    double_press: float = Field(1.5, ge=0, le=10)
    chatter: int = Field(8, ge=2)  # reversals in ten seconds


class Display(Model):
    port: int = Field(8700, ge=1, le=65535)
    framed_by: tuple[
        Annotated[str, matching(r"https?://[\w.:-]+", "write http://host:port")], ...
    ] = ()


class TableConfig(Model):
    table: TableName
    game: str
    seats: int = Field(MAX_SEATS, ge=1, le=MAX_SEATS)
    test: bool = False
    currency: Currency = Currency()
    state: TypedPath = INSTALLED_STATE
    locale: TypedLocale | None = None
    rules: TypedRules = None
    count_every: int | None = Field(None, ge=1)
    gaming_day: GamingDay = GamingDay()
    chips: tuple[TypedAmount, ...] = Field((), max_length=MAX_CHIP_VALUES)
    favours_player: tuple[Annotated[str, AnyCase], ...] = ()
    readers: tuple[AnyReader, ...] = Field(min_length=1)
    sensors: tuple[AnySensors, ...] = ()
    without_sensor: tuple[Annotated[str, AnyCase], ...] = ()
    next_key: Key | None = None
    lamp: AlarmLamp | None = None
    cctv: tuple[Cctv, ...] = ()
    small_display: SmallDisplay | None = None
    monitor: Address | None = None
    display: Display = Display()
    timing: Timing = Timing()
    warn_below_mb: int = Field(500, ge=0)
    log_level: Annotated[Literal["debug", "info", "warning"], AnyCase] = "info"

    def ports_used(self) -> Iterator[tuple[str, KeyPath]]:
        for key in "readers", "sensors", "cctv":
            for i, device in enumerate(getattr(self, key)):
                if port := getattr(device, "port", None):
                    yield port, (key, i, "port")
        if self.small_display:
            yield self.small_display.port, ("small_display", "port")

    def pins_used(self) -> Iterator[tuple[int, KeyPath, str]]:
        for i, bank in enumerate(self.sensors):
            for pin, path, user in bank.pins_used():
                yield pin, ("sensors", i, *path), user
        if self.next_key:
            yield self.next_key.pin, ("next_key", "pin"), f"the {KEY_NAME}"
        if self.lamp:
            yield self.lamp.pin, ("lamp", "pin"), "the lamp"


@dataclass(frozen=True)
class Config:
    file: Path
    keys: TableConfig
    setup: Setup
    state: StateDir
    typed: dict[str, Any]  # as written, with the rules in full: what a config change is told from

    @property
    def notation(self) -> Notation:
        return notation_of(self.keys.locale, [self.keys.currency])

    def path_of(self, path: Path) -> Path:
        return self.file.parent / path

    @property
    def files(self) -> list[Path]:
        """The config, and those that it names."""
        rules = [parse_path(self.keys.rules.strip())] if isinstance(self.keys.rules, str) else []
        codes = [each.codes for each in self.keys.readers if isinstance(each, CodeReader)]
        return [self.file, *map(self.path_of, rules + codes)]


def load_config(path: Path) -> Config:
    file = YamlFile(path)
    if _is_rules_file(file.data):
        raise BadInput(
            f"{file.name}: holds rules, and is no table's config: make one that names it, with "
            "tablectl init --rules"
        )
    with file.blamed():
        keys = TableConfig.model_validate(file.data)
        with house_rules(keys.rules, keys.game, path.parent) as rules:
            game = house_game(keys.game, rules, keys.currency)
        setup = Setup(
            table=keys.table,
            test=keys.test,
            game=game.name,
            rules=game.rules.model_dump(mode="json"),
            seats=keys.seats,
            currency=keys.currency,
            grace_ms=round(keys.timing.grace * 1000),
            double_press_ms=round(keys.timing.double_press * 1000),
            gaming_day=keys.gaming_day,
            chips=keys.chips,
            count_every=keys.count_every,
            without_sensor=_without_sensor(keys, game),
        )
        with under("gaming_day", "zone"):
            Calendar(keys.gaming_day)
        with under("chips"):
            if 0 in setup.chip_values:
                raise BadInput("lists a chip that is worth nothing")
        _check_recordable(typed := {**file.data, "rules": setup.rules}, keys.currency)
        _check_spots(keys, setup)
        _check_devices(keys)
        if not keys.test:
            if game.rules.check_payouts and not any(map(_reads_amounts, keys.sensors)):
                raise BadKey(("sensors",), "none reads amounts, and check_payouts needs them")
            with house_rules(keys.rules, keys.game, path.parent), under("rules"):
                check_posted(game, keys.favours_player)
    state = StateDir(path.parent / keys.state)
    return Config(path, keys, setup, state, typed)


def _check_recordable(typed: dict[str, Any], currency: Currency) -> None:
    """Not in Setup itself, which must still read whatever older logs hold."""
    if len(json.dumps(typed)) > _MAX_BYTES:
        raise BadInput(f"is over {_MAX_BYTES >> 10} KiB with its rules, and too large to record")
    if as_text(currency.symbol) != currency.symbol:
        raise BadKey(("currency", "symbol"), "should be printable text")


def _reads_amounts(bank: AnySensors) -> bool:
    return isinstance(bank, ModbusSensors) and bank.reads == "amounts"


def _is_rules_file(data: object) -> bool:
    keys = {*data} if isinstance(data, dict) else set()
    return bool(keys & {"rules", *Rules.model_fields}) and not keys & {"table", "readers"}


def _without_sensor(keys: TableConfig, game: Game) -> tuple[Spot, ...]:
    wired = {spot for bank in keys.sensors for spot, _ in bank.channels(keys.seats)}
    spots = (Spot(seat, wager) for seat in range(1, keys.seats + 1) for wager in game.wagers)
    return tuple(spot for spot in spots if spot not in wired)


def _check_spots(keys: TableConfig, setup: Setup) -> None:
    wagers, wired = setup.house.wagers, dict[Spot, str]()
    for i, bank in enumerate(keys.sensors):
        for spot, path in bank.channels(keys.seats):
            here = ("sensors", i, *path)
            if spot is None:
                continue
            if spot.wager in setup.house.rules.side_bets and spot.wager not in wagers:
                raise BadKey(here, f"{spot.wager} isn't on this felt: remove it, or write {UNUSED}")
            if spot.wager not in wagers:
                raise BadKey(here, f"unknown wager {spot.wager}; {suggest(spot.wager, wagers)}")
            if spot not in setup.spots:
                raise BadKey(here, f"there is no seat {spot.seat}: the table has {keys.seats}")
            if spot in wired:
                raise BadKey(here, f"spot {spot} already has an input on the {wired[spot]}")
            wired[spot] = bank.name
    names = [*wagers, *setup.house.rules.side_bets, *map(str, setup.spots)]
    for i, name in enumerate(keys.without_sensor):
        if name not in names:
            raise BadKey(("without_sensor", i), f"not a wager or spot; {suggest(name, wagers)}")
    excused = set(keys.without_sensor)
    bare = [str(s) for s in setup.without_sensor if not {s.wager, str(s)} & excused]
    if bare:
        some = listed(bare if len(bare) < 5 else [*bare[:3], f"{len(bare) - 3} more"])
        raise BadKey(("sensors",), f"no sensor for {some}: wire it, or list it in without_sensor")


def _check_devices(keys: TableConfig) -> None:
    users: dict[int, str] = {}
    for pin, path, user in keys.pins_used():
        if pin in users:
            raise BadKey(path, f"pin {pin} is used by both {users[pin]} and {user}: move one")
        users[pin] = user

    names = {POWER, KEY_NAME}
    for key, devices in ("readers", keys.readers), ("sensors", keys.sensors):
        for i, device in enumerate(devices):
            if device.name in names:
                raise BadKey((key, i, "name"), f"{device.name!r} is taken: give each device a name")
            names.add(device.name)

    lines: dict[str, object] = {}
    for port, path in keys.ports_used():
        line: object = path
        if path[0] == "sensors" and isinstance(bank := keys.sensors[int(path[1])], ModbusSensors):
            line = bank.framing, bank.echo
            with under(*path[:2]):
                _check_modbus(bank, keys)
        if lines.setdefault(port, line) != line:
            raise BadKey(path, "is used twice: only Modbus units with the same settings can share")


def _check_modbus(bank: ModbusSensors, keys: TableConfig) -> None:
    with under("scale"):
        keys.currency.minor(bank.scale)
    if bank.reads == "amounts" and len(bank.channels(keys.seats)) * bank.words > _MAX_REGISTERS:
        raise BadKey((), f"reads more than {_MAX_REGISTERS} registers: split it into two banks")
