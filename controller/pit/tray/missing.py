"""Where a log lacks records: an export skips them, they were altered, or a round was lost."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from controller.audit.searching.catalog import Catalog
from controller.audit.searching.index import Index
from controller.audit.searching.query import Where
from controller.audit.searching.succession import END


class Missing(NamedTuple):
    """Something is missing between these two records."""

    after: int
    before: int


def missing(catalog: Catalog, log: int, first: int, last: int) -> list[Missing]:
    """All that touch the records from `first` to `last`, and perhaps others."""
    where = Where(
        "e.log = ? AND e.seq BETWEEN ? AND ?", (log, *_rounds_around(catalog, log, first, last))
    )
    notes = catalog.notes(Where(f"{where.sql} AND e.type = 'journal_set_aside'", where.values))
    # Even with no round lost, an amendment may have been.
    lost = [Missing(note["seq"] - 1, note["seq"]) for note in notes]
    rounds = catalog.stream(
        f"SELECT e.seq, e.round FROM rounds e WHERE {where.sql} ORDER BY e.seq", where.values
    )
    unexplained = [
        Missing(seq, next_seq)
        for (seq, round), (next_seq, next_round) in pairwise(rounds)
        if next_round != round + 1 and not any(seq < part.before < next_seq for part in lost)
    ]
    holes = [Missing(start, end) for start, end in catalog.holes(log)]
    return [*lost, *unexplained, *holes, *_skipped(catalog, where)]


def awaits_earlier(catalog: Catalog, log: int) -> bool:
    """Whether a restored log follows records that aren't here."""
    created = list(catalog.notes(Where("e.log = ? AND e.seq = 1", (log,))))
    held = "SELECT 1 FROM logs WHERE key = ? AND seq >= ?"
    follows = (each["follows"] for each in created if "follows" in each)
    return not all(list(catalog.select(held, [old["key"], old["seq"]])) for old in follows)


def cut_ends(catalog: Catalog) -> dict[int, str]:
    """The rounds at which an export "begins" or "ends", where its table may have dealt others."""
    if not isinstance(catalog, Index) or catalog.source.whole:
        return {}
    [(first, last)] = catalog.select("SELECT min(round), max(round) FROM rounds")
    return {last: "ends"} | ({first: "begins"} if first != 1 else {})


def _rounds_around(catalog: Catalog, log: int, first: int, last: int) -> tuple[int, int]:
    [(before,)] = catalog.select(
        "SELECT max(seq) FROM rounds WHERE log = ? AND seq < ?", [log, first]
    )
    [(after,)] = catalog.select(
        "SELECT min(seq) FROM rounds WHERE log = ? AND seq > ?", [log, last]
    )
    return before or first, after or END


def _skipped(catalog: Catalog, where: Where) -> Iterator[Missing]:
    """Each segment begins with the seal before it. The floor has a hole wherever one doesn't."""
    if isinstance(catalog, Index):
        sql = f"SELECT e.seq, e.first FROM segments e WHERE {where.sql} ORDER BY e.seq"
        for (seal, _), (next_seal, first) in pairwise(catalog.select(sql, where.values)):
            if first > seal:
                yield Missing(seal, next_seal)
