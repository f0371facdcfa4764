"""Caribbean Stud, with a one-card exchange and the Bonus."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal

from controller.files.schema import AnyCase
from controller.games.game import EVEN_MONEY, HAND_LINES, LOSE, PUSH, Game, Verdict
from controller.games.layout import (
    ANTE,
    DEALER,
    Deal,
    Decision,
    Place,
    Role,
    Step,
    Wager,
    hands_of,
    times,
)
from controller.games.rules import Rules
from controller.games.showing import NotKnown, Showing
from controller.poker.ranking import Category, Hand, best_hand

NEW_CARD = 6
ACE_KING = (Category.HIGH_CARD, (14, 13))


class StudRules(Rules):
    exchange: bool
    up_card: Annotated[Literal["last", "first"], AnyCase]
    bonus_hand: Annotated[Literal["first_five", "final"], AnyCase]


class Stud(Game):
    name = "caribbean-stud"
    title = "Caribbean Stud"
    rules_model = StudRules
    rules: StudRules
    deal_steps = ("deal", "exchange")
    all_wagers = (
        Wager("bet", "Bet", Role.STAY, lines=HAND_LINES),
        Wager(ANTE, "Ante", Role.OPENING),
        Wager("bonus", "Bonus", Role.SIDE, lines=HAND_LINES, judged_on=5),
        Wager("exchange", "Exchange fee", Role.FEE, times(1), short="Fee"),
    )
    hand_size = 5
    qualifier = "ace-king high or better"
    line_labels: ClassVar[Mapping[str, str]] = {"high_card": "Ace and King"}

    def offers(self, wager: Wager) -> bool:
        return self.rules.exchange or wager.role is not Role.FEE

    def plan(self) -> tuple[Step, ...]:
        deal = Deal(
            "deal",
            "Deal five cards each",
            lambda seats: hands_of(seats, self.hand_size, packets=self.rules.deal == "packets"),
            face_up=Place(DEALER, self.hand_size if self.rules.up_card == "last" else 1),
        )
        if not self.rules.exchange:
            return deal, Decision("decide", "Bet 2x or fold", times(2), folds=True)
        return (
            deal,
            Decision("decide", "Bet, exchange or fold", times(2), folds=True, offers_exchange=True),
            Deal(
                "exchange",
                "Deal the new cards",
                lambda seats: [Place(seat, NEW_CARD) for seat in seats],
                payers_only=True,
            ),
            Decision("decide_again", "Bet 2x or fold", times(2), folds=True, payers_only=True),
        )

    def dealer_hand(self, showing: Showing) -> Hand:
        kept = [p for p in showing.places(showing.seat) if p.number != showing.discard]
        return best_hand(showing.read(showing.places(DEALER), then_perhaps=kept))

    def qualifies(self, dealer: Hand) -> bool:
        return dealer.strength >= ACE_KING

    def is_redrawn(self, side_bet: str) -> bool:
        return self.rules.exchange and self.rules.bonus_hand == "final"

    def held_by(self, showing: Showing) -> list[Place]:
        places = showing.places(showing.seat)
        gone = showing.discard if len(places) == NEW_CARD and showing.discard else NEW_CARD
        return [place for place in places if place.number != gone]

    def seat_hand(self, showing: Showing) -> Hand:
        places = showing.places(showing.seat)
        if len(places) == NEW_CARD and showing.discard is None:
            showing.read(places)
            raise NotKnown
        return best_hand(showing.read(self.held_by(showing)))

    def judge(self, wager: str, showing: Showing) -> Verdict:
        if wager == "bonus":
            return self._pay_bonus(showing)
        dealer = self.dealer_hand(showing)
        if not self.qualifies(dealer):
            return EVEN_MONEY if wager == ANTE else PUSH
        player = self.seat_hand(showing)
        if player.strength <= dealer.strength:
            return PUSH if player.strength == dealer.strength else LOSE
        return EVEN_MONEY if wager == ANTE else self.pay_by_table(wager, player.category.key, PUSH)

    def _pay_bonus(self, showing: Showing) -> Verdict:
        if self.rules.bonus_hand == "final":
            hand = self.seat_hand(showing)
        else:
            hand = best_hand(showing.read(showing.places(showing.seat)[: self.hand_size]))
        # The lowest line is posted as "Ace and King", so a lesser high card doesn't reach it.
        line = hand.category.key if hand.strength >= ACE_KING else None
        return self.pay_by_table("bonus", line, LOSE)
