"""Wins that need a supervisor before the close: to confirm them, or to report them."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from controller.games.settlement import SeatResult, WagerResult
from controller.poker.money import odds_text
from controller.table.holds import report, withdraw
from controller.table.round import Incident
from controller.table.state import Table

LONG_ODDS = 20  # with no amount at all, a win at these odds counts as a large payout


def judge(table: Table, seat: int, result: SeatResult, *, after_ruling: bool) -> None:
    round = table.round
    if after_ruling:  # or a dealer could key a small stake, and so do without the supervisor
        own = ("large_payout", seat), ("reportable_win", seat)
        withdraw(round, [each for each in round.incidents if (each.kind, each.seat) in own])
    for incident in *_to_confirm(table, seat, result), *_to_report(table, seat, result):
        report(table, incident)


def without_shares(result: SeatResult) -> SeatResult:
    wagers = {name: each for name, each in result.wagers.items() if not each.verdict.share}
    assumed = result.assumed and without_shares(result.assumed)
    return replace(result, wagers=wagers, assumed=assumed)


def unpriced_odds(wins: list[WagerResult]) -> Fraction:
    odds = (win.verdict.odds for win in wins if win.stake is None)
    return max(filter(None, odds), default=Fraction(0))


def _to_confirm(table: Table, seat: int, result: SeatResult) -> Iterator[Incident]:
    if (threshold := table.game.confirm_payout) is None:
        return
    result = without_shares(result)  # each of those has a hold of its own
    code = "assumed" if result.assumed and result.assumed.paid != result.paid else "amount"
    result = result.assumed or result
    odds = unpriced_odds(result.wins)
    if result.paid >= threshold:
        amount = {"amount": table.setup.currency.spoken(result.paid)}
        yield Incident("large_payout", code, amount, seat, cause=result.paid)
    elif odds >= LONG_ODDS:
        ratio = {"won": odds.numerator, "staked": odds.denominator}
        yield Incident("large_payout", "odds", ratio, seat, cause=("odds", odds))


def _to_report(table: Table, seat: int, result: SeatResult) -> Iterator[Incident]:
    """Each wager is judged alone, on no more than a cap lets its seat be paid."""
    if (threshold := table.game.report_win) is None:
        return
    least, times = threshold
    likely, known = result.assumed or result, {**result.wagers, **result.awards}
    for name, win in {**likely.wagers, **likely.awards}.items():
        facts, odds = {"label": table.game.labels[name]}, win.verdict.odds
        won = min(win.net or 0, likely.paid)
        if win.stake and won >= max(least, 1) and won >= times * win.stake:
            facts["amount"] = table.setup.currency.spoken(won)
            code = "won" if win == known[name] else "assumed"
            yield Incident("reportable_win", code, facts, seat, name, cause=won)
        elif known[name].stake is None and odds and odds >= times:  # whatever is assumed
            facts["odds"] = odds_text(odds)
            yield Incident("reportable_win", "unknown", facts, seat, name)
