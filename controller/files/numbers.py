"""Numbers as people write them anywhere: 1,355.90, 1.355,90 or 1 355,90.

A number's own shape says which mark is which, so a file reads the same on every table. Babel's
parser needs a locale, and under the wrong one takes 7,50 for 750.
"""

import math
import re
from decimal import Decimal

from controller.errors import BadInput

MAX_DIGITS = 12  # before the decimal mark

# Any kind of space or apostrophe only ever parts thousands.
_PARTINGS = re.compile(r"[\s'`\xb4\u02bc\u2018\u2019]")
_GROUPED = r"[1-9]\d{{0,2}}(?:{0}\d{{3}})+|[1-9]\d?(?:{0}\d\d)+{0}\d{{3}}"  # or in lakhs: 1,00,000
_COMMAS, _POINTS, _SPACES = (_GROUPED.format(mark) for mark in (",", r"\.", " "))
_SHAPES = tuple(
    re.compile(shape, re.ASCII)
    for shape in (
        rf"({_COMMAS}|{_SPACES}|\d+|(?=\.))(?:\.(\d{{1,9}}))?",
        rf"({_POINTS}|{_SPACES}|0|(?=,))(?:,(\d{{1,3}}))?",
        r"(\d+),(\d\d?)",  # with a third place, 1000,000 might be a million
    )
)
_ONE_OR_THOUSAND = re.compile(r"[1-9]\d{0,2}\.\d{3}")


def read_number(text: str) -> Decimal | None:
    """None for anything else. 1,000 is a thousand, and 1.000 is one: see `refuse_two_ways`."""
    text = _PARTINGS.sub(" ", text.strip())
    for shape in _SHAPES:
        if match := shape.fullmatch(text):
            whole = re.sub(r"\D", "", match[1]) or "0"
            return Decimal(f"{whole}.{match[2] or ''}") if len(whole) <= MAX_DIGITS else None
    return None


def refuse_two_ways(number: Decimal) -> None:
    """For a number that has no need of three decimal places, where 1.000 may be a thousand."""
    if _ONE_OR_THOUSAND.fullmatch(text := str(number)):
        small = f"{text}0" if number % Decimal("0.01") else f"{number.normalize():f}"
        raise BadInput(
            f"{text} could be read two ways: write {text.replace('.', '')} or {small}, "
            "whichever is meant"
        )


def plain_number(typed: object, *, whole: bool = False) -> object:
    """What doesn't read as a number is left for pydantic to judge."""
    if not isinstance(typed, str) or (number := read_number(typed)) is None:
        return typed
    if whole:
        refuse_two_ways(number)
    return number


def as_written(text: str) -> str | float:
    """For json.loads, which would make 1.0 of 1.000. Only a program writes an exponent."""
    if "e" not in text.lower():
        return text
    if not math.isfinite(number := float(text)):
        raise BadInput("has a number too large to read")
    return number
