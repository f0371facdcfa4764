"""Each seat and its spots, as the public view has them until the showdown."""

from controller.table.chips import assuming, paying, stakes
from controller.table.round import Round
from controller.table.state import Table
from controller.table.steps import fees
from controller.table.steps.kind import next_decision
from controller.table.values import Level, Spot
from controller.view.shapes import SeatState, SeatView, Shown, SpotView


def seat_view(table: Table, seat: int, problems: dict[Spot, str]) -> SeatView:
    round = table.open_round
    view: SeatView = {
        "seat": seat,
        "state": _state(table, seat),
        "dealt": dealt(round, seat),
        "discard_known": bool(round and seat in fees.exchanges(round).discards),
        "spots": {s.wager: _spot(table, s, problems.get(s)) for s in stakes.spots_of(table, seat)},
    }
    if round and seat in round.bets.seats:
        view["multiples"] = {name: _multiples(table, Spot(seat, name)) for name in table.game.stays}
    if player := table.players.cards.get(seat):
        view["player"] = player
    if round and seat in round.bets.dead:
        view["dead"] = True
    return view


def dealt(round: Round | None, hand: int | str) -> int:
    return [place.hand for place in round.cards].count(hand) if round else 0


def _multiples(table: Table, spot: Spot) -> list[int]:
    lock = table.round.bets.locks.get(spot)
    decision = None if lock else next_decision(table, spot.wager)
    size = lock.size if lock else decision and decision.size
    return size.multiples if size else []


def _state(table: Table, seat: int) -> SeatState:
    round = table.open_round
    if round and seat in round.bets.returned:
        return "returned"
    if round is None or seat not in round.bets.seats:
        if seat in table.felt.closed_seats:
            return "closed"
        spots = () if round else stakes.spots_of(table, seat)
        return "betting" if any(table.felt.stake(spot) != 0 for spot in spots) else "empty"
    if seat in round.bets.folded:
        return "folded"
    if seat in fees.fees_paid(table, table.now):
        return "exchanging"
    return "deciding" if seat in stakes.deciding_seats(table) else "in"


def _spot(table: Table, spot: Spot, problem: str | None) -> SpotView:
    felt, round = table.felt, table.open_round
    locked = round is not None and spot in round.bets.locks
    ignored = not locked and fees.is_ignored(table, spot)
    view: SpotView = {
        "sensed": _shown(table, felt.sensed.get(spot, 0)),
        "stake": _shown(table, None if ignored else stakes.stake_of(table, spot)),
    }
    if view["stake"] == "?" and not ignored and (amount := assuming.assumed(table, spot)):
        view["assumed"] = table.setup.currency.text(amount)
    if toke := round.bets.locks[spot].toke if round and locked else felt.tokes.get(spot):
        view["toke"] = table.setup.currency.text(toke)
    if locked:
        view["locked"] = True
    if spot in felt.keyed:
        view["keyed"] = True
    if table.is_keyed_by_hand(spot):
        view["by_hand"] = True
    if felt.is_unknown(spot):
        view["unknown"] = True
    if round and spot in round.watch.reported and not round.at_showdown:
        view["moved"] = True
    if ignored:
        view["ignored"] = True
    if round and _stays(table, spot):
        view["stays"] = True
    if round and paying.is_right(table, spot):
        view["paid"] = True
    if problem:
        view["problem"] = problem
    if spot in table.give_back:
        view["give_back"] = _shown(table, table.give_back[spot])
    return view


def _stays(table: Table, spot: Spot) -> bool:
    bets = table.round.bets
    folded = spot.seat in bets.folded and spot.seat not in bets.returned
    return folded and bets.has(spot) and table.game.survives_fold(spot.wager)


def _shown(table: Table, level: Level) -> Shown:
    return "?" if level is None else table.setup.currency.text(level or None)
