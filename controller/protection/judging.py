"""Judging rounds: each seat's fit to each guess, and how many of its decisions follow best play."""

import json
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from functools import lru_cache

from controller.errors import BadInput, CheckFailed
from controller.games.game import Game
from controller.games.holdem import Holdem
from controller.games.stud import Stud
from controller.protection import holdem, stud
from controller.protection.best_play import MARKERS, Marker
from controller.protection.played import Played
from controller.protection.verdicts import Judged, Verdict
from controller.stored.codec import read_setup

FITS = {Holdem.name: holdem.fits, Stud.name: stud.fits}
MOST_WORKERS = 4  # one process that reads the log can't keep more than these busy

Batch = list[tuple[str, Played | None]]  # each with its setup, as JSON


def judge_round(game: Game, played: Played | None) -> Judged:
    if played is None:
        return Judged(game.name, None, {})
    fits = FITS[game.name](game, played) if game.name in FITS else {}
    marker, verdicts = _marker(game), {}
    for number, seat in played.seats.items():
        if seat.choices:
            marks = list(marker.marks(played, seat)) if marker and not seat.overruled else []
            best, estimate = sum(bool(m.best) for m in marks), any(m.estimate for m in marks)
            verdicts[number] = Verdict(fits.get(number, []), len(marks), best, estimate)
    return Judged(game.name, played, verdicts)


def judge_batches(batches: Iterable[Batch], *, many: bool) -> Iterator[list[Judged]]:
    """In order. With `many`, other processes judge while this one reads on."""
    workers = min(os.cpu_count() or 1, MOST_WORKERS)
    if not (many and workers > 1 and (pool := _pool(workers))):
        yield from map(_judge_batch, batches)
        return
    waiting: deque[Future[list[Judged]]] = deque()
    try:
        for batch in batches:
            waiting.append(pool.submit(_judge_batch, batch))
            if len(waiting) > 2 * workers:
                yield waiting.popleft().result()
        yield from (each.result() for each in waiting)
    except BrokenExecutor:
        raise CheckFailed("a process that was judging rounds has died: try again") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _pool(workers: int) -> ProcessPoolExecutor | None:
    """They are spawned, since a console has threads."""
    try:
        return ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker)
    except (OSError, NotImplementedError):  # a sandbox with no semaphores
        return None


def _start_worker() -> None:
    """It leaves Ctrl-C to its parent, and goes when that does, however it was stopped."""

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow_parent, daemon=True).start()


def _judge_batch(batch: Batch) -> list[Judged]:
    return [judge_round(game_of(setup), played) for setup, played in batch]


@lru_cache(maxsize=16)
def game_of(setup: str) -> Game:
    return read_setup(json.loads(setup)).house


@lru_cache(maxsize=16)
def _marker(game: Game) -> Marker | None:
    try:
        return MARKERS[game.name](game) if game.name in MARKERS else None
    except BadInput:  # a paytable that the solvers can't count
        return None
