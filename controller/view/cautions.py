"""What a preview warns of: a ruling that is allowed, and looks like a slip."""

from collections.abc import Iterator
from decimal import Decimal

from controller import words
from controller.errors import listed
from controller.games.layout import Deal
from controller.games.summary import RoundSummary, amount_won
from controller.poker.money import percent_text
from controller.table.chips import stakes
from controller.table.holds import clashing_cards, holds
from controller.table.inputs import (
    Amend,
    AnyRuling,
    CloseSeat,
    EnterCard,
    KeyShare,
    MissedCard,
    Resume,
    SetLimits,
)
from controller.table.round import Entry
from controller.table.state import Table
from controller.table.steps.fees import fee_spot, fees_paid
from controller.table.values import Spot
from controller.view.changes import money
from controller.view.remedies import card_number


def cautions(
    before: Table, after: Table, ruling: AnyRuling, closed: RoundSummary | None
) -> Iterator[str]:
    if round := after.open_round:
        for spot in round.bets.locks:
            if spot.seat not in round.bets.returned and (problem := _problem(after, spot)):
                yield words.AT_SEAT.format(seat=spot.seat, problem=problem)
        yield from _of_unlocked(after)
        by_a_card = isinstance(after.game.steps[-1], Deal)
        if by_a_card and round.at_showdown and not before.round.at_showdown:
            yield words.STARTS_THE_SHOWDOWN
    match ruling:
        case Resume():
            yield from (words.STILL_LOST.format(device=name) for name in after.felt.lost)
            still = {hold.number for hold in holds(after)}
            for hold in holds(before):
                if hold.kind == "extra_card" and hold.number not in still:
                    yield words.STAYS_ASIDE.format(**hold.facts)
        case MissedCard():
            gaps = (each for each in before.round.incidents if each.kind in ("gap", "fault"))
            numbers = sorted(set(filter(None, (card_number(before.round, gap) for gap in gaps))))
            if numbers and not _latest_missed(after).blind and ruling.at not in numbers:
                yield words.NO_GAP_THERE.format(numbers=listed(numbers, "or"))
            if ruling.at == 1:
                yield from _of_late_opening(after)
        case EnterCard() if ruling.card in clashing_cards(after.round):
            yield words.IN_TWO_PLACES
        case SetLimits(max=0):
            closes = ruling.spot in stakes.closed_wagers(after)
            warning = words.CLOSES_THE_WAGER if closes else words.MAXIMUM_OF_NOTHING
            yield warning.format(label=after.game.labels[ruling.spot])
        case KeyShare():
            yield words.KEYED_SHARE
        case CloseSeat(closed=True):
            if any(after.felt.level(spot) != 0 for spot in stakes.spots_of(after, ruling.seat)):
                yield words.CHIPS_IGNORED.format(seat=ruling.seat)
        case Amend() if closed and (ruling.pay, ruling.collect) != (None, None):
            yield from _of_adjustment(after, ruling, closed)


def of_void(table: Table) -> Iterator[str]:
    """Only a share that is showing already: a preview tells nothing of the cards."""
    showdown = table.round.showdown
    for wager, hits in showdown.hits.items():
        for seat in sorted(hits.keys() & showdown.results.keys()):
            share, label = percent_text(hits[seat]), table.game.labels[wager]
            yield words.VOIDS_A_SHARE.format(seat=seat, share=share, label=label)


def _of_late_opening(table: Table) -> Iterator[str]:
    """Bets locked at the first card that was read, and the dealer collects at the first of all."""
    bets, closed = table.round.bets, stakes.closed_wagers(table)
    for wager in (name for name in table.game.progressives if name not in closed):
        if seats := [seat for seat in bets.seats if not bets.has(Spot(seat, wager))]:
            label = table.game.labels[wager]
            yield words.COLLECTED_UNSEEN.format(label=label, seats=words.seats_name(seats))


def _latest_missed(table: Table) -> Entry:
    return max(table.round.script.entries, key=lambda entry: entry.id)


def _problem(table: Table, spot: Spot) -> str | None:
    if problem := stakes.wrong_size(table, spot) or stakes.outside_limits(table, spot):
        return problem
    # A bet that a ruling set belongs to no one decision, so it need only fit some.
    sizes = [decision.size for decision in table.game.decisions(spot.wager)]
    stake, ante = stakes.stake_of(table, spot), stakes.ante_of(table, spot.seat)
    if sizes and stake and ante and not any(size.allows(stake, ante) for size in sizes):
        multiples = listed(sorted({n for size in sizes for n in size.multiples}), "or")
        return words.NO_SUCH_SIZE.format(label=table.label(spot), multiples=multiples)
    return None


def _of_unlocked(table: Table) -> Iterator[str]:
    for seat, fee in fees_paid(table, table.now).items():
        spot, ante = fee_spot(table, seat), stakes.ante_of(table, seat)
        size = table.game.wagers[spot.wager].size
        if size and fee and ante and not size.allows(fee, ante):
            problem = words.WRONG_SIZE.format(label=table.label(spot), size=size)
            yield words.AT_SEAT.format(seat=seat, problem=problem)


def _of_adjustment(table: Table, amend: Amend, closed: RoundSummary) -> Iterator[str]:
    adjustment = abs((amend.pay or 0) - (amend.collect or 0))
    if not adjustment:
        yield words.NO_ADJUSTMENT
        return
    if closed["outcome"] == "void":
        yield words.AMENDING_A_VOID.format(round=amend.round)
    for seat in (seat for seat in closed["seats"] if seat["seat"] == amend.seat):
        wagers = (each.get("assumed", each) for each in seat["wagers"].values())
        moved = sum((Decimal(wager["stake"] or 0) for wager in wagers), amount_won(seat))
        if 0 < moved < Decimal(table.setup.currency.text(adjustment)):
            amount = money(table.game, str(moved))
            yield words.LARGE_ADJUSTMENT.format(amount=amount, seat=amend.seat, round=amend.round)
