"""A table's days: what each tray won by its counts, beside what the hands say that it won."""

from collections.abc import Iterator
from decimal import Decimal

from typing_extensions import TypedDict

from controller.audit.searching.calendar import Calendar
from controller.audit.searching.catalog import Catalog
from controller.audit.searching.query import Search
from controller.errors import counted, listed
from controller.games.summary import Json, Money
from controller.pit.amounts import plain, written_in
from controller.pit.spreadsheet import as_csv
from controller.pit.tray.openings import Opening, openings


class Day(TypedDict):
    """One opening of a table. A figure that the log can't give is None, and `notes` says why."""

    log: int
    table: str
    test: bool
    day: int  # the opening's number
    gaming_day: str  # the one that its middle falls in
    opened: str
    closed: str | None
    currency: str
    opener: str
    fills: Money
    credits: Money
    drop: Money
    closer: Money
    win: Money
    hold: float | None
    computed_win: Money
    estimated_win: Money
    difference: Money
    buy_ins: Money
    counted_drop: Money  # the count room's, which is then the drop
    rounds: int
    unknown_stakes: int
    rounds_after_close: int  # dealt on the closed table, so in no day's figures
    notes: list[str]


def days(catalog: Catalog, search: Search) -> list[Day]:
    """In the order of opening."""
    calendar = catalog.calendar(search)
    return [day_of(opening, calendar) for opening in chosen(catalog, search)]


def days_csv(found: list[Day]) -> bytes:
    return as_csv(found, list(Day.__annotations__))


def chosen(catalog: Catalog, search: Search) -> list[Opening]:
    """A period picks every opening that it touches, and a gaming day only its own."""
    span = search.day and catalog.calendar(search).day_span(search.day)
    return [each for each in openings(catalog, search) if not span or each.belongs_to(*span)]


def day_of(opening: Opening, calendar: Calendar) -> Day:
    currency, closer, hands = opening.currency, opening.closer, opening.hands
    tray_adds_up = not (opening.lacks_entries or _changes_currency(opening.entries))
    hands_add_up = tray_adds_up and not opening.lacks_records and opening.dealt_in <= {currency}

    def money(amount: Decimal | None, known: bool = tray_adds_up) -> Money:
        return plain(amount, currency.places) if known else None

    def total(do: str) -> Decimal:
        return sum((Decimal(each["amount"]) for each in opening.standing(do)), Decimal(0))

    opener, closing = (_amount(count_of(opening, which)) for which in ("opener", "closer"))
    assert opener is not None
    counted_drop = _amount(next(reversed(opening.standing("count_drop")), None))
    drop = total("buy_in") if counted_drop is None else counted_drop
    win = None if closing is None else closing + total("credit") + drop - opener - total("fill")
    computed = hands.computed
    return {
        "log": opening.opener["log"],
        "table": opening.opener["table"],
        "test": opening.test,
        "day": opening.opener["day"],
        "gaming_day": str(calendar.day_of(opening.middle)),
        "opened": opening.opener["time"],
        "closed": closer["time"] if closer else None,
        "currency": currency.symbol,
        "opener": plain(opener, currency.places),
        "fills": money(total("fill")),
        "credits": money(total("credit")),
        "drop": money(drop),
        "closer": money(closing),
        "win": money(win),
        "hold": hold(win, drop) if tray_adds_up else None,
        "computed_win": money(computed, hands_add_up),
        "estimated_win": money(hands.estimated, hands_add_up),
        "difference": money(
            None if win is None or computed is None else win - computed, hands_add_up
        ),
        "buy_ins": money(total("buy_in")),
        "counted_drop": money(counted_drop),
        "rounds": opening.rounds,
        "unknown_stakes": hands.unknown_stakes,
        "rounds_after_close": opening.rounds_after_close,
        "notes": list(_notes(opening, total("buy_in"), counted_drop)),
    }


def hold(win: Decimal | None, drop: Decimal | None) -> float | None:
    return float(win / drop) if drop and win is not None else None


def count_of(opening: Opening, which: str) -> Json | None:
    """The "opener" or "closer" that stands: the last recount, if there was one."""
    first = opening.opener if which == "opener" else opening.closer
    # A restored log's recount of the opener is of its own first count, and not of this one.
    recounts = [
        each
        for each in opening.standing("recount")
        if each["of"] == which and each["currency"] == opening.opener["currency"]
        if which == "closer" or each["log"] == opening.opener["log"]
    ]
    return recounts[-1] if first and recounts else first


def _amount(entry: Json | None) -> Decimal | None:
    return Decimal(entry["amount"]) if entry else None


def _changes_currency(entries: list[Json]) -> bool:
    return any(each["currency"] != entries[0]["currency"] for each in entries)


def _notes(opening: Opening, buy_ins: Decimal, counted_drop: Decimal | None) -> Iterator[str]:
    currency, hands = opening.currency, opening.hands
    if opening.lacks_entries:
        yield "Some of its tray entries are missing from this log, so it can't be added up."
    elif _changes_currency(opening.entries):
        yield "The table's currency changed between its entries, so they can't be added up."
    elif counted_drop is not None and counted_drop != buy_ins:
        yield (
            f"The count room found {written_in(counted_drop, currency)} in the drop box, "
            f"and the buy-ins come to {written_in(buy_ins, currency)}."
        )
    if opening.logs[1:]:
        yield (
            f"The table was restored, so this is from logs {listed(opening.logs)}. A round that "
            "was never sent is in the tray's win, and not in the hands'."
        )
    if opening.lacks_records:
        yield "Some of its rounds or records are missing from this log, so the hands give no win."
    if opening.dealt_in - {currency}:
        yield "Some rounds were dealt in another currency, so the hands give no win."
    if unknown := hands.unknown_stakes:
        yield (
            f"The hands give no exact win, with {counted(unknown, 'unknown stake')}, "
            f"of which {hands.assumed_stakes:,} can be assumed."
        )
    if wrong := opening.wrong_payouts:
        yield (
            f"{counted(wrong, 'wrong payout')} {'was' if wrong == 1 else 'were'} not seen put "
            "right. The hands' win counts what was due, and any amendment on top of that."
        )
    if after := opening.rounds_after_close:
        yield f"The closed table then dealt {counted(after, 'round')}, which no day counts."
    if late := len(opening.amendments_after_close):
        yield f"The closed table then made {counted(late, 'amendment')}, which no day counts."
