import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from controller.audit.state_dir import StateDir

# Histories take minutes to deal, so they are kept here between runs.
WORK = Path(os.environ.get("BENCH_DIR", Path(tempfile.gettempdir(), "tablectl-bench")))
WORK.mkdir(exist_ok=True)


def report(figure, ours, baseline, unit, *, at_most=None, at_least=None):
    ratio, goal = ours / baseline, ""
    if at_most or at_least:
        met = ratio <= at_most if at_most else ratio >= at_least
        goal = f"at most {at_most}" if at_most else f"at least {at_least}"
        goal += ": met" if met else ": MISSED"
    print(
        f"  {figure:<50}{ours:>13,.2f} /{baseline:>13,.2f} {unit:<9}{ratio:6.2f}x  {goal}",
        flush=True,
    )


def timed(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def tablectl(*words):
    """Runs a whole process, and gives its seconds and its peak memory in MiB."""
    command, began = [sys.executable, "-m", "controller", *map(str, words)], time.perf_counter()
    environment = os.environ | {"XDG_CACHE_HOME": str(WORK / "cache")}
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, env=environment)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = status
    assert status == 0, command
    return time.perf_counter() - began, usage.ru_maxrss / 1024


def history(rounds):
    folder = WORK / f"history-{rounds}"
    if not (folder / "complete").exists():
        shutil.rmtree(folder, ignore_errors=True)
        tablectl("sim", "history", "ultimate-holdem", "--rounds", rounds, "--state", folder)
        (folder / "complete").touch()
    return StateDir(folder)
