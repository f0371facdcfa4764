"""A dealer and players who play by themselves. They look at the table before every move, so a
person can take over and hand back at any point."""

from controller.games.layout import ANTE, BETTING, BOARD, SHOWDOWN, Decision
from controller.poker.cards import Card, rank_of
from controller.table.values import Spot
from controller.view.shapes import View
from hardware_sim.demo.felt import Felt
from hardware_sim.strategy import decide, opening_stakes

# Seconds to wait after each kind of move.
CARD, CHIPS, PAUSE, PAYING = 0.15, 0.2, 1.2, 7.0


class Autoplay:
    def __init__(self, felt: Felt) -> None:
        self._felt, self._bench, self._game = felt, felt.bench, felt.game
        self._done: set[object] = set()
        self._round = 0

    def move(self) -> float:
        """Make one move, and say how long to wait before the next."""
        bench, view = self._bench, self._bench.view
        if view["round"] != self._round:
            self._round, self._done = view["round"], set()
        if bench.unplugged:
            bench.plug("shoe" if "shoe" in bench.unplugged else "spots")
        elif view["held"]:
            if self._once(str(view["holds"])):
                return PAYING
            can_resume = all("resume" in hold["rulings"] for hold in view["holds"])
            bench.supervisor("resume" if can_resume else "void", reason="The demo's own ruling")
        elif view["counting"] or (view["step"] == BETTING and view["next_key"]):
            bench.press()
        elif view["step"] == BETTING:
            return self._bet()
        elif view["step"] == SHOWDOWN:
            return self._pay(view)
        else:
            return self._play(view)
        return PAUSE

    def _once(self, what: object) -> bool:
        first = what not in self._done
        self._done.add(what)
        return first

    def _bet(self) -> float:
        for seat in self._bench.view["seats"]:
            if self._once((BETTING, seat["seat"])):
                self._lay(seat["seat"], opening_stakes(self._game, self._felt.chance))
                return CHIPS
        if self._once(BETTING):
            return PAUSE
        self._done.clear()
        self._felt.draw()
        return CARD

    def _play(self, view: View) -> float:
        step = next(step for step in self._game.steps if step.name == view["step"])
        if isinstance(step, Decision):
            for seat in view["seats"]:
                if seat["state"] == "deciding" and self._once((step.name, seat["seat"])):
                    self._decide(step, seat["seat"], self._felt.hands(view))
                    return CHIPS
            if self._once(step.name):
                return PAUSE
        if view["next_card"]:
            self._felt.draw()
            return CARD
        self._bench.press()
        return PAUSE

    def _decide(self, step: Decision, seat: int, hands: dict[str, list[Card]]) -> None:
        game, ante = self._game, self._bench.felt.get(Spot(seat, ANTE), 0)
        bets = decide(
            game, step, ante, hands.get(str(seat), []), hands.get(BOARD, []), self._felt.chance
        )
        if game.fee and game.fee.name in bets and not self._bench.bank.amounts:
            bets[step.spot] = 1  # a light sensor sees the four cards that rest there
        self._lay(seat, bets)

    def _lay(self, seat: int, stakes: dict[str, int]) -> None:
        self._bench.lay({Spot(seat, wager): stake for wager, stake in stakes.items()})

    def _pay(self, view: View) -> float:
        for seat in view["seats"]:
            if seat.get("needs_discard"):
                first = seat["as_dealt"][:-1]
                self._bench.dealer("discard", seat=seat["seat"], card=min(first, key=rank_of))
                return PAUSE
        if self._once(SHOWDOWN):
            return PAYING
        self._bench.clear()
        self._bench.press()
        return PAUSE
