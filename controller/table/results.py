"""Which seats have a result at the showdown."""

from dataclasses import replace

from controller.games.layout import Place
from controller.games.settlement import SeatResult, return_stakes, settle_seat
from controller.games.showing import NotKnown
from controller.games.summary import result_summary
from controller.table.incidents import clashing_cards, holds, report
from controller.table.stakes import locked_stakes
from controller.table.state import Incident, Table

LONG_ODDS = 20  # with an unknown stake, a win at these odds counts as a large payout


def review(table: Table, *, after_ruling: bool) -> None:
    """Bring the results up to date. A hold keeps new ones back, but never a correction."""
    round = table.round
    if any(hold.kind == "fault" for hold in holds(table)) and not round.results:
        return  # settling may be what failed
    fresh = _settle(table)
    held = any(hold.kind != "large_payout" for hold in holds(table))
    for seat in sorted({*round.playing, *round.results}, reverse=True):
        shown, result = round.results.get(seat), fresh.get(seat)
        if result == shown or (held and shown is None):
            continue
        # A stake that is keyed late fills a result in, and corrects nothing.
        if result and round.last_shown.get(seat, result) != result and (after_ruling or not shown):
            round.corrected.add(seat)
        if result is None:
            del round.results[seat]
            table.emit("result_withdrawn", round=round.number, seat=seat)
        else:
            _show(table, seat, result, after_ruling=after_ruling)


def _settle(table: Table) -> dict[int, SeatResult]:
    round = table.round
    results: dict[int, SeatResult] = {}
    unread: set[Place] = set()
    discards: list[int] = []
    for seat in [] if clashing_cards(round) else round.playing:
        stakes = locked_stakes(table, seat)
        if seat in round.returned or not stakes:
            results[seat] = return_stakes(table.game, stakes)
            continue
        try:
            results[seat] = settle_seat(table.game, stakes, round.showing(seat))
        except NotKnown as missing:
            unread.update(missing.places)
            if not missing.places:
                discards.append(seat)
    round.unread_needed = tuple(place for place in round.cards if place in unread)
    round.discards_needed = tuple(discards)
    return results


def _show(table: Table, seat: int, result: SeatResult, *, after_ruling: bool) -> None:
    round = table.round
    round.results[seat] = round.last_shown[seat] = result
    summary = result_summary(result, table.setup.currency)
    table.emit(
        "result", round=round.number, seat=seat, corrected=seat in round.corrected, **summary
    )

    if after_ruling:  # or a dealer could key a small stake, and so do without the supervisor
        round.incidents = [
            replace(i, applies=False) if (i.kind, i.seat) == ("large_payout", seat) else i
            for i in round.incidents
        ]
    if (threshold := table.game.confirm_payout) is None:
        return
    long_odds = max((win.verdict.odds or 0 for win in result.wins if win.stake is None), default=0)
    if result.paid >= threshold:
        win = table.setup.currency.spoken(result.paid)
    elif long_odds >= LONG_ODDS:
        win = f"at {long_odds.numerator} to {long_odds.denominator}"
    else:
        return
    text = f"Seat {seat} wins {win}: a supervisor confirms the payout"
    report(table, Incident("large_payout", text, seat, cause=win))
