"""Rulings that say how the cards really came. Each edits the script and follows the round again."""

from contextlib import suppress
from dataclasses import replace

from controller import words
from controller.games.incidents import INCIDENTS
from controller.poker.cards import UNREAD
from controller.table import dealing
from controller.table.chips import watch
from controller.table.events import StepEvent
from controller.table.holds import rejudge_duplicates, report, withdraw
from controller.table.inputs import BurnCard, Chips, Draw, KeyStake, MissedCard, SetSeats
from controller.table.round import Round
from controller.table.script import follow
from controller.table.state import Refusal, Table


def missed_card(table: Table, ruling: MissedCard) -> None:
    round, entries = table.round, table.round.script.entries
    if ruling.at is None or ruling.at == len(round.reads) + 1:
        position, ms = len(entries), table.now
    else:
        position = _position_of_card(round, ruling.at)
        ms = entries[position].input.ms
    entries.insert(position, round.script.entry(Draw(ms=ms, card=UNREAD), dealing.take_card))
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
    script, felt = table.round.script, table.felt
    if not ruling.seats:
        raise Refusal(words.NAME_A_SEAT)
    script.seats = tuple(sorted(set(map(table.seat, ruling.seats))))
    added = set(script.seats) - set(table.round.bets.seats)
    spots = {spot for spot in table.setup.opening_spots if spot.seat in added}

    # An added seat's opening wagers are what lies there now, as if they had lain so all along.
    for spot in sorted(spots):
        script.felt.keyed.pop(spot, None)
        script.felt.sensed.pop(spot, None)
        if spot in felt.keyed:
            script.felt.keyed[spot] = felt.keyed[spot]
        if spot in felt.sensed:
            script.felt.sensed[spot] = felt.sensed[spot]
    script.entries = [
        entry
        for entry in script.entries
        if not (isinstance(input := entry.input, Chips) and input.spot in spots)
        and not (isinstance(input, KeyStake) and (input.seat, input.spot) in spots)
    ]
    follow_again(table)


def follow_again(table: Table) -> None:
    old, script = table.round, table.round.script
    again = table.copy()
    again.felt = script.felt.copy()
    dealing.begin(again, Round(old.number, old.engine, old.dealer, old.handled_by, script))
    for entry in script.entries:
        again.now = entry.input.ms
        watch.judge_changes(again)
        with suppress(Refusal):
            follow(again, entry)
    again.now = table.now
    watch.judge_changes(again)

    new = again.round
    if old.at_showdown and not new.at_showdown:
        raise Refusal(words.LEAVES_SHOWDOWN)
    step_before, found = table.step, new.incidents
    new.showdown, new.incidents = replace(old.showdown, unread=(), questions={}), old.incidents
    table.open_round, table.felt = new, again.felt
    withdraw(new, [each for each in new.incidents if not INCIDENTS[each.kind].stands])
    for incident in found:
        report(table, incident)
    rejudge_duplicates(new)
    if table.step != step_before:
        table.emit("step", StepEvent(round=new.number, step=table.step))


def _position_of_card(round: Round, number: int) -> int:
    if not 1 <= number <= len(round.reads):
        raise Refusal(words.NO_SUCH_CARD.format(number=number, out=len(round.reads)))
    return [entry.id for entry in round.script.entries].index(round.reads[number - 1].entry)
