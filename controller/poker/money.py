"""Exact money and odds. Inside the program an amount is a whole number of minor units."""

import re
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Annotated, overload

from pydantic import BaseModel, ConfigDict, Field, PlainSerializer, PlainValidator

from controller.errors import BadInput

_SYMBOL = r"[$€£¥₹₩₱]?"
_WHOLE = r"[1-9]\d{0,2}(?:,\d{3}){1,3}|\d{1,12}"
_AMOUNT = re.compile(rf"{_SYMBOL}\s*((?:{_WHOLE})(?:\.\d{{1,9}})?)\s*{_SYMBOL}", re.ASCII)
_ODDS = re.compile(
    rf"((?:{_WHOLE})(?:\.\d{{1,4}})?)(?:\s*(?::|to)\s*(0*[1-9]\d{{0,5}}))?", re.ASCII
)

TOO_MUCH = 10**12  # minor units; in any currency, an amount below this can be read back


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
    odds = match and Fraction(match[1].replace(",", "")) / int(match[2] or 1)
    if not odds:
        raise BadInput(f"{text!r} is not odds: write 7, 7:1, 3:2, 3 to 2, 1.5 or push")
    return odds


def odds_text(odds: Fraction) -> str:
    return f"{odds.numerator}:{odds.denominator}" if odds else "push"


TypedAmount = Annotated[Decimal, PlainValidator(parse_amount), PlainSerializer(str)]
TypedOdds = Annotated[Fraction, PlainValidator(parse_odds), PlainSerializer(odds_text)]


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
