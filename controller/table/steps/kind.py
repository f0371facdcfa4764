"""What the machine asks of a kind of step, and going from one step to the next."""

from collections.abc import Mapping
from typing import Any, ClassVar, NamedTuple

from controller.games.layout import Decision, Role, Step
from controller.poker.cards import Card
from controller.table.events import StepEvent
from controller.table.inputs import Chips
from controller.table.round import Entry, Read
from controller.table.script import Handler
from controller.table.state import Table
from controller.table.values import Level, Spot

KINDS: dict[str, "Kind"] = {}


class Kind:
    """It keeps no state: that is the round's. This base serves in betting and at the showdown.

    `card_at` asks how things would stand if a card drawn at that time ended the present step, and
    None how they would if the key did.
    """

    handlers: ClassVar[Mapping[Any, Handler]] = {}  # inputs of its own, at any point of a round
    sets_stakes: ClassVar[Mapping[Role, Handler]] = {}  # wagers that it rules on in its own way

    def __init_subclass__(cls, name: str) -> None:
        KINDS[name] = cls()

    def seats(self, table: Table, card_at: int | None) -> tuple[int, ...]:
        """Whom a step of this kind would be for. One that is for nobody is skipped."""
        return table.round.bets.seats

    def begin(self, table: Table) -> None:
        """The round has just entered the step."""

    def claim(self, table: Table, entry: Entry, card: Card) -> Read | None:
        """A read that the step takes for itself, in place of its being dealt."""
        return None

    def before_card(self, table: Table, card_at: int) -> None:
        """A card is about to be dealt."""

    def before_burn(self, table: Table, card_at: int) -> None:
        """A card that a supervisor has since burned came out here."""

    def after_card(self, table: Table) -> None:
        """A card has been dealt, burned or set aside."""

    def why_not_next(self, table: Table) -> str | None:
        """Why the key can't end the step."""
        return self.card_due(table) or self.bet_in_doubt(table)

    def card_due(self, table: Table) -> str | None:
        return None

    def bet_in_doubt(self, table: Table) -> str | None:
        return None

    def may_have_dealt(self, table: Table) -> bool:
        """Whether a card could have ended the step, although the key can too."""
        return False

    def end(self, table: Table, card_at: int | None) -> None:
        enter(table, step_after(table, card_at))

    def about_to_lock(self, table: Table) -> list[Spot]:
        return []

    def sense(self, table: Table, chips: Chips) -> None:
        table.sense(chips)

    def key(self, table: Table, spot: Spot, amount: int) -> None:
        table.felt.key(spot, amount)

    def before_dead_hand(self, table: Table, seat: int) -> None:
        """The seat's wagers are about to be returned."""

    def facts(self, table: Table) -> dict[str, object]:
        """What a ruling can change in the step, that no lock shows yet."""
        return {}

    def collected(self, table: Table) -> dict[Spot, Level]:
        """Stakes that the dealer takes in the step, and that no lock shows yet."""
        return {}

    def deadlines(self, table: Table) -> list[int]:
        """When the mere passing of time would change something."""
        return []


_NO_STEP = Kind()


class Turn(NamedTuple):
    step: Step | None  # None is the showdown
    seats: tuple[int, ...] = ()


def kind_now(table: Table) -> Kind:
    step = table.open_round and table.open_round.progress.step
    return KINDS[step.kind] if step else _NO_STEP


def steps_left(table: Table) -> tuple[Step, ...]:
    """From the present one on."""
    steps, now = table.game.steps, table.round.progress.step
    return steps[[step.name for step in steps].index(now.name) :] if now else ()


def next_decision(table: Table, wager: str) -> Decision | None:
    """The one that would lock this spot, from the present step on."""
    steps = steps_left(table) if table.open_round else table.game.steps
    return next((s for s in steps if isinstance(s, Decision) and s.spot == wager), None)


def step_after(table: Table, card_at: int | None) -> Turn:
    for step in steps_left(table)[1:]:
        if seats := KINDS[step.kind].seats(table, card_at):
            return Turn(step, seats)
    return Turn(None)


def enter(table: Table, turn: Turn) -> None:
    round = table.round
    round.progress.step, round.progress.seats = turn
    kind_now(table).begin(table)
    table.emit("step", StepEvent(round=round.number, step=table.step))
