"""Which rounds, trays and incidents go into each row of a report."""

import json
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, partial
from typing import Literal, TypeAlias, cast, get_args

from controller.audit.searching.catalog import Catalog, Found
from controller.audit.searching.query import Search, Where
from controller.audit.searching.rows import Facts
from controller.games.summary import Json
from controller.pit.expected import Expected, Figures, at_hand
from controller.pit.looking import during, is_test, seconds_taken, within
from controller.pit.rating.cash import buy_ins
from controller.pit.reporting.periods import PERIODS, cuts, shifts_through
from controller.pit.reporting.totals import Totals
from controller.pit.reporting.wrong_payouts import player_at
from controller.pit.spreadsheet import as_csv, own_columns
from controller.pit.tray.days import day_of
from controller.pit.tray.missing import cut_ends
from controller.pit.tray.openings import openings
from controller.poker.money import Currency
from controller.table.setup import Setup

GroupBy: TypeAlias = Literal[
    "day", "shift", "dealer", "table", "month", "year", "dealer-and-player"
]
GROUPINGS: tuple[GroupBy, ...] = get_args(GroupBy)

_BY_SEAT = "wagers", "awards", "shares", "assumed", "tokes", "wrong_payouts"  # among the Facts
_FIRST_COLUMNS = (
    *("group", "currency", "rounds", "rounds_an_hour", "voids", "wagered", "house_win"),
    *("theoretical_win", "unknown_stakes", "assumed_stakes", "assumed_wagered"),
    *("assumed_house_win", "tokes", "tokes_wagered", "tokes_house_win", "over_cap", "shares"),
    *("shares_paid", "amendments", "adjustments", "rulings"),
)
_NO_MONEY = Currency(symbol="")


def report(catalog: Catalog, search: Search, by: GroupBy, figures: Figures = at_hand) -> list[Json]:
    rows = _Rows(catalog, search, by, figures)
    rows.add_rounds()
    if by in (*PERIODS, "table") and not (search.is_scattered or search.round):
        if catalog.keeps("notes"):
            rows.add_trays()
        rows.add_between_rounds()
    return rows.as_json()


def report_csv(groups: list[Json]) -> bytes:
    """A new column goes after the first ones, so that a spreadsheet's formulas go on working."""
    return as_csv(groups, [*_FIRST_COLUMNS, *own_columns(Totals().as_json("", _NO_MONEY))])


