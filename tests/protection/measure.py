"""How soon players who see cards are flagged, and how often honest ones are.

python -m tests.protection.measure ultimate-holdem --seed 1
"""

import argparse
import time
from collections import Counter
from dataclasses import replace
from itertools import chain, cycle, islice
from statistics import median

from controller.games.defaults import house_game
from hardware_sim.patrons.habits import HABITS
from hardware_sim.patrons.peeking import by_thumb
from hardware_sim.patrons.regulars import GLIMPSES, LUCKY, regular_named
from tests.protection.dealing import deal, flagged_after, flags_by_seat, judged, showdowns_won

HONEST = [*HABITS, LUCKY]
SEATS, WATCHED = 6, 300
WINNER = "the biggest winner of ten"


def table_of(game, kinds):
    return {seat: regular_named(kind, game) for seat, kind in enumerate(kinds, 1)}


def honest(game, players, seed):
    """Yields each player's kind, and whether they were flagged. One in ten plays alone."""
    kinds, winners = cycle(HONEST), players // 10
    for first in range(0, players - winners, SEATS):
        seated = list(islice(kinds, min(SEATS, players - winners - first)))
        rounds = deal(game, table_of(game, seated), WATCHED, f"{seed} honest {first}")
        flags = flags_by_seat(game, rounds)
        yield from ((kind, flags[seat] is not None) for seat, kind in enumerate(seated, 1))
    for n, kind in zip(range(winners), cycle(["random", "casual", "superstitious", "good"])):
        nights = (deal(game, table_of(game, [kind]), WATCHED, f"{seed} {n} {k}") for k in range(10))
        best = max(map(list, nights), key=lambda rounds: showdowns_won(rounds, 1))
        yield WINNER, flags_by_seat(game, best)[1] is not None


def peeker(game, regular, rounds, seed, honest_first=0):
    """How many rounds of peeking it takes to flag them, at a full table; or None."""
    table = table_of(game, ["good"] * SEATS)
    before = deal(game, table, honest_first, f"{seed} before")
    dealt = chain(before, deal(game, table | {3: regular}, rounds, seed))
    trials = (by_seat[3] for by_seat in judged(game, dealt, seats=[3]))
    so_far = list(islice(trials, honest_first))
    while more := list(islice(trials, 25)):
        so_far += more
        if after := flagged_after(so_far):
            return after - honest_first
    return None


def peekers(game):
    """Each with its name, and how many honest rounds it plays first."""
    usual = "sees-first" if game.board_size else "sees-three"
    for kind in GLIMPSES[game.name]:
        yield kind, regular_named(kind, game), 0
    for kind in f"{usual}:50%", f"{usual}:25%":
        yield kind, regular_named(kind, game), 0
    yield f"{usual}, by rule of thumb", replace(regular_named(usual, game), peeking=by_thumb), 0
    yield f"{usual}, after 500 honest rounds", regular_named(usual, game), 500


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GLIMPSES)
    parser.add_argument("--seed", default="1")
    parser.add_argument("--trials", type=int, default=100, help="of each player who sees cards")
    parser.add_argument("--honest", type=int, default=2000, help="how many honest players")
    parser.add_argument("--only", default="", help="only players whose name has this in it")
    parser.add_argument("--no-exchange", action="store_true")
    args = parser.parse_args()
    game = house_game(args.game, {"exchange": False} if args.no_exchange else {})

    for name, regular, first in peekers(game) if args.trials else ():
        if args.only in name:
            seeds = (f"{args.seed} {name} {n}" for n in range(args.trials))
            took = [peeker(game, regular, WATCHED, seed, first) or float("inf") for seed in seeds]
            by = {limit: sum(each <= limit for each in took) for limit in (100, WATCHED)}
            print(
                f"{name}: of {args.trials}, flagged by round {by}; median {median(took)}",
                flush=True,
            )
    players = list(honest(game, args.honest, args.seed))
    flagged = Counter(kind for kind, is_flagged in players if is_flagged)
    print(f"honest: {flagged.total()} of {len(players)} flagged {dict(flagged)}")
    print(f"{time.process_time():.0f} s of CPU")


if __name__ == "__main__":
    main()
