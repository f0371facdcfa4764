"""Packing a log's segments as `floor.append` takes them: unbroken runs, with their search rows."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from controller.audit.proving.chain import Segment
from controller.audit.proving.salvage import Break
from controller.audit.proving.source import BadLog, Position
from controller.audit.searching.rows import COLUMNS, Row, rows_of
from controller.files.shown import as_text

BATCH, BATCH_BYTES = 100, 4 << 20  # for one transaction, which a heartbeat may have to wait for


@dataclass
class Parcel:
    """The last of a log may hold only damage."""

    damage: str | None = None  # the first that was met since the parcel before
    segments: list[Segment[Position]] = field(default_factory=list)
    rows: list[dict[str, list[Row]]] = field(default_factory=list)
    size: int = 0

    @property
    def is_full(self) -> bool:
        return len(self.segments) >= BATCH or self.size >= BATCH_BYTES

    def add(self, segment: Segment[Position], rows: dict[str, list[Row]]) -> None:
        self.segments.append(segment)
        self.rows.append(rows)
        self.size += sum(len(record.line) for record in segment.records)

    def texts(self) -> list[str]:
        return [b"\n".join(r.line for r in each.records).decode() for each in self.segments]

    def derived(self) -> str:
        derived: dict[str, Any] = {
            name: [
                dict(zip(columns, row, strict=True))
                for row in dict.fromkeys(row for each in self.rows for row in each[name])
            ]
            for name, columns in COLUMNS.items()
            if name != "notes"  # the floor picks those out itself
        }
        if self.damage:
            seal = self.segments[0].opening_seal
            derived["damage"] = {"why": self.damage, "seal": seal and seal.line.decode()}
        return json.dumps(derived)


def parcels(found: Iterable[Segment[Position] | Break]) -> Iterator[Parcel]:
    parcel = Parcel()
    for each in found:
        problem = each.problem if isinstance(each, Break) else None
        if isinstance(each, Segment):
            try:
                parcel.add(each, rows_of(each))
            except BadLog as senseless:
                problem = str(senseless)
        if parcel.segments and (problem or parcel.is_full):
            yield parcel
            parcel = Parcel()
        parcel.damage = parcel.damage or (problem and as_text(problem))
    if parcel.segments or parcel.damage:
        yield parcel
