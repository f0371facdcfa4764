"""What `odds` and `check` print."""

import json
import os
from importlib.resources import files

import pytest

from tests import in_process

SAMPLE = (files("controller.config") / "table.yaml").read_text()
JACKPOT = "side_bets: {jackpot: stud-progressive}\n"


def words(done):
    assert done.returncode == 0, done.stderr
    return " ".join(done.stdout.split())


@pytest.fixture
def without_numpy(tmp_path):
    (folder := tmp_path / "no_numpy").mkdir()
    (folder / "sitecustomize.py").write_text("import sys; sys.modules['numpy'] = None")
    return os.environ | {"PYTHONPATH": str(folder)}


def test_a_main_game_is_counted_once_and_then_needs_no_numpy(tmp_path, tablectl, without_numpy):
    (file := tmp_path / "felt.yaml").write_text(
        "game: three-card-poker\nside_bets: {six: {from: six-card-bonus, on_fold: loses}}"
    )
    assert "[odds]" in tablectl("odds", file, env=without_numpy).stderr
    found = json.loads(in_process.tablectl("odds", file, "--json").stdout)
    assert found["exact"]["main"] == "686689/20358520"
    assert found["house_edge"]["six"] > 0.085615
    assert "as_dealt" not in found
    sheet = words(tablectl("odds", file, env=without_numpy))
    assert "Main game 3.3729809%" in sheet
    assert "side_bets_on_fold: true" in sheet
    assert "best play. On the cards as dealt, with no winner folded, it is 8.5614082%" in sheet


@pytest.mark.parametrize(
    ("text", "more"),
    [
        ("game: caribbean-stud\nrules: shared.yaml", []),
        (f"game: caribbean-stud\n{JACKPOT}", []),
        (JACKPOT, ["--game", "Caribbean-Stud"]),
    ],
)
def test_a_rules_file_gives_the_break_even_meter(tmp_path, text, more):
    (tmp_path / "shared.yaml").write_text(JACKPOT)
    (file := tmp_path / "felt.yaml").write_text(text)
    found = json.loads(in_process.tablectl("odds", file, "--side-bets", "--json", *more).stdout)
    assert found["break_even"] == {"jackpot": 218047.37}
    assert found["exact"]["jackpot"] == "5647/9282"


@pytest.mark.parametrize(
    ("text", "more", "message"),
    [
        (JACKPOT, [], "game: is missing: name the game in the file, or with --game"),
        ("game: caribbean-stud", ["--game", "three-card-poker"], "is for caribbean-stud"),
        ("game: caribbean-stud\nside_bet: {}", [], "line 2: side_bet: unknown key; did you mean"),
        (f"game: caribbean-stud\nrules:\n{JACKPOT}", [], "line 3: side_bets: is outside `rules`"),
    ],
)
def test_no_option_in_a_file_is_passed_over(tmp_path, text, more, message):
    (file := tmp_path / "felt.yaml").write_text(text)
    assert message in in_process.tablectl("odds", file, "--side-bets", *more).stderr


def test_the_sheet_has_a_progressive_s_shares_and_its_envy(tablectl):
    sheet = words(tablectl("odds", "-", "--side-bets", input=f"game: caribbean-stud\n{JACKPOT}"))
    assert "100% 0.0001539% 649,740.0 10% 0.0013852% 72,193.3 500 for 1 0.0240096%" in sheet
    assert "at its seed of $10,000. It breaks even at $218,047.37." in sheet
    assert "from the tray return 36.2375720%" in sheet
    assert "Envy takes 0.5694586% off" in sheet  # 4 * 1,000 + 36 * 300, in 2,598,960


def live_table(folder, bet, limit="max: 5"):
    """The sample table, with a bet of the house's own in place of Pocket Aces Plus."""
    rules = f"""rules:
      limits: {{own: {{{limit}}}}}
      side_bets: {{five_card_bonus: trips-c, pocket_aces_plus: none, own: {bet}}}
"""
    text = SAMPLE[: SAMPLE.index("\nrules:") + 1] + rules + SAMPLE[SAMPLE.index("\nreaders:") :]
    (path := folder / "table.yaml").write_text(text.replace("pocket_aces_plus]", "own]"))
    return path


def test_check_gives_an_exact_edge_without_numpy(tmp_path, tablectl, without_numpy):
    printed = words(tablectl("check", live_table(tmp_path, "bad-beat"), env=without_numpy))
    assert "Bad Beat: house edge 14.7868%" in printed
    assert "Warning" not in printed


def test_check_warns_of_slips_and_says_what_odds_will_give(tmp_path):
    bet = "{cards: [flop], on_fold: loses, pays: {straight_flush: 2, straight: 3, flush: 1}}"
    printed = words(in_process.tablectl("check", live_table(tmp_path, bet, "max: 0")))
    assert "`tablectl odds` will give its exact edge" in printed
    assert "Warning: Own pays flush but not three_of_a_kind" in printed
    assert "Warning: Own: straight pays more than straight_flush" in printed
    assert "Warning: Own has a maximum of 0" in printed


@pytest.mark.parametrize(
    ("bet", "message"),
    [
        ("{cards: [seat, flop], pays: {pair J+: 7}}", "an edge of 4.02%: check"),
        (
            "{from: stud-progressive, cards: [seat, flop], "
            "meter: {seed: 300000, contribution: 1%}}",
            "an edge of 23.96% with the meter at its seed",
        ),
    ],
)
def test_a_live_table_refuses_a_player_s_edge_without_numpy(
    tmp_path, tablectl, without_numpy, bet, message
):
    assert message in tablectl("check", live_table(tmp_path, bet), env=without_numpy).stderr
