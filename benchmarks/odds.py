"""Seconds for the whole `odds` command, with nothing cached, against those that it is allowed."""

import json

from benchmarks.common import WORK, report, tablectl

SIDE_BET_SECONDS, GAME_SECONDS = 10, 30
NARROWED = {"four_of_a_kind A": 100, "straight_flush": 50, "flush": 5, "pair J+": "push"}
SIDE_BETS = {
    "seven cards, with narrowed lines": (
        "ultimate-holdem",
        {"cards": ["seat", "board"], "pays": NARROWED},
    ),
    "Bad Beat": ("ultimate-holdem", "bad-beat"),
    "a progressive": ("caribbean-stud", "stud-progressive"),
}


def run():
    for name, (game, bet) in SIDE_BETS.items():
        felt = WORK / "felt.yaml"
        felt.write_text(json.dumps({"game": game, "rules": {"side_bets": {"timed": bet}}}))
        report(
            f"a side bet: {name}", _seconds(felt, "--side-bets"), SIDE_BET_SECONDS, "s", at_most=1
        )
    for game in "three-card-poker", "mississippi-stud":
        report(game, _seconds(game), GAME_SECONDS, "s", at_most=1)


def _seconds(*words):
    for cached in (WORK / "cache").rglob("odds-*.json"):
        cached.unlink()
    return tablectl("odds", *words)[0]
