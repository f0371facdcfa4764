"""Rows as CSV that a spreadsheet opens rightly."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from controller.files.shown import as_text

_NUMBER = re.compile(r"-?\d+(\.\d+)?", re.ASCII)
_SPREAD = {"wagers": "wager", "awards": "award"}  # lists whose items are named under that key


def as_csv(groups: Iterable[Mapping[str, Any]], columns: Sequence[str] = ()) -> bytes:
    """With a byte order mark, so that a spreadsheet reads it as UTF-8.

    The `columns` come first, even with no rows, and then the rows' other keys. Columns that the
    data names, such as each wager's, come last and in alphabetical order.
    """
    rows = [(dict(_own(row)), dict(_spread(row))) for row in groups]
    fixed = dict.fromkeys([*columns, *(name for own, _ in rows for name in own)])
    names = [*fixed, *sorted({name for _, spread in rows for name in spread})]
    writer = csv.writer(text := io.StringIO())
    writer.writerow(map(_safe, names))
    for own, spread in rows:
        writer.writerow(_safe(own.get(name, spread.get(name))) for name in names)
    return text.getvalue().encode("utf-8-sig")


def own_columns(row: Mapping[str, Any]) -> list[str]:
    """Those that a row like this has whatever its data."""
    return [name for name, _ in _own(row)]


def _own(row: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    for name, value in row.items():
        if isinstance(value, dict):
            yield name, sum(value.values())
        elif name not in _SPREAD or not isinstance(value, list):
            yield name, " | ".join(map(_words, value)) if isinstance(value, list) else value


def _spread(row: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    for name, value in row.items():
        if isinstance(value, dict):
            yield from ((f"{name} {key}", count) for key, count in value.items())
        for each in value if name in _SPREAD and isinstance(value, list) else ():
            figures = (key for key in each if key not in (_SPREAD[name], "label", "side_bet"))
            yield from ((f"{each[_SPREAD[name]]} {key}", each[key]) for key in figures)


def _words(item: object) -> str:
    if isinstance(item, dict):
        return ", ".join(f"{key} {value}" for key, value in item.items())
    return str(item)


def _safe(cell: object) -> object:
    """A spreadsheet runs text that starts like a formula, and may split a cell at ; or a tab."""
    if not isinstance(cell, str) or _NUMBER.fullmatch(cell):
        return cell
    return re.sub(r"""(^|[;\t\n])(?=[\s"]*[=+\-@])""", r"\1'", as_text(cell, but="\t\n"))
