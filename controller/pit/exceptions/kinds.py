"""The kinds of exception, and the names that take in several."""

import re
from collections.abc import Iterable

from controller.errors import BadInput, suggest
from controller.games.incidents import INCIDENT_KINDS
from controller.view.changes import RULINGS

GROUPS: dict[str, tuple[str, ...]] = {
    "incident": INCIDENT_KINDS,
    "ruling": tuple("amendment" if do == "amend" else do for do in RULINGS),
    "tray": ("fill", "credit", "recount", "strike", "drop_differs", "slip_twice"),
    "dealing": ("keyed_late", "table_closed"),
    "upkeep": (
        *("sign_in_failed", "staff_changed", "config_changed", "software_changed"),
        *("clock_jump", "journal_set_aside", "sealed_damaged", "loss_accepted", "restored"),
    ),
}
KINDS = frozenset(kind for kinds in GROUPS.values() for kind in kinds)
_NAMES = {kind: (kind,) for kind in sorted(KINDS)} | GROUPS


def parse_kinds(typed: Iterable[str]) -> frozenset[str] | None:
    """Each may be several, with commas between. With none typed, every kind is wanted."""
    kinds: set[str] = set()
    for word in filter(str.strip, ",".join(typed).split(",")):
        name = re.sub(r"[ -]+", "_", word.strip().lower())
        if name not in _NAMES:
            raise BadInput(f"{word.strip()!r} is not a kind of exception; {suggest(name, _NAMES)}")
        kinds.update(_NAMES[name])
    return frozenset(kinds) or None
