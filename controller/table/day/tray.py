"""Counts, fills, credits and the drop. Each goes into the log as one numbered `tray` entry."""

from typing import Unpack

from controller import words
from controller.errors import listed
from controller.table.day import players
from controller.table.day.book import LINES_REMEMBERED, SLIPS_REMEMBERED, Line
from controller.table.day.entries import (
    BuyIn,
    CloseTable,
    CountDrop,
    Credit,
    Fill,
    OpenTable,
    Recount,
    Strike,
    TrayInput,
    total,
)
from controller.table.day.reminders import remind
from controller.table.events import Staff, TrayDetails, TrayEvent
from controller.table.state import Refusal, Table


def open_table(table: Table, count: OpenTable) -> None:
    day = table.day
    if day.is_open:
        raise Refusal(words.ALREADY_OPEN)
    day.number, day.is_open, day.lines = day.number + 1, True, ()
    _book_chips(table, count, count.tray)
    _compare_with_closer(table, count.tray)


def close_table(table: Table, count: CloseTable) -> None:
    _require_open(table)
    _book_chips(table, count, count.tray)
    day = table.day
    day.is_open, day.closer, day.lines, table.dealer = False, count.tray, (), None
    for seat in range(1, table.setup.seats + 1):
        players.free(table, seat)
    table.last_stakes, table.sat_out = {}, {}


def recount(table: Table, count: Recount) -> None:
    day = table.day
    if not day.number:
        raise Refusal(words.NEVER_OPENED)
    _book_chips(table, count, count.tray, of="opener" if day.is_open else "closer")
    if day.is_open:
        day.reminders = tuple(each for each in day.reminders if each.kind != "tray_differs")
        _compare_with_closer(table, count.tray)
    else:
        day.closer = count.tray


def take_slip(table: Table, slip: Fill | Credit) -> None:
    _require_open(table)
    if not slip.chips:
        raise Refusal(words.NO_CHIPS)
    if (number := slip_number(slip.slip)) in table.day.slips:
        raise Refusal(words.SLIP_TAKEN.format(slip=slip.slip))
    table.day.slips = (*table.day.slips, number)[-SLIPS_REMEMBERED:]
    entry = _book_chips(table, slip, slip.chips, slip=slip.slip)
    _keep(table, Line(entry, slip.do, total(slip.chips), slip=slip.slip))


def slip_number(typed: str) -> str:
    """The same for F-1001 and f 1001."""
    return "".join(filter(str.isalnum, typed)).upper()


def buy_in(table: Table, input: BuyIn) -> None:
    if table.day.is_closed:
        raise Refusal(words.TABLE_CLOSED)
    if not input.amount:
        raise Refusal(words.BUY_IN_OF_NOTHING)
    seat = None if input.seat is None else table.seat(input.seat)
    player = table.players.cards.get(seat or 0)
    entry = _book(table, input, input.amount, seat=seat, player=player, gaming_day=input.gaming_day)
    buyer = players.count_cash(table, input)
    line = Line(entry, input.do, input.amount, seat=seat, buyer=buyer, awaits_card=not player)
    _keep(table, line)


def count_drop(table: Table, count: CountDrop) -> None:
    if not table.day.last_closed:
        raise Refusal(words.NO_DAY_CLOSED)
    _book(table, count, count.amount)


def strike(table: Table, input: Strike) -> None:
    day = table.day
    line = next((each for each in day.lines if each.entry == input.entry), None)
    if line is None:
        raise Refusal(words.CANNOT_STRIKE.format(entry=input.entry, lines=LINES_REMEMBERED))
    _book(table, input, line.amount, strikes=line.entry, dealer=_second_signature(table, input))
    day.lines = tuple(each for each in day.lines if each is not line)
    # The paper is still good, and is keyed again with the right chips.
    day.slips = tuple(each for each in day.slips if each != slip_number(line.slip or ""))
    players.take_back(table, line)


def _require_open(table: Table) -> None:
    if not table.day.is_open:
        raise Refusal(words.TABLE_CLOSED if table.day.number else words.NEVER_OPENED)


def _second_signature(table: Table, input: TrayInput) -> Staff:
    if table.dealer is None:
        raise Refusal(words.NEEDS_A_DEALER)
    if table.dealer.id == input.by:
        raise Refusal(words.TWO_PEOPLE)
    return Staff(id=table.dealer.id, name=table.dealer.name)


def _book_chips(
    table: Table, input: TrayInput, count: dict[int, int], **details: Unpack[TrayDetails]
) -> int:
    currency, house = table.setup.currency, table.setup.chip_values
    for value in (value for value in count if house and value not in house):
        known = listed(map(currency.spoken, house))
        raise Refusal(words.NO_SUCH_CHIP.format(value=currency.spoken(value), known=known))
    details["dealer"] = _second_signature(table, input)
    details["chips"] = {currency.text(value): many for value, many in count.items()}
    return _book(table, input, total(count), **details)


def _book(table: Table, input: TrayInput, amount: int, **details: Unpack[TrayDetails]) -> int:
    day, currency = table.day, table.setup.currency
    day.entries += 1
    event: TrayEvent = {
        "entry": day.entries,
        "day": day.last_closed if isinstance(input, CountDrop) else day.number,
        "do": input.do,
        "amount": currency.text(amount),
        "currency": {"symbol": currency.symbol, "places": currency.places},
        "by": input.by,
        "reason": None if isinstance(input, BuyIn) else input.reason,
        **details,
    }
    table.emit("tray", event)
    return day.entries


def _keep(table: Table, line: Line) -> None:
    table.day.lines = (*table.day.lines, line)[-LINES_REMEMBERED:]


def _compare_with_closer(table: Table, opener: dict[int, int]) -> None:
    closer, spoken = table.day.closer, table.setup.currency.spoken
    if closer is not None and opener != closer:
        facts = {"opener": spoken(total(opener)), "closer": spoken(total(closer))}
        remind(table, "tray_differs", "chips" if total(opener) == total(closer) else "total", facts)
