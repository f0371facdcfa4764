"""Entering a card that the shoe didn't read, or read wrongly."""

from dataclasses import replace

from controller import words
from controller.games.layout import Place
from controller.poker.cards import UNREAD
from controller.table import dealing, holds
from controller.table.inputs import Draw, EnterCard
from controller.table.round import Entry, Round
from controller.table.state import Refusal, Table


def enter_card(table: Table, ruling: EnterCard) -> None:
    round = table.round
    place = _place_named(round, ruling)
    position = [read.place for read in round.reads].index(place)
    wrong, read = round.cards[place], round.reads[position]._replace(card=ruling.card)
    round.reads[position], round.cards[place] = read, ruling.card
    read_again = {each.entry for each in round.reads if each.card == wrong and not each.from_deck}

    def corrected(entry: Entry) -> Entry:
        """The script must name the card rightly too, wherever it names it."""
        input = entry.input
        if isinstance(input, Draw) and entry.id in (read.entry, *read_again):
            entered = entry.id == read.entry
            named = None if entered else read.entry
            return entry._replace(
                input=replace(input, card=read.card), entered=entered, named=named
            )
        return entry

    round.script.entries = list(map(corrected, round.script.entries))
    round.showdown.unread = tuple(other for other in round.showdown.unread if other != place)
    answered = "unread_card", read.entry
    holds.withdraw(round, [i for i in round.incidents if (i.kind, i.cause) == answered])
    # Two cards are swapped by way of a clash, so one holds the round and isn't refused.
    if ruling.card in holds.clashing_cards(round):
        twins = [each for each in round.reads if each.card == read.card and each.place]
        dealing.report_duplicate(table, twins[-1])
    holds.rejudge_duplicates(round)


def _place_named(round: Round, ruling: EnterCard) -> Place:
    hand = ruling.hand or ruling.seat
    if hand is None and ruling.index is None:
        unread = round.showdown.unread or [p for p in round.cards if round.cards[p] == UNREAD]
        if not unread:
            raise Refusal(words.NOTHING_UNREAD)
        return unread[0]
    if hand is None or ruling.index is None or (ruling.hand and ruling.seat):
        raise Refusal(words.NAME_THE_PLACE)
    if (place := Place(hand, ruling.index)) not in round.cards:
        raise Refusal(words.NOT_DEALT.format(place=words.place_name(place)))
    return place
