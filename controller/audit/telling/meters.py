"""Each meter's account, added up from a table's sealed records and checked against them."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from decimal import Decimal
from typing import Any, NotRequired

from typing_extensions import TypedDict

from controller.audit.proving.chain import Segment, understanding
from controller.audit.records import Record
from controller.games.meter import Account, Kind

_TOTALS = tuple(each.name for each in fields(Account))


class Movement(TypedDict):
    """Whatever moved a meter, other than a contribution."""

    time: str
    table: str
    round: int | None
    kind: Kind
    amount: str
    seat: NotRequired[int]
    share: NotRequired[str]
    note: NotRequired[str]


class Statement(TypedDict):
    """Of a linked meter, a table's log has only its own stakes and shares, and no account."""

    name: str
    label: str
    linked: str | None
    stakes: int
    account: dict[str, str] | None  # named as in Account
    balances: bool
    movements: list[Movement]


@dataclass
class _Book:
    statement: Statement
    totals: dict[str, Decimal] | None  # None where records may be missing


def statements(segments: Iterable[Segment[Any]]) -> list[Statement]:
    books: dict[tuple[str, str | None], _Book] = {}
    whole = True
    for segment in segments:
        first = segment.records[0]
        if segment.opening_seal is None and (first.seq > 1 or "follows" in first.data):
            whole = False
            for book in books.values():
                book.totals = None
        with understanding(segment):
            for record in (each for each in segment.records if each.type == "meter"):
                key = record.data["wager"], record.data["linked"]
                _add(books.setdefault(key, _new_book(*key, whole=whole)), record, segment)
    return [book.statement for book in books.values()]


def _new_book(wager: str, linked: str | None, *, whole: bool) -> _Book:
    statement = Statement(
        name=wager, label="", linked=linked, stakes=0, account=None, balances=True, movements=[]
    )
    return _Book(statement, dict.fromkeys(_TOTALS, Decimal(0)) if whole else None)


def _add(book: _Book, record: Record, segment: Segment[Any]) -> None:
    statement, data = book.statement, record.data
    statement["label"] = data["label"]
    statement["stakes"] += data["stakes"]
    for entry in data["entries"]:
        if book.totals:
            book.totals[f"{entry['kind']}s"] += Decimal(entry["amount"])
        if entry["kind"] != "contribution":
            statement["movements"].append(_movement(entry, record, segment))
    if account := data.get("account"):
        recorded = {name: Decimal(account[name]) for name in _TOTALS}
        added_up = (book.totals or recorded) | {n: recorded[n] for n in ("meter", "reserve")}
        statement["balances"] &= added_up == recorded and Account(**recorded).balances
        statement["account"], book.totals = account, recorded


def _movement(entry: dict[str, Any], record: Record, segment: Segment[Any]) -> Movement:
    movement = Movement(
        time=record.time,
        table=segment.seal.data["table"],
        round=record.data["round"],
        kind=entry["kind"],
        amount=entry["amount"],
    )
    if "seat" in entry:
        movement["seat"], movement["share"] = entry["seat"], entry["share"]
    if "claim" in record.data:
        keyed = ", keyed by a supervisor" * entry["keyed"]
        movement["note"] = f"claim {record.data['claim']}{keyed}"
    if entry["kind"] == "correction":
        ruling = [r.data for r in segment.records if r.type == "ruling" and r.seq < record.seq][-1]
        movement["note"] = f"supervisor {ruling['by']}: {ruling['reason']}"
    return movement
