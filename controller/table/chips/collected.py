"""Stakes that the dealer takes off the felt before the showdown, such as a progressive's."""

from controller.table.chips import stakes
from controller.table.state import Table
from controller.table.steps.kind import kind_now
from controller.table.values import Level, Spot


def collected(table: Table) -> dict[Spot, Level]:
    """Those of the open round. A void must give them back, and no chips show whose they were."""
    bets, wagers = table.round.bets, table.game.wagers
    taken = {name for name in wagers if wagers[name].is_collected} - stakes.closed_wagers(table)
    locked = (spot for spot in bets.locks if bets.has(spot) and spot.wager in taken)
    return kind_now(table).collected(table) | {s: stakes.stake_of(table, s) for s in locked}
