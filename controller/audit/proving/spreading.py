"""Reading a long log on every core, with the very results that one core would give.

The log is cut into stretches, each of which begins with the seal that ends the one before. A worker
only ever vouches for a stretch that is flawless. This process reads all the rest: the beginning,
the end, and any stretch that a worker gives up on. So damage is found and worded in one place.
"""

from abc import ABC, abstractmethod
from collections.abc import Generator, Iterator
from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import partial
from itertools import pairwise, takewhile
from typing import Generic, NamedTuple, TypeVar

from controller.audit.proving.chain import Checker, Segment
from controller.audit.proving.salvage import Bookmark, Break, salvaged
from controller.audit.proving.source import BadLog, Block, Position, Source, lines_in
from controller.audit.records import MAX_LINE_BYTES, SEAL, is_type, parse_record
from controller.workers import Workers

Result = TypeVar("Result")

STRETCH_BYTES = 1 << 20
WORTH_WORKERS_BYTES = 24 << 20  # less than this is read before they have paid for their start


class Task(ABC, Generic[Result]):
    """What is made of each segment in turn. A new copy begins each stretch, and follows a break.

    A copy that begins a stretch is first given its seam, and what it makes of that is dropped.
    """

    can_hand_over = True  # whether such a copy would now go on just as this one would

    @abstractmethod
    def __call__(self, segment: Segment[Position]) -> Result: ...


class _Stretch(NamedTuple):
    seam: Segment[Position]  # the seal that it begins with, and the record before that
    blocks: list[Block]
    last: Position  # of the seal that it ends with; the last block may go on beyond


def spread(
    source: Source, mark: Bookmark, task: Task[Result], *, parts: bool = True, workers: bool = True
) -> Generator[Result | Break, None, None]:
    """As `salvaged`, with what the task makes of each segment in its place."""
    vouch, own = partial(_vouch, task, parts and not source.whole), copy(task)
    with Workers() as pool:
        while True:
            due = STRETCH_BYTES  # to be read here, before workers are tried
            for each in salvaged(source, mark, parts=parts):
                if isinstance(each, Break):
                    yield each
                    own, due = copy(task), STRETCH_BYTES
                    continue
                yield own(each)
                due -= sum(len(record.line) for record in each.records)
                if due < 0 and workers and own.can_hand_over:
                    if source.holds(WORTH_WORKERS_BYTES, each.end):
                        break
                    workers = False
            else:
                return
            seam = _seam(each)
            for done in pool.map(vouch, _stretches(source, seam)):
                if done is None:
                    break
                results, seam = done
                yield from results
            mark, own = Bookmark.after(seam), copy(task)
            own(seam)


def _vouch(
    task: Task[Result], parts: bool, stretch: _Stretch
) -> tuple[list[Result], Segment[Position]] | None:
    """A stretch's results and the seam that follows it, if nothing at all is amiss."""
    lines = takewhile(lambda line: line[0] <= stretch.last, lines_in(stretch.blocks))
    segments, own = Checker[Position](str, parts=parts).segments(lines), copy(task)
    with suppress(Exception):  # it is raised again, in its turn, when the stretch is read again
        if (segment := next(segments)).seal.hash == stretch.seam.seal.hash:
            own(stretch.seam)
            results = []
            for segment in segments:
                results.append(own(segment))
            if own.can_hand_over:
                return results, _seam(segment)
    return None


def _seam(segment: Segment[Position]) -> Segment[Position]:
    return replace(segment, opening_seal=None, records=segment.records[-2:])


def _stretches(source: Source, seam: Segment[Position]) -> Iterator[_Stretch]:
    """For as long as the log can be read, and has a seal every so often."""
    blocks: list[Block] = []
    size = 0
    with suppress(BadLog, ValueError):
        for at, block in source.blocks(seam.end):
            blocks.append((at, block))
            size += len(block)
            if size > STRETCH_BYTES and (found := _last_seam(blocks[-2:])):
                yield _Stretch(seam, blocks, found.end)
                seam, blocks, size = found, [(found.end, block[found.end.offset - at.offset :])], 0
            elif size > STRETCH_BYTES + MAX_LINE_BYTES:
                return


def _last_seam(blocks: list[Block]) -> Segment[Position] | None:
    """Its seal is in the last block, and is unchecked until that has been vouched for."""
    lines = list(lines_in(blocks))
    for (_, before), (at, line) in reversed(list(pairwise(lines))):
        if at >= blocks[-1][0] and is_type(line, SEAL):
            return Segment(None, [parse_record(before), parse_record(line)], at, at)
    return None
