"""The demo's dealer pays onto the spots: rightly when left alone, and wrongly when asked to.

DEMO_ROUNDS=50 lengthens the run.
"""

import os

import pytest

from controller.games.catalog import GAMES
from hardware_sim.demo import crew, jackpot
from hardware_sim.demo.autoplay import Autoplay
from hardware_sim.demo.house import demo_rules
from hardware_sim.demo.mishaps import MISHAPS
from hardware_sim.demo.wrong_payouts import WRONG_PAYOUTS, put_right
from tests.demo import demo_felt, generous_felt
from tests.display.books import sealed
from tests.pit import HOLDEM
from tests.repeats import case
from tests.waiting import until

ROUNDS = int(os.environ.get("DEMO_ROUNDS", "1"))
CHECKED = {"check_payouts": True}
SAID = {
    "Overpaid": "is overpaid",
    "Push paid": "is overpaid",
    "Paid short": "isn't paid right",
    "Loser left": "is still down",
}


def play_out(felt, autoplay):
    """Gives the last view of the showdown."""
    bench, number = felt.bench, felt.bench.view["round"]
    for _ in range(1000):
        last = bench.view
        autoplay.move()
        if bench.view["round"] > number:
            return last
    pytest.fail(f"round {number} never closed")


def closed_rounds(bench):
    until(lambda: len(sealed(bench, "round_closed")) == bench.view["round"] - 1)
    return [each["summary"] for each in sealed(bench, "round_closed")]


def wrong_payouts(summary):
    return [each for each in summary["incidents"] if each["kind"] == "wrong_payout"]


@pytest.mark.parametrize("game", [case(game, repeats=game != HOLDEM) for game in GAMES])
def test_each_mistake_holds_one_spot_until_it_is_put_right(game):
    with demo_felt(game, rules=demo_rules(game) | CHECKED) as felt:
        bench = felt.bench
        for number, (name, mistake) in enumerate(WRONG_PAYOUTS.items()):
            hint = mistake(felt)
            [hold] = bench.view["holds"]
            assert SAID[name] in hold["text"]
            assert f"seat {hold['seat']}'s {felt.game.labels[hold['spot']]}" in hint
            if number % 2:
                put_right(felt)
                assert not bench.view["held"]
            else:
                play_out(felt, Autoplay(felt))
        crew.clear_table(felt, "test")
        found = [[each["put_right"] for each in wrong_payouts(r)] for r in closed_rounds(bench)]
        assert found == [[True]] * len(WRONG_PAYOUTS)


@pytest.mark.parametrize("game", GAMES)
def test_left_alone_it_pays_every_spot_and_raises_nothing(game):
    """On a felt with caps, shares and envy, and after a jackpot, a late bet and a fresh round."""
    with demo_felt(game, rules=generous_felt(game) | CHECKED) as felt:
        bench, autoplay = felt.bench, Autoplay(felt)
        jackpot.stack_for_jackpot(felt)
        felt.draw()
        MISHAPS["Late bet"](felt)
        for _ in range(ROUNDS):
            for seat in play_out(felt, autoplay)["seats"]:
                # No seat is checked whose wins a cap has cut, and in some rounds that is all.
                if "result" in seat and "at_cap" not in seat["result"]:
                    main = seat["result"]["wagers"].keys() - felt.game.rules.side_bets.keys()
                    unticked = {name for name in main if not seat["spots"][name].get("paid")}
                    assert unticked <= {award.on for award in felt.game.awards}
        until(lambda: autoplay.move() and bench.view["next_key_code"] == "close")
        crew.clear_table(felt, "test")
        rounds = closed_rounds(bench)
        assert [(r["outcome"], wrong_payouts(r)) for r in rounds] == [("settled", [])] * len(rounds)
