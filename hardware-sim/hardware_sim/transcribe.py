"""An audited round as a scenario, so that a fault from the floor becomes a test."""

from collections.abc import Iterator
from typing import Any

import yaml

from controller.audit.playback import tables_through
from controller.audit.records import Record
from controller.games.defaults import house_game
from controller.games.summary import Json
from controller.stored import codec
from controller.table import machine
from controller.table.chips import paying
from controller.table.chips.assuming import assumed
from controller.table.lifecycle import QUIET_MS
from controller.table.state import Table
from controller.table.steps.fees import LIFTED_FEE_MS, exchange_offered, exchanges
from controller.table.values import Spot, parse_spot
from controller.view.public import public_view
from hardware_sim import transcribed_meters as meters

_LEADS = {"reader": "shoe", "sensors": "spots"}


def transcribe(records: list[Record]) -> str:
    """`records` are those of one closed round."""
    history = [(r, t) for r, t in tables_through(records) if r.type in ("round_opened", "input")]
    opening, setup = history[0][1], history[0][1].setup
    last = next(table for _, table in reversed(history) if table.open_round)
    steps = [*meters.opening_steps(opening, last), *_opening(opening), *_inputs(history)]
    presence = (
        any(r.data.get("do") == "chips" and r.data["amount"] is None for r, _ in history)
        or None in opening.felt.sensed.values()
    )
    head = {
        "game": setup.game,
        "seats": setup.seats,
        "sensors": "presence" if presence else "amounts",
        "currency": setup.currency.model_dump(),
        "timing": {"grace": setup.grace_ms / 1000},
    }
    lines = [f"# Round {opening.rounds + 1} of table {setup.table}, opened {history[0][0].time}."]
    lines += [f"# {remark}" for remark in meters.remarks(last)]
    lines += [_line(key, value) for key, value in head.items()]
    rules = {"rules": _unusual(setup.game, meters.with_own_meters(last))}
    lines += yaml.safe_dump(rules, default_flow_style=None, sort_keys=False).splitlines()
    return "\n".join([*lines, "steps:", *(f"  - {_line(*step)}" for step in steps), ""])


def _unusual(game: str, rules: Json) -> Json:
    """The options that aren't the game's defaults. Side bets and tables are set one by one."""
    usual = house_game(game).rules.model_dump(mode="json")

    def changed(own: Json, usual: Json) -> Json:
        return {name: value for name, value in own.items() if (name, value) not in usual.items()}

    rules = changed(rules, usual)
    for name in rules.keys() & {"side_bets", "paytables"}:
        rules[name] = changed(rules[name], usual[name])
    for name, bet in rules.get("side_bets", {}).items():
        if isinstance(bet, dict):
            rules["side_bets"][name] = changed(
                bet, usual["side_bets"].get(name, dict.fromkeys(bet))
            )
    return rules


def _line(key: str, value: Any) -> str:
    text = yaml.safe_dump([value], default_flow_style=True, sort_keys=False, width=10**6)
    return f"{key}: {text.strip()[1:-1]}"


def _opening(table: Table) -> Iterator[tuple[str, Any]]:
    felt, text = table.felt, table.setup.currency.text
    for seat in felt.closed_seats:
        yield "supervisor", {"do": "close_seat", "seat": seat}
    for spot in felt.by_hand:
        yield "supervisor", {"do": "key_by_hand", "seat": spot.seat, "spot": spot.wager}
    for wager, (low, high) in table.limits.items():
        yield "supervisor", {"do": "set_limits", "spot": wager, "min": text(low), "max": text(high)}
    for seat, card in table.players.cards.items():
        yield "dealer", {"do": "seat_player", "seat": seat, "player": card}
    # Keyed before the chips come, an amount lapses, and is assumed from then on.
    likely = {spot: assumed(table, spot) for spot in table.last_stakes}
    yield from _keyed("stake", {spot: text(each) for spot, each in likely.items() if each})
    for seat in sorted({spot.seat for spot in felt.sensed}):
        down = {s.wager: text(level) or 1 for s, level in felt.sensed.items() if s.seat == seat}
        yield "chips", {"seat": seat, **down}
    yield from _keyed("stake", {spot: text(amount) for spot, amount in felt.keyed.items()})
    yield from _keyed("toke", {spot: text(amount) for spot, amount in felt.tokes.items()})
    if _is_in_doubt(table):
        yield "wire", "noise"  # stands for whatever cast doubt on the round before it opened


