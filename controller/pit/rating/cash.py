"""Buy-ins, and the players whose cash in one gaming day passes the house's threshold."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from itertools import accumulate

from typing_extensions import TypedDict

from controller.audit.searching.catalog import Catalog
from controller.audit.searching.query import Search, Where
from controller.audit.searching.succession import Successions
from controller.games.summary import Json
from controller.pit.looking import DAY, Period, doing, during, logs_of, setup_at, widened, within
from controller.poker.money import Currency


@dataclass(frozen=True)
class Cash:
    """A buy-in that stands."""

    log: int
    table: str
    seq: int
    time: str
    gaming_day: str
    seat: int | None
    player: str | None
    amount: Decimal
    currency: Currency
    by: str


class Reportable(TypedDict):
    player: str
    gaming_day: str
    amount: str  # in all of that day
    limit: str
    currency: str
    tables: list[str]
    time: str  # this and the rest are of the buy-in that passed the limit
    table: str
    log: int
    seq: int
    seat: int | None
    by: str


def buy_ins(catalog: Catalog, search: Search) -> list[Cash]:
    """In the search's period and at its tables, by time. One that was struck is left out."""
    return _buy_ins(catalog, search, search.period(catalog.calendar(search)))


class CashAround:
    """The buy-ins of every gaming day that a search's period touches, or the period given.

    They are from every table, whichever one the search names, since a player may move about.
    """

    def __init__(self, catalog: Catalog, search: Search, period: Period | None = None) -> None:
        self._catalog, self._logs = catalog, set(logs_of(catalog, search))
        self._period = period or search.period(catalog.calendar(search))
        self._setups = cache(catalog.setup)
        self.buy_ins = _buy_ins(catalog, everywhere(catalog, search), widened(self._period, DAY))

    def reportable(self) -> list[Reportable]:
        """Each card that passed `report_cash` in the period.

        A player with no card can't be followed from table to table, so only the table reports them.
        """
        days: dict[tuple[str, str, Currency], list[Cash]] = defaultdict(list)
        for cash in self.buy_ins:
            if cash.player:
                days[cash.player, cash.gaming_day, cash.currency].append(cash)
        found = (
            line
            for (player, *_), day in days.items()
            if any(cash.log in self._logs for cash in day)
            for line in _passing(player, day, [self._limit_at(cash) for cash in day])
            if within(line["time"], self._period)
        )
        return sorted(found, key=lambda line: line["time"])

    def _limit_at(self, cash: Cash) -> Decimal | None:
        house = setup_at(self._catalog, cash.log, cash.seq, self._setups).house
        limit = house.report_cash
        return None if limit is None else Decimal(house.currency.text(limit))


def everywhere(catalog: Catalog, search: Search) -> Search:
    """Every table that a player of this search may have moved to. Test tables stay apart."""
    named, live = (catalog.scope(each, Where()) for each in (search, Search()))
    sql = f"SELECT 1 FROM logs l WHERE {named.sql} AND NOT ({live.sql}) LIMIT 1"
    return Search(tests=any(catalog.select(sql, (*named.values, *live.values))))


def _passing(player: str, day: list[Cash], limits: list[Decimal | None]) -> Iterator[Reportable]:
    """Where tables differ, the lowest of their limits holds."""
    limit = min((each for each in limits if each is not None), default=None)
    totals = list(accumulate(cash.amount for cash in day))
    if limit is not None and totals[-1] > limit:
        cash = next(cash for cash, total in zip(day, totals, strict=True) if total > limit)
        yield {
            "player": player,
            "gaming_day": cash.gaming_day,
            "amount": str(totals[-1]),
            "limit": str(limit),
            "currency": cash.currency.symbol,
            "tables": list(dict.fromkeys(each.table for each in day)),
            "time": cash.time,
            "table": cash.table,
            "log": cash.log,
            "seq": cash.seq,
            "seat": cash.seat,
            "by": cash.by,
        }


def _buy_ins(catalog: Catalog, search: Search, period: Period) -> list[Cash]:
    def entries(do: str, period: Period, search: Search) -> Iterator[Json]:
        where = during(period, doing(do))
        where.add("e.type = 'tray'")
        return (e for e in catalog.notes(catalog.scope(search, where)) if e["do"] == do)

    named, any_log = Successions(catalog).entry_named, search.in_any_log()
    struck = {named(x, x["strikes"]) for x in list(entries("strike", (period[0], None), any_log))}
    late = during((period[0], None), Where("e.type = 'seated' AND e.data LIKE ?", ('%"buy_ins"%',)))
    claimed = {
        named(each, entry): each["player"]
        for each in list(catalog.notes(catalog.scope(any_log, late)))
        for entry in each["buy_ins"]
    }
    calendar = catalog.calendar(search)
    standing = (
        Cash(
            log=each["log"],
            table=each["table"],
            seq=each["seq"],
            time=each["time"],
            gaming_day=each["gaming_day"] or str(calendar.day_of(each["time"])),
            seat=each["seat"],
            player=claimed.get((each["log"], each["entry"]), each["player"]),
            amount=Decimal(each["amount"]),
            currency=Currency(**each["currency"]),
            by=each["by"],
        )
        for each in entries("buy_in", period, search)
        if (each["log"], each["entry"]) not in struck
    )
    return sorted(standing, key=lambda cash: (cash.time, cash.seq))
