"""Closed rounds, newest first, and any one of them step by step. Read from `sealed/` alone."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from controller.audit.playback import tables_through
from controller.audit.records import SEAL, Record, is_type, parse_record
from controller.audit.sealed import lines_backwards
from controller.audit.searching.narration import narrate
from controller.games.summary import Json
from controller.view.public import public_view

RECALLED_ROUNDS = 100


def recent_rounds(sealed: Path, count: int = RECALLED_ROUNDS) -> list[Json]:
    closings = (line for line, _ in lines_backwards(sealed) if is_type(line, "round_closed"))
    return [closed_summary(parse_record(line)) for line in islice(closings, count)]


def closed_summary(record: Record) -> Json:
    return {**record.data["summary"], "closed": record.time}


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


def frames(records: list[Record]) -> list[Json]:
    """What the display showed after each thing that happened, until the round closed."""
    inputs = [record for record in records if record.type == "input"]
    shown: list[Json] = []
    news: list[Record] = []
    for record, table in tables_through(records):
        if record.type == "round_opened":
            # What opened the round was recorded just before it, while the sensors settled.
            waited = [
                each for each in inputs if each.seq < record.seq and "refused" not in each.data
            ]
            news += waited[len(waited) - len(table.waiting) :]
        elif record.type == "input":
            news.append(record)
        if table.open_round and not table.waiting:
            said = [
                (each, words) for each in news if (words := narrate(each.data, table.game, table))
            ]
            news = []
            if said:
                first, what = said[0][0], [words for _, words in said]
                view = public_view(table)
                shown.append({"seq": first.seq, "time": first.time, "what": what, "view": view})
    return shown
