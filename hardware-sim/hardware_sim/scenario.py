"""Scenario files: what happens on the felt. A file is checked whole before it plays."""

from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import Field, PlainValidator, model_validator

from controller.display.desk import COMMANDS
from controller.errors import BadInput, listed, suggest
from controller.files.schema import AnyCase, BadKey, Model, under
from controller.files.yaml_file import YamlFile
from controller.games.game import Game
from controller.games.layout import BETTING, SHOWDOWN
from controller.games.rules import IncidentKind
from controller.games.rules_file import house_rules
from controller.games.summary import Json
from controller.poker.cards import Card, parse_cards
from controller.poker.money import TypedAmount, parse_amount
from controller.stored import codec
from controller.table.timed import Supervised
from controller.table.values import Spot, SpotName
from hardware_sim.bench import Layout
from hardware_sim.table import MAX_COUNT, Lead, WireFault

Cable = Annotated[Lead | None, AnyCase]
Drawn = Annotated[tuple[Card, ...], PlainValidator(lambda c: parse_cards(c, allow_unread=True))]


class Net(NamedTuple):
    amount: Decimal
    lost: bool

    @property
    def gain(self) -> Decimal:
        return -self.amount if self.lost else self.amount


def _net(typed: object) -> Net:
    text = str(typed).strip().removeprefix("+")
    lost = text.startswith(("-", "\u2212"))
    return Net(parse_amount(text[lost:]), lost)


class Expect(Model):
    step: Annotated[str | None, AnyCase] = None
    held: bool | None = None
    incidents: frozenset[Annotated[IncidentKind, AnyCase]] | None = None
    warnings: frozenset[Annotated[IncidentKind, AnyCase]] | None = None  # that outlast a round
    net: dict[int, Annotated[Net, PlainValidator(_net)] | None] = Field(default_factory=dict)
    meters: dict[Annotated[str, AnyCase], TypedAmount] = Field(default_factory=dict)


class Step(Model):
    chips: Any = None
    draw: Drawn | None = None
    press: Annotated[Literal["next"] | None, AnyCase] = None
    dealer: Json | None = None
    supervisor: Json | None = None
    power: Annotated[Literal["cut", "upgrade"] | None, AnyCase] = None
    unplug: Cable = None
    plug: Cable = None
    wire: Annotated[WireFault | None, AnyCase] = None
    stuck: SpotName | None = None
    wait: float | None = Field(None, ge=0, le=600)
    expect: Expect | None = None

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        if sum(value is not None for _, value in self) != 1:
            kinds = listed(type(self).model_fields, "or")
            raise BadInput(f"a step is one of {kinds}, with a value; begin each with a dash")
        return self


class Timing(Model):
    grace: float = Field(0, ge=0, le=60)
    double_press: float = Field(0, ge=0, le=10)
    debounce: float = Field(0.005, ge=0.005, le=3)


class Script(Layout):
    timing: Timing = Timing()
    steps: tuple[Step, ...] = Field(min_length=1)


@dataclass(frozen=True)
class Scenario:
    file: YamlFile
    script: Script
    game: Game

    def amounts(self, chips: Any) -> dict[Spot, int] | None:
        """What a `chips` step lays on each spot; None clears the felt."""
        if isinstance(chips, str) and chips.lower() == "clear":
            return None
        if not isinstance(chips, dict) or "seat" not in chips:
            raise BadInput("write {seat: 1, ante: 5}, or clear")
        seat, amounts = self._seat(chips["seat"], "seat"), {}
        for name in chips.keys() - {"seat"}:
            with under(name):
                if name not in self.game.wagers:
                    raise BadInput(f"unknown spot; {suggest(name, self.game.wagers)}")
                amount = amounts[Spot(seat, name)] = self.game.currency.minor(chips[name])
                if amount > MAX_COUNT:
                    raise BadInput("is more than the simulated chip reader can count")
        return dict(sorted(amounts.items()))

    def check(self, step: Step) -> None:
        if step.chips is not None:
            with under("chips"):
                self.amounts(step.chips)
        for role, command in ("dealer", step.dealer), ("supervisor", step.supervisor):
            if command is not None:
                with under(role):
                    self._check_command(command, ruling=role == "supervisor")
        if step.stuck and step.stuck.wager not in self.game.wagers:
            raise BadKey(("stuck",), f"unknown spot; {suggest(step.stuck.wager, self.game.wagers)}")
        if step.expect:
            steps = [BETTING, *(each.name for each in self.game.steps), SHOWDOWN]
            if step.expect.step not in (None, *steps):
                advice = suggest(str(step.expect.step), steps)
                raise BadKey(("expect", "step"), f"not a step of this game; {advice}")
            for seat, net in step.expect.net.items():
                with under("expect", "net", str(seat)):
                    self._seat(seat)
                    self.game.currency.read(net.amount if net else 0)
            for name, amount in step.expect.meters.items():
                with under("expect", "meters", name):
                    if name not in self.game.progressives:
                        raise BadInput("isn't a progressive on this felt")
                    self.game.currency.read(amount)

    def _seat(self, typed: object, *path: str) -> int:
        if str(typed) not in map(str, range(1, self.script.seats + 1)):
            raise BadKey(path, f"should be from 1 to {self.script.seats}, or raise `seats`")
        return int(str(typed))

    def _check_command(self, command: Json, *, ruling: bool) -> None:
        do = str(command.get("do")).lower()
        if do not in COMMANDS:
            known = [name for name in COMMANDS if issubclass(COMMANDS[name], Supervised) == ruling]
            raise BadKey(("do",), f"is missing or unknown; {suggest(do, known)}")
        reason = {"reason": "scenario"} if issubclass(COMMANDS[do], Supervised) else {}
        codec.decode({**reason, **command, "do": do, "ms": 0, "by": ""}, self.game.currency)


def load_scenario(path: Path) -> Scenario:
    file = YamlFile(path)
    with file.blamed():
        keys = file.data if isinstance(file.data, dict) else {}
        named = keys.get("rules") if isinstance(keys.get("rules"), str) else None
        with house_rules(named, str(keys.get("game")), path.parent) as rules:
            script = Script.model_validate(keys | {"rules": rules} if named else file.data)
            scenario = Scenario(file, script, script.house())
    for i, step in enumerate(script.steps):
        with file.blamed("steps", i):
            scenario.check(step)
    return scenario
