"""The ways to judge some cards. A game names one for its hands, and a wager one for its table."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from typing import ClassVar

from controller.poker.cards import DECK, RANKS, Card, rank_of
from controller.poker.lines import POCKET_NAMES, Line, hand_line, made, pocket_line
from controller.poker.ranking import ACE, Category, Hand, Strength, best_hand


class Ranking(ABC):
    sizes: ClassVar[tuple[int, ...]]  # how many cards it can judge
    lines: ClassVar[tuple[str, ...]]  # the whole hands that a paytable may list, best first

    @abstractmethod
    def line(self, cards: tuple[Card, ...]) -> str | None:
        """The narrowest line that these cards match, such as "pair J"."""

    @abstractmethod
    def read(self, typed: str) -> Line:
        """A line of a paytable. Raises BadInput."""

    @abstractmethod
    def possible(self, size: int) -> frozenset[str]:
        """All that `line` can give for so many cards."""


@dataclass(frozen=True)
class HandRanking(Ranking):
    """One that makes hands, which can be set against each other."""

    least: Strength | None = None  # a lower hand reaches no line
    least_label: str = ""  # how the lowest line is posted then

    @abstractmethod
    def best(self, cards: tuple[Card, ...]) -> Hand: ...

    def line(self, cards: tuple[Card, ...]) -> str | None:
        return self.line_of(self.best(cards))

    def line_of(self, hand: Hand) -> str | None:
        if self.least and hand.strength < self.least:
            return None
        return made(hand.category.key, RANKS[hand.ranks[0] - 2])

    def read(self, typed: str) -> Line:
        line = _hand_line(typed, self.lines)
        is_least = self.least and line == _hand_line(self.least[0].key, self.lines)
        return line._replace(label=self.least_label) if is_least else line


_hand_line = lru_cache(maxsize=256)(hand_line)


def _led_from(names: tuple[str, ...], lowest: dict[str, str]) -> frozenset[str]:
    """Each hand, with every card that can lead it: from the deuce up, or from its `lowest`."""
    leads = ((name, RANKS[RANKS.index(lowest.get(name, "2")) :]) for name in names)
    return frozenset(made(name, lead) for name, ranks in leads for lead in ranks)


# By the number of cards. Too many low ones can't avoid a straight.
_LOWEST_HIGH_CARD = {5: "7", 6: "8", 7: "9", 8: "T", 9: "Q", 10: "K"}


class FiveCard(HandRanking):
    sizes = tuple(_LOWEST_HIGH_CARD)
    lines = tuple(category.key for category in reversed(Category))

    def best(self, cards: tuple[Card, ...]) -> Hand:
        if len(cards) <= 7:
            return best_hand(cards)
        return max(map(best_hand, combinations(cards, 7)), key=lambda hand: hand.strength)

    def possible(self, size: int) -> frozenset[str]:
        lowest = {"two_pair": "3", "straight": "5", "flush": "7", "straight_flush": "5"}
        return _led_from(self.lines[1:], lowest | {"high_card": _LOWEST_HIGH_CARD[size]})


class ThreeCardHand(Hand):
    # Among three cards a straight is rarer than a flush, and three of a kind rarer than either.
    ORDER = (
        Category.HIGH_CARD,
        Category.PAIR,
        Category.FLUSH,
        Category.STRAIGHT,
        Category.THREE_OF_A_KIND,
        Category.STRAIGHT_FLUSH,
    )

    @property
    def strength(self) -> tuple[int, tuple[int, ...]]:
        return self.ORDER.index(self.category), self.ranks


class ThreeCard(HandRanking):
    sizes = (3,)
    lines = tuple(category.key for category in reversed(ThreeCardHand.ORDER))

    def best(self, cards: tuple[Card, ...]) -> Hand:
        if not len(set(cards)) == len(cards) == 3:
            raise ValueError("a hand is three different cards")
        held = list(map(rank_of, cards))
        ace_low = sorted(held) == [2, 3, ACE]

        def weight(card: Card) -> tuple[int, int]:
            rank = rank_of(card)
            return held.count(rank), 1 if ace_low and rank == ACE else rank

        ordered = tuple(sorted(cards, key=weight, reverse=True))
        ranks, suited = tuple(map(rank_of, ordered)), len({card[1] for card in cards}) == 1
        if len(set(ranks)) < 3:
            category = Category.PAIR if len(set(ranks)) == 2 else Category.THREE_OF_A_KIND
        elif ace_low or ranks[0] - ranks[2] == 2:
            category = Category.STRAIGHT_FLUSH if suited else Category.STRAIGHT
        else:
            category = Category.FLUSH if suited else Category.HIGH_CARD
        return ThreeCardHand(category, ranks, ordered)

    def possible(self, size: int) -> frozenset[str]:
        lowest = {"high_card": "5", "flush": "5", "straight": "3", "straight_flush": "3"}
        return _led_from(self.lines, lowest)


class Pocket(Ranking):
    sizes = (2,)
    lines = POCKET_NAMES

    def line(self, cards: tuple[Card, ...]) -> str:
        high, low = sorted(cards, key=rank_of, reverse=True)
        return high[0] + low[0] + ("" if high[0] == low[0] else "s" if high[1] == low[1] else "o")

    def read(self, typed: str) -> Line:
        return pocket_line(typed)

    def possible(self, size: int) -> frozenset[str]:
        return _POCKETS


FIVE_CARD, THREE_CARD, POCKET = FiveCard(), ThreeCard(), Pocket()
_POCKETS = frozenset(map(POCKET.line, combinations(DECK[:26], 2)))


def ranking_for(cards: int) -> Ranking | None:
    return next((each for each in (POCKET, THREE_CARD, FIVE_CARD) if cards in each.sizes), None)
