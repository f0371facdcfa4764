"""Finding a person by name, whatever keyboard the searcher has."""

import unicodedata

# Unicode takes the accent off every other letter, but counts these as letters of their own.
_PLAIN = str.maketrans(
    {"æ": "ae", "œ": "oe", "þ": "th"}
    | dict(zip("đðħ\u0131łøŧ\u02bc\u2018\u2019", "ddhilot'''", strict=True))
)


def is_named(typed: str, name: str) -> bool:
    """Whether the text is part of the name, in any case and with or without accents."""
    return _plain(typed) in _plain(name)


def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN)
    return " ".join("".join(x for x in letters if not unicodedata.combining(x)).split())
