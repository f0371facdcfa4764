"""What each wager's stake is, what is wrong with it, and locking it."""

from collections.abc import Iterable, Sequence

from controller import words
from controller.games.incidents import IncidentKind
from controller.games.layout import ANTE, Role, Size
from controller.games.settlement import closed_by_limits
from controller.table.events import LockedEvent
from controller.table.holds import report
from controller.table.round import Incident, Lock
from controller.table.state import Table
from controller.table.values import Level, Spot


def as_locked(table: Table, spot: Spot) -> Lock:
    """A spot's lock, or the lock that it would get now."""
    round, felt = table.open_round, table.felt
    if round and (lock := round.bets.locks.get(spot)):
        return lock
    size = table.game.wagers[spot.wager].size
    if round and (decision := round.decision) and decision.spot == spot.wager:
        size = decision.size
    return Lock(felt.stake(spot), felt.level(spot), size, toke=felt.tokes.get(spot, 0))


def ante_of(table: Table, seat: int) -> Level:
    """The ante, or what it must be, given a wager that is a fixed multiple of it."""
    ante = as_locked(table, Spot(seat, ANTE)).stake
    if ante is not None:
        return ante
    round = table.open_round
    for spot in spots_of(table, seat):
        if round is None or spot in round.bets.locks:
            lock = as_locked(table, spot)
            if lock.stake and lock.size and lock.size.fixed and not lock.stake % lock.size.fixed:
                return lock.stake // lock.size.fixed
    return None


def stake_of(table: Table, spot: Spot) -> Level:
    """The stake that was sensed or keyed, or that follows from one by the rules."""
    lock, fixed = as_locked(table, spot), table.game.wagers[spot.wager].stake
    if fixed and lock.stake != 0:
        return fixed  # whatever lies there: any other amount is a wrong size
    if lock.stake is not None:
        return lock.stake
    multiple = 1 if spot.wager == ANTE else lock.size and lock.size.fixed
    ante = ante_of(table, spot.seat)
    return multiple * ante if multiple and ante else None


def locked_stakes(table: Table, seat: int) -> dict[str, Level]:
    spots = filter(table.round.bets.has, spots_of(table, seat))
    return {spot.wager: stake_of(table, spot) for spot in spots}


def wrong_size(table: Table, spot: Spot) -> str | None:
    """What to tell the dealer about a spot's stake, if anything."""
    wager, lock = table.game.wagers[spot.wager], as_locked(table, spot)
    if lock.stake == 0 and wager.role is not Role.OPENING:
        return None
    ante = ante_of(table, spot.seat)
    if ante == 0:
        down = wager.opens and lock.stake != 0
        needs_ante = down and not (wager.role is Role.SIDE and has_entry(table, spot.seat))
        if needs_ante and not wager.alone:
            return words.NEEDS_ANTE.format(label=wager.label)
    if wager.stake and spot.wager not in closed_wagers(table):
        return not_its_stake(table, spot, lock.stake)
    if ante == 0 or lock.size is None or lock.stake is None:
        return None
    wrong = lock.stake == 0 or (ante is not None and not lock.size.allows(lock.stake, ante))
    return words.WRONG_SIZE.format(label=wager.label, size=lock.size) if wrong else None


def not_its_stake(table: Table, spot: Spot, amount: Level) -> str | None:
    """For a wager that takes only one amount."""
    fixed = table.game.wagers[spot.wager].stake
    if not (fixed and amount) or amount == fixed:
        return None
    return words.FIXED_STAKE.format(
        label=table.label(spot), stake=table.setup.currency.spoken(fixed)
    )


def outside_limits(table: Table, spot: Spot) -> str | None:
    is_side_bet = table.game.wagers[spot.wager].role is Role.SIDE
    if is_side_bet and as_locked(table, spot).stake != 0 and spot.wager in closed_wagers(table):
        return words.WAGER_CLOSED.format(label=table.label(spot))
    low, high = limits(table).get(spot.wager, (None, None))
    if (low is None and high is None) or not (stake := stake_of(table, spot)):
        return None
    spoken = table.setup.currency.spoken
    if low is not None and stake < low:
        return words.UNDER_MINIMUM.format(label=table.label(spot), limit=spoken(low))
    if high is not None and stake > high:
        return words.OVER_MAXIMUM.format(label=table.label(spot), limit=spoken(high))
    return None


