"""Three Card Poker."""

from controller.games.game import EVEN_MONEY, LOSE, PUSH, Game, Verdict
from controller.games.layout import ANTE, Award, Deal, Decision, Role, Step, Wager, times
from controller.games.showing import Showing
from controller.poker.hands import THREE_CARD
from controller.poker.ranking import Category, Hand

QUEEN_HIGH = (Category.HIGH_CARD, (12,))


class ThreeCardPoker(Game):
    name = "three-card-poker"
    title = "Three Card Poker"
    deal_steps = ("deal",)
    all_wagers = (Wager("play", "Play", Role.STAY), Wager(ANTE, "Ante", Role.OPENING))
    awards = (Award("ante_bonus", "Ante Bonus", ("seat",), THREE_CARD, short="Bonus"),)
    hand_size = 3
    ranking = THREE_CARD
    qualifier = "queen high or better"
    if_unqualified = "If not, the Ante pays 1 to 1 and the Play pushes."

    def plan(self) -> tuple[Step, ...]:
        deal = Deal("deal", "Deal three cards each", self.hands_of)
        return deal, Decision("decide", "Play or fold", times(1), spot="play", folds=True)

    def qualifies(self, dealer: Hand) -> bool:
        return dealer.strength >= QUEEN_HIGH

    def against_dealer(self, wager: str, showing: Showing) -> Verdict:
        dealer = self.dealer_hand(showing)
        if not self.qualifies(dealer):
            return EVEN_MONEY if wager == ANTE else PUSH
        player = self.seat_hand(showing)
        if player.strength == dealer.strength:
            return PUSH
        return EVEN_MONEY if player.strength > dealer.strength else LOSE
