"""What the state machine asks of a game. A new game subclasses Game and joins the catalog."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Any, ClassVar, Literal

from controller.errors import suggest
from controller.files.schema import BadKey, under
from controller.games.layout import Place, Role, Step, Wager
from controller.games.rules import Rules
from controller.games.showing import Showing
from controller.poker.money import Currency, odds_text
from controller.poker.ranking import Category, Hand

HAND_LINES = tuple(category.key for category in reversed(Category))

Bounds = tuple[int | None, int | None]


@dataclass(frozen=True)
class Verdict:
    result: Literal["win", "lose", "push", "returned"]
    odds: Fraction | None = None

    @property
    def gain(self) -> Fraction:
        """The player's, on a stake of 1."""
        return self.odds or Fraction(-(self.result == "lose"))


EVEN_MONEY = Verdict("win", Fraction(1))
LOSE, PUSH, RETURNED = Verdict("lose"), Verdict("push"), Verdict("returned")


class Game(ABC):
    name: ClassVar[str]
    title: ClassVar[str]
    rules_model: ClassVar[type[Rules]]
    deal_steps: ClassVar[tuple[str, ...]]  # all that any house options can give
    all_wagers: ClassVar[tuple[Wager, ...]]  # likewise, in paying order
    hand_size: ClassVar[int]
    board_size: ClassVar[int] = 0
    qualifier: ClassVar[str]
    line_labels: ClassVar[Mapping[str, str]] = {}
    # A hand that has no line of its own in a paytable is paid as the lesser hand that it also is.
    also_counts_as: ClassVar[Mapping[str, str]] = {"royal_flush": "straight_flush"}

    def __init__(self, rules: Mapping[str, Any], currency: Currency) -> None:
        with under():
            self.rules = self.rules_model.model_validate(rules)
        self.currency = currency
        self.wagers = {wager.name: wager for wager in self.all_wagers if self.offers(wager)}
        self.stay = next(w for w in self.wagers.values() if w.role is Role.STAY)
        self.fee = next((w for w in self.wagers.values() if w.role is Role.FEE), None)
        self.steps = self.plan()
        self.smallest_chip = self._amount("smallest_chip") or 1
        self.max_payout = self._amount("max_payout")
        self.confirm_payout = self._amount("confirm_payout")
        self.limits = {name: self._bounds(name) for name in self.rules.limits}
        self._check_burns()
        for name in self.rules.paytables:
            self._check_paytable(name)

    @abstractmethod
    def plan(self) -> tuple[Step, ...]:
        """The steps between betting and the showdown."""

    @abstractmethod
    def dealer_hand(self, showing: Showing) -> Hand: ...

    @abstractmethod
    def qualifies(self, dealer: Hand) -> bool: ...

    @abstractmethod
    def seat_hand(self, showing: Showing) -> Hand: ...

    @abstractmethod
    def judge(self, wager: str, showing: Showing) -> Verdict:
        """Settle a wager that is still in action. Folds and fees never get here."""

    def offers(self, wager: Wager) -> bool:
        return True

    def depends_on_play(self, side_bet: str) -> bool:
        """Whether the player's decisions can change how this side bet ends."""
        return self.is_redrawn(side_bet) or not self.rules.side_bets_on_fold

    def is_redrawn(self, side_bet: str) -> bool:
        """Whether it is judged after an exchange."""
        return False

    def held_by(self, showing: Showing) -> list[Place]:
        """The places of a seat's own cards, as the summary lists them."""
        return showing.places(showing.seat)

    def pay_by_table(self, wager: str, line: str | None, otherwise: Verdict) -> Verdict:
        table = self.rules.paytables[wager]
        odds = table.get(line, table.get(self.also_counts_as.get(line, line))) if line else None
        if odds is None:
            return otherwise
        return Verdict("win", odds) if odds else PUSH

    def line_label(self, line: str) -> str:
        return self.line_labels.get(line) or line.replace("_", " ").capitalize()

    def posted(self, wager: str) -> list[tuple[str, str]]:
        """A paytable's lines as the table's sign has them: the hand, and what it pays."""
        table = self.rules.paytables[wager]
        lines = (line for line in self.wagers[wager].lines if line in table)
        return [(self.line_label(line), odds_text(table[line])) for line in lines]

    def _amount(self, option: str) -> int | None:
        typed = getattr(self.rules, option)
        if typed == 0:
            raise BadKey((option,), "should be above 0, or none")
        with under(option):
            return None if typed is None else self.currency.minor(typed)

    def _bounds(self, name: str) -> Bounds:
        if name not in self.wagers:
            raise BadKey(("limits", name), f"unknown wager; {suggest(name, self.wagers)}")
        limit = self.rules.limits[name]
        with under("limits", name):
            low, high = (x if x is None else self.currency.minor(x) for x in (limit.min, limit.max))
        return low, high

    def _check_burns(self) -> None:
        for i, step in enumerate(self.rules.burn):
            if step not in self.deal_steps:
                raise BadKey(("burn", i), f"not a deal step; {suggest(step, self.deal_steps)}")

    def _check_paytable(self, name: str) -> None:
        tabled = [wager.name for wager in self.wagers.values() if wager.lines]
        if name not in tabled:
            raise BadKey(("paytables", name), f"not a wager with a table; {suggest(name, tabled)}")
        table, lines = self.rules.paytables[name], self.wagers[name].lines
        if not table:
            raise BadKey(("paytables", name), "is empty: list the hands that it pays")
        for line in table:
            if line not in lines:
                raise BadKey(("paytables", name, line), f"unknown hand; {suggest(line, lines)}")
        for higher, lower in pairwise(line for line in lines if line in table):
            if table[lower] > table[higher]:
                raise BadKey(
                    ("paytables", name, lower),
                    f"pays more than {higher}, a higher hand: check both against the felt",
                )
