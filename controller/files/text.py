"""Text as editors save it: UTF-8 or UTF-16, with or without a mark, and any line ends."""

import codecs
import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from controller.errors import BadInput

MAX_CHARACTERS = 1 << 20
NOT_UTF8 = "has a character that isn't UTF-8: save the file as UTF-8"
_TOO_LONG = f"is over the limit of {MAX_CHARACTERS:,} characters"


def name_of(path: str | Path) -> str:
    return "standard input" if str(path) == "-" else str(path)


@contextmanager
def open_text(path: str | Path, encoding: str | None = None) -> Iterator[TextIO]:
    """Open a file, or standard input for "-". Bytes that aren't text read as U+FFFD."""
    try:
        raw = io.FileIO(sys.stdin.fileno(), closefd=False) if str(path) == "-" else io.FileIO(path)
    except OSError as error:
        raise BadInput(f"{path}: can't be read: {error.strerror}") from None
    buffered = io.BufferedReader(raw)
    encoding = encoding or _encoding(buffered.peek(2)[:2])
    with io.TextIOWrapper(buffered, encoding, errors="replace") as text:
        yield text


def read_text(path: str | Path, encoding: str | None = None) -> str:
    with open_text(path, encoding) as file:
        text = file.read(MAX_CHARACTERS + 1)
    if len(text) > MAX_CHARACTERS:
        raise BadInput(f"{name_of(path)}: {_TOO_LONG}")
    return text


def numbered_lines(
    path: str | Path, refused: Callable[[int, str], None] | None = None
) -> Iterator[tuple[int, str]]:
    """Each line that isn't blank, with its number.

    One that is too long ends the reading, unless there is a `refused` to tell its number and why.
    """
    with open_text(path) as file:
        pieces = iter(lambda: file.readline(MAX_CHARACTERS + 1), "")
        for number, line in enumerate(pieces, 1):
            if len(line.removesuffix("\n")) > MAX_CHARACTERS:
                if refused is None:
                    raise BadInput(f"{name_of(path)}, line {number}: {_TOO_LONG}")
                refused(number, _TOO_LONG)
                next((rest for rest in pieces if rest.endswith("\n")), None)
            # Files that were joined together each bring their own byte order mark.
            elif text := line.lstrip("\ufeff").strip():
                yield number, text


def _encoding(start: bytes) -> str:
    if start in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        return "utf-16"
    if start.count(0) == 1 and len(start) == 2:
        return "utf-16-be" if start[0] == 0 else "utf-16-le"
    return "utf-8-sig"
