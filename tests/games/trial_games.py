"""Two games that aren't on offer. They hold the core to being general enough for them."""

from controller.games.game import EVEN_MONEY, LOSE, PUSH, Game
from controller.games.layout import (
    ANTE,
    Award,
    Deal,
    Decision,
    Role,
    Size,
    Wager,
    board_cards,
    times,
)
from controller.poker.hands import THREE_CARD, FiveCard
from controller.poker.ranking import Category

OPTIONS = {
    "deal": "packets",
    "burn": [],
    "limits": {},
    "smallest_chip": None,
    "max_payout": None,
    "confirm_payout": None,
    "hold_on": [],
}
PAIR_PLUS = {"straight_flush": 40, "three_of_a_kind": 30, "straight": 6, "flush": 3, "pair": 1}


class ThreeCardPoker(Game):
    name, title = "trial-three-card", "Three Card Poker"
    deal_steps = ("deal",)
    all_wagers = (
        Wager("play", "Play", Role.STAY),
        Wager(ANTE, "Ante", Role.OPENING),
        Wager("pair_plus", "Pair Plus", Role.SIDE, cards=("seat",), ranking=THREE_CARD, alone=True),
    )
    awards = (Award("ante_bonus", "Ante Bonus", ("seat",), THREE_CARD),)
    hand_size = 3
    ranking = THREE_CARD
    qualifier = "queen high or better"

    def plan(self):
        deal = Deal("deal", "Deal three cards each", self.hands_of)
        return deal, Decision("decide", "Play or fold", times(1), spot="play", folds=True)

    def qualifies(self, dealer):
        return dealer.strength >= (0, (12,))

    def against_dealer(self, wager, showing):
        dealer = self.dealer_hand(showing)
        if not self.qualifies(dealer):
            return EVEN_MONEY if wager == ANTE else PUSH
        own, theirs = self.seat_hand(showing).strength, dealer.strength
        return EVEN_MONEY if own > theirs else PUSH if own == theirs else LOSE


class SplitPairs(FiveCard):
    lines = (*FiveCard.lines[:-2], "high_pair", "middle_pair")

    def line_of(self, hand):
        if hand.category is not Category.PAIR:
            return hand.category.key
        return "high_pair" if hand.ranks[0] > 10 else "middle_pair" if hand.ranks[0] > 5 else None


STREETS = "third", "fourth", "fifth"
OWN_HAND = {"cards": ("seat", "board"), "ranking": SplitPairs()}


class MississippiStud(Game):
    name, title = "trial-mississippi", "Mississippi Stud"
    deal_steps = ("deal", *(f"deal_{street}" for street in STREETS))
    all_wagers = (
        *(Wager(f"{s}_street", s.title(), Role.STAY, paytable=ANTE, **OWN_HAND) for s in STREETS),
        Wager(ANTE, "Ante", Role.OPENING, **OWN_HAND),
        Wager("three_card_bonus", "Bonus", Role.SIDE, cards=("board",), ranking=THREE_CARD),
    )
    hand_size, board_size = 2, 3
    dealer_plays = False

    def plan(self):
        yield Deal("deal", "Deal two cards each", self.hands_of)
        for n, street in enumerate(STREETS, 1):
            yield Decision(street, "Bet or fold", Size(1, 3), spot=f"{street}_street", folds=True)
            yield Deal(f"deal_{street}", "Deal a card", lambda _, n=n: board_cards(n, n))


DEFAULTS = {
    ThreeCardPoker.name: OPTIONS
    | {
        "side_bets_on_fold": False,
        "paytables": {
            "pair_plus": PAIR_PLUS,
            "ante_bonus": {"straight_flush": 5, "three_of_a_kind": 4, "straight": 1},
        },
    },
    MississippiStud.name: OPTIONS
    | {
        "side_bets_on_fold": True,
        "paytables": {
            "three_card_bonus": PAIR_PLUS,
            "ante": dict(
                zip(SplitPairs.lines, (500, 100, 40, 10, 6, 4, 3, 2, 1, "push"), strict=True)
            ),
        },
    },
}
