"""What a dealer may do to mend a sensor's mistake or name a discard."""

from dataclasses import replace

from controller.games.layout import Place
from controller.table import fees, stakes
from controller.table.inputs import Discard, KeyStake, RepeatStakes, SetDiscard
from controller.table.state import Refusal, Round, Table
from controller.table.values import Spot


def key_stake(table: Table, keyed: KeyStake) -> None:
    spot = table.spot(keyed.seat, keyed.spot)
    round = table.open_round
    if spot.seat in table.felt.closed_seats:
        raise Refusal(f"Seat {spot.seat} is closed")
    if round and spot in round.locks:
        _fill_in(table, spot, keyed.amount)
        return
    if round and round.at_showdown:
        raise Refusal("No more bets: a supervisor can correct a stake")
    table.felt.keyed[spot] = keyed.amount
    if round and fees.exchange_offered(table) and spot == fees.fee_spot(table, spot.seat):
        round.lifted_fees.pop(spot.seat, None)


def repeat_stakes(table: Table, repeat: RepeatStakes) -> None:
    if table.open_round:
        raise Refusal("Last round's stakes can be repeated only before the first card")
    spots = repeatable(table, repeat.seat)
    if not spots:
        raise Refusal("No stake from the last round fits the chips that are down")
    table.felt.keyed |= {spot: table.last_stakes[spot] for spot in spots}


def repeatable(table: Table, seat: int | None = None) -> list[Spot]:
    """Covered spots whose amount is unknown now, and was known in the last round."""
    spots = (spot for spot in table.last_stakes if seat in (None, spot.seat))
    return [spot for spot in spots if stakes.stake_of(table, spot) is None]


def fold(table: Table, seat: int) -> None:
    round = table.round
    if round.at_showdown:
        raise Refusal("The cards are showing: a supervisor can correct the seat")
    if round.has_wager(Spot(table.dealt_seat(seat), table.game.stay.name)):
        raise Refusal(f"Seat {seat} can't fold: its {table.game.stay.label} is locked")
    if seat in round.returned:
        raise Refusal(f"Seat {seat}'s wagers are being returned")
    stakes.fold(table, seat)


def name_discard(table: Table, named: Discard | SetDiscard, read: int | None) -> None:
    """`read` is the card that was meant, when the round is being followed again."""
    round, seat = table.round, named.seat
    # Refused before the card is looked at: a guess must never learn what a hand holds.
    if not round.at_showdown:
        raise Refusal("A discard is named at the showdown")
    if table.dealt_seat(seat) not in round.payers:
        raise Refusal(f"Seat {seat} didn't exchange a card")
    first = [round.cards[Place(seat, n)] for n in range(1, table.game.hand_size + 1)]
    if (named.card is None) == (named.index is None):
        raise Refusal("Name the discard by its card or by its index")
    number = first.index(named.card) + 1 if named.card in first else named.index
    if read is not None:
        number = next((n for n, entry in _reads_of(round, seat).items() if entry == read), None)
    if number is None or not 1 <= number <= len(first):
        raise Refusal(f"That isn't one of seat {seat}'s first {len(first)} cards")
    if isinstance(named, Discard) and round.discards.get(seat, number) != number:
        raise Refusal(f"Seat {seat}'s discard is final: a supervisor can correct it")
    round.discards[seat] = number


def discard_read(round: Round, seat: int) -> int:
    return _reads_of(round, seat)[round.discards[seat]]


def _reads_of(round: Round, seat: int) -> dict[int, int]:
    return {r.place.number: r.entry for r in round.reads if r.place and r.place.hand == seat}


def _fill_in(table: Table, spot: Spot, amount: int) -> None:
    round, label = table.round, table.game.wagers[spot.wager].label
    known = stakes.stake_of(table, spot)
    if known == amount:
        return
    if known is not None or amount == 0:
        raise Refusal(f"Seat {spot.seat}: {label} is locked. A supervisor can correct it")
    locked = list(filter(round.has_wager, stakes.spots_of(table, spot.seat)))
    fitting = [other for other in locked if not stakes.wrong_size(table, other)]
    before = round.locks[spot]
    round.locks[spot] = replace(before, stake=amount, keyed_late=True)
    if problem := next(filter(None, (stakes.wrong_size(table, s) for s in fitting)), None):
        round.locks[spot] = before
        raise Refusal(f"Seat {spot.seat}: {problem}")
    stakes.judge_limits(table, locked)
