"""An exception as it is found, and the part of the log that it is looked for in."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

from controller.audit.searching.catalog import Catalog, Found
from controller.audit.searching.query import Search, Where
from controller.audit.searching.succession import Successions
from controller.games.game import Game
from controller.games.summary import Json
from controller.pit.looking import Period, during, round_numbered, setup_at


@dataclass(frozen=True)
class Finding:
    record: Json  # has `log`, `table`, `seq` and `time`, and may have `round`
    kind: str
    by: str | None
    text: str
    seats: frozenset[int] = frozenset()  # those that it names
    dealer: str | None = None  # between rounds, the member of staff whom it names


def seat_of(record: Mapping[str, Any]) -> frozenset[int]:
    """The `seats` of a finding whose record names one seat, or none."""
    return frozenset([record["seat"]] if record.get("seat") else ())


def with_reason(text: str, reason: str | None) -> str:
    """What someone typed comes last and labelled, so that it isn't taken for the table's words."""
    return f"{text}. Reason: {reason}" if reason else text


class Excerpt:
    """The records of one period, at the tables and in the rounds that a search names."""

    def __init__(self, catalog: Catalog, search: Search, period: Period) -> None:
        self.catalog, self.search, self.period = catalog, search, period
        self.successions = Successions(catalog)
        self._setup, self._round = cache(catalog.setup), cache(partial(round_numbered, catalog))

    def events(self, type: str) -> Iterator[Json]:
        return self.catalog.events(self._narrowed(Where("e.type = ?", (type,))))

    def notes(self, type: str, where: Where | None = None) -> Iterator[Json]:
        where = where or Where()
        where.add("e.type = ?", type)
        return self.catalog.notes(self._narrowed(where))

    def round_of(self, record: Json) -> Found | None:
        """None between rounds, and for an amended round that an export leaves out."""
        return self._round(*self.successions.round_named(record)) if record.get("round") else None

    def game_at(self, record: Json) -> Game:
        if found := self.round_of(record):
            return self._setup(found.setup).house
        return setup_at(self.catalog, record["log"], record["seq"], self._setup).house

    def _narrowed(self, where: Where) -> Where:
        if self.search.round:
            where.add("e.round BETWEEN ? AND ?", *self.search.round)
        return self.catalog.scope(self.search, during(self.period, where))
