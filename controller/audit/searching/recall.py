"""The newest closed rounds, for the dealer's display. Read from `sealed/` alone, with no index."""

from collections.abc import Iterator
from itertools import islice, takewhile
from pathlib import Path

from controller.audit.records import SEAL, Record, is_type, parse_record
from controller.audit.sealed import lines_backwards
from controller.audit.searching.narration import amended
from controller.audit.searching.retelling import Frame, Retelling
from controller.table.events import DealtRound

RECALLED_ROUNDS = 100


class ClosedRound(DealtRound):
    closed: str


def recent_rounds(sealed: Path, count: int = RECALLED_ROUNDS) -> list[ClosedRound]:
    closings = (line for line, _ in lines_backwards(sealed) if is_type(line, "round_closed"))
    return [closed_summary(parse_record(line)) for line in islice(closings, count)]


def closed_summary(record: Record) -> ClosedRound:
    summary: DealtRound = record.data["summary"]
    return {**summary, "closed": record.time}


def recent_records(sealed: Path, number: int) -> list[Record]:
    """A round's records, from the seal before it up to its close. Empty for no such round."""
    lines = (line for line, _ in lines_backwards(sealed))
    for line in lines:
        if is_type(line, "round_closed"):
            found = parse_record(line).data["summary"]["round"]
            if found <= number:
                return _back_to_seal(line, lines) if found == number else []
    return []


def _back_to_seal(last: bytes, earlier: Iterator[bytes]) -> list[Record]:
    lines = [last]
    for line in earlier:
        if is_type(line, SEAL):
            break
        lines.append(line)
    return [parse_record(line) for line in reversed(lines)]


def frames(records: list[Record]) -> list[Frame]:
    return Retelling(records).frames()


def told_whole(sealed: Path, records: list[Record]) -> list[Frame]:
    """A round's frames, and then one for its void and for each amendment."""
    told, closed = frames(records), records[-1]
    later = takewhile(closed.line.__ne__, (line for line, _ in lines_backwards(sealed)))
    amendments = [parse_record(line) for line in later if is_type(line, "amendment")]
    voids = [each for each in records if each.type == "ruling" and each.data["do"] == "void"]
    for record in (*voids, *reversed(amendments)) if told else ():
        if (data := record.data)["round"] == closed.data["summary"]["round"]:
            voided = "VOIDED by supervisor {by}: {reason}"
            what = voided.format(**data) if record in voids else f"AMENDED by {amended(data)}"
            told.append({**told[-1], "seq": record.seq, "time": record.time, "what": [what]})
    return told
