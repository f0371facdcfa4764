"""Which card a seat gave up. A shoe sees cards come out, not go back: it is read, or tapped."""

from controller import words
from controller.games.errata import ENTERED_IS_NO_DISCARD
from controller.games.layout import Place
from controller.poker.cards import UNREAD, Card
from controller.table.inputs import Discard, SetDiscard
from controller.table.round import Entry, Read
from controller.table.script import play
from controller.table.state import Refusal, Table
from controller.table.steps.fees import exchanges, fees_paid, keep_paid


def read_discard(table: Table, entry: Entry, card: Card) -> Read | None:
    """A paying seat's own card, passed over a reader, is its discard and takes no place."""
    memory, paying = exchanges(table.round), fees_paid(table, table.now, ever=True)
    for seat in () if card == UNREAD else paying or memory.payers:
        if card in (first := _first_cards(table, seat)):
            number = first.index(card) + 1
            if _was_entered_since(table, Place(seat, number), entry):
                continue
            if paying:  # it has paid now, however long the other seats take
                keep_paid(table, {seat: paying[seat]})
            if memory.discards.setdefault(seat, number) == number:
                return Read(entry.id, card, "discard", from_deck=False)
            break
    return None


def _was_entered_since(table: Table, place: Place, later: Entry) -> bool:
    """Whether the two match only because of what a supervisor has entered at that place."""
    script = table.round.script
    dealt = script.entries[script.position(_entry_at(table, place))]
    return dealt.entered and later.named != dealt.id and table.game.mends(ENTERED_IS_NO_DISCARD)


def tap_discard(table: Table, named: Discard | SetDiscard) -> None:
    play(table, named, _name_discard)
    entries = table.round.script.entries
    place = Place(named.seat, exchanges(table.round).discards[named.seat])
    entries[-1] = entries[-1]._replace(named=_entry_at(table, place))


def _entry_at(table: Table, place: Place) -> int:
    return next(read.entry for read in table.round.reads if read.place == place)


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
