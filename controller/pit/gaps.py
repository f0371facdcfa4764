"""Where a log lacks records: an export skips them, or a damaged journal lost a round."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from controller.audit.searching.catalog import Catalog
from controller.audit.searching.index import Index
from controller.audit.searching.query import Where


class Gap(NamedTuple):
    """Something is missing between these two records."""

    after: int
    before: int


def gaps(catalog: Catalog, log: int, first: int, last: int) -> list[Gap]:
    """All that touch the records from `first` to `last`, and perhaps others."""
    where = Where(
        "e.log = ? AND e.seq BETWEEN ? AND ?", (log, *_rounds_around(catalog, log, first, last))
    )
    notes = catalog.notes(Where(f"{where.sql} AND e.type = 'journal_set_aside'", where.values))
    lost = [Gap(note["seq"] - 1, note["seq"]) for note in notes if note["lost_round"]]
    rounds = catalog.stream(
        f"SELECT e.seq, e.round FROM rounds e WHERE {where.sql} ORDER BY e.seq", where.values
    )
    unexplained = [
        Gap(seq, next_seq)
        for (seq, round), (next_seq, next_round) in pairwise(rounds)
        if next_round != round + 1 and not any(seq < gap.before < next_seq for gap in lost)
    ]
    return [*lost, *unexplained, *_skipped(catalog)]


def _rounds_around(catalog: Catalog, log: int, first: int, last: int) -> tuple[int, int]:
    [(before,)] = catalog.select(
        "SELECT max(seq) FROM rounds WHERE log = ? AND seq < ?", [log, first]
    )
    [(after,)] = catalog.select(
        "SELECT min(seq) FROM rounds WHERE log = ? AND seq > ?", [log, last]
    )
    return before or first, after or last


def _skipped(catalog: Catalog) -> Iterator[Gap]:
    if not isinstance(catalog, Index) or catalog.source.whole:
        return
    seqs = (int(line[len(b'{"seq":') : line.index(b",")]) for _, line in catalog.source.lines())
    first = next(seqs)
    [(last, lines)] = catalog.select("SELECT seq, line FROM logs")
    if last - first + 1 != lines:  # most exports are unbroken, and need no reading
        before = first
        for seq in seqs:
            if seq != before + 1:
                yield Gap(before, seq)
            before = seq
