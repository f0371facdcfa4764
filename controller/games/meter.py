"""A progressive's meter: its account, and how shares come out of it.

Amounts here are decimals of the currency, since a meter keeps fractions of a cent. The floor keeps
a linked meter by the same rules, in SQL.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from decimal import ROUND_FLOOR, Decimal
from typing import Literal, NamedTuple, TypeAlias

from controller.games.side_bets import MeterTerms

Hits: TypeAlias = Mapping[int, Decimal]
"""The part of a meter that each seat has won: 1 is all of it."""

Kind: TypeAlias = Literal["seed", "contribution", "top_up", "correction", "share"]

_NOTHING = Decimal(0)


@dataclass(frozen=True)
class Account:
    seeds: Decimal = _NOTHING
    contributions: Decimal = _NOTHING  # those to the reserve too
    top_ups: Decimal = _NOTHING
    corrections: Decimal = _NOTHING
    shares: Decimal = _NOTHING
    meter: Decimal = _NOTHING
    reserve: Decimal = _NOTHING

    @property
    def balances(self) -> bool:
        put_in = self.seeds + self.contributions + self.top_ups + self.corrections
        return put_in - self.shares == self.meter + self.reserve


class Booking(NamedTuple):
    kind: Kind
    amount: Decimal
    seat: int | None = None


def rounded_down(amount: Decimal, places: int) -> Decimal:
    return amount.quantize(Decimal(1).scaleb(-places), ROUND_FLOOR)


def exact_text(amount: Decimal, places: int) -> str:
    """In the currency's precision, or finer if it has a fraction of a cent."""
    whole = rounded_down(amount, places)
    return f"{whole if whole == amount else amount.normalize():f}"


def shares_of(meter: Decimal, hits: Hits, places: int) -> dict[int, Decimal]:
    """The lesser first, from the highest seat, each on what is left. Whole ones split the rest."""
    amounts: dict[int, Decimal] = {}
    for seat in sorted(hits, key=lambda seat: (hits[seat], -seat)):
        if hits[seat] < 1:
            amounts[seat] = rounded_down(meter * hits[seat], places)
            meter -= amounts[seat]
        else:
            amounts[seat] = rounded_down(meter / [*hits.values()].count(Decimal(1)), places)
    return amounts


class Ledger:
    """Makes bookings on an account. A new one is seeded, and one under its seed is topped up."""

    def __init__(self, account: Account | None, terms: MeterTerms, places: int) -> None:
        assert terms.seed, "a linked meter's account is the floor's"
        self._terms, self._seed, self._places = terms, terms.seed, places
        self.account = account or Account()
        self.bookings: list[Booking] = []
        if account is None:
            self._book("seed", self._seed)
        self._top_up()

    def contribute(self, staked: Decimal) -> None:
        reserved = staked * (self._terms.reserve or 0)
        self._book("contribution", staked * (self._terms.contribution or 0) + reserved)
        self._to_reserve(reserved)

    def pay(self, hits: Hits) -> None:
        for seat, amount in shares_of(self.account.meter, hits, self._places).items():
            self._book("share", amount, seat)
        if 1 in hits.values():
            # What couldn't be paid in whole cents stays the players', in the next reserve.
            self._to_reserve(self.account.meter - self.account.reserve)
            self._book("seed", self._seed)
        self._top_up()

    def correct(self, meter: Decimal) -> None:
        self._book("correction", meter - self.account.meter)

    def _top_up(self) -> None:
        self._book("top_up", max(self._seed - self.account.meter, _NOTHING))

    def _to_reserve(self, amount: Decimal) -> None:
        meter, reserve = self.account.meter - amount, self.account.reserve + amount
        self.account = replace(self.account, meter=meter, reserve=reserve)

    def _book(self, kind: Kind, amount: Decimal, seat: int | None = None) -> None:
        if amount or seat:
            self.bookings.append(Booking(kind, amount, seat))
            meter = self.account.meter + (-amount if kind == "share" else amount)
            total = {f"{kind}s": getattr(self.account, f"{kind}s") + amount}
            self.account = replace(self.account, meter=meter, **total)
