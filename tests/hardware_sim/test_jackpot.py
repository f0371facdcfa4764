"""The demo's stacked decks, and its own rules."""

import random
from decimal import Decimal
from itertools import cycle

import pytest

from controller.audit.telling.recall import recent_rounds
from controller.games.catalog import GAMES
from controller.games.defaults import house_game
from controller.games.showing import Showing
from controller.table.values import Spot
from hardware_sim.demo import jackpot
from hardware_sim.demo.autoplay import Autoplay
from hardware_sim.demo.house import demo_rules
from hardware_sim.demo.picture import picture
from hardware_sim.demo.stacking import plant
from tests.demo import demo_felt, generous_felt
from tests.waiting import until


@pytest.mark.parametrize(("game", "sensors"), list(zip(GAMES, cycle(["presence", "amounts"]))))
def test_the_jackpot_is_held_paid_with_envy_and_restarts_its_meter(game, sensors):
    with demo_felt(game, sensors) as felt:
        bench, wager, autoplay = felt.bench, jackpot.stackable(felt.game), Autoplay(felt)
        terms = felt.game.progressives[wager.name]
        jackpot.run_up_meters(felt)
        assert "seat 3 will hit" in jackpot.stack_for_jackpot(felt)
        until(lambda: autoplay.move() and bench.view["step"] == "showdown")
        assert bench.view["held"]
        assert len(picture(felt, bench.view)["collected"]) == 5
        meter = Decimal(bench.view["meters"][0]["amount"])
        assert meter > 2 * terms.seed

        until(lambda: autoplay.move() and bench.view["step"] == "betting")
        [summary] = until(lambda: recent_rounds(bench.state.sealed))
        seats = {seat["seat"]: seat for seat in summary["seats"]}
        results = {number: seat["wagers"][wager.name] for number, seat in seats.items()}
        assert results[3]["share"] == "100%"
        # Where the board is part of the hand, another seat may have a lesser share by chance.
        assert (
            sum(Decimal(each["net"]) + 1 for each in results.values() if "share" in each) == meter
        )
        del seats[3]
        assert all(f"{wager.name}_envy" in seat["awards"] for seat in seats.values())
        assert Decimal(bench.view["meters"][0]["amount"]) == terms.seed + 5 * terms.reserve


@pytest.mark.parametrize("game", GAMES)
def test_a_deck_can_be_stacked_for_every_line_of_every_progressive(game):
    for rules in demo_rules(game), generous_felt(game):
        house = house_game(game, rules)
        for wager in map(house.wagers.get, house.progressives):
            for row in house.tables[wager.name].rows:
                planted = plant(house, 1, wager.cards, wager.ranking, row.line, random.Random(1))
                assert len(set(planted.values())) == len(planted)
                assert house.line(wager, Showing(planted, 1)) in row.line.covers


def test_a_click_lays_a_fixed_stake_whatever_the_chip():
    with demo_felt("three-card-poker", rules=generous_felt("three-card-poker")) as felt:
        stakes = []
        for chip in 500, 500, 0:
            felt.add_chips(Spot(1, "jackpot"), chip)
            stakes.append(felt.bench.view["seats"][0]["spots"]["jackpot"]["sensed"])
        assert stakes == ["2.50", "7.50", None]
