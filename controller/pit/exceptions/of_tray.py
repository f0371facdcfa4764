"""Exceptions in the table's day: slips, corrections, the drop, and cash across tables."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import takewhile

from controller.audit.searching.query import Where
from controller.audit.searching.succession import Place
from controller.audit.telling.narration import chips_counted
from controller.errors import listed
from controller.games.summary import Json
from controller.pit.amounts import entry_amount, written, written_in
from controller.pit.exceptions.finding import Excerpt, Finding, seat_of, with_reason
from controller.pit.looking import doing
from controller.pit.rating.cash import CashAround, everywhere
from controller.pit.tray.openers import Openers
from controller.pit.tray.openings import skips
from controller.poker.money import Currency
from controller.table.day.tray import slip_number

_COUNTS = ("open_table", "close_table", "recount")
_PAGE = 100


def entries(log: Excerpt) -> Iterator[Finding]:
    found = list(log.notes("tray", doing("fill", "credit", "recount", "strike", "count_drop")))
    slips = _Slips(log) if any("slip" in each for each in found) else None
    for each in found:
        if slips and "slip" in each:
            struck = ". It was struck later" * slips.is_struck(each)
            yield _finding(each, each["do"], f"Took {_named(each)}, {_chips(each)}", struck)
            if first := slips.taken_before(each):
                when = log.catalog.calendar(log.search).words(first["time"])
                text = f"Slip {each['slip']} was already taken at {first['table']} on {when}"
                yield _finding(each, "slip_twice", f"{text}, for {entry_amount(first)}")
        elif each["do"] == "recount":
            count = next((e for e in _before(log, each) if e["do"] in _COUNTS), None)
            was = f"was {entry_amount(count)}, " if count else ""
            text = f"The {each['of']} was recounted: {was}now {entry_amount(each)}, {_chips(each)}"
            yield _finding(each, "recount", text)
        elif each["do"] == "strike":
            line = next((e for e in _before(log, each) if e["entry"] == each["strikes"]), None)
            what = _named(line) if line else entry_amount(each)
            text = f"Entry {each['strikes']} was struck: {what}"
            yield _finding(each | {"seat": line and line.get("seat")}, "strike", text)
        else:
            yield from _of_drop(log, each)


def _of_drop(log: Excerpt, drop: Json) -> Iterator[Finding]:
    since_close = takewhile(lambda each: each["do"] != "close_table", _before(log, drop))
    if earlier := next((each for each in since_close if each["do"] == "count_drop"), None):
        was, now = entry_amount(earlier), entry_amount(drop)
        text = f"The drop of opening {drop['day']} was counted again: was {was}, now {now}"
        yield _finding(drop, "recount", text)
    if (keyed := _bought_in(log, drop)) is not None and keyed != Decimal(drop["amount"]):
        yield _finding(drop, "drop_differs", _drop_words(drop, keyed))


def cash_across_tables(log: Excerpt) -> Iterator[Finding]:
    """A card that passes the limit at one table is left out: that table raised an incident."""
    for each in CashAround(log.catalog, log.search, log.period).reportable():
        if len(each["tables"]) > 1:
            amount, limit = (written(x, each["currency"]) for x in (each["amount"], each["limit"]))
            text = (
                f"Card {each['player']} bought in for {amount} at {listed(each['tables'])} "
                f"in the gaming day of {each['gaming_day']}, over {limit}"
            )
            yield Finding(
                dict(each), "reportable_cash", each["by"], text, seat_of(each), each["by"]
            )


class _Slips:
    """Every one that was ever taken, at any table."""

    def __init__(self, log: Excerpt) -> None:
        where = doing("fill", "credit", "strike")
        where.add("e.type = 'tray'")
        taken = list(
            log.catalog.notes(log.catalog.scope(everywhere(log.catalog, log.search), where))
        )
        named = log.successions.entry_named
        self._struck = {named(each, each["strikes"]) for each in taken if "strikes" in each}
        self._first: dict[str, Json] = {}
        for each in sorted(taken, key=lambda each: each["time"]):
            if "slip" in each and not self.is_struck(each):
                self._first.setdefault(slip_number(each["slip"]), each)

    def is_struck(self, slip: Json) -> bool:
        return (slip["log"], slip["entry"]) in self._struck

    def taken_before(self, slip: Json) -> Json | None:
        first = self._first.get(slip_number(slip["slip"]))
        return None if self.is_struck(slip) or first == slip else first


def _finding(entry: Json, kind: str, text: str, afterwards: str = "") -> Finding:
    dealer = entry.get("dealer")
    signed = f". Signed with {dealer['name']} ({dealer['id']})" if dealer else ""
    text = with_reason(text + signed, entry["reason"]) + afterwards
    return Finding(entry, kind, entry["by"], text, seat_of(entry), dealer and dealer["id"])


def _chips(entry: Json) -> str:
    return f"as {chips_counted(entry['chips'], entry['currency']['symbol'])}"


def _named(entry: Json) -> str:
    if "slip" in entry:
        return f"{entry['do']} slip {entry['slip']} for {entry_amount(entry)}"
    seat = f" at seat {entry['seat']}" if entry["seat"] else ""
    card = f" by card {entry['player']}" if entry["player"] else ""
    return f"a buy-in of {entry_amount(entry)}{seat}{card}"


def _drop_words(drop: Json, keyed: Decimal) -> str:
    def said(amount: Decimal) -> str:
        return written_in(amount, Currency(**drop["currency"]))

    counted = Decimal(drop["amount"])
    return (
        f"The drop of opening {drop['day']} was counted as {said(counted)}, and its buy-ins came "
        f"to {said(keyed)}: {said(abs(counted - keyed))} {'over' if counted > keyed else 'short'}"
    )


def _bought_in(log: Excerpt, drop: Json) -> Decimal | None:
    """In the opening whose drop this is. None if the log lacks any of its entries."""
    total, struck, later, closed = Decimal(0), set(), drop, False
    resuming = Openers(log.catalog, line := log.successions.line(drop["log"])).resuming
    for each in _before(log, drop):
        if skips(each, later):
            break
        closed, later = closed or each["do"] == "close_table", each
        if closed and each["do"] == "open_table" and line.place(each) not in resuming:
            return total
        if each["do"] == "close_table":
            total = Decimal(0)  # a restored table may close what its earlier log had closed
        elif each["do"] == "strike":
            struck.add(log.successions.entry_named(each, each["strikes"]))
        elif each["do"] == "buy_in" and (each["log"], each["entry"]) not in struck:
            total += Decimal(each["amount"])
    return None


def _before(log: Excerpt, entry: Json) -> Iterator[Json]:
    """Its table's earlier entries, latest first."""
    line = log.successions.line(entry["log"])
    earlier = "e.log = ? AND e.type = 'tray' AND e.seq < ?"
    sql = f"SELECT e.seq FROM notes e WHERE {earlier} ORDER BY e.seq DESC LIMIT {_PAGE}"
    for own, _, at in reversed(list(line.spans(Place(0, 0), line.place(entry)))):
        while seqs := [seq for (seq,) in log.catalog.select(sql, [own, at])]:
            page = Where(f"{earlier} AND e.seq >= ?", (own, at, seqs[-1]))
            yield from reversed(list(log.catalog.notes(page)))
            at = seqs[-1]
