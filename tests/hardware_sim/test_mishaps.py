"""Each of the demo's mishaps, mended as late as its hint allows, pays what lies on the felt."""

import json
import re
from itertools import product

import pytest

from controller.games.calculator import settle_line
from controller.games.layout import parse_place
from controller.table.values import Spot
from hardware_sim.demo import crew
from hardware_sim.demo.mishaps import MISHAPS, open_seat
from tests.demo import demo_felt
from tests.waiting import until

ANTES = {1: 10, 2: 15, 3: 20, 4: 5}
# After each deal step, who bets what, in antes. Seat 4 folds.
BETS = {
    "ultimate-holdem": [{1: ("play", 4)}, {2: ("play", 2)}, {3: ("play", 1)}],
    "caribbean-stud": [
        {1: ("bet", 2), 2: ("exchange", 1), 3: ("exchange", 1)},
        {2: ("bet", 2), 3: ("bet", 2)},
    ],
}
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
            open_seat(felt, seat, ante, side=5)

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

    def play_on(self):
        """Until only NEXT is left to do."""
        while self._to_bet:
            if self.felt.due(self.bench.view):
                self.deal()
            self.bet()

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
        bench, spread = self.bench, self.felt.spread
        self.play_on()
        if bench.view["step"] != "showdown":
            bench.press()
        assert bench.view["step"] == "showdown", bench.view["prompt"]
        while unread := bench.view["unread"]:
            hand, index = parse_place(unread[0])
            whose = {"seat" if isinstance(hand, int) else "hand": hand}
            self.rule("enter_card", card=spread.cards(hand)[index - 1], index=index, **whose)
        for seat in spread.seats:
            if bench.view["seats"][seat - 1]["needs_discard"]:
                index = spread.cards(seat).index(spread.discard(seat)) + 1
                bench.dealer("discard", seat=seat, index=index)
            if bench.view["seats"][seat - 1].get("needs_stake"):
                crew.key_stakes(self.felt, seat)

    def pays_what_is_owed(self):
        seats = self.felt.spread.seats
        assert {hold["kind"] for hold in self.bench.view["holds"]} <= {"large_payout"}
        assert {s: self.shown(s) for s in seats} == {s: self.owed(s) for s in seats}

    def shown(self, seat):
        return money(self.bench.view["seats"][seat - 1]["result"])

    def owed(self, seat):
        spread, text = self.felt.spread, self.bench.currency.text
        cards, size = spread.cards(seat), spread.game.hand_size
        stakes = spread.opening | self._bets
        hand = {
            "game": spread.game.name,
            "player": cards[:size],
            "dealer": spread.cards("dealer"),
            "board": spread.cards("board"),
            "bets": {spot.wager: text(n) for spot, n in stakes.items() if spot.seat == seat and n},
        }
        if cards[size:]:
            hand |= {"draw": cards[size], "discard": spread.discard(seat)}
        return money(settle_line(json.dumps(hand), 1)["seats"][0])


def money(result):
    return {
        name: (wager["result"], wager["odds"], wager["net"] or wager["assumed"]["net"])
        for name, wager in result["wagers"].items()
    }


STORIES = []


def story(*mishaps):
    def add(tell):
        STORIES.extend(pytest.param(m, tell, id=f"{m}: {tell.__name__}") for m in mishaps)

    return add


@story("Late bet")
def the_locked_stake_stands(round):
    round.draw(3)
    round.mishap()
    round.reported("late_bet")


@story("Pinched bet")
def the_ante_still_plays(round):
    round.draw(3)
    round.mishap()
    round.reported("bet_reduced")


@story("Wrong bet")
def it_is_returned(round):
    round.mishap()
    round.play_on()
    round.resume()
    round.show_down()
    assert [result for result, *_ in round.shown(1).values()] == ["returned"]


@story("Over the limit")
def it_plays_in_full(round):
    round.mishap()
    round.play_on()
    round.reported("outside_limits")


