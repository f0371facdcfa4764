"""The newest closed rounds, for the dealer's display. Read from `sealed/` alone, with no index."""

import math
import re
from collections.abc import Iterator
from itertools import islice, takewhile
from pathlib import Path

from controller.audit.proving.salvage import good_backwards
from controller.audit.records import Record, is_type
from controller.audit.telling.narration import amended
from controller.audit.telling.retelling import Frame, Retelling
from controller.table.events import DealtRound

RECALLED_ROUNDS = 100
_ROUND = re.compile(rb'"summary":{"round":(\d{1,18})')


class ClosedRound(DealtRound):
    closed: str


def recent_rounds(sealed: Path, count: int = RECALLED_ROUNDS) -> list[ClosedRound]:
    closings = (each[-1] for each in _rounds_backwards(sealed))
    return [closed_summary(record) for record in islice(closings, count)]


def closed_summary(record: Record) -> ClosedRound:
    summary: DealtRound = record.data["summary"]
    return {**summary, "closed": record.time}


def recent_records(sealed: Path, number: int) -> list[Record]:
    """A round's records, from the seal before it up to its close. Empty for no such round."""
    for records in _rounds_backwards(sealed, number):
        return records if records[-1].data["summary"]["round"] == number else []
    return []


def _rounds_backwards(sealed: Path, last: float = math.inf) -> Iterator[list[Record]]:
    """One that has been altered is left out."""

    def closes_one(line: bytes) -> bool:
        found = is_type(line, "round_closed") and _ROUND.search(line)
        return bool(found and int(found[1]) <= last)

    for segment in good_backwards(sealed, closes_one):
        if closed := segment.first("round_closed"):
            yield segment.records[: segment.records.index(closed) + 1]


def frames(records: list[Record]) -> list[Frame]:
    return Retelling(records).frames()


def told_whole(sealed: Path, records: list[Record]) -> list[Frame]:
    """A round's frames, and then one for its void and for each amendment."""
    told, closed = frames(records), records[-1]
    newest = good_backwards(sealed, lambda line: is_type(line, "amendment") or line == closed.line)
    later = takewhile(lambda segment: segment.records[0].seq > closed.seq, newest)
    amendments = [r for each in later for r in reversed(each.records) if r.type == "amendment"]
    voids = [each for each in records if each.type == "ruling" and each.data["do"] == "void"]
    for record in (*voids, *reversed(amendments)) if told else ():
        if (data := record.data)["round"] == closed.data["summary"]["round"]:
            voided = "VOIDED by supervisor {by}: {reason}"
            what = voided.format(**data) if record in voids else f"AMENDED by {amended(data)}"
            told.append({**told[-1], "seq": record.seq, "time": record.time, "what": [what]})
    return told
