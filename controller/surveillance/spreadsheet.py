"""A report as CSV that a spreadsheet opens rightly."""

import csv
import io
import re
from collections.abc import Iterable
from typing import Any

from controller.games.summary import Json


def as_csv(groups: list[Json]) -> bytes:
    """One row for each group, with a byte order mark so that a spreadsheet reads it as UTF-8."""
    rows = [dict(_columns(group)) for group in groups]
    text = io.StringIO()
    writer = csv.DictWriter(text, list({name: None for row in rows for name in row}) or ["group"])
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode("utf-8-sig")


def _columns(group: Json) -> Iterable[tuple[str, Any]]:
    for name, value in group.items():
        if isinstance(value, list):
            kind = name.removesuffix("s")  # a wager or an award, which is named under that key
            for each in value:
                figures = (key for key in each if key not in (kind, "label", "side_bet"))
                yield from ((f"{each[kind]} {key}", each[key]) for key in figures)
        elif isinstance(value, dict):
            yield name, sum(value.values())
            yield from ((f"{name} {key}", count) for key, count in value.items())
        else:
            yield name, _as_text(value) if name in ("group", "currency") else value


def _as_text(typed: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, and may split cells at a semicolon."""
    return re.sub(r"(^|;)(?=\s*[=+\-@])", r"\1'", typed)
