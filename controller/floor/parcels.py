"""A log's segments as `floor.append` takes them: unbroken runs, with their search rows."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any

from controller.audit.proving.chain import Segment
from controller.audit.proving.salvage import Bookmark, Break
from controller.audit.proving.source import BadLog, Position
from controller.audit.records import Record
from controller.audit.searching.rows import COLUMNS, Row, rows_of
from controller.files.shown import as_text

BATCH, BATCH_BYTES = 100, 4 << 20  # for one transaction, which a heartbeat may have to wait for


@dataclass
class Parcel:
    """The last of a log may hold only damage. It keeps no records, which are slow to hold."""

    damage: str | None = None  # the first that was met since the parcel before
    texts: list[str] = field(default_factory=list)  # one for each segment
    records: int = 0
    end: Bookmark = field(default_factory=Bookmark)
    _opening_seal: Record | None = None
    _rows: dict[str, dict[Row, None]] = field(default_factory=lambda: defaultdict(dict))

    @property
    def is_full(self) -> bool:
        return len(self.texts) >= BATCH or sum(map(len, self.texts)) >= BATCH_BYTES

    def add(self, segment: Segment[Position]) -> None:
        """Raises BadLog, and adds nothing, if its records make no sense."""
        for name, rows in rows_of(segment).items():
            self._rows[name] |= dict.fromkeys(rows)  # most rounds share a setup
        if not self.texts:
            self._opening_seal = segment.opening_seal
        self.texts.append(b"\n".join([record.line for record in segment.records]).decode())
        self.records += len(segment.records)
        self.end = Bookmark.after(segment)

    def derived(self) -> str:
        derived: dict[str, Any] = {
            name: [dict(zip(columns, row, strict=True)) for row in self._rows[name]]
            for name, columns in COLUMNS.items()
            if name != "notes"  # the floor picks those out itself
        }
        if self.damage:
            seal = self._opening_seal
            derived["damage"] = {"why": self.damage, "seal": seal and seal.line.decode()}
        return json.dumps(derived)


def parcels(found: Iterable[Segment[Position] | Break]) -> Iterator[Parcel]:
    """Each is filled, in a thread, while the floor is taking the one before."""
    filling = _filled(found)
    with ThreadPoolExecutor(1) as filler:
        coming = filler.submit(next, filling, None)
        while parcel := coming.result():
            coming = filler.submit(next, filling, None)
            yield parcel


def _filled(found: Iterable[Segment[Position] | Break]) -> Iterator[Parcel]:
    parcel = Parcel()
    for each in found:
        problem = each.problem if isinstance(each, Break) else None
        if isinstance(each, Segment):
            try:
                parcel.add(each)
            except BadLog as senseless:
                problem = str(senseless)
        if parcel.texts and (problem or parcel.is_full):
            yield parcel
            parcel = Parcel()
        parcel.damage = parcel.damage or (problem and as_text(problem))
    if parcel.texts or parcel.damage:
        yield parcel
