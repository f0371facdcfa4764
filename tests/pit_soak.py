"""Days against a tray that the simulator keeps, and payouts right and wrong: `make pit-soak`."""

import argparse
import random
import tempfile
from collections import Counter
from pathlib import Path

from tests.simulation.faults import TABLES
from tests.simulation.paying import pay_rounds
from tests.simulation.tray import BUSY_TABLES, keep_days
from tests.soak import MEMORY


def shared_out(total, parts):
    return [total // parts + (part < total % parts) for part in range(parts)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, default=200)
    parser.add_argument("--day-rounds", type=int, default=40, help="on average")
    parser.add_argument("--rounds", type=int, default=10_000, help="paid rightly")
    parser.add_argument("--mistakes", type=int, default=5_000, help="rounds paid wrongly")
    parser.add_argument("--seed", type=int, default=random.randrange(1_000_000))
    asked = parser.parse_args()
    print(f"Seed {asked.seed}", flush=True)
    days = Counter()
    for n, share in enumerate(shared_out(asked.days, len(BUSY_TABLES))):
        with tempfile.TemporaryDirectory(dir=MEMORY if MEMORY.is_dir() else None) as folder:
            days += keep_days(asked.seed + n, share, asked.day_rounds, Path(folder))
    say("Days", days)
    for title, rounds in ("Paid rightly", asked.rounds), ("Paid wrongly", asked.mistakes):
        shares, wrongly = enumerate(shared_out(rounds, len(TABLES))), title == "Paid wrongly"
        say(
            title,
            sum((pay_rounds(asked.seed + n, k, wrongly=wrongly) for n, k in shares), Counter()),
        )
    print("Every check passed.")


def say(title, tally):
    print(title, *(f"{count:>10,} {what}" for what, count in tally.items()), sep="\n", flush=True)


if __name__ == "__main__":
    main()
