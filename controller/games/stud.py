"""Caribbean Stud, with a one-card exchange."""

from dataclasses import replace
from typing import Annotated, Literal

from controller.files.schema import AnyCase
from controller.games.exchange import exchange_steps
from controller.games.game import EVEN_MONEY, LOSE, PUSH, Game, Verdict
from controller.games.layout import ANTE, DEALER, Deal, Decision, Place, Role, Step, Wager, times
from controller.games.rules import Rules
from controller.games.showing import Showing
from controller.poker.hands import FiveCard
from controller.poker.ranking import Category, Hand

ACE_KING = (Category.HIGH_CARD, (14, 13))
_FROM_ACE_KING = FiveCard(least=ACE_KING, least_label="Ace and King")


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
        Wager("bet", "Bet", Role.STAY, cards=("final",), ranking=_FROM_ACE_KING),
        Wager(ANTE, "Ante", Role.OPENING),
        Wager("exchange", "Exchange fee", Role.FEE, times(1), short="Fee"),
    )
    hand_size = 5
    qualifier = "ace-king high or better"
    if_unqualified = "If not, the Ante pays 1 to 1 and the Bet pushes."

    def offers(self, wager: Wager) -> bool:
        return self.rules.exchange or wager.role is not Role.FEE

    def side_bet(self, wager: Wager) -> Wager:
        if (wager.name, wager.cards) not in (("bonus", ("seat",)), ("bonus", ("final",))):
            return wager
        cards = ("final",) if self.rules.bonus_hand == "final" else wager.cards
        return replace(wager, cards=cards, ranking=_FROM_ACE_KING)

    def plan(self) -> tuple[Step, ...]:
        up_card = Place(DEALER, self.hand_size if self.rules.up_card == "last" else 1)
        deal = Deal("deal", "Deal five cards each", self.hands_of, face_up=up_card)
        decide = Decision("decide", "Bet 2x or fold", times(2), spot="bet", folds=True)
        if not self.rules.exchange:
            return deal, decide
        return deal, *exchange_steps(decide, "Bet, exchange or fold", self.hand_size)

    def dealer_hand(self, showing: Showing) -> Hand:
        kept = [p for p in showing.places(showing.seat) if p.number != showing.discard]
        return self.ranking.best(showing.read(showing.places(DEALER), then_perhaps=kept))

    def qualifies(self, dealer: Hand) -> bool:
        return dealer.strength >= ACE_KING

    def against_dealer(self, wager: str, showing: Showing) -> Verdict:
        dealer = self.dealer_hand(showing)
        if not self.qualifies(dealer):
            return EVEN_MONEY if wager == ANTE else PUSH
        player = self.seat_hand(showing)
        if player.strength <= dealer.strength:
            return PUSH if player.strength == dealer.strength else LOSE
        return EVEN_MONEY if wager == ANTE else self.by_table(wager, showing, PUSH)