def limits(table: Table) -> dict[str, tuple[int | None, int | None]]:
    return {**table.game.limits, **table.limits}


def closed_wagers(table: Table) -> frozenset[str]:
    """Side bets that take no stakes: those with a maximum of 0, and those with no link."""
    if table.open_round:
        return table.open_round.script.closed
    linked = {name for name, meter in table.game.progressives.items() if meter.linked}
    return frozenset(closed_by_limits(table.game, limits(table)) | (linked - table.linked.keys()))


def lock(table: Table, spots: Iterable[Spot]) -> None:
    """Lock spots as they lie."""
    table.round.bets.locks.update({spot: as_locked(table, spot) for spot in spots})


def lock_at(table: Table, spot: Spot, stake: Level, size: Size | None = None) -> None:
    table.round.bets.locks[spot] = Lock(stake, table.felt.level(spot), size)


def judge_locked(table: Table, spots: Sequence[Spot]) -> None:
    """Raise what is wrong with stakes that have just been locked, and record them."""
    for spot in spots:
        _report(table, "invalid_bet", spot, wrong_size(table, spot))
    judge_limits(table, spots)
    round, text = table.round, table.setup.currency.text
    if stakes := {str(s): text(stake_of(table, s)) for s in filter(round.bets.has, spots)}:
        table.emit("locked", LockedEvent(round=round.number, stakes=stakes))


def judge_limits(table: Table, spots: Iterable[Spot]) -> None:
    bets = table.round.bets
    for spot in filter(bets.has, spots):
        if spot.seat not in bets.returned:
            _report(table, "outside_limits", spot, outside_limits(table, spot))


def _report(table: Table, kind: IncidentKind, spot: Spot, problem: str | None) -> None:
    if problem:
        report(table, Incident(kind, "locked", {"problem": problem}, spot.seat, spot.wager))


def spots_of(table: Table, seat: int) -> tuple[Spot, ...]:
    each = len(table.game.wagers)
    return table.setup.spots[(seat - 1) * each : seat * each]


def has_entry(table: Table, seat: int) -> bool:
    """Whether a seat has an Ante, or an open wager that may be played without one."""
    return any(name == ANTE or name not in closed_wagers(table) for name in _entries(table, seat))


def _entries(table: Table, seat: int) -> list[str]:
    return [name for name in table.game.entries if as_locked(table, Spot(seat, name)).stake != 0]


def seats_to_deal(table: Table) -> tuple[int, ...]:
    """Even to a closed wager: it may have closed as the dealer reached for the first card."""
    return tuple(seat for seat in range(1, table.setup.seats + 1) if _entries(table, seat))


def find_returned(table: Table) -> None:
    bets = table.round.bets
    betting = {spot.seat for spot in filter(bets.has, bets.locks)}
    in_action = {seat for seat in bets.seats if has_entry(table, seat)}
    bets.returned = bets.dead | (betting - in_action)


def is_in(table: Table, seat: int) -> bool:
    """Whether its Ante is in action."""
    bets = table.round.bets
    return bets.has(Spot(seat, ANTE)) and seat not in bets.folded and seat not in bets.returned


def bets_to_make(table: Table, seat: int) -> list[Spot]:
    """What a seat has yet to bet, to stay in until the showdown."""
    spots = (Spot(seat, name) for name in table.game.stays)
    return [spot for spot in spots if not table.round.bets.has(spot)]


def deciding_seats(table: Table) -> list[int]:
    """The seats that have a decision to make in this step."""
    round = table.round
    if (decision := round.decision) is None:
        return []
    undecided = (s for s in round.progress.seats if not round.bets.has(Spot(s, decision.spot)))
    return [seat for seat in undecided if is_in(table, seat)]


def fold(table: Table, seat: int) -> None:
    """Fold a seat. Its open spots lock empty, so that chips put there afterwards are seen."""
    bets = table.round.bets
    bets.folded.add(seat)
    for spot in spots_of(table, seat):
        if spot not in bets.locks:
            lock_at(table, spot, 0)
