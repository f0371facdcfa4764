"""`sim history` on any felt."""

import json
from decimal import Decimal

import pytest
import yaml

from controller.audit.state_dir import StateDir
from controller.games.catalog import GAMES
from tests.demo import generous_felt
from tests.logs import lines_of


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