class _Rows:
    def __init__(self, catalog: Catalog, search: Search, by: GroupBy, figures: Figures) -> None:
        self.catalog, self.search, self.by, self.figures = catalog, search, by, figures
        self.calendar = catalog.calendar(search)
        self.period = search.period(self.calendar)
        self.rows: dict[tuple[str, Currency], Totals] = {}  # two currencies are never added
        self.terms: dict[str, Expected] = {}
        self.is_test = cache(partial(is_test, catalog))

    def name(self, time: str, table: str, dealer: str = "") -> str:
        if self.by in PERIODS:
            return PERIODS[self.by](self.calendar, time)
        return table if self.by == "table" else dealer

    def row(self, name: str, currency: Currency, time: str, log: int) -> Totals:
        if (row := self.rows.get((name, currency))) is None:
            row = self.rows[name, currency] = Totals(first=time)
        row.test |= self.is_test(log)
        return row

    def add_rounds(self) -> None:
        catalog, search = self.catalog, self.search
        amendments = catalog.amendments(search)
        terms_of, ends = cache(lambda id: self._terms(catalog.setup(id))), cut_ends(catalog)
        last: Found | None = None
        before: list[Totals] = []
        for found in catalog.find(search):
            terms, whole, rows = terms_of(found.setup), json.loads(found.facts), []
            dealer = f"{found.dealer} {found.dealer_name}".strip() or "No dealer"
            for name, seats in self._parts(found, whole, dealer):
                rows.append(row := self.row(name, terms.setup.currency, found.closed, found.log))
                row.add_round(self._only(seats, found, whole), whole, terms, dealer)
                row.seconds += seconds_taken(found, last)
                for each in amendments.get((found.log, found.round), ()):
                    if seats is None or each["seat"] in seats:
                        row.add_amendment(each)
            skips = last and last.log == found.log and found.round != last.round + 1
            for row in (*before, *rows) if skips and not search.is_scattered else ():
                row.why_partial.add("Some rounds are missing from this log.")
            for row in rows if found.round in ends and self.by in PERIODS else ():
                row.why_partial.add(f"The export {ends[found.round]} here, so it may lack rounds.")
            last, before = found, rows

    def _terms(self, setup: Setup) -> Expected:
        """A floor's tables share a few felts, whose odds are worked out once."""
        felt = setup.model_dump_json(include={"game", "rules", "currency", "revision"})
        if felt not in self.terms:
            self.terms[felt] = Expected(setup, self.figures)
        return self.terms[felt]

    def _parts(
        self, found: Found, facts: Facts, dealer: str
    ) -> Iterator[tuple[str, set[int] | None]]:
        """The rows that a round goes into, each with its seats; None is the whole table."""
        name, wanted = self.name(found.closed, found.table, dealer), self.search.seat
        if self.by != "dealer-and-player":
            yield name, {wanted} if wanted else None
            return
        players = defaultdict(set)
        for seat, *_ in facts["wagers"]:
            if wanted in (None, seat):
                players[f"{name}, {player_at(facts, seat)}"].add(seat)
        yield from players.items()

    def _only(self, seats: set[int] | None, found: Found, facts: Facts) -> Facts:
        if seats is None:
            return facts
        whole = cast(Json, facts)
        own = {key: [x for x in whole[key] if x[0] in seats] for key in _BY_SEAT if key in whole}
        if facts["over_cap"]:  # the Facts don't say whose, and it is rare
            capped = (x for x in self.catalog.summary(found)["seats"] if "over_cap" in x)
            own["over_cap"] = [each["over_cap"] for each in capped if each["seat"] in seats]
        return cast(Facts, whole | own)

    def add_trays(self) -> None:
        """An opening goes whole into the row that its middle falls in."""
        self._add_buy_ins()
        uncounted = set()
        for opening in openings(self.catalog, self.search):
            day, middle = day_of(opening, self.calendar), opening.middle
            if self.by == "shift":
                end = day["closed"] or opening.latest
                if len(shifts := shifts_through(self.calendar, day["opened"], middle, end)) > 1:
                    uncounted |= {(shift, opening.currency) for shift in shifts}
                    continue
            if within(middle, self.period):
                row = self.row(
                    self.name(middle, day["table"]), opening.currency, middle, day["log"]
                )
                row.trays.days.append(day)
        for key in uncounted & self.rows.keys():
            self.rows[key].trays.uncounted = True

    def _add_buy_ins(self) -> None:
        for cash in buy_ins(self.catalog, self.search):
            name = self.name(cash.time, cash.table)
            trays = self.row(name, cash.currency, cash.time, cash.log).trays
            trays.buy_ins = (trays.buy_ins or 0) + cash.amount

    def add_between_rounds(self) -> None:
        between = during(self.period, Where("e.round IS NULL AND e.kind <> 'amend'"))
        currencies = dict(reversed(self.rows))
        for event in self.catalog.events(self.catalog.scope(self.search, between)):
            name = self.name(event["time"], event["table"])
            row = self.row(name, currencies.get(name, _NO_MONEY), event["time"], event["log"])
            if event["type"] == "ruling":
                row.rulings[event["by"]] += 1
            else:
                row.incidents[event["kind"]] += 1

    def as_json(self) -> list[Json]:
        search, timed = self.search, self.by in PERIODS
        for name, why in cuts(self.calendar, self.by, *self.period) if timed else ():
            for row in (row for key, row in self.rows.items() if key[0] == name):
                row.why_partial.add(why)
        for row in self.rows.values() if search.is_scattered or search.round else ():
            only = f"seat {search.seat}'s money, in the rounds" if search.seat else "the rounds"
            row.why_partial.add(f"This is only {only} that the search finds.")
        by_outcome = bool(search.hand) or search.min_win is not None
        in_order = sorted(self.rows, key=lambda key: self.rows[key].first if timed else key[0])
        return [self.rows[key].as_json(*key, by_outcome=by_outcome) for key in in_order]
