"""Choosing the records for an export, so that it verifies on its own."""

import heapq
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, groupby
from operator import attrgetter

from controller.audit.records import Record
from controller.audit.searching.catalog import Catalog
from controller.audit.searching.query import Search
from controller.errors import BadInput
from controller.games.summary import Json

_NOTHING = "no round matches, so there is nothing to export"
_seq_of = attrgetter("seq")


def log_of(catalog: Catalog, search: Search) -> int:
    """The one log that has the chosen rounds."""
    if logs := {found.log for found in catalog.find(search)}:
        return catalog.only_log(logs, "an export holds one log, and these rounds are")
    raise BadInput(_NOTHING)


def chosen_records(index: Catalog, search: Search) -> Iterator[Record]:
    """Each round from the seal before it to the seal after; a stretch of rounds comes unbroken."""
    found = index.find(search)
    if (first := next(found, None)) is None:
        raise BadInput(_NOTHING)
    if search.is_scattered:
        rest = (index.segment_if_good(each.log, each.seq) for each in found)
    else:
        finals = deque(found, maxlen=1)
        rest = (each for last in finals for each in index.segments(first.log, first.seq, last.seq))
    segments = filter(None, chain([index.segment_if_good(first.log, first.seq)], rest))
    yield from _once_each(record for segment in segments for record in segment.evidence)


def amendments_of(index: Catalog, search: Search) -> list[Json]:
    """Those of the chosen rounds. A restored table's may be in a later log than their round."""
    every = index.amendments(search)
    chosen = index.find(search) if every else ()
    return [each for found in chosen for each in every.get((found.log, found.round), ())]


def together_with(
    records: Iterable[Record], index: Catalog, seqs: Iterable[int], log: int = 1
) -> Iterator[Record]:
    """Add the sealed stretches that hold these records."""
    added = [record for seq in seqs for record in index.segment_holding(seq, log).evidence]
    return _once_each(heapq.merge(records, sorted(added, key=_seq_of), key=_seq_of))


def _once_each(records: Iterable[Record]) -> Iterator[Record]:
    return (next(same) for _, same in groupby(records, _seq_of))
