"""Which seats have a result at the showdown."""

from functools import partial

from controller.games.errata import CAP_NEEDS_STAKE
from controller.games.game import Game
from controller.games.settlement import (
    SeatResult,
    capped_wins,
    return_stakes,
    with_assumed,
    with_tokes,
)
from controller.games.sharing import Seat, settle_seats, toward_table_cap, under_table_cap
from controller.games.summary import result_summary
from controller.table import large_wins
from controller.table.chips.assuming import assumed
from controller.table.chips.stakes import locked_stakes
from controller.table.events import ResultEvent, WithdrawnEvent
from controller.table.holds import clashing_cards, holds, holds_only_the_close
from controller.table.large_wins import LONG_ODDS, unpriced_odds, without_shares
from controller.table.meters import shares
from controller.table.state import Table
from controller.table.values import Spot


def review(table: Table, *, after_ruling: bool) -> None:
    """Bring the results up to date. A hold keeps new ones back, but never a correction."""
    round, showdown = table.round, table.round.showdown
    if any(hold.kind == "fault" for hold in holds(table)) and not showdown.results:
        return  # settling may be what failed
    fresh = _settle(table)
    held = not all(map(holds_only_the_close, holds(table)))
    for seat in sorted({*round.bets.playing, *showdown.results}, reverse=True):
        shown, result = showdown.results.get(seat), fresh.get(seat)
        if result == shown or (held and shown is None):
            continue
        # A stake that is keyed late fills a result in. It corrects only other seats' part of a cap.
        last = showdown.last_shown.get(seat)
        differs = result and last and last != result and not _only_prices_a_share(last, result)
        if differs and (after_ruling or not shown or shown.net is not None):
            showdown.corrected.add(seat)
        if result is None:
            del showdown.results[seat]
            table.emit("result_withdrawn", WithdrawnEvent(round=round.number, seat=seat))
        else:
            _show(table, seat, result)
            large_wins.judge(table, seat, result, after_ruling=after_ruling)
    shares.judge(table)


def returned(table: Table, seat: int) -> SeatResult:
    return _with_money_apart(table, seat, return_stakes(table.game, locked_stakes(table, seat)))


def _with_money_apart(table: Table, seat: int, result: SeatResult) -> SeatResult:
    spots, locks = [Spot(seat, name) for name in result.wagers], table.round.bets.locks
    tokes = {spot.wager: locks[spot].toke for spot in spots if locks[spot].toke}
    unknown = (spot for spot in spots if result.wagers[spot.wager].stake is None)
    likely = {spot.wager: amount for spot in unknown if (amount := assumed(table, spot))}
    return with_assumed(table.game, with_tokes(table.game, result, tokes), likely)


def _only_prices_a_share(last: SeatResult, result: SeatResult) -> bool:
    """A linked meter's share is shown before its amount is known."""
    unpriced = {name for name, w in last.wagers.items() if w.verdict.share and w.net is None}
    priced = {name for name, w in result.wagers.items() if w.verdict.share}
    return unpriced == priced != set() and without_shares(last) == without_shares(result)


def _needs_stake(game: Game, result: SeatResult, *, near_table_cap: bool) -> bool:
    """A win that may reach a limit can't rest on an assumption, or on no amount at all."""
    if all(win.stake is not None for win in result.wins):
        return False
    likely = without_shares(result.assumed or result)
    assumes_a_win = result.assumed is not None and result.assumed.wins != result.wins
    if assumes_a_win and _is_near(likely.paid, game.confirm_payout):
        return True
    capped = capped_wins(game, result)
    if all(win.stake is not None for win in capped) or not game.mends(CAP_NEEDS_STAKE):
        return False
    has_cap = bool(game.max_payout or game.max_table_payout)
    near = near_table_cap or _is_near(toward_table_cap(game, likely), game.max_payout)
    return near or (has_cap and unpriced_odds(capped) >= LONG_ODDS)


def _is_near(won: int, limit: int | None) -> bool:
    return limit is not None and 2 * won >= limit


def _settle(table: Table) -> dict[int, SeatResult]:
    round, showdown, game = table.round, table.round.showdown, table.game
    playing = () if clashing_cards(round) else round.bets.playing
    stakes = {seat: locked_stakes(table, seat) for seat in playing}
    seats = {
        seat: Seat(wagers, round.showing(seat))
        for seat, wagers in stakes.items()
        if wagers and seat not in round.bets.returned
    }
    settled = settle_seats(game, seats, partial(shares.amounts, table), round.script.closed)
    unread = {place for why in settled.missing.values() for place in why.places}
    showdown.unread = tuple(place for place in round.cards if place in unread)
    showdown.hits = settled.hits
    questions = {seat: why.question for seat, why in settled.missing.items() if not why.places}
    results = {s: _with_money_apart(table, s, result) for s, result in settled.results.items()}
    won = (toward_table_cap(game, each.assumed or each) for each in results.values())
    near = bool(game.max_table_payout) and _is_near(sum(won), game.max_table_payout)
    unsure = {seat for seat in results if _needs_stake(game, results[seat], near_table_cap=near)}
    showdown.questions = {s: questions.get(s, "stake") for s in sorted({*questions, *unsure})}
    results = under_table_cap(game, results)
    if unsure and game.max_table_payout:  # those stakes decide how much the other winners get
        others = results.keys() - unsure - showdown.results.keys()
        results = {s: r for s, r in results.items() if not (s in others and capped_wins(game, r))}
    return results | {seat: returned(table, seat) for seat in stakes.keys() - seats.keys()}


def _show(table: Table, seat: int, result: SeatResult) -> None:
    showdown = table.round.showdown
    showdown.results[seat] = showdown.last_shown[seat] = result
    event: ResultEvent = {
        "round": table.round.number,
        "seat": seat,
        "corrected": seat in showdown.corrected,
        **result_summary(result, table.setup.currency),
    }
    table.emit("result", event)
