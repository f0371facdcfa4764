"""Watching locked spots for chips that come or go."""

from controller.games.layout import Role
from controller.table.chips.stakes import deciding_seats
from controller.table.holds import report
from controller.table.round import Change, Drift, Incident, Lock
from controller.table.state import Table
from controller.table.values import Level, Spot


def chips_moved(table: Table, spot: Spot, entry: int) -> None:
    lock, level = table.round.bets.locks.get(spot), table.felt.level(spot)
    if lock is None or not table.felt.is_used(spot):
        return
    changes, reported = table.round.watch.changes, table.round.watch.reported
    kind = _drift(lock, level)
    if kind is None:
        changes.pop(spot, None)
        reported.pop(spot, None)
    elif _is_ordinary(table, spot, kind, level):
        return
    elif spot in reported and _drift(Lock(lock.stake, reported[spot]), level) != kind:
        changes.pop(spot, None)  # partly put right, after it was reported
    elif spot in changes:
        changes[spot] = changes[spot]._replace(kind=kind, level=level)
    else:
        changes[spot] = Change(kind, level, table.now + table.setup.grace_ms, entry)


def pending(table: Table) -> dict[Spot, Change]:
    """The changes that the clock will judge. A fold being collected waits for its step to end."""
    round = table.open_round
    if round is None or not round.watch.changes:
        return {}
    may_fold = deciding_seats(table) if round.decision and round.decision.folds else []
    return {
        spot: change
        for spot, change in round.watch.changes.items()
        if not (change.kind == "bet_reduced" and spot.seat in may_fold)
    }


def judge_changes(table: Table, *, closing: bool = False) -> None:
    round = table.open_round
    if round is None or not round.watch.changes:
        return
    for spot, change in pending(table).items():
        if change.due > table.now and not closing:
            continue
        del round.watch.changes[spot]
        out = spot.seat in round.bets.folded or spot.seat in round.bets.returned
        undone = _drift(round.bets.locks[spot], change.level) is None
        if undone or (out and change.kind != "late_bet"):
            continue
        round.watch.reported[spot] = change.level
        facts = {"label": table.label(spot)}
        report(table, Incident(change.kind, "moved", facts, spot.seat, spot.wager, change.entry))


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
    round, wager = table.round, table.game.wagers[spot.wager]
    folded = spot.seat in round.bets.folded
    if round.at_showdown:
        stays = wager.role is Role.STAY
        return not (folded and stays and kind == "late_bet" and level is not None)
    if wager.is_collected:
        # A folded hand may be laid on a later wager's spot, and a light sensor takes it for chips.
        return kind == "bet_reduced" or (folded and level is None and not wager.opens)
    return False
