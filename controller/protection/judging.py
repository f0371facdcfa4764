"""Judging rounds: each seat's factors, and how many of its decisions follow best play."""

import json
import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from functools import lru_cache

from controller.errors import BadInput
from controller.games.game import Game
from controller.games.holdem import Holdem
from controller.games.stud import Stud
from controller.protection import holdem, stud
from controller.protection.best_play import MARKERS, Marker
from controller.protection.played import Played
from controller.protection.verdicts import Judged, Verdict
from controller.stored.codec import read_setup

FACTORS = {Holdem.name: holdem.factors, Stud.name: stud.factors}
MOST_WORKERS = 4  # one process that reads the log can't keep more than these busy

Batch = list[tuple[str, Played | None]]  # each with its setup, as JSON


def judge_round(game: Game, played: Played | None) -> Judged:
    if played is None:
        return Judged(game.name, None, {})
    factors = FACTORS[game.name](game, played) if game.name in FACTORS else {}
    marker, verdicts = _marker(game), {}
    for number, seat in played.seats.items():
        if seat.choices:
            marks = list(marker.marks(played, seat)) if marker and not seat.overruled else []
            best, estimate = sum(bool(m.best) for m in marks), any(m.estimate for m in marks)
            verdicts[number] = Verdict(factors.get(number, []), len(marks), best, estimate)
    return Judged(game.name, played, verdicts)


def judge_batches(batches: Iterable[Batch], *, many: bool) -> Iterator[list[Judged]]:
    """In order. With `many`, other processes judge while this one reads on."""
    workers = min(os.cpu_count() or 1, MOST_WORKERS)
    if not (many and workers > 1 and (pool := _pool(workers))):
        yield from map(_judge_batch, batches)
        return
    with pool:
        waiting: deque[Future[list[Judged]]] = deque()
        for batch in batches:
            waiting.append(pool.submit(_judge_batch, batch))
            if len(waiting) > 2 * workers:
                yield waiting.popleft().result()
        yield from (each.result() for each in waiting)


def _pool(workers: int) -> ProcessPoolExecutor | None:
    """They are spawned, since a console has threads. Ctrl-C is left to the parent."""
    try:
        context = multiprocessing.get_context("spawn")
        return ProcessPoolExecutor(workers, context, signal.signal, (signal.SIGINT, signal.SIG_IGN))
    except (OSError, NotImplementedError):  # a sandbox with no semaphores
        return None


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
