"""Amounts as the books give them: plain for programs, and in one form for people."""

from decimal import Decimal
from typing import overload

from controller.games.summary import Json, Money
from controller.poker.money import Currency


@overload
def plain(amount: Decimal | float, places: int) -> str: ...
@overload
def plain(amount: Decimal | float | None, places: int) -> Money: ...
def plain(amount: Decimal | float | None, places: int) -> Money:
    """Like "-1250.50", and never "-0.00"."""
    return None if amount is None else f"{amount:z.{places}f}"


def written(amount: Money, symbol: str, blank: str = "") -> str:
    """Like "-$1,250.50"."""
    if amount is None:
        return blank
    return f"{'-' * amount.startswith('-')}{symbol}{abs(Decimal(amount)):,f}"


def written_in(amount: Decimal, currency: Currency) -> str:
    return written(plain(amount, currency.places), currency.symbol)


def entry_amount(entry: Json) -> str:
    """That of one entry in the table's day."""
    return written(entry["amount"], entry["currency"]["symbol"])


def percent(part: float | None, blank: str = "") -> str:
    return blank if part is None else f"{part:z,.1%}"
