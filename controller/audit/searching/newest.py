"""Answering for the latest rounds before a long log has been indexed.

Whatever amends a round comes after it, so the end of a log has all that there is to say of them.
"""

from collections.abc import Mapping
from typing import NamedTuple

from controller.audit.proving.chain import Segment, understanding
from controller.audit.proving.salvage import BEGINNING, Bookmark, salvaged
from controller.audit.proving.source import START, BadLog, Position, Source
from controller.audit.searching.index import Index
from controller.audit.searching.query import Search

NEWEST_FILES = 10
FAR_BEHIND_FILES = 50  # fewer take only a few seconds to index


class Sought(NamedTuple):
    """Rounds that are wanted for themselves, and not for totals that lean on earlier records."""

    search: Search
    last: int | None = None  # only the newest so many


class Newest(NamedTuple):
    catalog: Index
    after: int  # it holds the rounds after this one


def newest_part(source: Source, sought: Sought, day: Mapping[str, str | None]) -> Newest | None:
    """A passing index of the newest files, if the whole one is far behind and they will do.

    `day` is as for `override_day`.
    """
    search, last = sought
    if not (last or search.round or search.since or search.at or search.day):
        return None
    if len(unread := Index(source).unread_files()) < FAR_BEHIND_FILES:
        return None
    try:
        if (edge := _first_round(source, unread[-NEWEST_FILES])) is None:
            return None
        segment, round = edge
        if search.round and search.round[0] <= round:
            return None
        part = Index(source, Bookmark.after(segment))
        part.refresh()
    except BadLog:  # the whole index says which rounds that costs
        return None
    part.override_day(**day)
    since, _ = search.period(part.calendar())
    reaches_back = search.round or (since and since > segment.seal.time)
    if reaches_back or (last and len(list(part.find(search, last))) == last):
        return Newest(part, round)
    return None


def _first_round(source: Source, file: int) -> tuple[Segment[Position], int] | None:
    """The first good round from this file on, under the key that the log begins with."""
    if not isinstance(first := next(salvaged(source, BEGINNING), None), Segment):
        return None
    mark = Bookmark(0, START._replace(file=file), first.seal.data["key"])
    for each in salvaged(source, mark):
        if isinstance(each, Segment) and (opened := each.first("round_opened")):
            with understanding(each):
                return each, int(opened.data["round"])
    return None
