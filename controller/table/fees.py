"""Who has paid to exchange a card. The fee is often off the felt by the time the card is drawn."""

from controller.table.stakes import deciding_seats
from controller.table.state import Table
from controller.table.values import Level, Spot

LIFTED_FEE_MS = 10_000


def exchange_offered(table: Table) -> bool:
    decision = table.open_round and table.open_round.decision
    return bool(decision and decision.offers_exchange)


def fee_spot(table: Table, seat: int) -> Spot:
    assert table.game.fee, "only a game with a fee offers an exchange"
    return Spot(seat, table.game.fee.name)


def fee_down(table: Table, seat: int) -> Level:
    """The fee that lies on the felt now."""
    fee = table.felt.stake(fee_spot(table, seat))
    # A light sensor also sees a folded hand there. An exchanging player's cards cover the Bet too.
    if fee is None and table.felt.stake(Spot(seat, table.game.stay.name)) == 0:
        return 0
    return fee


def is_ignored(table: Table, spot: Spot) -> bool:
    """Whether something lies on a fee's spot that doesn't count as one."""
    offered = exchange_offered(table) and spot == fee_spot(table, spot.seat)
    return offered and table.felt.stake(spot) != 0 and fee_down(table, spot.seat) == 0


def fees_paid(table: Table, *, card_at: int | None) -> dict[int, Level]:
    """Each paying seat's fee if the step ended now: by a card drawn at `card_at`, or by the key."""
    if not exchange_offered(table):
        return {}
    ruled = table.round.script.fees
    pinned = (seat for seat, (_, until) in table.round.lifted_fees.items() if until is None)
    fees = {seat: _fee(table, seat, card_at) for seat in (*deciding_seats(table), *pinned)}
    fees |= {seat: fee for seat, fee in ruled.items() if seat in table.round.seats}
    return {seat: fee for seat, fee in sorted(fees.items()) if fee != 0}


def _fee(table: Table, seat: int, card_at: int | None) -> Level:
    fee = fee_down(table, seat)
    if fee != 0 or seat not in table.round.lifted_fees:
        return fee
    fee, until = table.round.lifted_fees[seat]
    if until is None:
        return fee
    made_a_bet = bool(table.felt.stake(Spot(seat, table.game.stay.name)))
    return fee if card_at is not None and card_at <= until and not made_a_bet else 0


def lapses(table: Table) -> list[int]:
    """When each lifted fee stops counting."""
    lifted = table.round.lifted_fees.values() if exchange_offered(table) else ()
    return [until + 1 for _, until in lifted if until is not None and until >= table.now]


def note_lifted(table: Table, seat: int, fee_before: Level) -> None:
    lifted = table.round.lifted_fees
    if fee_down(table, seat) == 0 and seat not in table.round.discards:
        lifted[seat] = fee_before, table.now + LIFTED_FEE_MS


def pin(table: Table, seat: int, fee: Level) -> None:
    """A seat whose discard has been read has paid, however long the other seats take."""
    table.round.lifted_fees[seat] = fee, None
