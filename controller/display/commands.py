"""The bounds of a command. They are checked here and not by the inputs' own types, since older
logs hold longer values, and those must still be read."""

import json

from controller.errors import BadInput
from controller.files.schema import BadKey, KeyPath
from controller.games.summary import Json

MOST_LETTERS = 200
MOST_BYTES = 8 << 10
DEEPEST = 2  # a tray's counts, or a list of seats


def check_size(command: Json) -> None:
    _check(command, ())
    if len(json.dumps(command)) > MOST_BYTES:
        raise BadInput(f"The command is over {MOST_BYTES >> 10} KiB")


def _check(value: object, path: KeyPath) -> None:
    if not isinstance(value, dict | list):
        if len(str(value)) > MOST_LETTERS:
            raise BadKey(path, f"should have at most {MOST_LETTERS} characters")
    elif len(path) >= DEEPEST:
        raise BadKey(path, "should be one value")
    elif len(value) > MOST_BYTES:
        raise BadKey(path, "has too many items")
    else:
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            _check(key, path)
            _check(item, (*path, key))
