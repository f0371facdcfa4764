"""Rulings on the table itself, and on rounds that have closed."""

from controller import words
from controller.table.chips import assuming
from controller.table.day import players
from controller.table.events import AmendmentEvent
from controller.table.inputs import Amend, CloseSeat, KeyByHand, SetLimits
from controller.table.state import Refusal, Table


def close_seat(table: Table, ruling: CloseSeat) -> None:
    seats = set(table.felt.closed_seats) - {table.seat(ruling.seat)}
    table.felt.closed_seats = tuple(sorted(seats | {ruling.seat} if ruling.closed else seats))
    if ruling.closed:
        players.free(table, ruling.seat)
    if ruling.closed and table.game.rules.assume_stakes:
        assuming.forget(table, ruling.seat)


def key_by_hand(table: Table, ruling: KeyByHand) -> None:
    wagers = [ruling.spot] if ruling.spot else table.game.wagers
    named = {table.spot(ruling.seat, wager) for wager in wagers}
    spots = set(table.felt.by_hand) - named
    table.felt.by_hand = tuple(sorted(spots | named if ruling.by_hand else spots))


def set_limits(table: Table, ruling: SetLimits) -> None:
    if ruling.min is not None and ruling.max is not None and ruling.min > ruling.max:
        raise Refusal(words.LIMITS_REVERSED)
    table.limits[table.spot(1, ruling.spot).wager] = ruling.min, ruling.max


def amend(table: Table, ruling: Amend) -> None:
    if not 1 <= ruling.round <= table.rounds:
        raise Refusal(words.NO_SUCH_ROUND.format(round=ruling.round))
    adjustment = (ruling.pay or 0) - (ruling.collect or 0)
    if adjustment and ruling.seat is None:
        raise Refusal(words.ADJUSTMENT_NEEDS_SEAT)
    amendment = AmendmentEvent(
        round=ruling.round,
        seat=None if ruling.seat is None else table.seat(ruling.seat),
        adjustment=table.setup.currency.text(adjustment or None),
        note=ruling.reason,
        by=ruling.by,
    )
    table.emit("amendment", amendment)
