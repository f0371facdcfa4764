"""Exact money and odds. Inside the program an amount is a whole number of minor units."""

import re
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Annotated, TypeAlias, overload

from pydantic import BaseModel, ConfigDict, Field, PlainSerializer, PlainValidator

from controller.errors import BadInput

_SYMBOL = r"[$€£¥₹₩₱]?"
_WHOLE = r"[1-9]\d{0,2}(?:,\d{3}){1,3}|\d{1,12}"
_AMOUNT = re.compile(rf"{_SYMBOL}\s*((?:{_WHOLE})(?:\.\d{{1,9}})?)\s*{_SYMBOL}", re.ASCII)
_ODDS = re.compile(
    rf"((?:{_WHOLE})(?:\.\d{{1,4}})?)(?:\s*(:|to|for)\s*(0*[1-9]\d{{0,5}}))?", re.ASCII
)
_PERCENT = re.compile(r"(\d{1,3}(?:[.,]\d{1,4})?)\s*%")

TOO_MUCH = 10**12  # minor units; in any currency, an amount below this can be read back


class ForOne(Fraction):
    """Odds that are posted with the stake counted in: 499 to 1, as "500 for 1"."""

    __slots__ = ()


@dataclass(frozen=True)
class Share:
    part: Decimal  # of a meter: 1 is all of it


Pay: TypeAlias = Fraction | Share
"""What a paytable's line pays. Odds of 0 are a push."""


def parse_amount(typed: object) -> Decimal:
    match = _AMOUNT.fullmatch(str(typed).strip())
    if not match:
        raise BadInput(f"{str(typed)!r} is not an amount: write it like 5, 7.50 or 1,000")
    return Decimal(match[1].replace(",", ""))


def parse_odds(typed: object) -> Fraction:
    text = str(typed).strip().lower()
    if text == "push":
        return Fraction(0)
    match = _ODDS.fullmatch(text)
    odds = match and Fraction(match[1].replace(",", "")) / int(match[3] or 1)
    if not (match and odds) or (match[2] == "for" and odds < 1):
        raise BadInput(f"{text!r} is not odds: write 7, 7:1, 3:2, 3 to 2, 1.5, 8 for 1 or push")
    return ForOne(odds - 1) if match[2] == "for" else odds


def parse_percent(typed: object) -> Decimal:
    """As a part of the whole. A bare 0.2 is refused: it could be 20%, 0.2% or 20 cents."""
    match = _PERCENT.fullmatch(str(typed).strip())
    if not match or (part := Decimal(match[1].replace(",", ".")) / 100) > 1:
        raise BadInput(f"{str(typed)!r} is not a percentage up to 100: write it like 20% or 2.5%")
    return part


def parse_pay(typed: object) -> Pay:
    if "%" not in str(typed):
        return parse_odds(typed)
    if not (part := parse_percent(typed)):
        raise BadInput("a share of 0% pays nothing: remove the line")
    return Share(part)


def odds_text(odds: Fraction) -> str:
    return f"{odds.numerator}:{odds.denominator}" if odds else "push"


def percent_text(part: Decimal) -> str:
    return f"{(100 * part).normalize():f}%"


def pay_text(pay: Pay) -> str:
    """As it was posted."""
    if isinstance(pay, Share):
        return percent_text(pay.part)
    if isinstance(pay, ForOne):
        return f"{pay.numerator + pay.denominator} for {pay.denominator}"
    return odds_text(pay)


TypedAmount = Annotated[Decimal, PlainValidator(parse_amount), PlainSerializer(str)]
TypedOdds = Annotated[Fraction, PlainValidator(parse_odds), PlainSerializer(odds_text)]
TypedPay = Annotated[Pay, PlainValidator(parse_pay), PlainSerializer(pay_text)]
TypedPercent = Annotated[Decimal, PlainValidator(parse_percent), PlainSerializer(percent_text)]


class Currency(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    symbol: str = Field("$", max_length=4)
    places: int = Field(2, ge=0, le=3)

    def minor(self, typed: object) -> int:
        """An amount as a person types it, in minor units."""
        return _minor(str(typed), self.places)

    @overload
    def text(self, minor: int) -> str: ...
    @overload
    def text(self, minor: int | None) -> str | None: ...
    def text(self, minor: int | None) -> str | None:
        """An amount as JSON carries it: "7.50". An unknown one stays unknown."""
        return None if minor is None else _text(minor, self.places)

    def spoken(self, minor: int) -> str:
        """An amount inside a sentence: "$1,000", "$7.50"."""
        places = self.places if minor % 10**self.places else 0
        return f"{self.symbol}{Decimal(minor).scaleb(-self.places):,.{places}f}"


# A table sees the same few amounts all day, and converts each of them for every record and view.
@lru_cache(maxsize=1024)
def _minor(typed: str, places: int) -> int:
    amount = parse_amount(typed)
    scaled = amount.scaleb(places)
    if scaled != int(scaled):
        raise BadInput(f"{amount} has more than this currency's {places} decimal places")
    if places < 3 and re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", str(amount)):
        raise BadInput(f"{amount} could be read two ways: write thousands as 1,000 or 1000")
    return int(scaled)


@lru_cache(maxsize=1024)
def _text(minor: int, places: int) -> str:
    return str(Decimal(minor).scaleb(-places))
