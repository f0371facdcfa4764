"""Judging rounds: each seat's fit to each guess, and how many of its decisions follow best play."""

import json
from collections.abc import Iterable, Iterator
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
from controller.workers import Workers

FITS = {Holdem.name: holdem.fits, Stud.name: stud.fits}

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
    with Workers() as workers:
        yield from workers.map(_judge_batch, batches) if many else map(_judge_batch, batches)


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
