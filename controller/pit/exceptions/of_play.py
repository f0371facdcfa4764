"""Exceptions in the game: incidents, rulings, amendments, and irregular dealing."""

import json
import re
from collections.abc import Iterator

from controller.audit.searching.query import Where
from controller.audit.searching.rows import Facts
from controller.audit.telling.narration import payout_ending, ruled
from controller.games.summary import Json
from controller.pit.amounts import written
from controller.pit.exceptions.finding import Excerpt, Finding, seat_of, with_reason
from controller.view.changes import RULINGS, label, money, spaced

_AT_A_SEAT = re.compile(r"(?:stake|toke|share|fee|discard|card) (\d+)")
_LISTS_OF_SEATS = ("seats", "folded", "returned", "closed_seats", "by_hand")


def incidents(log: Excerpt) -> Iterator[Finding]:
    for each in log.events("incident"):
        ending = _how_it_ended(log, each) if each["kind"] == "wrong_payout" else ""
        yield Finding(each, each["kind"], None, each["text"] + ending, seat_of(each))


def rulings(log: Excerpt) -> Iterator[Finding]:
    for each in log.events("ruling"):
        if (do := each["do"]) != "amend":  # which has a record of its own
            name = RULINGS.get(do) or spaced(do).capitalize()
            text = with_reason(f"{name}: {ruled(each, log.game_at(each))}", each["reason"])
            yield Finding(each, do, each["by"], text, frozenset(_seats_changed(each)))
    for each in log.events("amendment"):
        moved = "no money moved"
        if adjustment := each["adjustment"]:
            amount = written(adjustment.lstrip("-"), log.game_at(each).currency.symbol)
            how = "collected from" if adjustment.startswith("-") else "paid to"
            moved = f"{amount} {how} seat {each['seat']}"
        text = with_reason(f"Round {each['round']} amended: {moved}", each["note"])
        yield Finding(each, "amendment", each["by"], text, seat_of(each))


def dealing(log: Excerpt) -> Iterator[Finding]:
    for each in log.notes("input"):
        game = log.game_at(each)
        if each["do"] == "stake":
            spot = f"Seat {each['seat']} {label(game, each['spot'])}"
            keyed = f"{spot} was keyed as {money(game, each['amount'])}"
        else:
            whose = f"Seat {each['seat']}" if each.get("seat") else "Every seat"
            keyed = f"{whose} was keyed with its last stakes"
        yield Finding(each, "keyed_late", each["by"], f"{keyed} after the showdown", seat_of(each))

    where = log.catalog.scope(log.search, Where("r.facts LIKE ?", ('%"table_closed":true%',)))
    where.add("r.closed >= ?", log.period[0])
    where.add("r.closed < ?", log.period[1])
    sql = f"""SELECT r.log, l.name, r.seq, r.closed, r.round, r.dealer
        FROM rounds r JOIN logs l ON l.log = r.log WHERE {where.sql}"""
    for *place, dealer in list(log.catalog.select(sql, where.values)):
        record = dict(zip(("log", "table", "seq", "time", "round"), place, strict=True))
        text = "The round was dealt while the table was closed"
        yield Finding(record, "table_closed", dealer or None, text)


def _seats_changed(ruling: Json) -> Iterator[int]:
    before, after = ruling["before"], ruling["after"]
    for name in before | after:
        if named := _AT_A_SEAT.match(name):
            yield int(named[1])
        elif name in _LISTS_OF_SEATS:
            moved = {*(before.get(name) or ())} ^ {*(after.get(name) or ())}
            yield from (int(str(each).partition(".")[0]) for each in moved)


def _how_it_ended(log: Excerpt, incident: Json) -> str:
    """The round's summary has each wrong payout as it last stood, in the order of their records."""
    if not (found := log.round_of(incident)):
        return ""
    facts: Facts = json.loads(found.facts)
    where = Where("e.log = ? AND e.round = ?", (found.log, found.round))
    where.add("e.kind = 'wrong_payout' AND e.seq < ?", incident["seq"])
    spot = [incident["seat"], incident["spot"]]
    earlier = sum([each["seat"], each["spot"]] == spot for each in log.catalog.events(where))
    own = [each[3:] for each in facts.get("wrong_payouts", ()) if each[:2] == spot]
    if earlier >= len(own):
        return ""
    held, put_right = own[earlier]
    grew = f". It came to hold {money(log.game_at(incident), held)}" * (held != incident["found"])
    return f"{grew}. {payout_ending(put_right, facts['outcome'])}"
