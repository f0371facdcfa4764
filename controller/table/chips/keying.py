"""What a dealer may key in, to mend a sensor's mistake or to give an amount that it can't."""

from controller import words
from controller.games.errata import REPEAT_FOLLOWS_ANTE
from controller.games.layout import ANTE
from controller.table.chips import assuming, stakes
from controller.table.inputs import Fold, KeyStake, RepeatStakes, Toke
from controller.table.round import Entry
from controller.table.script import play
from controller.table.state import Refusal, Table
from controller.table.steps.kind import kind_now
from controller.table.values import Spot


def key_in_betting(table: Table, keyed: KeyStake) -> None:
    spot = _keyed_spot(table, keyed)
    table.felt.key(spot, keyed.amount)
    assuming.remember(table, spot, keyed.amount)


def key_in_round(table: Table, keyed: KeyStake, entry: Entry) -> None:
    spot = _keyed_spot(table, keyed)
    if spot in table.round.bets.locks:
        _fill_in(table, spot, keyed.amount)
    elif table.round.at_showdown:
        raise Refusal(words.NO_MORE_BETS)
    else:
        kind_now(table).key(table, spot, keyed.amount)


def toke(table: Table, toke: Toke, entry: Entry | None = None) -> None:
    spot, felt, round = _open_spot(table, toke), table.felt, table.open_round
    where = {"seat": spot.seat, "label": table.label(spot)}
    if round and (spot in round.bets.locks or round.at_showdown):
        raise Refusal(words.STAKE_LOCKED.format(**where))
    if table.game.wagers[spot.wager].is_collected:
        raise Refusal(words.NEVER_PAID.format(**where))
    level = None if spot in felt.keyed else felt.level(spot)
    if toke.amount and (felt.stake(spot) == 0 or (level and level <= toke.amount)):
        raise Refusal(words.TOKE_ON_NOTHING.format(**where))
    felt.tokes.pop(spot, None)
    if toke.amount:
        felt.tokes[spot] = toke.amount


def repeat_stakes(table: Table, repeat: RepeatStakes) -> None:
    """Key the likely amounts, but not those that follow from one, so that they go on following."""
    mended = table.game.mends(REPEAT_FOLLOWS_ANTE)
    if table.open_round and not mended:
        raise Refusal(words.TOO_LATE_TO_REPEAT)
    if not (amounts := repeatable(table, repeat.seat)):
        raise Refusal(words.NOTHING_TO_REPEAT)
    for spot in sorted(amounts, key=lambda spot: spot.wager != ANTE):
        if mended and stakes.stake_of(table, spot) is not None:
            continue
        seat, wager, amount = *spot, amounts[spot]
        keyed = KeyStake(ms=repeat.ms, by=repeat.by, seat=seat, spot=wager, amount=amount)
        play(table, keyed, key_in_round) if table.open_round else key_in_betting(table, keyed)


def repeatable(table: Table, seat: int | None = None) -> dict[Spot, int]:
    """The likely amounts of opening wagers that are unknown, and what is assumed of locked bets."""
    locks = table.open_round.bets.locks if table.open_round else {}
    unknown = [spot for spot, lock in locks.items() if lock.stake is None]
    if not table.open_round:
        unknown = [spot for spot in table.last_stakes if table.felt.stake(spot) is None]
    amounts = {spot: _last(table, spot) for spot in unknown if seat in (None, spot.seat)}
    return {spot: amount for spot, amount in amounts.items() if amount}


def _last(table: Table, spot: Spot) -> int | None:
    if not table.game.mends(REPEAT_FOLLOWS_ANTE):
        return table.last_stakes.get(spot) if stakes.stake_of(table, spot) is None else None
    opens = table.game.wagers[spot.wager].opens
    return assuming.likely(table, spot) if opens else assuming.assumed(table, spot)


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


def _keyed_spot(table: Table, keyed: KeyStake) -> Spot:
    spot = _open_spot(table, keyed)
    if problem := stakes.not_its_stake(table, spot, keyed.amount):
        raise Refusal(words.AT_SEAT.format(seat=spot.seat, problem=problem))
    return spot


def _open_spot(table: Table, keyed: KeyStake | Toke) -> Spot:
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
