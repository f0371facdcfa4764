"""Rulings on a seat's wagers."""

from controller import words
from controller.games.layout import ANTE
from controller.table.chips import stakes
from controller.table.inputs import DeadHand, SetStake
from controller.table.round import Entry, Lock
from controller.table.rulings.refollow import follow_again
from controller.table.script import play
from controller.table.state import Refusal, Table
from controller.table.steps.kind import KINDS, kind_now, steps_left
from controller.table.values import Spot


def dead_hand(table: Table, ruling: DeadHand) -> None:
    script, seat = table.round.script, ruling.seat
    if ruling.dead:
        play(table, ruling, _return_wagers)
        return
    if table.seat(seat) not in table.round.bets.dead:
        raise Refusal(words.NOT_DEAD.format(seat=seat))
    script.drop(lambda input: isinstance(input, DeadHand) and input.seat == seat)
    follow_again(table)  # it may have made a bet since


def _return_wagers(table: Table, ruling: DeadHand, entry: Entry) -> None:
    kind_now(table).before_dead_hand(table, table.dealt_seat(ruling.seat))
    table.round.bets.dead.add(ruling.seat)
    stakes.find_returned(table)


def set_stake(table: Table, ruling: SetStake) -> None:
    spot = table.spot(ruling.seat, ruling.spot)
    table.dealt_seat(spot.seat)
    if problem := stakes.not_its_stake(table, spot, ruling.amount):
        raise Refusal(words.AT_SEAT.format(seat=spot.seat, problem=problem))
    if ruling.toke and table.game.wagers[spot.wager].progressive:
        raise Refusal(words.NEVER_PAID.format(seat=spot.seat, label=table.label(spot)))
    role = table.game.wagers[spot.wager].role
    for kind in KINDS.values():
        if role in kind.sets_stakes:
            kind.sets_stakes[role](table, ruling)
            return
    play(table, ruling, _relock)


def _relock(table: Table, ruling: SetStake, entry: Entry) -> None:
    bets, spot = table.round.bets, Spot(table.dealt_seat(ruling.seat), ruling.spot)
    if spot.seat in bets.dead:
        raise Refusal(words.BEING_RETURNED.format(seat=spot.seat))
    earlier, stays = stakes.as_locked(table, spot), spot.wager in table.game.stays
    # A ruling doesn't say at which decision a bet was made, so no ante may follow from it.
    sizes = {decision.size for decision in table.game.decisions(spot.wager)}
    size = None if len(sizes) > 1 else earlier.size
    toke = earlier.toke if ruling.toke is None else ruling.toke
    bets.locks[spot] = Lock(ruling.amount, earlier.sensed, size, toke=toke if ruling.amount else 0)
    stakes.find_returned(table)
    if stays and ruling.amount:
        bets.folded -= {spot.seat}
    if (stays or spot.wager == ANTE) and stakes.is_in(table, spot.seat):
        to_make = stakes.bets_to_make(table, spot.seat)
        if not all(_decided_later(table, each) for each in to_make):
            stakes.fold(table, spot.seat)
        elif stays:
            for each in filter(bets.locks.__contains__, to_make):
                _unlock(table, each)
    stakes.judge_limits(table, [spot])


def _decided_later(table: Table, spot: Spot) -> bool:
    decisions = table.game.decisions(spot.wager)
    later = (step for step in steps_left(table) if step in decisions)
    return any(spot.seat in KINDS[step.kind].seats(table, None) for step in later)


def _unlock(table: Table, spot: Spot) -> None:
    del table.round.bets.locks[spot]
    table.round.watch.changes.pop(spot, None)
    table.felt.keyed.pop(spot, None)
