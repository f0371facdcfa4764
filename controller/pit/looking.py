"""Looking around a search: at the time on either side, and at the rounds next to a record."""

from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from typing import TypeAlias

from controller.audit.proving.source import BadLog
from controller.audit.searching.catalog import Catalog, Found
from controller.audit.searching.query import Search, Where, moved
from controller.stored.codec import read_setup
from controller.table.setup import Setup

Period: TypeAlias = tuple[str | None, str | None]

DAY = timedelta(hours=25)  # the longest that a gaming day can be
LONGEST_ROUND = 10 * 60  # seconds; a longer wait is an empty table, and not slow dealing
_PAGE = 50
_ROUNDS = """SELECT r.log, l.name, r.seq, r.round, r.opened, r.closed, r.dealer, r.dealer_name,
    r.setup, r.facts FROM rounds r JOIN logs l ON l.log = r.log WHERE r.log = ?"""


def during(period: Period, where: Where) -> Where:
    """Narrow a query over events or notes `e`."""
    where.add("e.time >= ?", period[0])
    where.add("e.time < ?", period[1])
    return where


def doing(*deeds: str) -> Where:
    """Finds notes `e` with any of these as their `do`."""
    any_of = " OR ".join("e.data LIKE ?" for _ in deeds)
    return Where(f"({any_of})", tuple(f'%"do":"{do}"%' for do in deeds))


def within(time: str, period: Period) -> bool:
    since, until = period
    return (since is None or since <= time) and (until is None or time < until)


def widened(period: Period, by: timedelta) -> Period:
    since, until = period
    return since and moved(since, -by), until and moved(until, by)


def seconds_between(start: str, end: str) -> float:
    return (datetime.fromisoformat(end) - datetime.fromisoformat(start)).total_seconds()


def seconds_taken(found: Found, last: Found | None) -> float:
    """From the close of the round before, or else from its own first card."""
    if last and (last.log, last.round + 1) == (found.log, found.round):
        since_last = seconds_between(last.closed, found.closed)
        if 0 < since_last <= LONGEST_ROUND:
            return since_last
    return min(max(seconds_between(found.opened, found.closed), 0), LONGEST_ROUND)


def rounds_between(catalog: Catalog, log: int, first: int, last: int) -> Iterator[Found]:
    """Those whose seals are these records, or lie between them."""
    rows = catalog.select(f"{_ROUNDS} AND r.seq BETWEEN ? AND ? ORDER BY r.seq", [log, first, last])
    return (Found(*row) for row in rows)


def rounds_beyond(catalog: Catalog, log: int, seq: int, *, back: bool = False) -> Iterator[Found]:
    """Outwards from a record, for as long as they are asked for."""
    beyond = "r.seq < ? ORDER BY r.seq DESC" if back else "r.seq > ? ORDER BY r.seq"
    while page := list(catalog.select(f"{_ROUNDS} AND {beyond} LIMIT {_PAGE}", [log, seq])):
        for row in page:
            yield (found := Found(*row))
            seq = found.seq


def round_after(catalog: Catalog, log: int, seq: int) -> Found | None:
    """The round that a record is part of, or else comes before."""
    return _one(catalog, "r.seq > ? ORDER BY r.seq", log, seq)


def round_before(catalog: Catalog, log: int, seq: int) -> Found | None:
    return _one(catalog, "r.seq < ? ORDER BY r.seq DESC", log, seq)


def round_numbered(catalog: Catalog, log: int, number: int) -> Found | None:
    return _one(catalog, "r.round = ?", log, number)


def setup_at(catalog: Catalog, log: int, seq: int, setups: Callable[[str], Setup]) -> Setup:
    """That of a record's round or the next. With none to follow, it is read from its seal."""
    if found := round_after(catalog, log, seq):
        return setups(found.setup)
    if not (checkpoint := catalog.segment_holding(seq, log).first("checkpoint")):
        raise BadLog(f"record {seq} was sealed with no checkpoint: run verify")
    return read_setup(checkpoint.stored()["setup"])


def logs_of(catalog: Catalog, search: Search) -> list[int]:
    """Those of the tables that a search names."""
    where = catalog.scope(search, Where())
    rows = catalog.select(f"SELECT l.log FROM logs l WHERE {where.sql}", where.values)
    return [log for (log,) in rows]


def is_test(catalog: Catalog, log: int) -> bool:
    for (id,) in list(catalog.select("SELECT id FROM setups WHERE log = ? LIMIT 1", [log])):
        return catalog.setup(id).test
    created = Where("e.log = ? AND e.seq = 1", (log,))
    return catalog.keeps("notes") and any(note["test"] for note in catalog.notes(created))


def _one(catalog: Catalog, which: str, log: int, value: int) -> Found | None:
    rows = list(catalog.select(f"{_ROUNDS} AND {which} LIMIT 1", [log, value]))
    return Found(*rows[0]) if rows else None
