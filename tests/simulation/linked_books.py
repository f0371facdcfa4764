"""Checking a linked meter against what its tables' own logs say was staked and paid.

The tables' side is read from the rounds' summaries. The floor books from other records, `meter`.
"""

import json
import subprocess
import sys
from collections import Counter
from decimal import Decimal
from itertools import groupby

from psycopg.rows import namedtuple_row

from controller.floor.database import Database
from controller.games.meter import shares_of
from controller.poker.money import parse_percent
from tests import logs
from tests.floor import linked

BOOKINGS = "SELECT b.*, l.name FROM bookings b LEFT JOIN logs l USING (log) ORDER BY booking"
AT_ONCE = """
    SELECT count(*) FROM claims a JOIN claims b ON a.log < b.log
        AND abs(extract(epoch FROM a.arrived - b.arrived)) < 0.1"""


def check_books(dsn, states):
    rounds, stakes, paid, heard = 0, Counter(), {}, {}
    for state in states:
        for check in "verify", "replay":
            _tablectl("audit", check, "--state", state.root)
        rounds += _read_log(state, stakes, paid, heard)
    _tablectl("floor", "verify", "--dsn", dsn)
    printed = json.loads(_tablectl("floor", "meters", "--json", "--dsn", dsn))
    with Database.at(dsn).connect() as db:
        bookings = db.cursor(row_factory=namedtuple_row).execute(BOOKINGS).fetchall()
        assert db.execute("SELECT * FROM alarms").fetchall() == []
        claims = Counter(state for (state,) in db.execute("SELECT state FROM claims"))
        [(at_once,)] = db.execute(AT_ONCE)
    assert not claims["awarded"], "every round is sealed, so every claim is paid or reversed"

    rate, fed = linked.TERMS.contribution + linked.TERMS.reserve, Counter()
    for booking in (b for b in bookings if b.kind == "contribution"):
        fed[booking.name, booking.round] += booking.amount
    assert fed == Counter({round: count * rate for round, count in stakes.items()})

    shares = [b for b in bookings if b.kind == "share"]
    standing = [((b.name, b.round, b.seat), b.amount) for b in shares if not b.reversed]
    assert sorted(standing) == sorted(paid.items())
    booked = {(b.name, b.round, b.claim, b.seat, b.amount) for b in shares}
    assert {(*award, amount) for award, amount in heard.items()} <= booked
    _check_each_award(bookings)

    # A reversed share and the correction that returns it cancel out, and no table paid it.
    account = {name: Decimal(total) for name, total in printed["account"].items()}
    returned = sum(b.amount for b in shares if b.reversed)
    house = account["seeds"] + account["top_ups"] + account["corrections"] - returned
    left = house + stakes.total() * rate - sum(paid.values())
    assert left == account["meter"] + account["reserve"]
    assert (printed["balances"], printed["stakes"]) == (True, stakes.total())
    return {
        "rounds in the logs": rounds,
        "stakes in action": stakes.total(),
        "shares paid": len(paid),
        "of them keyed": sum(b.keyed for b in shares if not b.reversed),
        "claims paid as awarded": claims["paid"],
        "pairs of tables' claims that came within 0.1 s": at_once,
        "claims reversed": claims["reversed"],
        **{f"in the account: {name}": total for name, total in account.items()},
    }


def _tablectl(*words):
    command = [sys.executable, "-m", "controller", *map(str, words)]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def _read_log(state, stakes, paid, heard):
    records, rounds = [json.loads(line) for line in logs.lines_of(state)], 0
    name = records[-1]["data"]["table"]
    for kind, data in ((record["type"], record["data"]) for record in records):
        assert "fault" not in data, data
        if kind == "input" and data["do"] == "award":
            for seat, amount in data["shares"].items():
                award = name, data["round"], data["claim"], int(seat)
                assert award not in heard
                heard[award] = Decimal(amount)
        rounds += kind == "round_closed"
        for seat in data["summary"]["seats"] if kind == "round_closed" else ():
            wager, round = seat["wagers"].get("jackpot"), data["summary"]["round"]
            if wager and wager["result"] in ("win", "lose"):
                stakes[name, round] += 1
            if wager and "share" in wager:
                paid[name, round, seat["seat"]] = Decimal(wager["net"]) + Decimal(wager["stake"])
    return rounds


def _check_each_award(bookings):
    """Each was priced on what all before it had left, so no money went to two tables."""
    meter = reserve = 0
    for _, run in groupby(bookings, lambda b: (b.log, b.round, b.claim, b.kind)):
        run = list(run)
        if run[0].kind == "share":
            assert meter >= linked.TERMS.seed
            due = shares_of(meter, {b.seat: parse_percent(b.share) for b in run}, 2)
            assert any(b.keyed for b in run) or {b.seat: b.amount for b in run} == due
        for booking in run:
            meter += booking.amount * (-1 if booking.kind == "share" else 1) - booking.reserved
            reserve += booking.reserved
            assert reserve >= 0
