"""Paths as people type them, in a file or where no shell has expanded them."""

import os
from pathlib import Path
from typing import Annotated

from pydantic import PlainValidator

from controller.errors import BadInput, quoted

MAX_PATH = 4096  # as Linux has it


def parse_path(typed: object) -> Path:
    text = os.fspath(typed) if isinstance(typed, str | Path) else None
    if not text or len(text) > MAX_PATH or not _can_be_a_path(text):
        raise BadInput(f"{quoted(typed)} can't be the path of a file or folder")
    expanded = os.path.expanduser(text)  # noqa: PTH111 - a Path has lost the dot of ./~name
    user, slash, _ = expanded.partition("/")
    if user.startswith("~") and slash:
        raise BadInput(f"{quoted(user)} is nobody's home on this machine: write the path in full")
    return Path(expanded)


def _can_be_a_path(text: str) -> bool:
    try:
        return b"\0" not in os.fsencode(text)
    except UnicodeEncodeError:
        return False


TypedPath = Annotated[Path, PlainValidator(parse_path)]
