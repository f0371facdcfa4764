"""Ultimate Texas Hold'em, with the 5-Card Bonus and Pocket Aces Plus."""

from collections.abc import Mapping, Sequence
from typing import Annotated, ClassVar, Literal

from controller.files.schema import AnyCase
from controller.games.game import EVEN_MONEY, HAND_LINES, LOSE, PUSH, Game, Verdict
from controller.games.layout import (
    ANTE,
    BOARD,
    DEALER,
    Deal,
    Decision,
    Place,
    Role,
    Size,
    Step,
    Wager,
    board_cards,
    hands_of,
    times,
)
from controller.games.rules import Rules
from controller.games.showing import Showing
from controller.poker.cards import Card
from controller.poker.ranking import Category, Hand, best_hand

POCKET_LINES = ("pocket_aces", "ace_face_suited", "ace_face", "pair")


class HoldemRules(Rules):
    board: Annotated[Literal["as_needed", "first", "after_hands"], AnyCase]
    preflop_play: Annotated[Literal["range", "exact"], AnyCase]


class Holdem(Game):
    name = "ultimate-holdem"
    title = "Ultimate Texas Hold'em"
    rules_model = HoldemRules
    rules: HoldemRules
    deal_steps = ("deal", "deal_flop", "deal_river")
    all_wagers = (
        Wager("play", "Play", Role.STAY),
        Wager(ANTE, "Ante", Role.OPENING),
        Wager("blind", "Blind", Role.OPENING, times(1), HAND_LINES),
        Wager(
            "five_card_bonus",
            "5-Card Bonus",
            Role.SIDE,
            None,
            HAND_LINES,
            judged_on=7,
            short="Bonus",
        ),
        Wager(
            "pocket_aces_plus",
            "Pocket Aces Plus",
            Role.SIDE,
            None,
            POCKET_LINES,
            judged_on=2,
            short="Aces",
        ),
    )
    hand_size = 2
    board_size = 5
    qualifier = "a pair or better"
    also_counts_as: ClassVar[Mapping[str, str]] = {
        **Game.also_counts_as,
        "pocket_aces": "pair",
        "ace_face_suited": "ace_face",
    }

    def plan(self) -> tuple[Step, ...]:
        between = self.rules.preflop_play == "range"
        raise_words = f"3x {'to' if between else 'or'} 4x"
        deal = Deal("deal", "Deal two cards each", self._opening_deal)
        preflop = Decision("preflop", f"Check or Play {raise_words}", Size(3, 4, between))
        flop = Decision("flop", "Check or Play 2x", times(2))
        river = Decision("river", "Play 1x or fold", times(1), folds=True)
        if self.rules.board != "as_needed":
            return deal, preflop, flop, river
        deal_flop = Deal("deal_flop", "Deal the flop", lambda _: board_cards(1, 3))
        deal_river = Deal("deal_river", "Deal the turn and river", lambda _: board_cards(4, 5))
        return deal, preflop, deal_flop, flop, deal_river, river

    def _opening_deal(self, seats: Sequence[int]) -> list[Place]:
        hands = hands_of(seats, self.hand_size, packets=self.rules.deal == "packets")
        board = board_cards(1, self.board_size)
        orders = {"as_needed": hands, "first": board + hands, "after_hands": hands + board}
        return orders[self.rules.board]

    def dealer_hand(self, showing: Showing) -> Hand:
        return best_hand(showing.read(showing.places(DEALER) + showing.places(BOARD)))

    def qualifies(self, dealer: Hand) -> bool:
        return dealer.category >= Category.PAIR

    def seat_hand(self, showing: Showing) -> Hand:
        return best_hand(showing.read(self.held_by(showing) + showing.places(BOARD)))

    def judge(self, wager: str, showing: Showing) -> Verdict:
        if wager == "pocket_aces_plus":
            return self.pay_by_table(wager, pocket_line(*showing.read(self.held_by(showing))), LOSE)
        if wager == "five_card_bonus":
            return self.pay_by_table(wager, self.seat_hand(showing).category.key, LOSE)

        showing.read(showing.places(DEALER) + showing.places(BOARD) + self.held_by(showing))
        dealer, player = self.dealer_hand(showing), self.seat_hand(showing)
        if player.strength == dealer.strength or (wager == ANTE and not self.qualifies(dealer)):
            return PUSH
        if player.strength < dealer.strength:
            return LOSE
        if wager == "blind":
            return self.pay_by_table(wager, player.category.key, PUSH)
        return EVEN_MONEY


def pocket_line(first: Card, second: Card) -> str | None:
    ranks = {first[0], second[0]}
    if len(ranks) == 1:
        return "pocket_aces" if ranks == {"A"} else "pair"
    if "A" in ranks and ranks & set("JQK"):
        return "ace_face_suited" if first[1] == second[1] else "ace_face"
    return None
