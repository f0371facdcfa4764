"""Which seats have paid to exchange. The fee is often off the felt before the card is drawn."""

from dataclasses import dataclass, field
from typing import NamedTuple

from controller.games.errata import ASIDE_STAYS_ASIDE, FEE_UNDOES_FOLD
from controller.games.layout import Place
from controller.games.showing import Showing
from controller.poker.cards import Card
from controller.table.chips import stakes
from controller.table.inputs import Chips, Fold, Press, SetStake
from controller.table.round import Bought, Entry, Memory, Round
from controller.table.rulings.places import extra_cards
from controller.table.rulings.refollow import follow_again
from controller.table.state import Table
from controller.table.steps.decision import bet_spot
from controller.table.values import Level, Spot

LIFTED_FEE_MS = 10_000  # while the round isn't held
_HIDES_CHIPS = ("sensors", "restart", "failure")  # how those gaps' codes begin


class Lifted(NamedTuple):
    fee: Level
    at: int | None  # None once it is paid for good


@dataclass
class Exchanges(Memory):
    payers: tuple[int, ...] = ()
    lifted: dict[int, Lifted] = field(default_factory=dict)
    bought_at: int | None = None  # when the first new card came
    dead_midway: tuple[int, ...] = ()  # ruled dead with a fee down that didn't count yet
    discards: dict[int, int] = field(default_factory=dict)

    def is_paid(self, seat: int) -> bool:
        return seat in self.lifted and self.lifted[seat].at is None

    def showing(self, cards: dict[Place, Card], seat: int) -> Showing:
        return Showing(cards, seat, self.discards.get(seat))

    def facts(self) -> dict[str, object]:
        return {f"discard {seat}": number for seat, number in self.discards.items()}


_NONE = Exchanges()  # never changed: only the three steps change it, and they have their own


def exchanges(round: Round) -> Exchanges:
    """Empty until the offer has been reached, and in a game that has none."""
    return round.memory if isinstance(round.memory, Exchanges) else _NONE


def exchange_offered(table: Table) -> bool:
    decision = table.open_round and table.open_round.decision
    return bool(decision and decision.offers_exchange)


def fees_paid(table: Table, card_at: int | None, *, ever: bool = False) -> dict[int, Level]:
    """Each paying seat's fee if the offer ended now. `ever` adds those ruled to come later."""
    if not exchange_offered(table):
        return {}
    round, memory = table.round, exchanges(table.round)
    seats = (*stakes.deciding_seats(table), *filter(memory.is_paid, memory.lifted))
    fees = {seat: _fee(table, seat, card_at) for seat in (*seats, *memory.dead_midway)}
    for (seat, _), ruled in round.script.bought.items():
        is_paid = ever or fees.get(seat, 0) != 0 or ruled.since <= table.now
        if is_paid and seat in round.bets.seats:
            fees[seat] = ruled.stake
    return {seat: fee for seat, fee in sorted(fees.items()) if fee != 0}


def keep_paid(table: Table, paid: dict[int, Level]) -> None:
    """These stand now, whatever becomes of their chips."""
    exchanges(table.round).lifted.update({seat: Lifted(fee, None) for seat, fee in paid.items()})


def is_ignored(table: Table, spot: Spot) -> bool:
    """Whether something lies on a fee's spot that doesn't count as one."""
    offered = exchange_offered(table) and spot == fee_spot(table, spot.seat)
    return offered and table.felt.stake(spot) != 0 and fee_down(table, spot.seat) == 0


def fee_spot(table: Table, seat: int) -> Spot:
    assert table.game.fee, "only a game with a fee offers an exchange"
    return Spot(seat, table.game.fee.name)


def fee_down(table: Table, seat: int) -> Level:
    fee = table.felt.stake(fee_spot(table, seat))
    # A light sensor also sees a folded hand there. An exchanging player's cards cover the Bet too.
    return 0 if fee is None and table.felt.stake(bet_spot(table, seat)) == 0 else fee


def ms_left(table: Table, lifted_at: int, now: int) -> int:
    return LIFTED_FEE_MS - table.round.script.free_ms(lifted_at, now)


def set_fee(table: Table, ruling: SetStake) -> None:
    """It changes where the cards went, so the round is followed again."""
    script, spot, since = table.round.script, fee_spot(table, ruling.seat), 0
    if ruling.amount and table.game.mends(ASIDE_STAYS_ASIDE):
        since = _paid_since(table, spot, ruling.amount)
    if ruling.amount and table.game.mends(FEE_UNDOES_FOLD):
        script.drop(lambda input: isinstance(input, Fold) and input.seat == spot.seat)
    script.bought[spot] = Bought(ruling.amount, since)
    follow_again(table)


def _paid_since(table: Table, spot: Spot, amount: int) -> int:
    """A fee that had gone unseen takes an extra card. One whose amount is corrected takes none."""
    memory = exchanges(table.round)
    locked = {seat: stakes.stake_of(table, fee_spot(table, seat)) for seat in memory.payers}
    fees, moment = locked | fees_paid(table, table.now), memory.bought_at or table.now
    if fees.get(spot.seat) not in (None, amount):
        return moment
    if card := _its_card(table, spot, is_new=spot.seat not in fees):
        table.round.script.set_aside({card.id}, aside=False)
        return min(moment, card.input.ms)
    # With no card for it, a round that the key has moved on must go back and wait for one.
    presses = (e.input.ms for e in table.round.script.entries if isinstance(e.input, Press))
    return min([moment, *presses])


def _its_card(table: Table, spot: Spot, *, is_new: bool) -> Entry | None:
    """The extra card that was most likely drawn for a fee. A duplicate may be its discard."""
    round, script = table.round, table.round.script
    twice = {each.cause for each in round.incidents if each.kind == "duplicate_card"}
    cards = [e for e in extra_cards(round) if e.id not in twice and (is_new or not e.aside)]
    laid = [
        e.input.ms for e in script.entries if isinstance(e.input, Chips) and e.input.spot == spot
    ]
    blind = any(i.kind == "gap" and i.code.startswith(_HIDES_CHIPS) for i in round.incidents)
    earliest = exchanges(round).bought_at or (laid[0] if laid and is_new else None)
    if earliest and not blind:
        cards = [card for card in cards if card.input.ms >= earliest]
    elif all(card.aside for card in cards):
        cards.reverse()  # nothing says when the fee was paid, and the ruling is most likely soon
    return min(cards, key=lambda card: card.aside, default=None)


def _fee(table: Table, seat: int, card_at: int | None) -> Level:
    fee, lifted = fee_down(table, seat), exchanges(table.round).lifted
    if fee != 0 or seat not in lifted:
        return fee
    fee, at = lifted[seat]
    if at is None:
        return fee
    made_a_bet = bool(table.felt.stake(bet_spot(table, seat)))
    in_time = card_at is not None and ms_left(table, at, card_at) >= 0
    return fee if in_time and not made_a_bet else 0
