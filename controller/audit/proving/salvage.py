"""Reading on past a record that fails its check, so that one bad round doesn't hide the rest.

Nothing is taken on trust: each segment that is given out has a good seal of its own.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from controller.audit.proving.chain import Checker, Segment
from controller.audit.proving.source import (
    START,
    BadLog,
    Line,
    Position,
    Source,
    StateSource,
    Unreadable,
)
from controller.audit.records import MAX_UNSEALED_BYTES, SEAL, is_type
from controller.audit.sealed import End, lines_backwards

Good = TypeVar("Good")


class Break(NamedTuple):
    """All that lies between one good seal and the next good segment."""

    after: int  # that seal; 0 if the log is bad from its start
    problem: str


class Bookmark(NamedTuple):
    """A good seal to read on from."""

    seq: int = 0
    at: Position = START
    key: str | None = None
    hash: str | None = None

    @classmethod
    def after(cls, segment: Segment[Position]) -> "Bookmark":
        return cls(segment.seal.seq, segment.end, segment.seal.data["key"], segment.seal.hash)


BEGINNING = Bookmark()


def salvaged(
    source: Source, mark: Bookmark, *, parts: bool = True
) -> Iterator[Segment[Position] | Break]:
    """Without `parts`, it is a break for an export to skip from one seal to another."""
    parts = parts and not source.whole
    while True:
        from_first = source.whole and not mark.seq
        checker = Checker(source.where, mark.key, from_first=from_first, parts=parts)
        try:
            for segment in checker.segments(source.lines(mark.at)):
                if segment.end == mark.at and mark.hash not in (None, segment.seal.hash):
                    where = source.where(mark.at)
                    raise BadLog(f"{where}: record {mark.seq} has changed since it was read")
                if segment.seal.seq > mark.seq:
                    mark = Bookmark.after(segment)
                    yield segment
            return
        except BadLog as problem:
            yield Break(mark.seq, str(problem))
        if (found := _next_good(source, mark)) is None:
            return
        mark = Bookmark.after(found)
        yield found


def noting_breaks(
    source: Source, found: Iterable[Good | Break], breaks: list[str]
) -> Iterator[Good]:
    """All that isn't a break. Those are added to `breaks`."""
    empty = True
    for each in found:
        empty = False
        if isinstance(each, Break):
            breaks.append(each.problem)
        else:
            yield each
    if empty:
        raise BadLog(f"{source.name}: holds no records")


def past_damage(source: Source, breaks: list[str]) -> Iterator[Segment[Position]]:
    """Every good segment, adding to `breaks`. One that follows a break begins a part of the log."""
    passed = len(breaks)
    for each in noting_breaks(source, salvaged(source, BEGINNING), breaks):
        yield replace(each, opening_seal=None) if len(breaks) > passed else each
        passed = len(breaks)


def good_backwards(sealed: Path, wanted: Callable[[bytes], bool]) -> Iterator[Segment[End]]:
    """From the newest on, each segment that has a wanted line and verifies alone."""
    stretch: list[tuple[End, bytes]] = []
    for line, end in chain(lines_backwards(sealed), [(b"", End("", 0))]):
        if stretch and (is_type(line, SEAL) or end.file != stretch[0][0].file):
            if any(wanted(each) for _, each in stretch):
                with suppress(BadLog):
                    segments = Checker[End](str, parts=True).segments(reversed(stretch))
                    yield from filter(_is_whole, segments)
            stretch = []
        stretch.append((end, line))


def last_good_segment(source: StateSource) -> Segment[End]:
    """It ends on a checkpoint, and then its seal."""
    for segment in good_backwards(source.path, lambda line: is_type(line, "checkpoint")):
        return segment
    raise BadLog(f"{source.name}: holds no good seal")


def _next_good(source: Source, mark: Bookmark) -> Segment[Position] | None:
    opening: list[Line] = []
    for stretch in _stretches(source, mark.at):
        # If it is the seal before that was changed, this stretch is still good without it.
        for lines in [*opening, *stretch], stretch:
            with suppress(BadLog):
                *_, segment = Checker(source.where, mark.key, parts=True).segments(lines)
                if segment.records[0].seq > mark.seq and _is_whole(segment):
                    return segment
        opening = stretch[-1:]
    return None


def _is_whole(segment: Segment[Any]) -> bool:
    """The end of a round verifies too, when its beginning has been cut away."""
    return bool(segment.first("round_opened") or not segment.first("round_closed"))


def _stretches(source: Source, start: Position) -> Iterator[list[Line]]:
    """Lines up to each that looks like a seal."""
    stretch: list[Line] = []
    size = 0
    for each in source.readable_lines(start):
        if isinstance(each, Unreadable):
            stretch, size = [], 0
            continue
        at, line = each
        if stretch and at.file != stretch[0][0].file:  # the file before was cut
            stretch, size = [], 0
        stretch.append(each)
        size += len(line)
        if is_type(line, SEAL) or size > MAX_UNSEALED_BYTES:
            yield stretch
            stretch, size = [], 0
