"""Which seats have a result at the showdown."""

from fractions import Fraction

from controller.games.errata import CAP_NEEDS_STAKE
from controller.games.game import Game
from controller.games.layout import Place
from controller.games.settlement import (
    SeatResult,
    return_stakes,
    settle_seat,
    with_assumed,
    with_tokes,
)
from controller.games.showing import NotKnown
from controller.games.summary import result_summary
from controller.table.chips.assuming import assumed
from controller.table.chips.stakes import locked_stakes
from controller.table.events import ResultEvent, WithdrawnEvent
from controller.table.holds import clashing_cards, holds, holds_only_the_close, report, withdraw
from controller.table.round import Incident
from controller.table.state import Table
from controller.table.values import Spot

LONG_ODDS = 20  # with no amount at all, a win at these odds counts as a large payout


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
        # A stake that is keyed late fills a result in, and corrects nothing.
        differs = result and seat in showdown.last_shown and showdown.last_shown[seat] != result
        if differs and (after_ruling or not shown):
            showdown.corrected.add(seat)
        if result is None:
            del showdown.results[seat]
            table.emit("result_withdrawn", WithdrawnEvent(round=round.number, seat=seat))
        else:
            _show(table, seat, result)
            _judge_payout(table, seat, result, after_ruling=after_ruling)


def returned(table: Table, seat: int) -> SeatResult:
    return _with_money_apart(table, seat, return_stakes(table.game, locked_stakes(table, seat)))


def _with_money_apart(table: Table, seat: int, result: SeatResult) -> SeatResult:
    spots, locks = [Spot(seat, name) for name in result.wagers], table.round.bets.locks
    tokes = {spot.wager: locks[spot].toke for spot in spots if locks[spot].toke}
    unknown = (spot for spot in spots if result.wagers[spot.wager].stake is None)
    likely = {spot.wager: amount for spot in unknown if (amount := assumed(table, spot))}
    return with_assumed(table.game, with_tokes(table.game, result, tokes), likely)


def _needs_stake(game: Game, result: SeatResult) -> bool:
    """A win that may reach a limit can't rest on an assumption, or on no amount at all."""
    if all(win.stake is not None for win in result.wins):
        return False
    likely = result.assumed or result

    def is_near(limit: int | None) -> bool:
        return limit is not None and 2 * likely.paid >= limit

    if likely.wins != result.wins and is_near(game.confirm_payout):
        return True
    capped = game.max_payout is not None and game.mends(CAP_NEEDS_STAKE)
    return capped and (is_near(game.max_payout) or _unpriced_odds(result) >= LONG_ODDS)


def _unpriced_odds(result: SeatResult) -> Fraction:
    odds = (win.verdict.odds for win in result.wins if win.stake is None)
    return max(filter(None, odds), default=Fraction(0))


def _settle(table: Table) -> dict[int, SeatResult]:
    round = table.round
    results: dict[int, SeatResult] = {}
    unread: set[Place] = set()
    round.showdown.questions = {}
    for seat in [] if clashing_cards(round) else round.bets.playing:
        stakes = locked_stakes(table, seat)
        if seat in round.bets.returned or not stakes:
            results[seat] = returned(table, seat)
            continue
        try:
            result = settle_seat(table.game, stakes, round.showing(seat))
        except NotKnown as missing:
            unread.update(missing.places)
            if not missing.places:
                round.showdown.questions[seat] = missing.question
        else:
            results[seat] = _with_money_apart(table, seat, result)
            if _needs_stake(table.game, results[seat]):
                round.showdown.questions[seat] = "stake"
    round.showdown.unread = tuple(place for place in round.cards if place in unread)
    return results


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


def _judge_payout(table: Table, seat: int, result: SeatResult, *, after_ruling: bool) -> None:
    round = table.round
    if after_ruling:  # or a dealer could key a small stake, and so do without the supervisor
        withdraw(round, [i for i in round.incidents if (i.kind, i.seat) == ("large_payout", seat)])
    if (threshold := table.game.confirm_payout) is None:
        return
    code = "assumed" if result.assumed and result.assumed.paid != result.paid else "amount"
    result = result.assumed or result
    odds = _unpriced_odds(result)
    if result.paid >= threshold:
        amount = {"amount": table.setup.currency.spoken(result.paid)}
        report(table, Incident("large_payout", code, amount, seat, cause=result.paid))
    elif odds >= LONG_ODDS:
        ratio = {"won": odds.numerator, "staked": odds.denominator}
        report(table, Incident("large_payout", "odds", ratio, seat, cause=("odds", odds)))
