"""Whether the sign on a typed amount is the table's currency."""

import re
import unicodedata
from contextlib import suppress


def is_sign_of(typed: str, symbol: str) -> bool:
    """The table's own symbol, the $ of its HK$, or the other of its code and its sign."""
    sign, own = _plain(typed), _plain(symbol)
    if sign in (own, own.rstrip("."), own.lstrip("abcdefghijklmnopqrstuvwxyz")):
        return True
    return own in _signs_of_code(sign) or sign in _signs_of_code(own)


def _plain(sign: str) -> str:
    return unicodedata.normalize("NFKC", sign).strip().casefold()


def _signs_of_code(code: str) -> set[str]:
    """How a currency such as CZK is written in English, and at home."""
    if not re.fullmatch(r"[a-z]{3}", code):
        return set()
    from babel import Locale, UnknownLocaleError  # slow to import, and seldom needed

    locales = [Locale("en")]
    with suppress(UnknownLocaleError, ValueError):
        locales.append(Locale.parse(f"und_{code[:2].upper()}"))  # a code begins with its country
    return {_plain(locale.currency_symbols.get(code.upper(), code)) for locale in locales}
