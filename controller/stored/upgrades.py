"""The version of everything that is stored, and the steps from each older form to today's.

Stored JSON says its `form`, unless that is 1. To change one, add a step to UPGRADES: what is
written from then on has the next form, and what was written before is upgraded as it is read. A
released step never changes, and leans on nothing else in the program, since that will change.

These need no step: a new field of the state or of an input that has a default, and a new house
option whose default is how the game was dealt before.
"""

import re
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from controller import __version__
from controller.errors import BadInput

Stored: TypeAlias = dict[str, Any]

JOURNAL_FORMAT = 1  # the tables of private/journal.db
BACKUP_FORMAT = 1  # the zip file that `backup` writes
INDEX_FORMAT = 2  # a search index is only a cache, so one of another format is built afresh
# In controller/floor. The schema's version is their number.
FLOOR_MIGRATIONS = ("1-floor.sql", "2-meters.sql", "3-pit.sql", "4-*.sql")

# Earlier releases didn't record these facts, so replay compares them only where the log has them.
# Each is a path from the event's type, with no index for a list. A * stands for any keys.
NOT_ALWAYS_RECORDED = ("round_closed.arrivals", "ruling.*.suspect_deck", "ruling.*.fee *")


class FromNewerRelease(BadInput):
    def __init__(self, what: str) -> None:
        super().__init__(f"{what} is from a newer tablectl than this one, {__version__}: upgrade")


def _with_first_revision(setup: Stored) -> Stored:
    return setup | {"revision": 1}


def _assuming_nothing(setup: Stored) -> Stored:
    return setup | {"rules": {"assume_stakes": False} | setup["rules"]}


_GAPS = {
    "restart": r"The controller was off,",
    "failure": r"The controller failed on an input,",
    "damage": r"A message from the (.*) was damaged,",
    "reader_lost": r"The (.*) was not answering: cards",
    "reader_chattering": r"The (.*) was chattering: cards",
    "sensors_lost": r"The (.*) was not answering: chips",
    "sensors_chattering": r"The (.*) was chattering: chips",
}
_VERDICT = r"The (\w+) is \w+: (\d+) cards(?: of (\d+))?(?:, (\d+) seen twice)?(?:\. Missing (.*))?"


def _with_codes_for_sentences(state: Stored) -> Stored:
    """Form 1 kept a doubt, and a count's outcome, as the sentences that the screen showed."""
    doubt, deck = None, dict(state["deck"])
    for code, sentence in _GAPS.items():
        if found := re.match(sentence, state["doubt"] or ""):
            doubt = {"code": code, "device": found[1] if found.groups() else None}
    deck["last_count"] = None
    if found := re.fullmatch(_VERDICT, deck.pop("verdict") or ""):
        what, counted, due, twice, missing = found.groups()
        deck["last_count"] = {
            "what": what,
            "counted": int(counted),
            "due": int(due or counted),
            "twice": int(twice or 0),
            "missing": re.findall(r"\b[2-9TJQKA][cdhs]\b", missing or ""),
        }
    return state | {"doubt": doubt, "deck": deck}


# By what is stored: "setup", "state", a record's type, or an input's `do` followed by " input". The
# state holds inputs too, in `waiting` and `felt.lost`, so a step for one of those needs one for it.
UPGRADES: dict[str, list[Callable[[Stored], Stored]]] = {
    "setup": [_with_first_revision, _assuming_nothing],
    "state": [_with_codes_for_sentences],
}


def stamped(kind: str, data: Stored) -> Stored:
    """Say that this is in today's form. `kind` is "setup", "state", or a record's type."""
    steps = _steps(kind, data)
    return data | {"form": len(steps) + 1} if steps else data


def upgraded(kind: str, data: Stored) -> Stored:
    """In today's form, and stamped so."""
    steps = _steps(kind, data)
    if not steps and "form" not in data:
        return data
    if (form := data.get("form", 1)) not in range(1, len(steps) + 2):
        raise FromNewerRelease(f"the stored {kind}, in form {form!r:.20},")
    for step in steps[int(form) - 1 :]:
        data = step(data)
    return stamped(kind, data)


def _steps(kind: str, data: Stored) -> Sequence[Callable[[Stored], Stored]]:
    return UPGRADES.get(f"{data.get('do')} input" if kind == "input" else kind, ())
