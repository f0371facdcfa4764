"""A paytable, ready to be looked up and to be posted."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import Generic, NamedTuple, TypeVar

from controller.files.schema import BadKey, under
from controller.poker.lines import Line
from controller.poker.money import Pay, Share

Prize = TypeVar("Prize", Pay, Decimal)


class Row(NamedTuple, Generic[Prize]):
    typed: str
    line: Line
    pays: Prize


class Paytable(Generic[Prize]):
    def __init__(self, table: Mapping[str, Prize], read: Callable[[str], Line]) -> None:
        if not table:
            raise BadKey((), "is empty: list the hands that it pays")
        rows: dict[frozenset[str], Row[Prize]] = {}
        for typed, pays in table.items():
            with under(typed):
                line = read(typed)
            if line.covers in rows:
                raise BadKey((typed,), f"is the same hand as {rows[line.covers].typed}: keep one")
            rows[line.covers] = Row(typed, line, pays)
        by_hand = sorted(rows.values(), key=lambda row: row.line.order)
        self.rows: list[Row[Prize]] = sorted(by_hand, key=_worth, reverse=True)
        self._best: dict[str, Row[Prize]] = _by_hand(self.rows)

    def row(self, made: str | None) -> Row[Prize] | None:
        return self._best.get(made) if made else None


def _by_hand(best_first: list[Row[Prize]]) -> dict[str, Row[Prize]]:
    """A hand gets the best-paying line that covers it."""
    return {made: row for row in best_first[::-1] for made in row.line.covers | {row.typed}}


def _worth(row: Row[Prize]) -> tuple[bool, float]:
    """Any share of a meter counts as more than any odds."""
    pays: Pay | Decimal = row.pays
    return (True, float(pays.part)) if isinstance(pays, Share) else (False, float(pays))
