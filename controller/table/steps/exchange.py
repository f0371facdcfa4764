"""The one-card exchange: a decision that offers it, a deal for those who paid, and their decision.

fees.py knows who has paid, and discards.py which card went back.
"""

from collections.abc import Mapping
from typing import Any, ClassVar

from controller import words
from controller.games.errata import FEE_STAYS_PAID
from controller.games.layout import Role
from controller.poker.cards import Card
from controller.table.chips import stakes
from controller.table.inputs import Chips, Discard, SetDiscard
from controller.table.round import Entry, Read
from controller.table.script import Handler
from controller.table.state import Table
from controller.table.steps.deal import Dealing
from controller.table.steps.decision import Deciding, bet_spot, take_bets
from controller.table.steps.discards import read_discard, tap_discard
from controller.table.steps.fees import (
    Exchanges,
    Lifted,
    exchanges,
    fee_down,
    fee_spot,
    fees_paid,
    is_ignored,
    keep_paid,
    ms_left,
    set_fee,
)
from controller.table.values import Level, Spot


class Offer(Deciding, name="exchange_offer"):
    handlers: ClassVar[Mapping[Any, Handler]] = {Discard: tap_discard, SetDiscard: tap_discard}
    sets_stakes: ClassVar[Mapping[Role, Handler]] = {Role.FEE: set_fee}

    def begin(self, table: Table) -> None:
        table.round.memory = Exchanges()

    def claim(self, table: Table, entry: Entry, card: Card) -> Read | None:
        return read_discard(table, entry, card)

    def before_burn(self, table: Table, card_at: int) -> None:
        if table.game.mends(FEE_STAYS_PAID):
            keep_paid(table, fees_paid(table, card_at))

    def before_dead_hand(self, table: Table, seat: int) -> None:
        if not table.game.mends(FEE_STAYS_PAID):
            return
        if seat in (paying := fees_paid(table, table.now)):
            keep_paid(table, {seat: paying[seat]})
        elif seat in stakes.deciding_seats(table) and is_ignored(table, fee_spot(table, seat)):
            exchanges(table.round).dead_midway += (seat,)

    def card_due(self, table: Table) -> str | None:
        if paid := fees_paid(table, None):
            return words.NEW_CARD_DUE.format(seats=words.seats_name(paid))
        return super().card_due(table)

    def may_have_dealt(self, table: Table) -> bool:
        return bool(exchanges(table.round).lifted)

    def facts(self, table: Table) -> dict[str, object]:
        text, paid = table.setup.currency.text, fees_paid(table, table.now)
        return {f"fee {seat}": text(fee) or "unknown" for seat, fee in paid.items()}

    def collected(self, table: Table) -> dict[Spot, Level]:
        return {fee_spot(table, seat): fee for seat, fee in fees_paid(table, table.now).items()}

    def about_to_lock(self, table: Table) -> list[Spot]:
        paying, bets = fees_paid(table, None), super().about_to_lock(table)
        return [fee_spot(table, bet.seat) if bet.seat in paying else bet for bet in bets]

    def spots(self, table: Table, seat: int) -> list[Spot]:
        return [bet_spot(table, seat), fee_spot(table, seat)]

    def lock(self, table: Table, card_at: int | None) -> list[Spot]:
        memory, paid = exchanges(table.round), fees_paid(table, card_at)
        memory.payers, memory.bought_at = tuple(paid), card_at
        memory.discards = {seat: n for seat, n in memory.discards.items() if seat in paid}
        fees = [fee_spot(table, seat) for seat in table.round.bets.seats]
        for spot in fees:
            stakes.lock_at(table, spot, paid.get(spot.seat, 0), table.game.wagers[spot.wager].size)
        # A payer's cards rest on the Bet box, which is read when it decides again.
        return fees + take_bets(table, [s for s in stakes.deciding_seats(table) if s not in paid])

    def sense(self, table: Table, chips: Chips) -> None:
        seat, memory = chips.spot.seat, exchanges(table.round)
        before = fee_down(table, seat)
        super().sense(table, chips)
        stands = seat in memory.discards or self._stays_paid(table, seat)
        if before != 0 and fee_down(table, seat) == 0 and not stands:
            memory.lifted[seat] = Lifted(before, table.now)

    def key(self, table: Table, spot: Spot, amount: int) -> None:
        super().key(table, spot, amount)
        if spot != fee_spot(table, spot.seat):
            return
        if amount and self._stays_paid(table, spot.seat):
            keep_paid(table, {spot.seat: amount})
        else:
            exchanges(table.round).lifted.pop(spot.seat, None)

    def deadlines(self, table: Table) -> list[int]:
        lifted = () if table.round.script.is_held else exchanges(table.round).lifted.values()
        left = (ms_left(table, at, table.now) for _, at in lifted if at is not None)
        return [table.now + ms + 1 for ms in left if ms >= 0]

    def _stays_paid(self, table: Table, seat: int) -> bool:
        return exchanges(table.round).is_paid(seat) and table.game.mends(FEE_STAYS_PAID)


class _ForPayers:
    def seats(self, table: Table, card_at: int | None) -> tuple[int, ...]:
        return tuple(fees_paid(table, card_at)) or exchanges(table.round).payers

    def claim(self, table: Table, entry: Entry, card: Card) -> Read | None:
        return read_discard(table, entry, card)


class NewCards(_ForPayers, Dealing, name="exchange_deal"):
    pass


class DecidingAgain(_ForPayers, Deciding, name="exchange_decision"):
    pass
