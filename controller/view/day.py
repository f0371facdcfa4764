"""What the screen needs for keying the table's day. It has no totals, so that counts are blind."""

from decimal import Decimal

from typing_extensions import TypedDict

from controller.table.state import Table

USUAL_CHIPS = tuple(map(Decimal, ("1000", "500", "100", "25", "5", "2.5", "1", "0.5")))


class LineView(TypedDict):
    entry: int
    do: str
    amount: str
    slip: str | None
    seat: int | None


class DayView(TypedDict):
    number: int  # 0 if the table has never been opened
    open: bool
    can_count_drop: bool
    chips: list[str]  # for the pad, highest first
    any_chip: bool  # the config lists none, so those are only the usual ones
    lines: list[LineView]  # those that can be struck, newest first


def day_view(table: Table) -> DayView:
    day, currency, house = table.day, table.setup.currency, table.setup.chip_values
    usual = [currency.minor(each) for each in USUAL_CHIPS if currency.places or not each % 1]
    return {
        "number": day.number,
        "open": day.is_open,
        "can_count_drop": day.last_closed > 0,
        "chips": [currency.text(value) for value in house or usual],
        "any_chip": not house,
        "lines": [
            LineView(
                entry=x.entry, do=x.do, amount=currency.text(x.amount), slip=x.slip, seat=x.seat
            )
            for x in reversed(day.lines)
        ],
    }
