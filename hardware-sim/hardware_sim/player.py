"""Acting out a scenario, and checking what it expects against what the display shows."""

import json
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path
from typing import IO

from controller.audit.telling.recall import ClosedRound, recent_rounds
from controller.errors import BadInput, CheckFailed
from controller.games.summary import Json
from controller.view.shapes import View
from hardware_sim.bench import virtual_table
from hardware_sim.scenario import Expect, Scenario, Step
from hardware_sim.screen import Refused
from hardware_sim.table import CannotDo, WiredTable


@dataclass
class Played:
    rounds: list[ClosedRound] = field(default_factory=list)
    failure: str | None = None


def play_scenario(
    scenario: Scenario, state: Path | None = None, views: IO[str] | None = None
) -> Played:
    played, script = Played(), scenario.script
    extra: Json = {"state": str(state.resolve())} if state else {}
    with virtual_table(script, timing=script.timing.model_dump(), **extra) as bench:
        first = bench.view["round"]
        try:
            played.failure = play_on(bench, scenario, views)
        except CannotDo as reason:
            raise BadInput(str(reason)) from None
        closed = bench.screen.view.get("round", first) - first
        if state and not played.failure:
            bench.leave_tidy()
        bench.stop()
        played.rounds = recent_rounds(bench.state.sealed, closed)[::-1]
    return played


def play_on(table: WiredTable, scenario: Scenario, views: IO[str] | None = None) -> str | None:
    """Returns the first failure, with its file and line."""
    for i, step in enumerate(scenario.script.steps):
        where = scenario.file.where(("steps", i))
        try:
            act(table, scenario, step)
        except CannotDo as reason:
            raise CannotDo(f"{where}: {reason}") from None
        except CheckFailed as failure:
            return f"{where}: {failure}"
        finally:
            if views and (view := table.screen.view):
                views.write(json.dumps(view, separators=(",", ":")) + "\n")
    return None


def act(table: WiredTable, scenario: Scenario, step: Step) -> None:
    if step.chips is not None:
        amounts = scenario.amounts(step.chips)
        table.clear() if amounts is None else table.lay(amounts)
    elif step.draw is not None:
        table.draw(step.draw)
    elif step.press:
        table.press()
    elif command := step.dealer or step.supervisor:
        try:
            (table.dealer if step.dealer else table.supervisor)(**command)
        except Refused as refusal:
            raise CheckFailed(f"expected {command['do']} to be taken, but: {refusal}") from None
    elif step.power:
        table.cut_power() if step.power == "cut" else table.upgrade()
    elif step.unplug:
        table.unplug(step.unplug)
    elif step.plug:
        table.plug(step.plug)
    elif step.wire:
        table.spoil(step.wire)
    elif step.stuck:
        table.stuck.add(step.stuck)
    elif step.wait is not None:
        time.sleep(step.wait)
        table.screen.catch_up()
    elif step.expect and (wrong := list(differences(step.expect, table.view))):
        raise CheckFailed("; ".join(wrong))


def differences(expect: Expect, view: View) -> Iterator[str]:
    incidents = None if expect.incidents is None else sorted(expect.incidents)
    warnings = None if expect.warnings is None else sorted(expect.warnings)
    for name, expected, found in [
        ("step", expect.step, view["step"]),
        ("held", expect.held, view["held"]),
        ("incidents", incidents, sorted({incident["kind"] for incident in view["incidents"]})),
        (
            "warnings",
            warnings,
            sorted({note["code"] for note in view["notes"] if "number" in note}),
        ),
    ]:
        if expected not in (None, found):
            yield f"expected {name} {json.dumps(expected)}, found {json.dumps(found)}"
    for seat, net in expect.net.items():
        result = view["seats"][seat - 1].get("result")
        shown = result["net"] if result else None
        if (net and net.gain) != (shown and Decimal(shown)):
            wanted = net.gain if net else "no amount"
            yield f"expected net {wanted} for seat {seat}, found {shown or 'no amount'}"
    meters = {meter["wager"]: meter["amount"] for meter in view["meters"]}
    for wager, amount in expect.meters.items():
        if amount != ((shown := meters[wager]) and Decimal(shown)):
            yield f"expected the meter of {wager} at {amount}, found {shown or 'no amount'}"
