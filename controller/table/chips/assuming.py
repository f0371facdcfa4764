"""What a spot probably holds, where a light sensor can't say: what was last keyed on it.

An assumption is never a stake. It is shown and recorded apart, and nothing locks by it.
"""

from controller.games.layout import ANTE
from controller.table.chips import stakes
from controller.table.state import Table
from controller.table.steps.kind import next_decision
from controller.table.values import Spot

ROUNDS_REMEMBERED = 3  # a seat that sits out this many probably has another player


def assumed(table: Table, spot: Spot) -> int | None:
    return likely(table, spot) if table.game.rules.assume_stakes else None


def likely(table: Table, spot: Spot) -> int | None:
    """For chips whose amount isn't known, whether or not the house assumes it."""
    if stakes.stake_of(table, spot) is not None:
        return None
    if spot.wager == ANTE:
        return _last_ante(table, spot.seat)
    decision = next_decision(table, spot.wager)
    size = stakes.as_locked(table, spot).size or (decision.size if decision else None)
    if size is None:
        return table.last_stakes.get(spot)
    ante = stakes.ante_of(table, spot.seat)
    ante = _last_ante(table, spot.seat) if ante is None else ante
    return size.high * ante if ante else None


def _last_ante(table: Table, seat: int) -> int | None:
    """Unless a bet that has been keyed since shows that it has changed."""
    ante = table.last_stakes.get(Spot(seat, ANTE))
    locks = (stakes.as_locked(table, spot) for spot in stakes.spots_of(table, seat))
    if ante and all(
        lock.size.allows(lock.stake, ante) for lock in locks if lock.size and lock.stake
    ):
        return ante
    return None


def remember(table: Table, spot: Spot, amount: int) -> None:
    if amount and table.game.rules.assume_stakes and table.game.wagers[spot.wager].opens:
        table.last_stakes[spot] = amount
        table.sat_out.pop(spot.seat, None)


def remember_round(table: Table) -> None:
    """A house that assumes nothing keeps only the last round's stakes, to be repeated."""
    seats = table.round.bets.seats
    if table.game.rules.assume_stakes:
        away = {spot.seat for spot in table.last_stakes} - {*seats}
        table.sat_out = {seat: table.sat_out.get(seat, 0) + 1 for seat in sorted(away)}
        for seat in [seat for seat in away if table.sat_out[seat] >= ROUNDS_REMEMBERED]:
            forget(table, seat)
    else:
        table.last_stakes, table.sat_out = {}, {}
    dealt_in = (spot for spot in table.setup.opening_spots if spot.seat in seats)
    table.last_stakes |= {s: stake for s in dealt_in if (stake := stakes.stake_of(table, s))}


def forget(table: Table, seat: int) -> None:
    """The seat's player has left."""
    table.last_stakes = {s: stake for s, stake in table.last_stakes.items() if s.seat != seat}
    table.sat_out.pop(seat, None)
