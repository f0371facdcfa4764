"""What ten times the history costs."""

import tempfile
from pathlib import Path

from benchmarks.common import history, report, tablectl, timed
from hardware_sim.bench import Layout, virtual_table

SMALL, LARGE = 10_000, 100_000


def start_seconds(state):
    with virtual_table(Layout(game="ultimate-holdem"), started=False, state=str(state)) as table:
        return timed(table.start)


def run():
    small, large = history(SMALL), history(LARGE)
    size = sum(path.stat().st_blocks for path in large.sealed.iterdir()) / 2
    report("a six-seat round on disk", size / LARGE, 8, "KiB", at_most=1)

    with tempfile.TemporaryDirectory() as empty:
        turns = [
            [start_seconds(state) for state in (Path(empty), small.root, large.root)]
            for _ in range(5)
        ]
    none, few, many = map(min, zip(*turns, strict=True))
    report("restart to a live screen, 100,000 rounds / none", many, none, "s", at_most=1.5)
    report("the same, 100,000 / 10,000", many, few, "s", at_most=1.5)

    (few, few_mib), (many, many_mib) = (
        tablectl("audit", "verify", "--state", s.root) for s in (small, large)
    )
    report("verify, 100,000 / 10,000", many, few, "s", at_most=12)
    report("its peak memory", many_mib, few_mib, "MiB", at_most=1.2)

    turns = [
        [tablectl("audit", "show", "--state", s.root, 5000)[0] for s in (small, large)]
        for _ in range(6)
    ]
    few, many = map(min, zip(*turns[1:], strict=True))
    report("show, 100,000 / 10,000", many, few, "s", at_most=1.5)
    report("the first show, which builds any missing index", turns[0][1], turns[0][0], "s")
