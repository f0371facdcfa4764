"""Stakes that the dealer takes off the felt before the showdown, such as a progressive's."""

from controller.table.chips import stakes
from controller.table.inputs import Chips
from controller.table.state import Table
from controller.table.steps.kind import kind_now
from controller.table.values import Level, Spot


def collected(table: Table) -> dict[Spot, Level]:
    """Those of the open round. A void must give them back, and no chips show whose they were."""
    locks = table.round.bets.locks
    gone = (spot for spot in _to_collect(table) if not _has_lain_still(table, spot))
    amounts = {spot: locks[spot].stake or stakes.stake_of(table, spot) for spot in gone}
    return kind_now(table).collected(table) | amounts


def uncollected(table: Table) -> tuple[Spot, ...]:
    """The open round's progressive stakes that would play again, free, if they were left."""
    returned, progressives = table.round.bets.returned, table.game.progressives
    spots = (s for s in _to_collect(table) if s.wager in progressives and s.seat not in returned)
    return tuple(spot for spot in spots if _has_lain_still(table, spot))


def _to_collect(table: Table) -> list[Spot]:
    bets, wagers = table.round.bets, table.game.wagers
    taken = {name for name in wagers if wagers[name].is_collected} - stakes.closed_wagers(table)
    return [s for s in bets.locks if s.wager in taken and s.seat in bets.seats and bets.has(s)]


def _has_lain_still(table: Table, spot: Spot) -> bool:
    """A progressive's chip that has moved since the first card is a new one."""
    if table.felt.level(spot) == 0:
        return False
    inputs = (entry.input for entry in table.round.script.entries)
    moved = any(isinstance(input, Chips) and input.spot == spot for input in inputs)
    return not (moved and table.game.wagers[spot.wager].opens)
