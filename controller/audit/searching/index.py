"""A table's search index: derived from its records, and kept in the reader's own cache."""

import hashlib
import os
import tempfile
from collections.abc import Generator, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from controller.audit.proving.chain import Checker, Segment
from controller.audit.proving.salvage import BEGINNING, Bookmark, salvaged
from controller.audit.proving.source import BadLog, Position, Source
from controller.audit.searching.catalog import Catalog, Flaw
from controller.audit.searching.crosscheck import Crosscheck
from controller.audit.searching.indexing import LOG, Indexer
from controller.audit.searching.rows import Row, Rows, rows_of
from controller.files.cache import cache_folder
from controller.stored.upgrades import INDEX_FORMAT

STILL_READING = "the log is still being read"


def index_path(source: Source) -> Path | None:
    """None for a passing copy, such as standard input's, or where there is no cache."""
    folder = cache_folder() if source.name == str(source.path) else None
    name = hashlib.sha256(os.fsencode(source.path.resolve())).hexdigest()[:24]
    return folder and folder / f"index-{INDEX_FORMAT}-{name}.db"


class Index(Catalog):
    """One that has a `start` holds only what follows that, and isn't kept.

    `workers` are processes that import the program's main module, which not every script allows.
    """

    def __init__(
        self, source: Source, start: Bookmark = BEGINNING, *, workers: bool = False
    ) -> None:
        self.source, self.path = source, index_path(source) if start == BEGINNING else None
        if self.path is None:
            self._scratch = tempfile.TemporaryDirectory(prefix="tablectl-")
        file = self.path or Path(self._scratch.name, "index.db")
        self.indexer = Indexer(source, file, start, workers)

    @property
    def is_behind(self) -> bool:
        return self.indexer.is_behind

    def select(self, sql: str, values: Sequence[Any] = ()) -> Iterator[Row]:
        return self.indexer.select(sql, values)

    def segment(self, log: int, seq: int) -> Segment[Any]:
        sql = "SELECT key, first, s.file, s.offset, s.line FROM logs, segments s WHERE s.seq = ?"
        for key, first, *place in self.select(sql, [seq]):
            checker = Checker(self.source.where, key, parts=True)
            for segment in islice(checker.segments(self.source.lines(Position(*place))), 2):
                if (segment.evidence[0].seq, segment.seal.seq) == (first, seq):
                    return segment
        raise BadLog(f"{self.source.name}: seal {seq} isn't where the index says: run verify")

    def segments(self, log: int, after: int, last: int) -> Iterator[Segment[Any]]:
        for each in salvaged(self.source, self.indexer.bookmark(after)):
            if isinstance(each, Segment):
                if each.seal.seq <= last:
                    yield each
                if each.seal.seq >= last:
                    return

    def flaws(self) -> list[Flaw]:
        breaks = self.select("SELECT after, problem FROM breaks ORDER BY after")
        found = [self.flaw(LOG, after, problem) for after, problem in breaks]
        if self.is_behind:
            found.insert(0, self.flaw(LOG, self._last_seq(), STILL_READING))
        return found + super().flaws()

    def rounds_skipped(self) -> int:
        [(skipped,)] = self.select("SELECT max(round) - min(round) + 1 - count(*) FROM rounds")
        return int(skipped or 0)

    def unread_files(self) -> list[int]:
        """Each by its first record."""
        last = self._last_seq()
        return [first for first in self.source.files() if first > last]

    def refresh(self) -> None:
        """Take in what has been sealed, or changed, since last time, verifying it on the way.

        A record that fails raises BadLog, but only once all the rest has been taken in.
        """
        for _ in self.refreshing():
            pass

    def refreshing(self) -> Generator[None, None, None]:
        """As `refresh`, with a pause now and then, in which the index `is_behind`."""
        yield from self.indexer.catching_up()
        for (problem,) in self.select("SELECT problem FROM breaks ORDER BY after LIMIT 1"):
            raise BadLog(problem)
        if self.indexer.head() is None:
            raise BadLog(f"{self.source.name}: holds no records")

    def discard(self) -> None:
        self.indexer.discard()

    def _last_seq(self) -> int:
        return head.seq if (head := self.indexer.head()) else 0


class IndexCheck:
    """For `verify`: the index must hold exactly the rows that the log gives."""

    def __init__(self, source: Source) -> None:
        index = Index(source)
        self._indexer, head = index.indexer, index.indexer.head()
        # One that doesn't match is built afresh by the next search.
        matches = head is not None and self._indexer.matches_source()
        self._had_flaws = matches and bool(index.flaws())
        last = head.seq if head and matches and not self._had_flaws else 0
        self._check, self.derive = Crosscheck(index, LOG, last), partial(_rows_up_to, last)

    def compare(self, derived: Rows | None) -> None:
        if derived:
            self._check.compare(derived)

    def conclude(self) -> None:
        if self._had_flaws:
            self._indexer.discard()  # the log has been put right
        elif not self._check.passes():
            self._indexer.discard()
            raise BadLog(
                f"the log verifies, but its search index, {self._indexer.file}, didn't match it. "
                "It has been emptied: repeat any search that relied on it"
            )


def _rows_up_to(last: int, segment: Segment[Any]) -> Rows | None:
    return rows_of(segment) if segment.seal.seq <= last else None
