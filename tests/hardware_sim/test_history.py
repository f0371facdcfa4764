"""`sim history` on any felt."""

import json
import random
import re
from decimal import Decimal

import pytest
import yaml

from controller.audit.state_dir import StateDir
from controller.audit.telling.recall import recent_rounds
from controller.errors import BadInput
from controller.games.catalog import GAMES
from controller.games.defaults import house_game
from controller.poker.cards import DECK
from hardware_sim.history import write_history
from hardware_sim.patrons.regulars import deal_order, deal_to, seat_regulars
from tests.demo import generous_felt
from tests.logs import lines_of
from tests.pit import Pit
from tests.protection.logs import dealt


def log_of(folder):
    return b"".join(lines_of(StateDir(folder))).decode()


def rules_file(folder, rules):
    (file := folder / "felt.yaml").write_text(yaml.safe_dump(rules))
    return file


@pytest.mark.parametrize("game", GAMES)
def test_a_history_with_progressives_verifies_replays_and_balances(game, tablectl, tmp_path):
    file, state = rules_file(tmp_path, generous_felt(game)), ("--state", tmp_path / "state")
    assert tablectl("sim", "history", game, "--rounds", 40, "--rules", file, *state).returncode == 0
    for check in "verify", "replay":
        done = tablectl("audit", check, *state)
        assert done.returncode == 0, done.stdout + done.stderr
    done = tablectl("audit", "meters", "--json", *state)
    accounts = [json.loads(line) for line in done.stdout.splitlines()]
    assert {each["name"]: each["balances"] for each in accounts} == {"jackpot": True, "mini": True}
    assert all(Decimal(each["account"]["shares"]) > 0 for each in accounts)
    log = log_of(tmp_path / "state")
    assert log.count('"type":"round_closed"') == 40
    assert "outside_limits" not in log
    assert "invalid_bet" not in log


def test_a_linked_progressive_stays_closed_and_the_command_says_so(tablectl, tmp_path):
    rules = generous_felt("three-card-poker")
    rules["side_bets"]["jackpot"]["meter"] = {"linked": "Mega"}
    words = "three-card-poker", "--rounds", 3, "--rules", rules_file(tmp_path, rules)
    done = tablectl("sim", "history", *words, "--state", tmp_path / "state")
    assert (done.returncode, "Jackpot is linked" in done.stderr) == (0, True)
    log = log_of(tmp_path / "state")
    assert ('.mini"' in log, '.jackpot"' in log) == (True, False)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("limits: {}\nside_bets: {trips: trips-z}", "felt.yaml, line 2"),
        ("game: three-card-poker", "these rules are for three-card-poker"),
    ],
)
@pytest.mark.parametrize("command", ["demo", "history"])
def test_a_mistake_in_the_rules_is_refused_at_once(command, text, problem, tablectl, tmp_path):
    (file := tmp_path / "felt.yaml").write_text(text)
    history = "sim", "history", "--rounds", 1, "--state", tmp_path / "state"
    done = tablectl(
        *(["demo"] if command == "demo" else history), "caribbean-stud", "--rules", file
    )
    assert (done.returncode, problem in done.stderr) == (2, True), done.stderr
    assert not (tmp_path / "state").exists()


def summaries_of(folder):
    records = map(json.loads, lines_of(StateDir(folder)))
    return [each["data"]["summary"] for each in records if each["type"] == "round_closed"]


def test_guests_come_and_go_while_a_regular_keeps_the_seat(tmp_path):
    rounds = summaries_of(dealt(tmp_path, 30, "5=timid", seed=2))
    seated = [[seat.get("player") for seat in each["seats"]] for each in rounds]
    assert {cards[4] for cards in seated} == {"9005"}
    assert len({card for cards in seated for card in cards}) > 7
    assert all(len({*filter(None, cards)}) == 6 - cards.count(None) for cards in seated)

    after_it_has_left = summaries_of(dealt(tmp_path, 1))[-1]
    assert after_it_has_left["seats"][4].get("player") != "9005"


@pytest.mark.parametrize("game", GAMES)
def test_every_honest_habit_plays_every_game_by_the_rules(game, tmp_path):
    habits = "good", "timid", "wild", "random", "superstitious", "neighbourly"
    dealt(tmp_path, 8, *(f"{seat}={habit}" for seat, habit in enumerate(habits, 1)), game=game)
    assert len(summaries_of(tmp_path)) == 8
    assert not re.search(r'invalid_bet|"refused"', log_of(tmp_path))


@pytest.mark.parametrize(
    "rules", [{"burn": ["deal", "deal_flop", "deal_river"]}, {"board": "first"}]
)
def test_the_card_that_a_player_sees_is_the_one_that_is_dealt(rules):
    game = house_game("ultimate-holdem", rules)
    regulars = seat_regulars(["1=sees-river", "2=lucky"], game, 2)
    deck, pit = list(DECK), Pit(rules=rules)
    cards = deal_to(regulars, deal_order(game, [1, 2]), deck, random.Random(1))
    assert sorted(deck) == sorted(DECK)
    for seat in 1, 2:
        pit.chips(seat, ante=5, blind=5)
    pit.draw(deck[::-1][: len(cards)])
    assert pit.table.round.cards == {at: card for at, card in cards.items() if at.hand != "burn"}


@pytest.mark.parametrize(
    ("players", "problem"),
    [
        (["7=good"], "a seat from 1 to 6"),
        (["good"], "such as 5=timid"),
        (["1=timmid"], "did you mean timid?"),
        (["1=sees-three"], "has no player of the kind 'sees-three'"),
        (["1=good:40%"], "only a player who sees a card takes a share"),
        (["1=sees-first:140%"], "from 1% to 100%"),
        (["1=good", "1=wild"], "seat 1 is given twice"),
    ],
)
def test_a_mistake_in_a_player_is_named(players, problem):
    with pytest.raises(BadInput, match=re.escape(problem)):
        seat_regulars(players, house_game("ultimate-holdem"), 6)


def test_a_house_that_checks_payouts_is_paid_rightly(tmp_path):
    state, game = StateDir(tmp_path), house_game("ultimate-holdem", {"check_payouts": True})
    write_history(game, 8, 1, state, "SIM", lambda _: None)
    rounds = recent_rounds(state.sealed)
    assert len(rounds) == 8
    assert "wrong_payout" not in {each["kind"] for round in rounds for each in round["incidents"]}
