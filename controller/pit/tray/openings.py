"""Finding each opening of a table in the log, with all that was recorded in it.

A round or an amendment belongs to the opening in which it was recorded, since that is when it
moved the tray. A search picks whole openings, and never cuts one. On a floor, an opening that was
cut short by the end of its log goes on in the restored log, whatever its number is there.
"""

import json
from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from functools import cache, cached_property
from itertools import pairwise

from controller.audit.records import timestamp
from controller.audit.searching.catalog import Catalog
from controller.audit.searching.query import Search, Where
from controller.audit.searching.rows import Facts
from controller.audit.searching.succession import Line, Place, Successions
from controller.errors import BadInput
from controller.games.summary import Json
from controller.pit.looking import Period, is_test, logs_of
from controller.pit.tray.missing import awaits_earlier, missing
from controller.pit.tray.openers import TRAY, Openers
from controller.pit.tray.tray_win import TrayWin
from controller.poker.money import Currency


@dataclass
class Opening:
    entries: list[Json]  # each a TrayEvent with its place in the log; the opener is first
    line: Line
    until: Place  # the next opener's
    test: bool = False
    latest: str = ""  # the time of its last entry or round
    rounds: int = 0
    numbers: dict[int, list[int]] = field(default_factory=dict)  # each log's first and last round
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
    def start(self) -> Place:
        return self.line.place(self.opener)

    @property
    def end(self) -> Place:
        return self.line.place(self.closer) if self.closer else self.until

    @property
    def logs(self) -> tuple[int, ...]:
        return self.line.logs[self.start.turn : self.end.turn + 1]

    @property
    def is_open(self) -> bool:
        return self.end == self.line.end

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
        still_open = self.is_open and self.opener["time"] <= _halfway(start, end)
        return still_open or start <= self.middle < end

    def standing(self, do: str) -> list[Json]:
        return [each for each in self.entries if each["do"] == do and not self.strike_of(each)]

    def after(self, entry: Json) -> list[Json]:
        place = self.line.place(entry)
        return [each for each in self.entries if self.line.place(each) > place]

    def strike_of(self, entry: Json) -> Json | None:
        """A restored log uses some numbers again, and a strike means the latest."""
        return self._strikes.get(self.line.place(entry))

    @cached_property
    def _strikes(self) -> dict[Place, Json]:
        latest: dict[int, Place] = {}
        found = {}
        for each in self.entries:
            latest[each["entry"]] = self.line.place(each)
            if struck := latest.get(each.get("strikes", 0)):
                found[struck] = each
        return found


def openings(catalog: Catalog, search: Search) -> list[Opening]:
    """Those that touch the search's period, and hold a round that it finds if it asks for any."""
    period = search.period(catalog.calendar(search))
    rounds = catalog.rounds_where(search) if search.round or search.is_scattered else None
    successions = Successions(catalog)
    lines = dict.fromkeys(successions.line(log) for log in logs_of(catalog, search))
    every = (each for line in lines for each in _of_line(catalog, line, period, rounds))
    found = [each for each in every if search.log in (None, *each.logs)]
    return sorted(found, key=lambda each: (each.opener["time"], each.opener["table"]))


def numbered(catalog: Catalog, log: int, day: int) -> Opening:
    where = Where(f"{TRAY} AND e.data LIKE ?", (log, f'%"day":{day:d},"do":"open_table"%'))
    for opener in list(catalog.notes(where)):
        if opening := holding(catalog, opener):
            return opening
    raise BadInput(f"there is no opening {day} here: `audit days` lists them")


def holding(catalog: Catalog, entry: Json) -> Opening | None:
    """The opening that an entry is in. A drop is counted after its own has closed."""
    line = Successions(catalog).line(entry["log"])
    at, openers = line.place(entry), Openers(catalog, line)
    found = _entered(catalog, openers, set(openers.next_two(at, back=True)))
    own = [each for each in found if at in map(line.place, each.entries)]
    return _completed(catalog, line, own)[0] if own else None


def skips(entry: Json, next_entry: Json) -> bool:
    """Whether any is missing between these. A restored log may number from further back."""
    return bool(next_entry["entry"] > entry["entry"] + 1)


def _halfway(start: str, end: str) -> str:
    return timestamp(sum(datetime.fromisoformat(each).timestamp() for each in (start, end)) / 2)


