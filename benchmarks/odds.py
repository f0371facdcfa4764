"""Seconds for the whole `odds` command, with nothing cached.

Hold'em is timed against the first release, and the rest against the seconds that they are allowed.
"""

import json
import os
import subprocess
import sys
import tempfile
import time

from benchmarks import release
from benchmarks.common import WORK, report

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
        seconds, _ = _odds(felt, "--side-bets")
        report(f"a side bet: {name}", seconds, SIDE_BET_SECONDS, "s", at_most=1)
    for game in "three-card-poker", "mississippi-stud":
        report(game, _odds(game)[0], GAME_SECONDS, "s", at_most=1)
    _holdem()


def _holdem():
    figure = f"ultimate-holdem, against release {release.RELEASE}"
    if not release.is_in_clone():
        print(f"  {figure}: NOT MEASURED, since that commit isn't in this clone")
        return
    theirs, their_edges = _odds("ultimate-holdem", source=release.unpack(WORK / "release"))
    ours, our_edges = _odds("ultimate-holdem")
    assert our_edges == their_edges, f"the house edges differ: {our_edges} and {their_edges}"
    report(figure, ours, theirs, "s", at_most=0.5)


def _odds(*words, source=release.CHECKOUT):
    """The seconds that a whole process takes, and each house edge as an exact fraction."""
    command = [sys.executable, "-m", "controller", "odds", *words, "--json"]
    with tempfile.TemporaryDirectory() as cache:
        environment, began = os.environ | {"XDG_CACHE_HOME": cache}, time.perf_counter()
        printed = subprocess.check_output(command, cwd=source, env=environment)
        return time.perf_counter() - began, json.loads(printed)["exact"]
