"""Choosing the records for an export, so that it verifies on its own."""

from collections import deque
from collections.abc import Iterator

from controller.audit.chain import read_segments
from controller.audit.index import Index
from controller.audit.query import Search
from controller.audit.records import Record
from controller.errors import BadInput


def chosen_records(index: Index, search: Search) -> Iterator[Record]:
    """Each round from the seal before it to the seal after; a stretch of rounds comes unbroken."""
    found = index.find(search)
    if (first := next(found, None)) is None:
        raise BadInput("no round matches, so there is nothing to export")
    segment = index.segment(first.log, first.seq)
    yield from segment.evidence
    if search.is_scattered:
        for each in found:
            last, segment = segment.seal.seq, index.segment(each.log, each.seq)
            yield from (record for record in segment.evidence if record.seq > last)
        return
    for final in deque(found, maxlen=1):
        for following in read_segments(index.source, segment.end):
            if following.seal.seq > first.seq:
                yield from following.records
            if following.seal.seq >= final.seq:
                break
