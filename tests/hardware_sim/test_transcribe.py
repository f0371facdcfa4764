"""An audited round becomes a scenario that plays the same."""

from contextlib import closing
from decimal import Decimal
from pathlib import Path

import pytest

from controller.audit.proving.source import StateSource
from controller.audit.searching.index import Index
from controller.audit.state_dir import StateDir
from controller.audit.telling.recall import recent_rounds
from controller.audit.writing.journal import Journal
from controller.audit.writing.recorder import Recorder
from controller.games.catalog import GAMES
from controller.games.defaults import house_game
from controller.table import inputs as i
from hardware_sim.history import write_history
from hardware_sim.player import play_scenario
from hardware_sim.scenario import load_scenario
from hardware_sim.transcribe import transcribe
from tests.demo import generous_felt
from tests.floor import linked
from tests.pit import Pit, new_setup

SCENARIOS = Path(__file__).parents[1] / "scenarios"


def played_again(state, number):
    index = Index(StateSource(state))
    index.refresh()
    found = index.one(number)
    file = state.root.with_name("again.yaml")
    file.write_text(transcribe(index.segment(found.log, found.seq).records))
    again = play_scenario(load_scenario(file))
    assert again.failure is None, file.read_text()
    [summary] = again.rounds
    return summary


def shares(summary):
    return [w for seat in summary["seats"] for w in seat["wagers"].values() if "share" in w]


@pytest.mark.parametrize(
    "name",
    [
        "stud-exchange",
        "shoe-unplugged",
        "cards-on-the-bet-box",
        "duplicate-card",
        "closed-seat",
        "jackpot",
    ],
)
def test_a_scenario_s_round(name, tmp_path):
    state = StateDir(tmp_path / "state")
    [original] = play_scenario(load_scenario(SCENARIOS / f"{name}.yaml"), state.root).rounds
    assert played_again(state, 1) | {"closed": None} == original | {"closed": None}


@pytest.mark.parametrize("game", GAMES)
def test_a_share_of_a_meter_that_has_run_for_a_while(game, tmp_path):
    state = StateDir(tmp_path / "state")
    write_history(house_game(game, generous_felt(game)), 20, 1, state, "SIM", lambda _: None)
    original = next(filter(shares, recent_rounds(state.sealed, 10)))
    assert played_again(state, original["round"])["seats"] == original["seats"]


@pytest.mark.parametrize("link", ["up", "down"])
def test_shares_of_a_linked_meter_are_paid_as_the_floor_or_a_supervisor_paid_them(link, tmp_path):
    state = StateDir(tmp_path / "state")
    with state.locked(), closing(Journal(state)) as journal:
        pit = Pit(recorder=Recorder(journal, new_setup(linked.GAME, linked.felt())))
        pit.take(i.FloorMeter, wager="jackpot", amount=Decimal(2000))
        for seat in 1, 2:
            pit.chips(seat, ante=5, jackpot=1)
        pit.draw(linked.cards_for("25%", "10%"))
        pit.press()
        # Other tables have brought the meter to 2,345.67, which this one never heard.
        if link == "up":
            pit.supervisor("resume")
            pit.take(i.FloorAward, wager="jackpot", round=1, claim=1, shares={1: 52777, 2: 23456})
        else:
            pit.take(i.FloorMeter, wager="jackpot", amount=None)
            pit.supervisor("key_share", seat=1, amount="527.77")
            pit.supervisor("key_share", seat=2, amount="234.56")
        pit.press()
        pit.recorder.commit()
        journal.publish()
    assert [each["net"] for each in shares(played_again(state, 1))] == ["526.77", "233.56"]
