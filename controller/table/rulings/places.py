"""Rulings that say how the cards really came. Each edits the script and follows the round again."""

from controller import words
from controller.games.errata import MISSED_IN_ITS_GAP
from controller.poker.cards import UNREAD
from controller.table import dealing
from controller.table.inputs import BurnCard, Chips, Draw, KeyStake, MissedCard, SetSeats
from controller.table.round import Entry, Round
from controller.table.rulings import gaps
from controller.table.rulings.refollow import follow_again
from controller.table.state import Refusal, Table


def missed_card(table: Table, ruling: MissedCard) -> None:
    round, script = table.round, table.round.script
    last = ruling.at is None or ruling.at == len(round.reads) + 1
    position = len(script.entries) if last else _position_of_card(round, ruling.at or 0)
    mended, blind = table.game.mends(MISSED_IN_ITS_GAP), False
    if mended:
        position, blind = gaps.where_missed(script.entries, position, now=table.felt.misses_cards)
    ms = script.entries[position].input.ms if position < len(script.entries) else table.now
    for number in range(ruling.cards):
        entry = script.entry(Draw(ms=ms, card=UNREAD), dealing.take_card, blind=blind)
        entry = entry._replace(missed=ruling.first if mended else None)
        script.entries.insert(position + number, entry)
    # A card may have been bought earlier than the ruling on its stake could tell.
    script.bought = {s: b._replace(since=min(b.since, ms)) for s, b in script.bought.items()}
    follow_again(table)


def burn_card(table: Table, ruling: BurnCard) -> None:
    round, entries = table.round, table.round.script.entries
    number = len(round.reads) if ruling.at is None else ruling.at
    position = _position_of_card(round, number)
    if entries[position].burned:
        raise Refusal(words.ALREADY_BURNED.format(number=number))
    entries[position] = entries[position]._replace(burned=True)
    follow_again(table)


def set_seats(table: Table, ruling: SetSeats) -> None:
    round, script = table.round, table.round.script
    if not ruling.seats:
        raise Refusal(words.NAME_A_SEAT)
    script.seats = tuple(sorted(set(map(table.seat, ruling.seats))))
    added = set(script.seats) - set(round.bets.seats)
    spots = {spot for spot in table.setup.opening_spots if spot.seat in added}
    # A stake that is collected lies there no longer, so one that was down at the lock stands.
    spots -= {
        s for s in spots if table.game.wagers[s.wager].is_collected and script.felt.stake(s) != 0
    }

    # An added seat's opening wagers are what lies there now, as if they had lain so all along.
    script.felt.copy_spots(table.felt, sorted(spots))
    script.drop(lambda input: isinstance(input, Chips) and input.spot in spots)
    script.drop(lambda input: isinstance(input, KeyStake) and (input.seat, input.spot) in spots)

    # Cards that were set aside come back only for places that no other extra card would fill.
    places = max(0, len(script.seats) - len(round.bets.seats)) * table.game.hand_size
    needed = sorted(extra_cards(round), key=lambda entry: entry.aside)[:places]
    script.set_aside({entry.id for entry in needed}, aside=False)
    follow_again(table)


def extra_cards(round: Round) -> list[Entry]:
    extra = {read.entry for read in round.reads if read.use == "extra"}
    return [entry for entry in round.script.entries if entry.id in extra]


def _position_of_card(round: Round, number: int) -> int:
    if not 1 <= number <= len(round.reads):
        raise Refusal(words.NO_SUCH_CARD.format(number=number, out=len(round.reads)))
    return round.script.position(round.reads[number - 1].entry)
