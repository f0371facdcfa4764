"""Watching locked spots for chips that come or go."""

from dataclasses import replace

from controller.games.layout import Role
from controller.table.incidents import report
from controller.table.stakes import deciding_seats
from controller.table.state import Change, Drift, Incident, Lock, Table
from controller.table.values import Level, Spot


def chips_moved(table: Table, spot: Spot, entry: int) -> None:
    round, level = table.round, table.felt.level(spot)
    if spot not in round.locks or not table.felt.is_used(spot):
        return
    lock = round.locks[spot]
    kind = _drift(lock, level)
    if kind is None:
        round.changes.pop(spot, None)
        round.reported.pop(spot, None)
    elif _is_ordinary(table, spot, kind, level):
        return
    elif spot in round.reported and _drift(Lock(lock.stake, round.reported[spot]), level) != kind:
        round.changes.pop(spot, None)  # partly put right, after it was reported
    elif spot in round.changes:
        round.changes[spot] = replace(round.changes[spot], kind=kind, level=level)
    else:
        round.changes[spot] = Change(kind, level, table.now + table.setup.grace_ms, entry)


def pending(table: Table) -> dict[Spot, Change]:
    """The changes that the clock will judge. A fold being collected waits for its step to end."""
    round = table.open_round
    if round is None or not round.changes:
        return {}
    may_fold = deciding_seats(table) if round.decision and round.decision.folds else []
    return {
        spot: change
        for spot, change in round.changes.items()
        if not (change.kind == "bet_reduced" and spot.seat in may_fold)
    }


def judge_changes(table: Table, *, closing: bool = False) -> None:
    round = table.open_round
    if round is None or not round.changes:
        return
    for spot, change in pending(table).items():
        if change.due > table.now and not closing:
            continue
        del round.changes[spot]
        out = spot.seat in round.folded or spot.seat in round.returned
        if _drift(round.locks[spot], change.level) is None or (out and change.kind != "late_bet"):
            continue
        round.reported[spot] = change.level
        label = table.game.wagers[spot.wager].label
        what = f"added to {label}" if change.kind == "late_bet" else f"taken from {label}"
        text = f"Seat {spot.seat}: chips {what} after it locked"
        report(table, Incident(change.kind, text, spot.seat, spot.wager, change.entry))


def _drift(lock: Lock, level: Level) -> Drift | None:
    """Anything between the stake and what the sensor read at the lock is no change."""
    bounds = (lock.stake, lock.sensed)
    if level is None:
        return "late_bet" if bounds == (0, 0) else None
    if level == 0:
        return None if 0 in bounds else "bet_reduced"
    known = [bound for bound in bounds if bound is not None] or [level]
    return "late_bet" if level > max(known) else "bet_reduced" if level < min(known) else None


def _is_ordinary(table: Table, spot: Spot, kind: Drift, level: Level) -> bool:
    round, role = table.round, table.game.wagers[spot.wager].role
    folded = spot.seat in round.folded
    if round.at_showdown:
        return not (folded and role is Role.STAY and kind == "late_bet" and level is not None)
    if role is Role.FEE:
        # It may be collected, and a light sensor there can't tell a folded hand from chips.
        return kind == "bet_reduced" or (folded and level is None)
    return False
