"""The exception list: all that was found, narrowed by a search, in order of time."""

from collections.abc import Callable, Collection, Iterator
from datetime import timedelta
from functools import cache, cached_property, partial

from typing_extensions import TypedDict

from controller.audit.searching.calendar import Calendar
from controller.audit.searching.catalog import Catalog, Found
from controller.audit.searching.query import Search
from controller.files.names import is_named
from controller.files.shown import as_text
from controller.pit.exceptions import of_play, of_tray, of_upkeep
from controller.pit.exceptions.finding import Excerpt, Finding
from controller.pit.exceptions.kinds import GROUPS
from controller.pit.looking import (
    Period,
    is_test,
    round_after,
    round_before,
    seconds_between,
    widened,
)
from controller.pit.rating.stays import IDLE, seating
from controller.pit.spreadsheet import as_csv

_FINDERS: dict[Callable[[Excerpt], Iterator[Finding]], tuple[str, ...]] = {
    of_play.incidents: GROUPS["incident"],
    of_play.rulings: GROUPS["ruling"],
    of_play.dealing: GROUPS["dealing"],
    of_tray.entries: GROUPS["tray"],
    of_tray.cash_across_tables: ("reportable_cash",),
    of_upkeep.upkeep: GROUPS["upkeep"],
}
_LOOK_BACK = [timedelta(days) for days in (1, 7, 30, 365)]

Kinds = Collection[str] | None


class Listed(TypedDict):
    """One exception, as the list gives it."""

    time: str
    kind: str
    round: int | None
    by: str | None
    text: str
    table: str
    log: int
    round_log: int  # differs from `log` when a restored table amends a round of its earlier log
    seq: int
    test: bool


def exceptions(catalog: Catalog, search: Search, kinds: Kinds = None) -> list[Listed]:
    """Oldest first. Each belongs to the time at which it was recorded."""
    return _lines(catalog, search, kinds, search.period(catalog.calendar(search)))


def newest(catalog: Catalog, search: Search, kinds: Kinds, count: int) -> list[Listed]:
    """Newest first. It looks no further back than it must, since a log is kept for years."""
    since, until = search.period(catalog.calendar(search))
    [(last_round,)] = catalog.select("SELECT max(closed) FROM rounds")
    end = min(filter(None, (last_round, until)), default=None)
    for back in _LOOK_BACK:
        start, _ = widened((end, None), back)
        if start is None or (since and start <= since):
            break
        if len(lines := _lines(catalog, search, kinds, (start, until))) >= count:
            return lines[::-1][:count]
    return _lines(catalog, search, kinds, (since, until))[::-1][:count]


def exceptions_csv(lines: list[Listed], calendar: Calendar) -> bytes:
    rows = ({**line, "local_time": calendar.words(line["time"])} for line in lines)
    return as_csv(rows, [*Listed.__annotations__, "local_time"])


def _lines(catalog: Catalog, search: Search, kinds: Kinds, period: Period) -> list[Listed]:
    log = Excerpt(catalog, search, period)
    sieve, tests = _Sieve(log), cache(partial(is_test, catalog))
    lines = [
        _line(finding, log, test=tests(finding.record["log"]))
        for finder, its_kinds in _FINDERS.items()
        if kinds is None or not set(its_kinds).isdisjoint(kinds)
        for finding in finder(log)
        if (kinds is None or finding.kind in kinds) and sieve.keeps(finding)
    ]
    return sorted(lines, key=lambda line: (line["time"], line["log"], line["seq"]))


def _line(finding: Finding, log: Excerpt, *, test: bool) -> Listed:
    record = finding.record
    return {
        "time": record["time"],
        "kind": as_text(finding.kind),
        "round": record.get("round"),
        "by": finding.by and as_text(finding.by),
        "text": as_text(finding.text),
        "table": as_text(record["table"]),
        "log": record["log"],
        "round_log": log.successions.round_named({"round": None, **record})[0],
        "seq": record["seq"],
        "test": test,
    }


class _Sieve:
    """The filters other than time and table."""

    def __init__(self, log: Excerpt) -> None:
        self._log, self._search = log, log.search

    def keeps(self, finding: Finding) -> bool:
        search, number = self._search, finding.record.get("round")
        if search.round and not (number and search.round[0] <= number <= search.round[1]):
            return False
        if not search.is_scattered:
            return True
        if search.seat and finding.seats and search.seat not in finding.seats:
            return False
        if not (found := self._log.round_of(finding.record)):
            return self._keeps_between_rounds(finding)
        at_seat = not search.seat or finding.seats or search.seat in seating(found)
        return bool(at_seat) and self._is_wanted(found)

    def _keeps_between_rounds(self, finding: Finding) -> bool:
        search, is_incident = self._search, finding.kind in GROUPS["incident"]
        return not (
            search.hand is not None
            or search.min_win is not None
            or (search.seat and not finding.seats)
            or (search.incident and not (is_incident and search.incident in ("any", finding.kind)))
            or (search.dealer and not self._is_the_dealer_s(finding))
        )

    def _is_wanted(self, found: Found) -> bool:
        """Whenever it was dealt: an amendment is made long after its round."""
        search = self._search
        of_a_hand = search.hand is not None or search.min_win is not None
        if not (of_a_hand or search.dealer or search.incident):
            return True
        asked = {"log": found.log, "round": (found.round, found.round), "tests": True}
        asked |= dict.fromkeys(("since", "until", "at", "day", *(() if of_a_hand else ["seat"])))
        return bool(list(self._log.catalog.find(search.model_copy(update=asked))))

    def _is_the_dealer_s(self, finding: Finding) -> bool:
        """What names nobody is put down to whoever dealt just before it, or just after."""
        if finding.dealer or finding.kind in GROUPS["upkeep"]:
            return finding.dealer in self._dealers or self._is_named_in(finding)
        catalog, record = self._log.catalog, finding.record
        near = (each(catalog, record["log"], record["seq"]) for each in (round_before, round_after))
        return any(
            found.dealer in self._dealers
            and abs(seconds_between(found.closed, record["time"])) <= IDLE
            for found in near
            if found
        )

    def _is_named_in(self, finding: Finding) -> bool:
        """One who signed a slip may never have dealt."""
        typed, signed = self._search.dealer or "", finding.record.get("dealer")
        return bool(signed and not typed.isdigit() and is_named(typed, signed["name"]))

    @cached_property
    def _dealers(self) -> set[str]:
        """The ids of those whom the search means."""
        where = self._log.catalog.rounds_where(Search(dealer=self._search.dealer, tests=True))
        sql = "SELECT DISTINCT r.dealer FROM rounds r JOIN logs l ON l.log = r.log"
        ids = {id for (id,) in self._log.catalog.select(f"{sql} WHERE {where.sql}", where.values)}
        return ids | {self._search.dealer or ""}
