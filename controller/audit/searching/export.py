"""Choosing the records for an export, so that it verifies on its own."""

import heapq
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter

from controller.audit.proving.chain import read_segments
from controller.audit.records import Record
from controller.audit.searching.index import Index
from controller.audit.searching.query import Search, Where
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


def amendments_of(index: Index, search: Search) -> dict[int, int]:
    """The records that amend a chosen round, each with that round's number."""
    every = {each["seq"]: each["round"] for each in index.events(Where("e.type = 'amendment'"))}
    rounds = set(every.values())
    chosen = rounds and rounds.intersection(found.round for found in index.find(search))
    return {seq: round for seq, round in every.items() if round in chosen}


def together_with(records: Iterable[Record], index: Index, seqs: Iterable[int]) -> Iterator[Record]:
    """Add the sealed stretches that hold these records."""
    seq_of = attrgetter("seq")
    added = sorted((r for seq in seqs for r in index.segment_holding(seq).evidence), key=seq_of)
    return (next(same) for _, same in groupby(heapq.merge(records, added, key=seq_of), seq_of))
