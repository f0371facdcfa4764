"""The one-card exchange: a decision that offers it, a deal for those who paid, and their decision.

Two things make it awkward. The fee is often off the felt by the time the card is drawn. And a shoe
sees cards come out, not go back, so the discard is either passed over a reader or tapped.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar

from controller import words
from controller.games.layout import Place
from controller.games.showing import Showing
from controller.poker.cards import UNREAD, Card
from controller.table.chips import stakes
from controller.table.inputs import Chips, Discard, SetDiscard
from controller.table.round import Entry, Memory, Read, Round
from controller.table.script import Handler, play
from controller.table.state import Refusal, Table
from controller.table.steps.deal import Dealing
from controller.table.steps.decision import Deciding, bet_spot, take_bets
from controller.table.steps.kind import kind_now
from controller.table.values import Level, Spot

LIFTED_FEE_MS = 10_000


@dataclass
class Exchanges(Memory):
    payers: tuple[int, ...] = ()
    lifted: dict[int, tuple[Level, int | None]] = field(default_factory=dict)  # counts until when
    discards: dict[int, int] = field(default_factory=dict)

    def showing(self, cards: dict[Place, Card], seat: int) -> Showing:
        return Showing(cards, seat, self.discards.get(seat))

    def facts(self) -> dict[str, object]:
        return {f"discard {seat}": number for seat, number in self.discards.items()}


_NONE = Exchanges()  # never changed: only the three steps change it, and they have their own


def exchanges(round: Round) -> Exchanges:
    """Empty until the offer has been reached, and in a game that has none."""
    return round.memory if isinstance(round.memory, Exchanges) else _NONE


# The fee


def exchange_offered(table: Table) -> bool:
    return isinstance(kind_now(table), Offer)


def fees_paid(table: Table, card_at: int | None) -> dict[int, Level]:
    """Each paying seat's fee if the offer ended now."""
    if not exchange_offered(table):
        return {}
    round = table.round
    pinned = (seat for seat, (_, until) in exchanges(round).lifted.items() if until is None)
    fees = {seat: _fee(table, seat, card_at) for seat in (*stakes.deciding_seats(table), *pinned)}
    fees |= {s.seat: fee for s, fee in round.script.bought.items() if s.seat in round.bets.seats}
    return {seat: fee for seat, fee in sorted(fees.items()) if fee != 0}


def is_ignored(table: Table, spot: Spot) -> bool:
    """Whether something lies on a fee's spot that doesn't count as one."""
    offered = exchange_offered(table) and spot == _fee_spot(table, spot.seat)
    return offered and table.felt.stake(spot) != 0 and _fee_down(table, spot.seat) == 0


def _fee_spot(table: Table, seat: int) -> Spot:
    assert table.game.fee, "only a game with a fee offers an exchange"
    return Spot(seat, table.game.fee.name)


def _fee_down(table: Table, seat: int) -> Level:
    fee = table.felt.stake(_fee_spot(table, seat))
    # A light sensor also sees a folded hand there. An exchanging player's cards cover the Bet too.
    return 0 if fee is None and table.felt.stake(bet_spot(table, seat)) == 0 else fee


def _fee(table: Table, seat: int, card_at: int | None) -> Level:
    fee, lifted = _fee_down(table, seat), exchanges(table.round).lifted
    if fee != 0 or seat not in lifted:
        return fee
    fee, until = lifted[seat]
    if until is None:
        return fee
    made_a_bet = bool(table.felt.stake(bet_spot(table, seat)))
    return fee if card_at is not None and card_at <= until and not made_a_bet else 0


# The discard


def _read_discard(table: Table, entry: Entry, card: Card) -> Read | None:
    """A paying seat's own card, passed over a reader, is its discard and takes no place."""
    memory, paying = exchanges(table.round), fees_paid(table, table.now)
    for seat in () if card == UNREAD else paying or memory.payers:
        if card in (first := _first_cards(table, seat)):
            if paying:  # it has paid now, however long the other seats take
                memory.lifted[seat] = paying[seat], None
            number = first.index(card) + 1
            if memory.discards.setdefault(seat, number) == number:
                return Read(entry.id, card, "discard", from_deck=False)
            break
    return None


def _tap_discard(table: Table, named: Discard | SetDiscard) -> None:
    play(table, named, _name_discard)
    round, entries = table.round, table.round.script.entries
    place = Place(named.seat, exchanges(round).discards[named.seat])
    entries[-1] = entries[-1]._replace(named=next(r.entry for r in round.reads if r.place == place))


