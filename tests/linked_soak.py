"""Many tables on one linked meter, while everything is killed: `make linked-soak`."""

import argparse
import random
import tempfile
import time

from tests.simulation.linked_floor import run_floor
from tests.soak import MEMORY


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=20)
    parser.add_argument("--rounds", type=int, default=20_000, help="in all, with the wager open")
    parser.add_argument("--database-kills", type=int, default=20)
    parser.add_argument("--seed", type=int, default=random.randrange(1_000_000))
    asked, began = parser.parse_args(), time.monotonic()
    if MEMORY.is_dir():
        tempfile.tempdir = str(MEMORY)
    print(f"Seed {asked.seed}", flush=True)
    tally = run_floor(**vars(asked), say=lambda words: print(words, flush=True))
    for what, count in tally.items():
        print(f"{count:>14,} {what}")
    print(f"Every check passed, in {(time.monotonic() - began) / 60:.1f} minutes.")


if __name__ == "__main__":
    main()
