"""What a dealer may key in, to mend a sensor's mistake or to give an amount that it can't."""

from controller import words
from controller.games.layout import ANTE
from controller.table.chips import stakes
from controller.table.inputs import Fold, KeyStake, RepeatStakes
from controller.table.round import Entry
from controller.table.state import Refusal, Table
from controller.table.steps.kind import kind_now
from controller.table.values import Spot


def key_in_betting(table: Table, keyed: KeyStake) -> None:
    table.felt.keyed[_open_spot(table, keyed)] = keyed.amount


def key_in_round(table: Table, keyed: KeyStake, entry: Entry) -> None:
    spot = _open_spot(table, keyed)
    if spot in table.round.bets.locks:
        _fill_in(table, spot, keyed.amount)
    elif table.round.at_showdown:
        raise Refusal(words.NO_MORE_BETS)
    else:
        kind_now(table).key(table, spot, keyed.amount)


def repeat_stakes(table: Table, repeat: RepeatStakes) -> None:
    spots = repeatable(table, repeat.seat)
    if not spots:
        raise Refusal(words.NOTHING_TO_REPEAT)
    table.felt.keyed |= {spot: table.last_stakes[spot] for spot in spots}


def repeatable(table: Table, seat: int | None = None) -> list[Spot]:
    """Covered spots whose amount is unknown now, and was known in the last round."""
    spots = (spot for spot in table.last_stakes if seat in (None, spot.seat))
    return [spot for spot in spots if stakes.stake_of(table, spot) is None]


def fold(table: Table, fold: Fold, entry: Entry) -> None:
    bets, seat = table.round.bets, fold.seat
    if table.round.at_showdown:
        raise Refusal(words.TOO_LATE_TO_FOLD)
    if not stakes.bets_to_make(table, table.dealt_seat(seat)):
        last = Spot(seat, table.game.decisions()[-1].spot)
        raise Refusal(words.BET_MADE.format(seat=seat, label=table.label(last)))
    if seat in bets.returned:
        raise Refusal(words.BEING_RETURNED.format(seat=seat))
    if not bets.has(Spot(seat, ANTE)) and stakes.has_entry(table, seat):
        raise Refusal(words.NO_DECISION.format(seat=seat))
    stakes.fold(table, seat)


def _open_spot(table: Table, keyed: KeyStake) -> Spot:
    spot = table.spot(keyed.seat, keyed.spot)
    if spot.seat in table.felt.closed_seats:
        raise Refusal(words.SEAT_CLOSED.format(seat=spot.seat))
    return spot


def _fill_in(table: Table, spot: Spot, amount: int) -> None:
    bets, known = table.round.bets, stakes.stake_of(table, spot)
    if known == amount:
        return
    if known is not None or amount == 0:
        raise Refusal(words.STAKE_LOCKED.format(seat=spot.seat, label=table.label(spot)))
    locked = list(filter(bets.has, stakes.spots_of(table, spot.seat)))
    fitting = [other for other in locked if not stakes.wrong_size(table, other)]
    before = bets.locks[spot]
    bets.locks[spot] = before._replace(stake=amount, keyed_late=True)
    if problem := next(filter(None, (stakes.wrong_size(table, s) for s in fitting)), None):
        bets.locks[spot] = before
        raise Refusal(words.AT_SEAT.format(seat=spot.seat, problem=problem))
    stakes.judge_limits(table, locked)
