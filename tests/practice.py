"""A round on the demo's felt, as a trainee deals it, and what `tablectl settle` would pay."""

import json
import re

from controller.games.calculator import settle_line
from controller.games.layout import Deal, parse_place
from controller.table.values import Spot
from hardware_sim.demo import crew
from hardware_sim.demo.mishaps import MISHAPS
from tests.waiting import until

ANTES = {1: 10, 2: 15, 3: 20, 4: 5}
# After each deal step, who bets what, in antes. Seat 4 folds.
BETS = {
    "ultimate-holdem": [{1: ("play", 4)}, {2: ("play", 2)}, {3: ("play", 1)}],
    "caribbean-stud": [
        {1: ("bet", 2), 2: ("exchange", 1), 3: ("exchange", 1)},
        {2: ("bet", 2), 3: ("bet", 2)},
    ],
    "three-card-poker": [{1: ("play", 1), 2: ("play", 1), 3: ("play", 1)}],
    "mississippi-stud": [
        {seat: ("third_street", seat) for seat in (1, 2, 3)},
        {seat: ("fourth_street", 4 - seat) for seat in (1, 2, 3)},
        dict.fromkeys((1, 2), ("fifth_street", 2)),
    ],
}
SIZED_FREELY = {
    "mississippi-stud"
}  # a light sensor can't tell these bets' sizes, so they are keyed
ALONE = 5  # the seat with no Ante, where the felt allows that
PASSES_ITS_DISCARD = 2  # seat 3's is tapped


class Practice:
    """A round that is dealt and played by the felt alone, whatever the screen believes."""

    def __init__(self, felt, mishap):
        self.felt, self.bench, self._mishap = felt, felt.bench, MISHAPS[mishap]
        self.rule = self.bench.supervisor
        self._to_bet = list(BETS[felt.game.name])
        self._bets = {}
        crew.clear_table(felt, "test")
        for seat, ante in ANTES.items():
            crew.open_seat(felt, seat, ante, side=5)
        if len(felt.game.entries) > 1:
            crew.open_seat(felt, ALONE, ante=0, side=5)

    def mishap(self):
        """Gives the numbers in its hint."""
        return [int(number) for number in re.findall(r"\d+", self._mishap(self.felt))]

    def draw(self, cards):
        for _ in range(cards):
            self.felt.draw()

    def deal(self):
        self.felt.draw_all_due()

    def bet(self):
        felt = self.felt
        for seat, (wager, antes) in self._to_bet.pop(0).items():
            if seat not in felt.spread.seats:
                continue
            spot = Spot(seat, wager)
            self._bets[spot] = antes * felt.staked(Spot(seat, "ante"))
            felt.lay(seat, {wager: self._bets[spot]})
            if wager == "exchange" and seat == PASSES_ITS_DISCARD:
                felt.discard(next(c.drawn.card for c in felt.spread.hand(seat) if c.drawn.read))

    def play_on(self, bets_left=0):
        """Until the last bet is down."""
        deals = [step for step in self.felt.game.steps if isinstance(step, Deal)]
        while len(self._to_bet) > bets_left:
            made, due = len(BETS[self.felt.game.name]) - len(self._to_bet), self.due()
            if due and due.step is deals[made]:
                self.deal()
            self.bet()

    def due(self):
        return self.felt.due(self.bench.view)

    def finish(self):
        """With the last card, in a game that has one to come, or else with NEXT."""
        self.deal() if self.due() else self.bench.press()

    def resume(self):
        assert self.bench.view["held"]
        self.rule("resume")

    def burn(self, number):
        self.rule("burn_card", at=number)
        if self.bench.view["held"]:
            self.resume()

    def correct_stakes(self, steps):
        """Set the bets that followed the first so many deal steps."""
        for bets in BETS[self.felt.game.name][:steps]:
            for seat, (wager, antes) in bets.items():
                self.rule("set_stake", seat=seat, spot=wager, amount=antes * ANTES[seat])

    def reported(self, kind):
        return until(lambda: [i for i in self.bench.view["incidents"] if i["kind"] == kind])

    def show_down(self):
        """Answer what the showdown asks, from the felt. A big win is left to be confirmed."""
        self.play_on()
        bench, spread = self.bench, self.felt.spread
        if bench.view["step"] != "showdown":
            self.finish()
        assert bench.view["step"] == "showdown", bench.view["prompt"]
        while unread := bench.view["unread"]:
            hand, index = parse_place(unread[0])
            whose = {"seat" if isinstance(hand, int) else "hand": hand}
            self.rule("enter_card", card=spread.cards(hand)[index - 1], index=index, **whose)
        for seat in spread.seats:
            if bench.view["seats"][seat - 1].get("needs_discard"):
                index = spread.cards(seat).index(spread.discard(seat)) + 1
                bench.dealer("discard", seat=seat, index=index)
            if bench.view["seats"][seat - 1].get("needs_stake") or spread.game.name in SIZED_FREELY:
                crew.key_stakes(self.felt, seat)

    def pays_what_is_owed(self):
        seats = self.felt.spread.seats
        assert {hold["kind"] for hold in self.bench.view["holds"]} <= {"large_payout"}
        for seat in seats:
            shown, owed = self.shown(seat), self.owed(seat)
            assert shown == owed, f"seat {seat} is shown {shown}, and is owed {owed}"

    def shown(self, seat):
        return money(self.bench.view["seats"][seat - 1]["result"])

    def owed(self, seat):
        spread, text = self.felt.spread, self.bench.currency.text
        cards, size = spread.cards(seat), spread.game.hand_size
        stakes = spread.opening | self._bets
        hand = {
            "game": spread.game.name,
            "rules": self.bench.config["rules"],
            "meters": {meter["wager"]: meter["amount"] for meter in self.bench.view["meters"]},
            "player": cards[:size],
            "dealer": spread.cards("dealer"),
            "board": spread.cards("board"),
            "bets": {spot.wager: text(n) for spot, n in stakes.items() if spot.seat == seat and n},
        }
        if cards[size:]:
            hand |= {"draw": cards[size], "discard": spread.discard(seat)}
        return money(settle_line(json.dumps(hand), 1)["seats"][0])


def money(result):
    """Envy is left out, since `settle` sees one seat."""
    awards = {name: award for name, award in result.get("awards", {}).items() if award["odds"]}
    return {
        name: (wager.get("result"), wager["odds"], wager["net"] or wager["assumed"]["net"])
        for name, wager in (result["wagers"] | awards).items()
    }
