"""Ultimate Texas Hold'em."""

from typing import Annotated, Literal

from controller.files.schema import AnyCase
from controller.games.board import BoardRules, with_board
from controller.games.game import EVEN_MONEY, LOSE, PUSH, Game, Verdict
from controller.games.layout import (
    ANTE,
    Deal,
    Decision,
    Role,
    Size,
    Step,
    Wager,
    board_cards,
    times,
)
from controller.games.showing import NotKnown, Showing
from controller.poker.hands import FIVE_CARD
from controller.poker.ranking import Category, Hand


class HoldemRules(BoardRules):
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
        Wager("blind", "Blind", Role.OPENING, times(1), cards=("seat", "board"), ranking=FIVE_CARD),
    )
    hand_size = 2
    board_size = 5
    qualifier = "a pair or better"
    if_unqualified = "If not, the Ante pushes."

    def plan(self) -> tuple[Step, ...]:
        between = self.rules.preflop_play == "range"
        raise_words = f"3x {'to' if between else 'or'} 4x"
        deal = Deal("deal", "Deal two cards each", self.hands_of)
        preflop = Decision(
            "preflop", f"Check or Play {raise_words}", Size(3, 4, between), spot="play"
        )
        flop = Decision("flop", "Check or Play 2x", times(2), spot="play")
        river = Decision("river", "Play 1x or fold", times(1), spot="play", folds=True)
        deal_flop = Deal("deal_flop", "Deal the flop", lambda _: board_cards(1, 3))
        deal_river = Deal("deal_river", "Deal the turn and river", lambda _: board_cards(4, 5))
        return with_board(self.rules, deal, preflop, deal_flop, flop, deal_river, river)

    def qualifies(self, dealer: Hand) -> bool:
        return dealer.category >= Category.PAIR

    def against_dealer(self, wager: str, showing: Showing) -> Verdict:
        try:
            dealer, player = self.dealer_hand(showing), self.seat_hand(showing)
        except NotKnown:
            showing.read(self.places(("dealer", "board", "seat"), showing))  # to name them all
            raise
        if player.strength == dealer.strength or (wager == ANTE and not self.qualifies(dealer)):
            return PUSH
        if player.strength < dealer.strength:
            return LOSE
        return self.by_table(wager, showing, PUSH) if wager == "blind" else EVEN_MONEY