def _keyed(do: str, amounts: dict[Spot, str]) -> Iterator[tuple[str, Any]]:
    for spot, amount in amounts.items():
        yield "dealer", {"do": do, "seat": spot.seat, "spot": spot.wager, "amount": amount}


def _is_in_doubt(table: Table) -> bool:
    stray = table.last_stray and table.waiting[0].ms - table.last_stray < QUIET_MS
    return bool(table.doubt or stray)


def _renumbered(input: Json, opening: Table) -> Json:
    """In the scenario this is the table's first round, and its incidents are the first too."""
    if input.get("incidents"):
        earlier = opening.incidents - _is_in_doubt(opening)
        input = input | {"incidents": [number - earlier for number in input["incidents"]]}
    return {name: value for name, value in input.items() if name != "round"}


def _inputs(history: list[tuple[Record, Table]]) -> Iterator[tuple[str, Any]]:
    currency, before = history[0][1].setup.currency, history[0][1]
    leads = {name: _LEADS.get(lost.role) for name, lost in before.felt.lost.items()}
    for record, table in history[1:]:
        data = record.data
        if "refused" in data or len(table.waiting) > len(before.waiting):
            before = table
            continue
        # What waited for the sensors is played in the order in which it happened on the felt.
        taken = [
            each for each in machine.in_felt_order(before.waiting) if each not in table.waiting
        ]
        inputs = [*(codec.encode(each, currency) for each in taken), data]
        if _time_matters(before):
            yield "wait", min(inputs[0]["ms"] - before.now, LIFTED_FEE_MS + 1000) / 1000
        if before.open_round and not table.open_round:
            yield "expect", _expectation(before)
        for input in inputs:
            for own in meters.on_own_meter(input, before):
                yield from _step(_renumbered(own, history[0][1]), leads)
        before = table


def _time_matters(table: Table) -> bool:
    round = table.open_round
    lifted = bool(round and exchanges(round).lifted and exchange_offered(table))
    waiting = round and (round.watch.changes or any(paying.deadlines(table)))
    return lifted or bool(waiting and table.setup.grace_ms)


def _step(input: Json, leads: dict[str, str | None]) -> Iterator[tuple[str, Any]]:
    match input:
        case {"do": "card", "card": card}:
            yield "draw", card
        case {"do": "chips", "spot": name, "amount": amount}:
            spot = parse_spot(name)
            yield "chips", {"seat": spot.seat, spot.wager: amount or 1}
        case {"do": "next" | "close"}:
            yield "press", "next"
        case {"do": "restart"}:
            yield "power", "cut"
        case {"do": "damaged"}:
            yield "wire", "noise"
        case {"do": "lost", "device": device, "role": role} if role in _LEADS:
            leads[device] = _LEADS[role]
            yield "unplug", leads[device]
        case {"do": "found", "device": device} if leads.get(device):
            yield "plug", leads[device]
        case {"by": _, **fields} if input["do"] != "sign_out":
            typed = {name: value for name, value in fields.items() if name not in ("ms", "fault")}
            yield "supervisor" if "reason" in typed else "dealer", typed


def _expectation(table: Table) -> Json:
    view = public_view(table)
    own = {m["wager"]: m["amount"] for m in view["meters"] if not m["linked"]}
    return {
        "step": view["step"],
        "held": view["held"],
        "incidents": sorted({incident["kind"] for incident in view["incidents"]}),
        "net": {s["seat"]: s["result"]["net"] for s in view["seats"] if "result" in s},
        **({"meters": own} if own else {}),
    }