@story("Unread card")
def it_is_entered_at_the_showdown(round):
    round.draw(4)  # the dealer's is next, and every result depends on that
    round.mishap()
    round.play_on()
    round.bench.press()
    assert round.bench.view["unread"] == ["dealer.1"]


@story("Duplicate card", "Exposed card")
def in_the_deal_it_is_burned_after_the_last_bet(round):
    round.draw(6)
    burn_after_the_last_bet(round)


@story("Duplicate card", "Exposed card")
def as_it_ends_a_decision_it_is_burned_after_the_last_bet(round):
    round.deal()
    round.bet()
    burn_after_the_last_bet(round)


def burn_after_the_last_bet(round):
    number, *_ = round.mishap()
    round.play_on()
    assert not round.felt.matches(round.bench.view)
    round.burn(number)


@story("Extra card")
def it_stays_aside(round):
    round.play_on()
    round.mishap()
    round.bench.press()
    round.resume()


@story("Noisy cable", "Power cut", "Software fault")
def nothing_was_missed(round):
    round.draw(3)
    round.mishap()
    round.play_on()
    round.bench.press()
    round.resume()


@story("Shoe cable")
def the_first_cards_are_missed(round):
    miss_two_cards(round)


@story("Shoe cable")
def cards_that_end_a_decision_are_missed(round):
    round.deal()
    round.bet()
    miss_two_cards(round)


def miss_two_cards(round):
    round.mishap()
    round.draw(2)
    cards, at = round.mishap()
    round.play_on()
    round.rule("missed_card", at=at, cards=cards)
    round.resume()


@story("Sensor cable")
def bets_lock_as_they_were_last_seen(round):
    round.deal()
    round.bet()
    round.mishap()
    round.draw(1)
    round.mishap()
    round.play_on()
    round.resume()


@story("Sensor cable")
def bets_that_locked_unseen_are_corrected(round):
    round.deal()
    round.mishap()
    round.bet()
    round.draw(1)
    round.mishap()
    round.play_on()
    round.correct_stakes(steps=1)
    round.resume()


@story("Sensor cable")
def cards_and_bets_of_a_whole_step_pass_unseen(round):
    round.deal()
    round.mishap()
    round.bet()
    round.deal()
    round.bet()
    round.mishap()
    round.correct_stakes(steps=2)
    round.resume()


@story("Unshuffled deck")
def the_round_stands(round):
    round.mishap()


@story("Big win")
def it_is_confirmed(round):
    round.mishap()
    round.show_down()
    assert round.bench.view["seats"][0]["hand"] == "royal_flush"
    round.resume()


TABLES = [
    pytest.param(table, id="-".join(table), marks=pytest.mark.xdist_group("-".join(table)))
    for table in product(BETS, ["amounts", "presence"])
]


@pytest.fixture(scope="module", params=TABLES)
def felt(request):
    with demo_felt(*request.param) as felt:
        yield felt


@pytest.mark.parametrize(("mishap", "tell"), STORIES)
def test_it_is_mended_and_pays_what_the_felt_says(felt, mishap, tell):
    felt.chance.seed(f"{mishap} {tell.__name__}")
    round = Practice(felt, mishap)
    tell(round)
    round.show_down()
    assert felt.matches(felt.bench.view)
    round.pays_what_is_owed()


@pytest.mark.parametrize("shown", [False, True], ids=["before the showdown", "at the showdown"])
def test_an_exposed_card_is_mended_after_a_resume_that_came_too_soon(felt, shown):
    felt.chance.seed("too soon")
    round = Practice(felt, "Exposed card")
    round.draw(6)
    exposed, *_ = round.mishap()
    round.play_on()
    round.resume()
    if shown:
        felt.bench.press()
    round.rule("missed_card", at=felt.bench.view["reads"].index("extra") + 1)
    round.burn(exposed)
    round.show_down()
    round.pays_what_is_owed()


def test_every_mishap_has_a_story():
    assert {each.values[0] for each in STORIES} == set(MISHAPS)
