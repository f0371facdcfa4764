"""What a seat's result owes to the other seats: shares of a meter, envy, and the table's cap."""

from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import NamedTuple

from controller.games.game import Game, Verdict
from controller.games.layout import envy_of
from controller.games.meter import Hits
from controller.games.paytable import Row
from controller.games.settlement import (
    SeatResult,
    Stakes,
    WagerResult,
    capped_wins,
    is_in_action,
    settle_seat,
    under_seat_cap,
)
from controller.games.showing import NotKnown, Showing

Pricing = Callable[[str, Hits], Mapping[int, int]]
"""What a wager's shares come to, for the seats whose amounts are known."""


class Seat(NamedTuple):
    stakes: Stakes
    showing: Showing


@dataclass
class Settlement:
    results: dict[int, SeatResult] = field(default_factory=dict)
    missing: dict[int, NotKnown] = field(default_factory=dict)  # what seats lack of their own
    hits: dict[str, Hits] = field(default_factory=dict)  # by wager


def settle_seats(
    game: Game, seats: Mapping[int, Seat], price: Pricing, closed: Container[str] = ()
) -> Settlement:
    """A seat has no result while its own verdicts are unknown, or those that it depends on."""
    settlement = Settlement()
    for number, seat in seats.items():
        try:
            settlement.results[number] = settle_seat(game, *seat, closed)
        except NotKnown as why:
            settlement.missing[number] = why
    for name in game.progressives:
        players = {n: s.showing for n, s in seats.items() if is_in_action(game, name, s.stakes)}
        if name not in closed:
            _settle_progressive(game, name, players, price, settlement)
    if game.max_table_payout and len(settlement.results) < len(seats):
        results = settlement.results.items()
        settlement.results = {n: r for n, r in results if not capped_wins(game, r)}
    return settlement


def under_table_cap(game: Game, results: Mapping[int, SeatResult]) -> dict[int, SeatResult]:
    """Known money is capped among itself, and so is what is assumed."""
    if game.max_table_payout is None:
        return dict(results)
    known = _shared_out(game, results)
    likely = _shared_out(game, {seat: each.assumed or each for seat, each in results.items()})
    return {seat: replace(r, assumed=likely[seat]) if r.assumed else r for seat, r in known.items()}


def toward_table_cap(game: Game, result: SeatResult) -> int:
    return sum(win.net or 0 for win in capped_wins(game, result)) - result.over_cap


def _shared_out(game: Game, results: Mapping[int, SeatResult]) -> dict[int, SeatResult]:
    won = {seat: toward_table_cap(game, result) for seat, result in results.items()}
    cap, total = game.max_table_payout, sum(won.values())
    if cap is None or total <= cap:
        return dict(results)
    paid = {
        seat: won[seat] * cap // total // game.smallest_chip * game.smallest_chip for seat in won
    }
    return {s: replace(r, over_cap=r.over_cap + won[s] - paid[s]) for s, r in results.items()}


def _settle_progressive(
    game: Game, name: str, players: Mapping[int, Showing], price: Pricing, settlement: Settlement
) -> None:
    results = settlement.results
    try:
        verdicts = {seat: game.judge(name, showing) for seat, showing in players.items()}
    except NotKnown:
        for seat in players.keys() & results.keys():
            if name in game.envy or results[seat].wagers[name].verdict.share:
                del results[seat]
        return
    hits = {seat: verdict.share for seat, verdict in verdicts.items() if verdict.share}
    if hits:
        settlement.hits[name] = hits
    amounts = price(name, hits) if hits else {}
    envied = {seat: _envy_for(game, name, showing) for seat, showing in players.items()}
    for seat in players.keys() & results.keys():
        result, stake = results[seat], game.wagers[name].stake or 0
        if seat in amounts:
            share = result.wagers[name]._replace(net=amounts[seat] - stake)
            result = replace(result, wagers={**result.wagers, name: share})
        if rows := [row for other, row in envied.items() if row and other != seat]:
            envy = sum(game.currency.minor(row.pays) for row in rows)
            best = max(rows, key=lambda row: row.pays)
            award = WagerResult(stake, Verdict("win", line=best.line.label), envy)
            result = replace(result, awards={**result.awards, envy_of(name): award})
        results[seat] = under_seat_cap(game, result)


def _envy_for(game: Game, name: str, showing: Showing) -> Row[Decimal] | None:
    """The line that pays each of the other seats for this hand."""
    wager = game.wagers[name]
    row = game.envy[name].row(game.line(wager, showing)) if name in game.envy else None
    return row if row and not game.is_shared(wager, showing) else None
