"""What the dealer should notice, beside the prompt."""

from collections.abc import Iterator
from itertools import takewhile

from controller import words
from controller.errors import listed
from controller.table.chips import paying, stakes
from controller.table.chips.collected import uncollected
from controller.table.day import reminders
from controller.table.inputs import Chips, Press
from controller.table.state import Counted, Table
from controller.table.values import Spot
from controller.view.prompts import problems
from controller.view.shapes import Note


def notes(table: Table) -> Iterator[Note]:
    round, deck, every = table.open_round, table.deck, table.setup.count_every
    for name, lost in table.felt.lost.items():
        trouble = words.DEVICE_CHATTERING if lost.chattering else words.DEVICE_LOST
        yield {"code": "device", "text": trouble.format(device=name)}
    for wager, meter in table.game.progressives.items():
        if meter.linked and wager not in table.linked:
            closed = wager in stakes.closed_wagers(table)
            text = words.LINK_DOWN if closed else words.LINK_DOWN_NEXT
            yield {"code": "link_down", "text": text.format(label=table.game.labels[wager])}
    if seats := sorted({spot.seat for spot in table.give_back}):
        yield {"code": "give_back", "text": words.GIVE_BACK.format(seats=words.seats_name(seats))}
    if round and round.at_showdown and (seats := [spot.seat for spot in uncollected(table)]):
        text = words.COLLECT_FIRST.format(seats=words.seats_name(sorted(set(seats))))
        yield {"code": "uncollected", "text": text}
    if doubt := table.doubt:
        yield {"code": "doubt", "text": words.NEXT_ROUND_HELD.format(why=doubt.incident().text)}
    if round and round.dealer is None:
        yield {"code": "no_dealer", "text": words.NO_DEALER}
    if round and table.day.is_closed:
        yield {"code": "table_closed", "text": words.DEALT_WHILE_CLOSED}
    for each in table.day.reminders:
        yield {"code": each.kind, "text": reminders.text_of(each), "number": each.number}
    if deck.last_count:
        yield _count(deck.last_count, faces=round is None or round.at_showdown)
    if suspicion := deck.suspicion:
        text = words.CHANGE_THE_DECK[suspicion.code]
        yield {"code": "suspect_deck", "text": text, "number": suspicion.number}
    if every and deck.rounds_since_count >= every and not round and not deck.count:
        yield {"code": "count_due", "text": words.TIME_TO_COUNT}
    for spot, problem in _next_round_s_problems(table).items():
        yield {
            "code": "next_round",
            "text": words.NEXT_BETS.format(seat=spot.seat, problem=problem),
        }


def sentences(notes: list[Note]) -> list[str]:
    """For those who read no codes. A wrong count is one notice, with its cards in the text."""
    counted = any(note["code"] == "count_wrong" for note in notes)
    return [
        note["text"]
        + (words.MISSING.format(cards=listed(note["cards"])) if "cards" in note else "")
        for note in notes
        if not (counted and note["code"] == "suspect_deck")
    ]


def _count(count: Counted, *, faces: bool) -> Note:
    text = (words.COUNT_RIGHT if count.right else words.COUNT_WRONG).format(**vars(count))
    if count.twice:
        text += words.SEEN_TWICE.format(twice=count.twice)
    note: Note = {"code": "count_right" if count.right else "count_wrong", "text": text}
    if count.missing and faces:
        note["cards"] = list(count.missing)
    return note


def _next_round_s_problems(table: Table) -> dict[Spot, str]:
    """A card at the showdown locks the next round's bets, so they are checked as they go down."""
    round, felt = table.open_round, table.felt
    if not (round and round.at_showdown and round.is_settled):
        return {}
    if paying.is_checking(table):  # what is laid now is a payout, and bets wait for the key
        return {}

    def is_cleared(seat: int) -> bool:
        spots = stakes.spots_of(table, seat)
        return all(felt.level(s) == 0 for s in spots if not table.game.wagers[s.wager].opens)

    inputs = (entry.input for entry in reversed(round.script.entries))
    since_shown = takewhile(lambda input: not isinstance(input, Press), inputs)
    moved = {input.spot.seat for input in since_shown if isinstance(input, Chips)}
    if not (seats := set(filter(is_cleared, moved))):
        return {}
    closed = table.copy()
    closed.open_round = None
    closed.felt.forget_keying()
    closed.felt.uncollected = ()  # they have a note of their own
    return {spot: problem for spot, problem in problems(closed).items() if spot.seat in seats}
