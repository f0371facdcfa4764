"""The fault simulation, the fuzzing and the SIGKILL test, for as long as you like: `make soak`."""

import argparse
import random
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, as_completed
from pathlib import Path

from tests.fuzz import commands, wires
from tests.simulation.faults import simulate
from tests.simulation.kills import survive_kills
from tests.simulation.model import GAMES

ROUNDS_PER_SEED, FUZZ_PER_SEED = 500, 10_000
FUZZERS = [wires.fuzz, commands.fuzz]  # each takes a seed and an amount, and returns a tally
JOURNALLED = 50  # one seed in so many runs on a real journal, which is several times slower
MEMORY = Path("/dev/shm")  # a sync for each input is slow on a disk, and tests nothing more here


def run_seed(seed, rounds):
    if seed % JOURNALLED:
        return simulate(seed, rounds)
    with tempfile.TemporaryDirectory(dir=MEMORY if MEMORY.is_dir() else None) as folder:
        return simulate(seed, rounds, Path(folder))


def in_seeds(first, total, most):
    """Each seed, with its share of the total."""
    return enumerate((min(most, total - start) for start in range(0, total, most)), first)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=100_000)
    parser.add_argument("--kills", type=int, default=300)
    parser.add_argument(
        "--fuzz", type=int, default=100_000, help="messages for each parser, and commands"
    )
    parser.add_argument("--seed", type=int, default=random.randrange(1_000_000))
    parser.add_argument("--jobs", type=int)
    asked = parser.parse_args()
    print(f"Seeds from {asked.seed}", flush=True)

    work = [(run_seed, *each) for each in in_seeds(asked.seed, asked.rounds, ROUNDS_PER_SEED)]
    for fuzz in FUZZERS:
        work += [(fuzz, *each) for each in in_seeds(asked.seed, asked.fuzz, FUZZ_PER_SEED)]
    tally, failures = Counter(), 0
    with ProcessPoolExecutor(asked.jobs) as pool:
        runs = [pool.submit(*each) for each in work]
        for done, run in enumerate(as_completed(runs), 1):
            if error := run.exception():
                failures += 1
                print("FAILED", repr(error), *getattr(error, "__notes__", ()), flush=True)
            else:
                tally += run.result()
            if done % 20 == 0:
                print(f"{tally['rounds']:,} rounds have passed", flush=True)
    for what, count in tally.most_common():
        print(f"{count:>10,} {what}", flush=True)
    for n, game in enumerate(GAMES):
        if kills := len(range(n, asked.kills, len(GAMES))):
            rounds = survive_kills(asked.seed, game, kills)
            print(f"{kills:>10,} SIGKILLs in {rounds} rounds of {game}")
    if failures:
        raise SystemExit(f"{failures} of {len(work)} seeds failed")


if __name__ == "__main__":
    main()