def _name_discard(table: Table, named: Discard | SetDiscard, entry: Entry) -> None:
    round, seat, memory = table.round, named.seat, exchanges(table.round)
    # Refused before the card is looked at: a guess must never learn what a hand holds.
    if not round.at_showdown:
        raise Refusal(words.DISCARD_TOO_EARLY)
    if table.dealt_seat(seat) not in memory.payers:
        raise Refusal(words.DID_NOT_EXCHANGE.format(seat=seat))
    if (named.card is None) == (named.index is None):
        raise Refusal(words.NAME_THE_DISCARD)
    first = _first_cards(table, seat)
    number = first.index(named.card) + 1 if named.card in first else named.index
    if entry.named is not None:
        places = (read.place for read in round.reads if read.entry == entry.named)
        number = next((place.number for place in places if place and place.hand == seat), None)
    if number is None or not 1 <= number <= len(first):
        raise Refusal(words.NOT_A_FIRST_CARD.format(seat=seat, cards=len(first)))
    if isinstance(named, Discard) and memory.discards.get(seat, number) != number:
        raise Refusal(words.DISCARD_IS_FINAL.format(seat=seat))
    memory.discards[seat] = number


def _first_cards(table: Table, seat: int) -> list[Card]:
    return [table.round.cards[Place(seat, n + 1)] for n in range(table.game.hand_size)]


# The three steps


class Offer(Deciding, name="exchange_offer"):
    handlers: ClassVar[Mapping[Any, Handler]] = {Discard: _tap_discard, SetDiscard: _tap_discard}

    def begin(self, table: Table) -> None:
        table.round.memory = Exchanges()

    def claim(self, table: Table, entry: Entry, card: Card) -> Read | None:
        return _read_discard(table, entry, card)

    def why_not_next(self, table: Table) -> str | None:
        if paid := fees_paid(table, None):
            return words.NEW_CARD_DUE.format(seats=words.seats_name(paid))
        return super().why_not_next(table)

    def about_to_lock(self, table: Table) -> list[Spot]:
        paying, bets = fees_paid(table, None), super().about_to_lock(table)
        return [_fee_spot(table, bet.seat) if bet.seat in paying else bet for bet in bets]

    def spots(self, table: Table, seat: int) -> list[Spot]:
        return [bet_spot(table, seat), _fee_spot(table, seat)]

    def lock(self, table: Table, card_at: int | None) -> list[Spot]:
        memory, paid = exchanges(table.round), fees_paid(table, card_at)
        memory.payers = tuple(paid)
        memory.discards = {seat: n for seat, n in memory.discards.items() if seat in paid}
        fees = [_fee_spot(table, seat) for seat in table.round.bets.seats]
        for spot in fees:
            stakes.lock_at(table, spot, paid.get(spot.seat, 0), table.game.wagers[spot.wager].size)
        # A payer's cards rest on the Bet box, which is read when it decides again.
        return fees + take_bets(table, [s for s in stakes.deciding_seats(table) if s not in paid])

    def sense(self, table: Table, chips: Chips) -> None:
        seat, memory = chips.spot.seat, exchanges(table.round)
        before = _fee_down(table, seat)
        super().sense(table, chips)
        if before != 0 and _fee_down(table, seat) == 0 and seat not in memory.discards:
            memory.lifted[seat] = before, table.now + LIFTED_FEE_MS

    def key(self, table: Table, spot: Spot, amount: int) -> None:
        super().key(table, spot, amount)
        if spot == _fee_spot(table, spot.seat):
            exchanges(table.round).lifted.pop(spot.seat, None)

    def deadlines(self, table: Table) -> list[int]:
        lifted = exchanges(table.round).lifted.values()
        return [until + 1 for _, until in lifted if until is not None and until >= table.now]


class _ForPayers:
    def seats(self, table: Table, card_at: int | None) -> tuple[int, ...]:
        return tuple(fees_paid(table, card_at)) or exchanges(table.round).payers

    def claim(self, table: Table, entry: Entry, card: Card) -> Read | None:
        return _read_discard(table, entry, card)


class NewCards(_ForPayers, Dealing, name="exchange_deal"):
    pass


class DecidingAgain(_ForPayers, Deciding, name="exchange_decision"):
    pass
