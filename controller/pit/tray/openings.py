"""Finding each opening of a table in the log, with all that was recorded in it.

A round or an amendment belongs to the opening in which it was recorded, since that is when it
moved the tray. A search picks whole openings, and never cuts one.
"""

import json
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from functools import cache
from itertools import pairwise

from controller.audit.records import timestamp
from controller.audit.searching.catalog import Catalog
from controller.audit.searching.query import Search, Where
from controller.audit.searching.rows import Facts
from controller.errors import BadInput
from controller.games.summary import Json
from controller.pit.looking import END, is_test
from controller.pit.tray.gaps import gaps
from controller.pit.tray.tray_win import TrayWin
from controller.poker.money import Currency

_OPENERS = "e.log = ? AND e.type = 'tray' AND e.data LIKE ?"
_OPENS = '%"do":"open_table"%'


@dataclass
class Opening:
    entries: list[Json]  # each a TrayEvent with its place in the log; the opener is first
    until: int = END  # the next opener's record
    test: bool = False
    latest: str = ""  # the time of its last entry or round
    rounds: int = 0
    first_round: int | None = None
    last_round: int | None = None
    rounds_after_close: int = 0
    wrong_payouts: int = 0  # that weren't put right
    hands: TrayWin = field(default_factory=TrayWin)
    amendments: list[Json] = field(default_factory=list)
    amendments_after_close: list[Json] = field(default_factory=list)
    dealt_in: set[Currency] = field(default_factory=set)
    lacks_entries: bool = False
    lacks_records: bool = False

    @property
    def opener(self) -> Json:
        return self.entries[0]

    @property
    def closer(self) -> Json | None:
        return next((each for each in self.entries if each["do"] == "close_table"), None)

    @property
    def currency(self) -> Currency:
        return Currency(**self.opener["currency"])

    @property
    def middle(self) -> str:
        """Counts are made a little before or after the hour, so this says best when it was."""
        closer = self.closer
        return _halfway(self.opener["time"], closer["time"] if closer else self.latest)

    def belongs_to(self, start: str, end: str) -> bool:
        """Yesterday's opening, closed a few minutes late, is not one of today's."""
        still_open = not self.closer and self.opener["time"] <= _halfway(start, end)
        return still_open or start <= self.middle < end

    def standing(self, do: str) -> list[Json]:
        struck = {each["strikes"] for each in self.entries if each["do"] == "strike"}
        return [each for each in self.entries if each["do"] == do and each["entry"] not in struck]


def openings(catalog: Catalog, search: Search) -> list[Opening]:
    """Those that touch the search's period, and hold a round that it finds if it asks for any."""
    period, where = search.period(catalog.calendar(search)), catalog.scope(search, Where())
    logs = catalog.select(f"SELECT l.log FROM logs l WHERE {where.sql}", where.values)
    rounds = catalog.rounds_where(search) if search.round or search.is_scattered else None
    found = [each for (log,) in list(logs) for each in _of_log(catalog, log, period, rounds)]
    return sorted(found, key=lambda each: (each.opener["time"], each.opener["table"]))


def numbered(catalog: Catalog, log: int, day: int) -> Opening:
    where = Where(_OPENERS, (log, f'%"day":{day:d},"do":"open_table"%'))
    for opener in list(catalog.notes(where)):
        around = Search(log=log, since=opener["time"], until=opener["time"], tests=True)
        for opening in openings(catalog, around):
            if opening.opener["day"] == day:
                return opening
    raise BadInput(f"there is no opening {day} here: `audit days` lists them")


def _halfway(start: str, end: str) -> str:
    return timestamp(sum(datetime.fromisoformat(each).timestamp() for each in (start, end)) / 2)


