"""A dealer and players who play by themselves. They look at the table before every move, so a
person can take over and hand back at any point."""

from controller.errors import BadInput, CheckFailed
from controller.games.layout import ANTE, BETTING, BOARD, SHOWDOWN, Decision
from controller.table.values import MAX_SEATS, Spot
from controller.view.shapes import View
from hardware_sim.demo import crew, day, paying
from hardware_sim.demo.felt import Felt
from hardware_sim.patrons.strategy import decide, opening_stakes

# Seconds to wait after each kind of move.
CARD, CHIPS, PAUSE, ADMIRING, PAYING = 0.15, 0.2, 1.2, 3.0, 7.0
PATIENCE = 3 * MAX_SEATS  # no step takes this many moves between two cards
REASON = "The demo's own ruling"


class Autoplay:
    def __init__(self, felt: Felt) -> None:
        self._felt, self._bench, self._game = felt, felt.bench, felt.game
        self._at: object = None
        self._done: set[object] = set()
        self._moves = 0

    def move(self) -> float:
        """Make one move, and say how long to wait before the next."""
        view = self._bench.view
        if _awaits_the_floor(view) and not self._bench.unplugged:
            return PAUSE
        if (at := (view["round"], view["step"], len(view["reads"]))) != self._at:
            self._at, self._done, self._moves = at, set(), 0
        self._moves += 1
        try:
            return self._start_again() if self._moves > PATIENCE else self._move(view)
        except (BadInput, CheckFailed):  # a person may have been quicker, on the display
            return CHIPS

    def _move(self, view: View) -> float:
        bench, can_resume = self._bench, all("resume" in hold["rulings"] for hold in view["holds"])
        if bench.unplugged:
            bench.plug(min(bench.unplugged))
        elif not view["dealt_by"] or view["dealt_by"]["id"] != bench.dealer_badge.id:
            crew.join_dealer(bench)
        elif view["counting"]:
            bench.dealer("cancel_count")
        elif view["prompt_code"] == "put_right" and any(paying.unpaid(self._felt)):
            return self._pay(view)
        elif view["held"] and self._once("held"):
            return PAYING
        elif not (self._felt.matches(view) and can_resume):
            return self._start_again()
        elif view["held"]:
            bench.supervisor("resume", reason=REASON)
        elif view["step"] == BETTING:
            return self._bet(view)
        elif view["step"] == SHOWDOWN:
            return self._pay(view)
        else:
            return self._play(view)
        return PAUSE

    def _once(self, what: object) -> bool:
        first = what not in self._done
        self._done.add(what)
        return first

    def _start_again(self) -> float:
        crew.clear_table(self._felt, REASON)
        self._at = None
        return PAUSE

    def _bet(self, view: View) -> float:
        if view["next_key"]:
            self._bench.press()
            return PAUSE
        crew.clear_warnings(self._bench, REASON)
        day.reopen(self._bench, REASON)
        for seat in view["seats"]:
            # A deck is stacked for the bets that are down.
            if seat["state"] != "closed" and not self._felt.planted and self._once(seat["seat"]):
                stakes = opening_stakes(self._game, self._felt.chance, crew.closed_wagers(view))
                crew.lay_bets(self._felt, seat["seat"], stakes)
                return CHIPS
        if self._once(BETTING) or not view["next_card"]:
            return PAUSE
        self._felt.draw()
        return CARD

    def _play(self, view: View) -> float:
        step = next(step for step in self._game.steps if step.name == view["step"])
        if isinstance(step, Decision):
            for seat in view["seats"]:
                if seat["state"] == "deciding" and self._once(seat["seat"]):
                    self._decide(step, seat["seat"], seat["spots"][ANTE]["stake"])
                    return CHIPS
            if self._once(step.name):
                return PAUSE
        if view["next_card"]:
            self._felt.draw()
            return CARD
        self._bench.press()
        return PAUSE

    def _decide(self, step: Decision, seat: int, locked: str | None) -> None:
        """A bet is sized by the Ante that was locked, whatever lies on that spot by now."""
        felt, game, spread = self._felt, self._game, self._felt.spread
        known = locked not in (None, "?")
        ante = self._bench.currency.minor(locked) if known else felt.staked(Spot(seat, ANTE))
        bets = decide(game, step, ante, spread.cards(seat), spread.cards(BOARD), felt.chance)
        crew.lay_bets(felt, seat, bets)

    def _pay(self, view: View) -> float:
        for seat in view["seats"]:
            number = seat["seat"]
            if seat.get("needs_discard"):
                self._bench.dealer("discard", seat=number, card=self._felt.spread.discard(number))
                return PAUSE
            if seat.get("needs_stake"):
                crew.key_stakes(self._felt, number)
                return PAUSE
        if owed := next(paying.unpaid(self._felt), None):
            paying.pay_a_handful(self._felt, owed.spot, owed.amount)
            self._moves = 0  # however many it takes, each gets nearer the end
            return CHIPS
        if self._once(SHOWDOWN):
            return ADMIRING if paying.is_under_way(self._felt) else PAYING
        self._bench.clear()
        self._bench.press()
        return PAUSE


def _awaits_the_floor(view: View) -> bool:
    """A share of a linked meter has been confirmed, and only its amount is wanting."""
    claims = (h["kind"] == "large_payout" and "resume" not in h["rulings"] for h in view["holds"])
    return view["held"] and all(claims)
