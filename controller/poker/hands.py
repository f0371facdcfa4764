"""The ways to judge some cards. A game names one for its hands, and a wager one for its table."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from controller.poker.cards import Card, rank_of
from controller.poker.ranking import ACE, Category, Hand, Strength, best_hand

# A hand that has no line of its own in a paytable is paid as the lesser hand that it also is.
ALSO_COUNTS_AS = {
    "royal_flush": "straight_flush",
    "pocket_aces": "pair",
    "ace_face_suited": "ace_face",
}


class Ranking(ABC):
    sizes: ClassVar[tuple[int, ...]]  # how many cards it can judge
    lines: ClassVar[tuple[str, ...]]  # what a paytable may list, best first

    @abstractmethod
    def line(self, cards: tuple[Card, ...]) -> str | None:
        """The best line that these cards reach."""


@dataclass(frozen=True)
class HandRanking(Ranking):
    """One that makes hands, which can be set against each other."""

    least: Strength | None = None  # a lower hand reaches no line

    @abstractmethod
    def best(self, cards: tuple[Card, ...]) -> Hand: ...

    def line(self, cards: tuple[Card, ...]) -> str | None:
        return self.line_of(self.best(cards))

    def line_of(self, hand: Hand) -> str | None:
        return None if self.least and hand.strength < self.least else hand.category.key


class FiveCard(HandRanking):
    sizes = (5, 6, 7)
    lines = tuple(category.key for category in reversed(Category))

    def best(self, cards: tuple[Card, ...]) -> Hand:
        return best_hand(cards)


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


class Pocket(Ranking):
    sizes = (2,)
    lines = ("pocket_aces", "ace_face_suited", "ace_face", "pair")

    def line(self, cards: tuple[Card, ...]) -> str | None:
        first, second = cards
        ranks = {first[0], second[0]}
        if len(ranks) == 1:
            return "pocket_aces" if ranks == {"A"} else "pair"
        if "A" in ranks and ranks & set("JQK"):
            return "ace_face_suited" if first[1] == second[1] else "ace_face"
        return None


FIVE_CARD, THREE_CARD, POCKET = FiveCard(), ThreeCard(), Pocket()
