"""What ten times the history costs, and reading it against a loop that only parses and hashes."""

import hashlib
import json
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path

from benchmarks.common import WORK, history, report, tablectl, timed
from controller.audit.sealed import open_sealed, sealed_files
from hardware_sim.bench import Layout, virtual_table

SMALL, LARGE = 10_000, 100_000


def start_seconds(state):
    with virtual_table(Layout(game="ultimate-holdem"), started=False, state=str(state)) as table:
        return timed(table.start)


def bare_seconds(state):
    """On one core. Reading and unpacking the files is left out of the time."""
    seconds = 0
    for path in sealed_files(state.sealed):
        with open_sealed(path) as file:
            lines = file.read().splitlines()
        began = time.perf_counter()
        for line in lines:
            json.loads(line)
            hashlib.sha256(line).hexdigest()
        seconds += time.perf_counter() - began
    return seconds


def descendants(process):
    for task in (process / "task").iterdir():
        for pid in (task / "children").read_text().split():
            yield Path("/proc", pid)
            yield from descendants(Path("/proc", pid))


def verify(state):
    """Its seconds, and the MiB that its own peak and those of all its workers add up to."""
    peaks, done = {}, threading.Event()

    def watch():
        while not done.wait(0.1):
            with suppress(OSError, IndexError):  # one has just ended
                for process in descendants(Path("/proc/self")):
                    kib = (process / "status").read_text().split("VmHWM:")[1].split()[0]
                    peaks[process] = int(kib) / 1024

    threading.Thread(target=watch, daemon=True).start()
    seconds, _ = tablectl("audit", "verify", "--state", state.root)
    done.set()
    return seconds, sum(peaks.values())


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

    for index in WORK.glob("cache/tablectl/index-*"):
        index.unlink()
    (few, few_mib), (many, many_mib) = verify(small), verify(large)
    bare = bare_seconds(large)
    report("verify, against parsing and hashing", many, bare, "s", at_most=1.2)
    report("verify, 100,000 / 10,000", many, few, "s", at_most=12)
    report("its peak memory, with its workers'", many_mib, few_mib, "MiB", at_most=1.2)

    # The round is an old one, so the first turn builds the whole index.
    first, *later = [
        [tablectl("audit", "show", "--state", s.root, 5000)[0] for s in (small, large)]
        for _ in range(6)
    ]
    report("the first search, against parsing and hashing", first[1], bare, "s", at_most=1.5)
    report("the first search, 100,000 / 10,000", first[1], first[0], "s")
    few, many = map(min, zip(*later, strict=True))
    report("show, 100,000 / 10,000", many, few, "s", at_most=1.5)
    report("verify with its index, against parsing and hashing", verify(large)[0], bare, "s")