def _of_line(catalog: Catalog, line: Line, period: Period, rounds: Where | None) -> list[Opening]:
    openers, since = Openers(catalog, line), period[0]
    found = [
        each
        for each in _entered(catalog, openers, openers.during(*period))
        if not (since and each.closer and each.closer["time"] < since)
    ]
    if found and rounds:
        sql = f"""SELECT r.seq FROM rounds r JOIN logs l ON l.log = r.log
            WHERE r.log = ? AND {rounds.sql} ORDER BY r.seq"""
        places = [
            Place(turn, seq)
            for turn, log in enumerate(line.logs)
            for (seq,) in catalog.select(sql, [log, *rounds.values])
        ]
        found = [x for x in found if bisect_left(places, x.start) < bisect_left(places, x.until)]
    return _completed(catalog, line, found) if found else []


def _completed(catalog: Catalog, line: Line, found: list[Opening]) -> list[Opening]:
    _add_play(catalog, line, found)
    test = is_test(catalog, line.logs[0])
    lacking = {
        span[0]: missing(catalog, *span) for span in line.spans(found[0].start, found[-1].until)
    }
    for each in found:
        each.test = test
        each.lacks_records = any(awaits_earlier(catalog, log) for log in each.logs[1:]) or any(
            part.after < last and first < part.before
            for log, first, last in line.spans(each.start, each.end)
            for part in lacking[log]
        )
    return found


def _entered(catalog: Catalog, openers: Openers, wanted: set[Place]) -> list[Opening]:
    """The openings that begin at these places, with their entries."""
    if not wanted:
        return []
    line, last = openers.line, max(wanted)
    # A drop can be counted at any time until the next opening has closed.
    later = openers.next_two(last._replace(seq=last.seq + 1))
    spans = line.between(min(wanted), later[1] if later[1:] else line.end, "e.type = 'tray'")
    entries = [each for where in spans for each in catalog.notes(where)]
    return [each for each in _gathered(openers, entries) if each.start in wanted]


def _gathered(openers: Openers, entries: list[Json]) -> list[Opening]:
    line = openers.line
    found = [current := Opening([entries[0]], line, line.end, latest=entries[0]["time"])]
    closed: Opening | None = None
    for before, entry in pairwise(entries):
        current.lacks_entries |= skips(before, entry)
        if entry["do"] == "open_table" and line.place(entry) not in openers.resuming:
            current.until = line.place(entry)
            found.append(current := Opening([entry], line, line.end, latest=entry["time"]))
        elif (own := closed if entry["do"] == "count_drop" else current) and _takes(own, entry):
            own.entries.append(entry)
            own.latest = entry["time"]
        closed = current if entry["do"] == "close_table" else closed
    return found


def _takes(opening: Opening, entry: Json) -> bool:
    """A restored table may believe that it is open, when its earlier log has closed it."""
    opener = opening.opener
    is_own = entry["day"] == opener["day"] or entry["log"] != opener["log"]
    may_be_late = entry["do"] == "count_drop" or entry.get("of") == "closer"
    return is_own and (may_be_late or not opening.closer)


def _add_play(catalog: Catalog, line: Line, found: list[Opening]) -> None:
    starts, ends = [each.start for each in found], [each.end for each in found]
    currency_of = cache(lambda id: catalog.setup(id).currency)
    sql = "SELECT e.seq, e.round, e.closed, e.setup, e.facts FROM rounds e WHERE {} ORDER BY e.seq"
    for turn, where in enumerate(line.between(starts[0], found[-1].until), starts[0].turn):
        for seq, round, closed, setup, text in catalog.stream(sql.format(where.sql), where.values):
            opening = found[at := bisect_right(starts, place := Place(turn, seq)) - 1]
            if place > ends[at]:
                opening.rounds_after_close += place < opening.until
                continue
            facts: Facts = json.loads(text)
            opening.rounds += 1
            opening.numbers.setdefault(line.logs[turn], [round, round])[1] = round
            opening.latest = max(opening.latest, closed)
            opening.hands.add(facts)
            opening.wrong_payouts += sum(not right for *_, right in facts.get("wrong_payouts", ()))
            opening.dealt_in.add(currency_of(setup))
    for where in line.between(starts[0], found[-1].until, "e.type = 'amendment'"):
        for amendment in catalog.events(where):
            opening = found[at := bisect_right(starts, place := line.place(amendment)) - 1]
            if amendment["adjustment"] and place < ends[at]:
                opening.amendments.append(amendment)
                opening.hands.known -= Decimal(amendment["adjustment"])
            elif amendment["adjustment"] and place < opening.until:
                opening.amendments_after_close.append(amendment)