def _of_log(
    catalog: Catalog, log: int, period: tuple[str | None, str | None], rounds: Where | None
) -> list[Opening]:
    since, until = period
    found = [
        each
        for each in _entered(catalog, log, since, until)
        if not (since and each.closer and each.closer["time"] < since)
    ]
    if found and rounds:
        sql = f"""SELECT r.seq FROM rounds r JOIN logs l ON l.log = r.log
            WHERE r.log = ? AND {rounds.sql} ORDER BY r.seq"""
        seqs = [seq for (seq,) in catalog.select(sql, [log, *rounds.values])]
        found = [
            x for x in found if bisect_left(seqs, x.opener["seq"]) < bisect_left(seqs, x.until)
        ]
    if not found:
        return []
    _add_play(catalog, log, found)
    test = is_test(catalog, log)
    missing = gaps(catalog, log, found[0].opener["seq"], found[-1].until)
    for each in found:
        first, last = each.opener["seq"], each.closer["seq"] if each.closer else each.until
        each.lacks_records = any(gap.after < last and first < gap.before for gap in missing)
        each.test = test
    return found


def _entered(catalog: Catalog, log: int, since: str | None, until: str | None) -> list[Opening]:
    """The openings made in a period, and the one before, with their entries."""

    def openers(condition: str, *values: object, order: str = "") -> list[int]:
        sql = f"SELECT e.seq FROM notes e WHERE {_OPENERS} AND {condition} {order}"
        return [seq for (seq,) in catalog.select(sql, [log, _OPENS, *values])]

    seqs = openers("e.time >= ? AND e.time < ?", since or "", until or "9")
    if since:
        seqs += openers("e.time < ?", since, order="ORDER BY e.time DESC LIMIT 1")
    if not seqs:
        return []
    # A drop can be counted at any time until the next opening has closed.
    later = openers("e.seq > ?", max(seqs), order="ORDER BY e.seq LIMIT 2")
    span = min(seqs), later[1] if len(later) == 2 else END
    where = Where("e.log = ? AND e.type = 'tray' AND e.seq BETWEEN ? AND ?", (log, *span))
    wanted = set(seqs)
    return [each for each in _gathered(list(catalog.notes(where))) if each.opener["seq"] in wanted]


def _gathered(entries: list[Json]) -> Iterator[Opening]:
    by_number = {entries[0]["day"]: (current := Opening([entries[0]], latest=entries[0]["time"]))}
    for before, entry in pairwise(entries):
        current.lacks_entries |= entry["entry"] != before["entry"] + 1
        if entry["do"] == "open_table":
            current.until = entry["seq"]
            by_number[entry["day"]] = current = Opening([])
        if opening := by_number.get(entry["day"]):
            opening.entries.append(entry)
            opening.latest = entry["time"]
    yield from by_number.values()


def _add_play(catalog: Catalog, log: int, found: list[Opening]) -> None:
    starts = [each.opener["seq"] for each in found]
    ends = [each.closer["seq"] if each.closer else each.until for each in found]
    within = Where("e.log = ? AND e.seq BETWEEN ? AND ?", (log, starts[0], found[-1].until))
    currency_of = cache(lambda id: catalog.setup(id).currency)
    sql = f"SELECT e.seq, e.round, e.closed, e.setup, e.facts FROM rounds e WHERE {within.sql}"
    for seq, round, closed, setup, text in catalog.stream(f"{sql} ORDER BY e.seq", within.values):
        opening = found[at := bisect_right(starts, seq) - 1]
        if seq > ends[at]:
            opening.rounds_after_close += seq < opening.until
            continue
        facts: Facts = json.loads(text)
        opening.rounds += 1
        opening.first_round, opening.last_round = opening.first_round or round, round
        opening.latest = max(opening.latest, closed)
        opening.hands.add(facts)
        opening.wrong_payouts += sum(not right for *_, right in facts.get("wrong_payouts", ()))
        opening.dealt_in.add(currency_of(setup))
    within.add("e.type = 'amendment'")
    for amendment in catalog.events(within):
        opening = found[at := bisect_right(starts, amendment["seq"]) - 1]
        if amendment["adjustment"] and amendment["seq"] < ends[at]:
            opening.amendments.append(amendment)
            opening.hands.known -= Decimal(amendment["adjustment"])
        elif amendment["adjustment"] and amendment["seq"] < opening.until:
            opening.amendments_after_close.append(amendment)
