"""What each wager's stake is, what is wrong with it, and locking it."""

from collections.abc import Iterable

from controller.games.layout import ANTE, Role, Size
from controller.table.incidents import report
from controller.table.state import Incident, Lock, Round, Table
from controller.table.values import Level, Spot


def as_locked(table: Table, spot: Spot) -> Lock:
    """A spot's lock, or the lock that it would get now."""
    round, felt = table.open_round, table.felt
    if round and spot in round.locks:
        return round.locks[spot]
    wager = table.game.wagers[spot.wager]
    size = wager.size
    if wager.role is Role.STAY and round and round.decision:
        size = round.decision.size
    return Lock(felt.stake(spot), felt.level(spot), size)


def ante_of(table: Table, seat: int) -> Level:
    """The ante, or what it must be, given a wager that is a fixed multiple of it."""
    ante = as_locked(table, Spot(seat, ANTE)).stake
    if ante is not None:
        return ante
    round = table.open_round
    for wager in table.game.wagers:
        if round is None or Spot(seat, wager) in round.locks:
            lock = as_locked(table, Spot(seat, wager))
            if lock.stake and lock.size and lock.size.fixed and not lock.stake % lock.size.fixed:
                return lock.stake // lock.size.fixed
    return None


def stake_of(table: Table, spot: Spot) -> Level:
    """The stake that was sensed or keyed, or that follows from one by the rules."""
    lock = as_locked(table, spot)
    if lock.stake is not None:
        return lock.stake
    multiple = 1 if spot.wager == ANTE else lock.size and lock.size.fixed
    ante = ante_of(table, spot.seat)
    return multiple * ante if multiple and ante else None


def locked_stakes(table: Table, seat: int) -> dict[str, Level]:
    spots = (Spot(seat, wager) for wager in table.game.wagers)
    return {spot.wager: stake_of(table, spot) for spot in spots if table.round.has_wager(spot)}


def wrong_size(table: Table, spot: Spot) -> str | None:
    """What to tell the dealer about a spot's stake, if anything."""
    wager, lock = table.game.wagers[spot.wager], as_locked(table, spot)
    ante = ante_of(table, spot.seat)
    if ante == 0:
        return f"{wager.label} needs an Ante" if wager.opens and lock.stake != 0 else None
    if lock.size is None or lock.stake is None:
        return None
    if lock.stake == 0:
        wrong = wager.role is Role.OPENING
    else:
        wrong = ante is not None and not lock.size.allows(lock.stake, ante)
    return f"{wager.label} must {lock.size}" if wrong else None


def outside_limits(table: Table, spot: Spot) -> str | None:
    low, high = limits(table).get(spot.wager, (None, None))
    if (low is None and high is None) or not (stake := stake_of(table, spot)):
        return None
    label, spoken = table.game.wagers[spot.wager].label, table.setup.currency.spoken
    if low is not None and stake < low:
        return f"{label} is under the {spoken(low)} minimum"
    if high is not None and stake > high:
        return f"{label} is over the {spoken(high)} maximum"
    return None


def limits(table: Table) -> dict[str, tuple[int | None, int | None]]:
    return {**table.game.limits, **table.limits}


def lock(table: Table, spots: Iterable[Spot]) -> None:
    """Lock spots as they lie."""
    table.round.locks.update({spot: as_locked(table, spot) for spot in spots})


def lock_at(table: Table, spot: Spot, stake: Level, size: Size | None = None) -> None:
    table.round.locks[spot] = Lock(stake, table.felt.level(spot), size)


def judge_locked(table: Table, spots: Iterable[Spot]) -> None:
    """Raise what is wrong with stakes that have just been locked, and record them."""
    spots = list(spots)
    for spot in spots:
        if problem := wrong_size(table, spot):
            text = f"Seat {spot.seat}: {problem}"
            report(table, Incident("invalid_bet", text, spot.seat, spot.wager))
    judge_limits(table, spots)
    text_of = table.setup.currency.text
    stakes = {str(s): text_of(stake_of(table, s)) for s in spots if table.round.has_wager(s)}
    if stakes:
        table.emit("locked", round=table.round.number, stakes=stakes)


def judge_limits(table: Table, spots: Iterable[Spot]) -> None:
    round = table.round
    for spot in filter(round.has_wager, spots):
        if spot.seat not in round.returned and (problem := outside_limits(table, spot)):
            text = f"Seat {spot.seat}: {problem}"
            report(table, Incident("outside_limits", text, spot.seat, spot.wager))


def find_returned(round: Round) -> None:
    round.returned = round.dead | {
        spot.seat
        for spot in filter(round.has_wager, round.locks)
        if spot.seat not in round.seats or not round.has_wager(Spot(spot.seat, ANTE))
    }


def spots_of(table: Table, seat: int) -> list[Spot]:
    return [Spot(seat, wager) for wager in table.game.wagers]


def deciding_seats(table: Table) -> list[int]:
    """The seats that have a decision to make in this step."""
    round = table.round
    if round.decision is None:
        return []
    seats = round.payers if round.decision.payers_only else round.seats
    return [seat for seat in seats if is_undecided(table, seat)]


def is_undecided(table: Table, seat: int) -> bool:
    round = table.round
    return (
        round.has_wager(Spot(seat, ANTE))
        and not round.has_wager(Spot(seat, table.game.stay.name))
        and seat not in round.folded
        and seat not in round.returned
    )


def fold(table: Table, seat: int) -> None:
    """Fold a seat. Its open spots lock empty, so that chips put there afterwards are seen."""
    round = table.round
    round.folded.add(seat)
    for spot in spots_of(table, seat):
        if spot not in round.locks:
            lock_at(table, spot, 0)
