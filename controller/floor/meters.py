"""Linked meters, for whoever runs the floor: adding one, correcting one, and their accounts."""

from dataclasses import fields
from decimal import Decimal
from typing import Any

from psycopg.rows import dict_row

from controller.audit.records import timestamp
from controller.audit.telling.meters import Movement, Statement
from controller.errors import BadInput, suggest
from controller.floor.database import NO_METERS, Connection, briefly, require_schema, schema_version
from controller.games.meter import Account, exact_text
from controller.games.side_bets import MeterTerms
from controller.poker.money import Currency, parse_in_any_currency

_BOOK = "SELECT book((%s::text, NULL, NULL, NULL, NULL, %s::text)::cause, %s, %s)"
_MOVEMENTS = """
    SELECT b.*, l.name AS table FROM bookings b LEFT JOIN logs l USING (log)
    WHERE b.meter = %s AND b.kind <> 'contribution' ORDER BY b.booking"""


def add_meter(db: Connection, name: str, terms: MeterTerms) -> None:
    _require_meters(db)
    with db.transaction():
        added = db.execute(
            "INSERT INTO meters VALUES (%s, %s, %s, %s) ON CONFLICT DO NOTHING",
            [name, terms.seed, terms.contribution, terms.reserve or 0],
        )
        if not added.rowcount:
            raise BadInput(f"the floor has a meter {name} already: floor meter set corrects it")
        db.execute(_BOOK, [name, None, "seed", terms.seed])


def set_meter(db: Connection, name: str, typed: str, reason: str) -> tuple[str, str]:
    """Book a correction. Returns what the meter stood at, and what it stands at now."""
    _require_meters(db)
    with briefly(db, "10s"):
        own = "SELECT seed, meter, terms -> 'currency' FROM meters WHERE name = %s FOR UPDATE"
        if (found := db.execute(own, [name]).fetchone()) is None:
            known = [each for (each,) in db.execute("SELECT name FROM meters ORDER BY name")]
            advice = suggest(name, known) if known else "see floor meter add"
            raise BadInput(f"the floor has no meter {name}; {advice}")
        seed, before, currency = found[0], found[1], Currency(**found[2] or {})
        given = typed if found[2] else parse_in_any_currency(typed)
        amount = Decimal(currency.text(currency.minor(given)))
        if amount < seed:
            raise BadInput(f"meter {name} can't stand below its seed, {seed:,f}")
        db.execute(_BOOK, [name, reason, "correction", amount - before])
    return exact_text(before, currency.places), f"{amount:f}"


def statements(db: Connection) -> list[Statement]:
    _require_meters(db)
    with db.transaction(), db.cursor(row_factory=dict_row) as cursor:
        db.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")  # while tables deal on
        return [
            _statement(meter, cursor.execute(_MOVEMENTS, [meter["name"]]).fetchall())
            for meter in cursor.execute("SELECT * FROM accounts ORDER BY name").fetchall()
        ]


def _require_meters(db: Connection) -> None:
    schema_version(db)
    require_schema(db, "meters", NO_METERS)


def _statement(meter: dict[str, Any], bookings: list[dict[str, Any]]) -> Statement:
    account, places = Account(*(meter[each.name] for each in fields(Account))), meter["places"]
    return Statement(
        name=meter["name"],
        label=f"{meter['name']} (test tables)" if meter["test"] else meter["name"],
        linked=meter["name"],
        stakes=meter["stakes"],
        account={name: exact_text(total, places) for name, total in vars(account).items()},
        balances=account.balances,
        movements=[_movement(booking, places) for booking in bookings],
    )


def _movement(booking: dict[str, Any], places: int) -> Movement:
    movement = Movement(
        time=timestamp(booking["time"].timestamp()),
        table=booking["table"] or "",
        round=booking["round"],
        kind=booking["kind"],
        amount=exact_text(booking["amount"], places),
    )
    if booking["kind"] == "share":
        movement["seat"], movement["share"] = booking["seat"], booking["share"]
    who = f"claim {booking['claim']}" if booking["claim"] else None
    notes = [
        who if booking["table"] else f"by {booking['booked_by']}",
        booking["keyed"] and "keyed by a supervisor",
        booking["reversed"] and "later reversed",
        booking["reason"],
    ]
    if note := ", ".join(filter(None, notes)):
        movement["note"] = note
    return movement
