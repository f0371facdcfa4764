"""Errors that are a person's to mend, and the wording that they share."""

from collections.abc import Iterable
from difflib import get_close_matches


class BadInput(ValueError):
    """Something typed or configured is wrong. The message says what, and how to mend it."""


class Unavailable(BadInput):
    """An address or a directory can't be had just now, which may come right by itself."""


class CheckFailed(Exception):
    """The input was well formed, but what it describes didn't hold."""


def listed(items: Iterable[object], last: str = "and") -> str:
    """Join items as a sentence would: "1, 2 and 3"."""
    words = [str(item) for item in items]
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def quoted(typed: object) -> str:
    """What was typed, cut short, and safe to print."""
    text = str(typed)
    return repr(text if len(text) <= 40 else f"{text[:40]}...")


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'s' * (number != 1)}"


def suggest(word: str, choices: Iterable[str]) -> str:
    """What to type in place of a word that isn't one of the choices."""
    known = list(choices)
    close = get_close_matches(word.lower(), known, n=1)
    return f"did you mean {close[0]}?" if close else f"use {listed(known, 'or')}"
