"""What search and reports need of a segment. A table's index and the floor both hold this.

`floor verify` works the rows out again, so those of an old record must never change.
"""

import hashlib
import json
import re
from collections.abc import Callable, Iterator
from decimal import Decimal
from typing import Any, NotRequired

from typing_extensions import TypedDict

from controller.audit.proving.chain import Segment, understanding
from controller.audit.records import Record
from controller.games.layout import SHOWDOWN
from controller.games.summary import Money, RoundSummary, WagerSummary, amount_won
from controller.games.wording import apart
from controller.table.events import DealtRound

Row = tuple[Any, ...]
Rows = dict[str, list[Row]]  # by table

# Every table also has `log`, which says whose records these are.
COLUMNS = {
    "rounds": ("seq", "round", "opened", "closed", "dealer", "dealer_name", "setup", "facts"),
    "seats": ("seq", "seat", "hand", "won"),
    "events": ("seq", "time", "round", "type", "kind", "data"),
    "notes": ("seq", "time", "round", "type", "data"),
    "setups": ("id", "setup"),
}
_EVENTS = {"incident": "kind", "ruling": "do", "amendment": "by"}  # with the field kept as `kind`
# The floor picks the same records by itself, in SQL, so it has them from older shippers too.
NOTED = frozenset(
    {
        *("tray", "seated", "created", "started", "config_changed", "staff_changed"),
        *("sign_in_failed", "clock_jump", "journal_set_aside", "sealed_damaged", "loss_accepted"),
    }
)
_KEYING = (b'"data":{"do":"stake"', b'"data":{"do":"same_stakes"')

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")

_compact = json.JSONEncoder(separators=(",", ":")).encode


class Facts(TypedDict):
    """What a report needs of a round."""

    outcome: str
    incidents: list[str]
    over_cap: list[Money]
    wagers: list[list[Any]]  # seat, name, stake, result, net
    rulings: list[str]  # who made each
    awards: NotRequired[list[list[Any]]]  # seat, name, net, and its net on an assumed stake
    shares: NotRequired[list[list[Any]]]  # seat, wager, share, net; each is in `wagers` too
    assumed: NotRequired[list[list[Any]]]  # as `wagers`
    tokes: NotRequired[list[list[Any]]]
    meters: NotRequired[dict[str, str]]  # what each showed
    players: NotRequired[list[list[Any]]]  # seat, card
    wrong_payouts: NotRequired[list[list[Any]]]  # seat, spot, due, found, whether it was put right
    table_closed: NotRequired[bool]


def thousandths(amount: Decimal) -> int:
    """Money as a whole number that compares rightly in any currency."""
    return int(amount * 1000)


def storable(value: Any) -> Any:
    """JSON's text, less what a database refuses: a NUL, or half of a surrogate pair."""
    if isinstance(value, dict):
        return {storable(key): storable(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(storable, value))
    return _UNSTORABLE.sub("\N{REPLACEMENT CHARACTER}", value) if isinstance(value, str) else value


def rows_of(segment: Segment[Any]) -> Rows:
    """A round's `seq` is that of its seal."""
    with understanding(segment):
        return _rows(segment)


def _rows(segment: Segment[Any]) -> Rows:
    rows: Rows = {name: [] for name in COLUMNS}
    records = [record for record in segment.records if record.type != "input"]  # a fifth of them
    for record in records:
        if record.type in _EVENTS:
            data = record.data
            kind = storable(data[_EVENTS[record.type]])
            event = record.seq, record.time, data["round"], record.type, kind
            rows["events"].append((*event, _compact(record.stored())))
    opened, closed = segment.first("round_opened"), segment.first("round_closed")
    rows["notes"] = list(_notes(segment.records))
    if opened and closed:
        seq, summary = segment.seal.seq, closed.data["summary"]
        setup = _compact(opened.stored()["setup"])
        setup_id = hashlib.sha256(setup.encode()).hexdigest()[:16]
        dealer = summary["dealt_by"] or {"id": "", "name": ""}
        when, who = (opened.time, closed.time), storable([dealer["id"], dealer["name"]])
        rulings = [r.data["by"] for r in records if r.type == "ruling" and r.data["round"]]
        booked = (r.data for r in records if r.type == "meter" and "shown" in r.data)
        facts = _compact(_facts(summary, rulings, {m["wager"]: m["shown"] for m in booked}))
        rows["setups"] = [(setup_id, setup)]
        rows["rounds"] = [(seq, summary["round"], *when, *who, setup_id, facts)]
        rows["seats"] = [
            (seq, seat["seat"], seat["hand"], thousandths(amount_won(seat)))
            for seat in summary["seats"]
        ]
    return rows


def _notes(records: list[Record]) -> Iterator[Row]:
    """With the NOTED records go the stakes that were keyed after the showdown, as type "input"."""
    opened, shown = None, False
    for record in records:
        if record.type == "input":
            keyed = shown and any(do in record.line for do in _KEYING)
            noted = keyed and "refused" not in record.data
        else:
            noted = record.type in NOTED
            if record.type == "round_opened":
                opened = record
            elif record.type == "step" and SHOWDOWN.encode() in record.line:
                shown = shown or record.data["step"] == SHOWDOWN
        if noted:
            round = opened and opened.data["round"]
            yield record.seq, record.time, round, record.type, _compact(record.stored())


def _facts(summary: DealtRound, rulings: list[str], meters: dict[str, str]) -> Facts:
    seats = summary["seats"]
    facts: Facts = {
        "outcome": summary["outcome"],
        "incidents": [incident["kind"] for incident in summary["incidents"]],
        "over_cap": [seat["over_cap"] for seat in seats if "over_cap" in seat],
        "wagers": _wagers(summary, lambda wager: wager),
        "rulings": rulings,
    }
    if awards := [
        [seat["seat"], name, award["net"], award["assumed"]["net"] if "assumed" in award else None]
        for seat in seats
        for name, award in seat.get("awards", {}).items()
    ]:
        facts["awards"] = awards
    if shares := [
        [seat["seat"], name, wager["share"], wager["net"]]
        for seat in seats
        for name, wager in seat["wagers"].items()
        if "share" in wager
    ]:
        facts["shares"] = shares
    if assumed := _wagers(summary, lambda wager: apart(wager, "assumed")):
        facts["assumed"] = assumed
    if tokes := _wagers(summary, lambda wager: apart(wager, "toke")):
        facts["tokes"] = tokes
    if meters:
        facts["meters"] = meters
    if players := [[seat["seat"], seat["player"]] for seat in seats if "player" in seat]:
        facts["players"] = players
    if wrong := [
        [each["seat"], each["spot"], each["due"], each["found"], each["put_right"]]
        for each in summary["incidents"]
        if each["kind"] == "wrong_payout"
    ]:
        facts["wrong_payouts"] = wrong
    if "table_closed" in summary["flags"]:
        facts["table_closed"] = True
    return facts


def _wagers(
    summary: RoundSummary, part: Callable[[WagerSummary], WagerSummary | None]
) -> list[list[Any]]:
    return [
        [seat["seat"], name, money["stake"], money["result"], money["net"]]
        for seat in summary["seats"]
        for name, wager in seat["wagers"].items()
        if (money := part(wager))
    ]
