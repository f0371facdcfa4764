"""`audit verify`: the chain, the seals, an outside witness, and what a reviewer should notice."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from typing import Any, Protocol

from controller.audit.proving.chain import Segment, understanding
from controller.audit.proving.head import HEAD_DIGITS
from controller.audit.proving.head import Head as Head  # released from here
from controller.audit.proving.salvage import Bookmark, Break
from controller.audit.proving.source import BadLog, Position, Source, file_holding
from controller.audit.proving.spreading import Task, spread
from controller.audit.records import SEAL, Record
from controller.errors import counted

MAX_FLAGS, MAX_OTHER_BREAKS = 100, 10
_FLAGGED = {"created", "started", "clock_jump", "journal_set_aside", "sealed_damaged"}
_LOOKED_AT = {*_FLAGGED, "round_closed", SEAL}


@dataclass
class Verified:
    table: str = ""
    key: str = ""
    parts: list[list[int]] = field(default_factory=list)  # the first and last record of each
    head: str = ""
    rounds: int = 0
    flags: list[str] = field(default_factory=list)  # the latest


class Derived(Protocol):
    """Something that was worked out from the log, and is checked in the same reading."""

    @property
    def derive(self) -> Callable[[Segment[Any]], Any]:
        """Works out a segment's share again, perhaps in another process."""

    def compare(self, derived: Any) -> None: ...

    def conclude(self) -> None:
        """Raises BadLog if anything differed."""


@dataclass
class _Gist(Task[tuple[Segment[Position], Any]]):
    """A segment with only the records that `verify` looks at, and what is derived from it all."""

    witness: Head | None = None
    derive: Callable[[Segment[Any]], Any] | None = None

    def __call__(self, segment: Segment[Position]) -> tuple[Segment[Position], Any]:
        seqs = segment.records[0].seq, self.witness and self.witness.seq
        kept = [each for each in segment.records if each.type in _LOOKED_AT or each.seq in seqs]
        return replace(segment, records=kept), self.derive and self.derive(segment)


def verify_source(
    source: Source, key: str | None, witness: Head | None, also: Derived | None, *, parts: bool
) -> Verified:
    """A failure names the first bad record, and then whatever else is damaged, and what is not."""
    mark, rounds = Bookmark(key=key), 0
    found = spread(source, mark, _Gist(witness, also.derive if also else None), parts=parts)

    def segments() -> Iterator[Segment[Position]]:
        nonlocal mark, rounds
        for each in found:
            if isinstance(each, Break):
                raise BadLog(each.problem)
            segment, derived = each
            mark, rounds = Bookmark.after(segment), rounds + bool(segment.first("round_closed"))
            if also:
                also.compare(derived)
            yield segment
        if also:
            also.conclude()

    try:
        with closing(found):
            return verify(segments(), source.name, witness)
    except BadLog as first:
        breaks, more_rounds = _read_on(source, mark)
        extent = _extent(breaks, rounds + more_rounds, str(first))
        raise BadLog("\n".join([str(first), *extent, *_hidden(source, breaks)])) from None


def _read_on(source: Source, mark: Bookmark) -> tuple[list[Break], int]:
    """The breaks after the last good seal, and how many good rounds lie among them."""
    breaks, rounds = [], 0
    for each in spread(source, mark, _Gist()):
        if isinstance(each, Break):
            breaks.append(each)
        else:
            rounds += bool(each[0].first("round_closed"))
    return breaks, rounds


def _extent(breaks: list[Break], rounds: int, first: str) -> list[str]:
    if not (rounds and breaks):
        return []
    others = [f"Also {each.problem}" for each in breaks if each.problem != first][:MAX_OTHER_BREAKS]
    damaged, kept = counted(len(breaks), "place"), counted(rounds, "good round")
    return [*others, f"It is damaged in {damaged}. Elsewhere it has {kept}."]


def _hidden(source: Source, breaks: list[Break]) -> Iterator[str]:
    """Each plain file that has been put back beside a damaged archive, which is read instead."""
    files = source.files() if source.whole else {}
    damaged = {file_holding(files, each.after + 1) for each in breaks}
    for seq, path in files.items():
        plain = path.with_suffix("")
        if seq in damaged and path.suffix == ".gz" and plain.exists():
            yield f"{plain} isn't read while {path.name} is beside it: move that away."


def verify(segments: Iterable[Segment[Any]], name: str, witness: Head | None = None) -> Verified:
    result, digest, witnessed = Verified(), None, False
    for segment in segments:
        if segment.opening_seal is None:
            result.parts.append([segment.records[0].seq, 0])
        result.parts[-1][1] = segment.seal.seq
        for record in segment.records:
            if witness and record.seq == witness.seq:
                witnessed = True
                if not record.hash.startswith(witness.hash):
                    problem = "is not the one that the witness saw: the log has been rewritten"
                    raise BadLog(f"{name}: record {record.seq} {problem}")
            if record.type == "round_closed":
                result.rounds += 1
            elif record.type in _FLAGGED:
                with understanding(segment):
                    flag = _flag(record, digest)
                result.flags = [*result.flags, flag][-MAX_FLAGS:] if flag else result.flags
                digest = record.data.get("digest", digest)
        seal = segment.seal
    if not result.parts:
        raise BadLog(f"{name}: holds no records")
    result.table, result.key, result.head = seal.data["table"], seal.data["key"], str(Head.of(seal))
    if witness and not witnessed:
        why = (
            f"the log has been cut at record {seal.seq}"
            if witness.seq > seal.seq
            else "it is not in this part"
        )
        raise BadLog(f"{name}: record {witness.seq}, which the witness saw, is missing: {why}")
    return result


def _flag(record: Record, digest: str | None) -> str | None:
    match record.type, record.data:
        case "clock_jump", {"seconds": seconds}:
            what = f"the clock jumped by {seconds:+} seconds"
        case "journal_set_aside", {"lost_round": lost}:
            what = "a damaged journal was set aside" + (f", and round {lost} lost" if lost else "")
        case "created", {"follows": {"key": key, "seq": seq, "hash": hash}}:
            what = f"restored from a backup of the log of key {key}, at {seq}:{hash[:HEAD_DIGITS]}"
        case "sealed_damaged", {"file": file}:
            what = f"the table found {file} cut, changed or gone, and went on in a new file"
        case "started", data if data["digest_changed"] or digest not in (None, data["digest"]):
            what = f"the software changed, to {data['version']} with digest {data['digest'][:16]}"
        case _:
            return None
    return f"record {record.seq}, {record.time}: {what}"
