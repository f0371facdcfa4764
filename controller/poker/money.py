"""Exact money and odds. Inside the program an amount is a whole number of minor units."""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Annotated, TypeAlias, overload

from pydantic import BaseModel, ConfigDict, Field, PlainSerializer, PlainValidator

from controller.errors import BadInput, quoted
from controller.files.numbers import MAX_DIGITS, read_number, refuse_two_ways
from controller.poker.signs import is_sign_of

_ODDS = re.compile(r"(.{1,30}?)(?: ?(:|/|-?to-?|-?for-?|-) ?(.{1,30}))?")
_PERCENT = re.compile(r"(\d{1,3}(?:[.,]\d{1,4})?|[.,]\d{1,4})\s*%")
# The point in Rs.5 or S/.5 is the sign's, and the one in $.5 is the number's.
_SIGN = r"(?:(?:[^\W\d]|/)\.|[^\d.,+\-()]){0,8}+"
_AMOUNT = re.compile(rf"({_SIGN})([.,]?\d(?:.{{0,30}}\d)?)(?:[.,]--?)?({_SIGN})")
_LONGEST = 100
_DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-"))

TOO_MUCH = 10**12  # minor units; in any currency, an amount below this can be read back


class ForOne(Fraction):
    """Odds that are posted with the stake counted in: 499 to 1, as "500 for 1"."""

    __slots__ = ()


@dataclass(frozen=True)
class Share:
    part: Decimal  # of a meter: 1 is all of it


Pay: TypeAlias = Fraction | Share
"""What a paytable's line pays. Odds of 0 are a push."""


class Written(Decimal):
    """An amount that was typed with a sign. `Currency.read` checks that it is the table's."""

    signs: tuple[str, ...] = ()


def parse_amount(typed: object) -> Decimal:
    """As far as it can be read without the currency, which has the last word."""
    if isinstance(typed, Written):
        return typed
    match = _AMOUNT.fullmatch(_tidied(typed))
    if not match or (amount := read_number(match[2])) is None:
        raise BadInput(f"{quoted(typed)} is not an amount: write it like 5, 7.50 or 1,000")
    if signs := tuple(filter(None, (match[1].strip(), match[3].strip()))):
        amount = Written(amount)
        amount.signs = signs
    return amount


def parse_in_any_currency(typed: object) -> Decimal:
    """Where no table has named one yet. A symbol is passed over, but the k of 5k may be no sign."""
    amount = parse_amount(typed)
    signs = "".join(amount.signs) if isinstance(amount, Written) else ""
    if any(unicodedata.category(char) != "Sc" for char in signs):
        raise BadInput(f"no table has fixed this currency yet: leave off {quoted(signs)}")
    Currency().minor(amount := Decimal(amount))
    return amount


def parse_multiple(typed: object) -> Decimal:
    if (times := read_number(_tidied(typed))) is None:
        raise BadInput(f"{quoted(typed)} is not a number: write it like 300 or 2.5")
    refuse_two_ways(times)
    return times


def parse_odds(typed: object) -> Fraction:
    text = _tidied(typed).lower()
    if text == "push":
        return Fraction(0)
    match = _ODDS.fullmatch(text)
    won, staked = (read_number(match[1]), read_number(match[3] or "1")) if match else (None, None)
    with_stake = "for" in text
    if not (won and staked) or (with_stake and won < staked):
        raise BadInput(
            f"{quoted(text)} is not odds: write 7, 7:1, 3:2, 3 to 2, 1.5, 8 for 1 or push"
        )
    refuse_two_ways(won)
    refuse_two_ways(staked)
    odds = Fraction(won) / Fraction(staked)
    if max(odds.as_integer_ratio()) >= 10**MAX_DIGITS:  # it is recorded so, and must read back
        raise BadInput(f"{quoted(text)} has too many digits to be odds")
    return ForOne(odds - 1) if with_stake else odds


def _tidied(typed: object) -> str:
    """With plain spaces and dashes, and none of the unseen marks that come with pasted text."""
    if len(text := str(typed)) > _LONGEST:
        raise BadInput(f"{quoted(text)} is too long to be a number")
    text = " ".join(text.split()).translate(_DASHES)
    return "".join(char for char in text if unicodedata.category(char) != "Cf").strip()


def parse_percent(typed: object) -> Decimal:
    """As a part of the whole. A bare 0.2 is refused: it could be 20%, 0.2% or 20 cents."""
    match = _PERCENT.fullmatch(str(typed).strip())
    if not match or (part := Decimal(match[1].replace(",", ".")) / 100) > 1:
        raise BadInput(f"{quoted(typed)} is not a percentage up to 100: write it like 20% or 2.5%")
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
TypedMultiple = Annotated[Decimal, PlainValidator(parse_multiple), PlainSerializer(str)]
TypedOdds = Annotated[Fraction, PlainValidator(parse_odds), PlainSerializer(odds_text)]
TypedPay = Annotated[Pay, PlainValidator(parse_pay), PlainSerializer(pay_text)]
TypedPercent = Annotated[Decimal, PlainValidator(parse_percent), PlainSerializer(percent_text)]


class Currency(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    symbol: str = Field("$", max_length=4)
    places: int = Field(2, ge=0, le=3)

    def mismatch(self, amount: object) -> str | None:
        """What is wrong with an amount that has another currency's sign."""
        for sign in amount.signs if isinstance(amount, Written) else ():
            if not is_sign_of(sign, self.symbol):
                ours = f"which is {self.symbol}" if self.symbol else "which has none"
                return f"{quoted(sign)} is not the sign of this table's currency, {ours}"
        return None

    def read(self, typed: object) -> Decimal:
        """An amount as a person types it."""
        if problem := self.mismatch(amount := parse_amount(typed)):
            raise BadInput(problem)
        if self.places < 3:
            refuse_two_ways(amount)
        return amount

    def minor(self, typed: object) -> int:
        """An amount as a person types it, in minor units."""
        if isinstance(typed, str):
            return _minor_of_text(typed, self.symbol, self.places)
        scaled = (amount := self.read(typed)).scaleb(self.places)
        if scaled != int(scaled):
            raise BadInput(f"{amount} has more than this currency's {self.places} decimal places")
        return int(scaled)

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
def _minor_of_text(typed: str, symbol: str, places: int) -> int:
    return Currency(symbol=symbol, places=places).minor(parse_amount(typed))


@lru_cache(maxsize=1024)
def _text(minor: int, places: int) -> str:
    return str(Decimal(minor).scaleb(-places))
