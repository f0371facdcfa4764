"""How a table's locale writes amounts and dates.

The program words everything in one notation of its own, "$1,250.50" and "2026-11-03", and that is
all that records and JSON ever hold. A screen or a page rewrites it as the last step. Browsers are
sent the Notation itself, for display/static/notation.js, so they can't disagree with the paper.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from typing import TYPE_CHECKING, Annotated, get_args

from pydantic import PlainValidator

from controller.errors import BadInput
from controller.games.meter import Kind as Booking
from controller.poker.money import Currency
from controller.view.changes import spaced

if TYPE_CHECKING:
    from babel import Locale

_SPACE = "\N{NO-BREAK SPACE}"
# The kiosk's fonts have no narrow space, and English text must not be turned right to left.
_PRINTABLE = str.maketrans({"\u202f": _SPACE, "\u2019": "'", "\u200e": None, "\u200f": None})
_FIGURE = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?(?![\d:])")


@dataclass(frozen=True)
class Notation:
    """With no `locale` it changes nothing. Digits are always 0 to 9, as they are on the chips."""

    locale: str | None = None
    decimal: str = "."
    group: str = ","
    grouping: tuple[int, int] = (3, 3)  # digits in the last group, and in each before it
    price: str = "¤#"  # the symbol and the figure
    date: str = "y-MM-dd"
    mentions: str = ""  # a pattern that finds amounts and dates in a sentence

    @property
    def brief_time(self) -> str:
        """For strftime, in a narrow column. Only a whole date can be rewritten."""
        return "%Y-%m-%d %H:%M" if self.locale else "%d %b %H:%M"

    def figures(self, text: str) -> str:
        """For text in which every number is an amount, a count or odds: "PAY 1250.50"."""
        return _FIGURE.sub(lambda found: self._figure(found[0]), text) if self.locale else text

    def sentence(self, text: str) -> str:
        """For words that may also hold names, numbers of rounds, and what someone typed."""
        return re.sub(self.mentions, self._mention, text, flags=re.ASCII) if self.locale else text

    def _mention(self, found: re.Match[str]) -> str:
        year, month, day, money, bare = found.groups()
        if year:
            fields = {"y": year, "MM": month, "M": int(month), "dd": day, "d": int(day)}
            return re.sub(r"y|M+|d+", lambda field: str(fields[field[0]]), self.date)
        if money:
            return self._priced(found[0].removesuffix(money).strip(), self._figure(money))
        return self._figure(bare)

    def _priced(self, symbol: str, figure: str) -> str:
        before, _, after = self.price.partition("#")
        before += _SPACE * (before == "¤" and symbol[-1:].isalpha())
        return f"{before}{figure}{after}".replace("¤", symbol) if symbol else figure

    def _figure(self, plain: str) -> str:
        whole, point, fraction = plain.replace(",", "").partition(".")
        last, others = self.grouping
        grouped = re.sub(rf"\B(?=(\d{{{others}}})*\d{{{last}}}$)", self.group, whole)
        return grouped + self.decimal * len(point) + fraction


PLAIN = Notation()


def parse_locale(typed: object) -> str:
    """Gives it as "cs_CZ"."""
    from babel import Locale, UnknownLocaleError, localedata  # a table with no locale saves this

    name = str(typed).strip().lower().replace("-", "_").removesuffix(".utf_8").removesuffix(".utf8")
    language, country = name.partition("_")[0], name.rpartition("_")[2]
    known = sorted(localedata.locale_identifiers())
    near = [each for each in known if each == language or each.endswith(f"_{country.upper()}")]
    with suppress(ValueError, UnknownLocaleError):
        near = [str(Locale.parse(name))]
        if near[0].lower().endswith(country):  # Babel puts another for one that it doesn't know
            return near[0]
    close = get_close_matches(name, near, 1, 0)
    advice = f"did you mean {close[0]}?" if close else "write one like cs_CZ or en_GB"
    raise BadInput(f"{str(typed)[:40]!r} is not a locale: {advice}")


TypedLocale = Annotated[str, PlainValidator(parse_locale)]


def notation_of(locale: str | None, currencies: Iterable[Currency]) -> Notation:
    """`currencies` are those that its sentences may name."""
    if locale is None:
        return PLAIN
    from babel import Locale

    known = Locale.parse(locale)
    symbols, price = known.number_symbols["latn"], known.currency_formats["standard"]
    decimal, group = (symbols[mark].translate(_PRINTABLE) for mark in ("decimal", "group"))
    if not f"{decimal}{group}".replace(_SPACE, " ").isascii():  # they go with other digits
        decimal, group = PLAIN.decimal, PLAIN.group
    return Notation(
        locale,
        decimal,
        group,
        price.grouping,
        f"{price.prefix[0]}#{price.suffix[0]}".translate(_PRINTABLE),
        _date(known),
        _mentions(currencies),
    )


def _date(locale: "Locale") -> str:
    """All in figures, since the words around it are English, and with the year in full."""
    forms = locale.date_formats["medium"], locale.datetime_skeletons["yMd"]
    patterns = (form.pattern.translate(_PRINTABLE).partition(f"{_SPACE}'")[0] for form in forms)
    numeric = (each for each in patterns if re.fullmatch(r"((y|MM?|dd?)\b[ ./-]*){3}", each))
    return next(numeric, PLAIN.date).replace(" ", _SPACE)


def _mentions(currencies: Iterable[Currency]) -> str:
    """It reads the same in JavaScript. It takes only the program's own forms, and so leaves alone
    what someone typed another way, such as "$1.000" or "at 21.40"."""
    currencies = set(currencies) or {Currency()}
    symbols = "|".join(sorted({re.escape(each.symbol) for each in currencies}, reverse=True))
    cents = "|".join(sorted({rf"\.\d{{{each.places or 2}}}" for each in currencies}))
    bare = (
        rf"[1-9]\d{{0,2}}(?:,\d{{3}})+(?:{cents})?",  # a count, or odds
        r"\d+\.\d+(?=%)",
        # Where a round's timeline and a ruling's preview give an amount with no symbol.
        rf"{_after('PAY', 'pay', 'collect')}\d+(?:{cents})",
        rf"{_after(':')}\d+(?:{cents})$",
        rf"{_after(*get_args(Booking))}-?\d+\.\d+",
    )
    date = r"(?<!slip )(\d{4})-(0[1-9]|1[0-2])-([0-3]\d)"
    money = rf"(?:{symbols})((?:0|[1-9]\d{{0,2}}(?:,\d{{3}})*)(?:{cents})?)"
    return rf"(?<![\w.,:/#])(?<!\w-)(?:{date}|{money}|({'|'.join(bare)}))(?!\w|[.,:/-]\d)"


def _after(*words: str) -> str:
    return "(?:{})".format("|".join(f"(?<={spaced(word)} )" for word in words))
