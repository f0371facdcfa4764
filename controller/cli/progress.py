"""Progress on standard error, once work has turned out to be long."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import Progress

QUIET_SECONDS = 1.0
LINE_SECONDS = 10.0  # between lines, where there is no terminal to redraw


@contextmanager
def progress_bar(doing: str) -> Iterator[Callable[[float], None]]:
    """Gives a function to call with the share of the work that is done."""
    terminal = sys.stderr.isatty()
    bar = Progress(console=Console(stderr=True), transient=True, redirect_stdout=False)
    task = bar.add_task(doing, total=1)
    due = time.monotonic() + (QUIET_SECONDS if terminal else LINE_SECONDS)

    def show(share: float) -> None:
        nonlocal due
        bar.update(task, completed=share)
        if time.monotonic() < due:
            return
        if terminal:
            bar.start()
        else:
            due = time.monotonic() + LINE_SECONDS
            print(f"{doing}: {share:.0%}", file=sys.stderr)

    try:
        yield show
    finally:
        if bar.live.is_started:
            bar.stop()
