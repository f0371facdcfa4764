"""Rulings that say how the cards really came. Each edits the script and follows the round again."""

from contextlib import suppress
from dataclasses import replace

from controller.poker.cards import UNREAD
from controller.table import dealing, watch
from controller.table.incidents import rejudge_duplicates, report
from controller.table.inputs import Chips, Draw, KeyStake
from controller.table.play import follow
from controller.table.state import Refusal, Round, Table

# These happened wherever the cards went. Every other kind of incident is judged again.
_FACTS = {"gap", "fault", "large_payout", "suspect_deck"}


def missed_card(table: Table, number: int | None) -> None:
    round, entries = table.round, table.round.script.entries
    if number is None or number == len(round.reads) + 1:
        position, ms = len(entries), table.now
    else:
        position = _position_of_card(round, number)
        ms = entries[position].input.ms
    entries.insert(position, round.script.entry(Draw(ms=ms, card=UNREAD)))
    _follow_again(table)


def burn_card(table: Table, number: int | None) -> None:
    round, entries = table.round, table.round.script.entries
    number = len(round.reads) if number is None else number
    position = _position_of_card(round, number)
    if entries[position].burned:
        raise Refusal(f"Card {number} is already burned")
    entries[position] = replace(entries[position], burned=True)
    _follow_again(table)


def set_seats(table: Table, seats: tuple[int, ...]) -> None:
    script, felt = table.round.script, table.felt
    if not seats:
        raise Refusal("Name at least one seat, or void the round")
    script.seats = tuple(sorted(set(map(table.seat, seats))))
    added = set(script.seats) - set(table.round.seats)
    spots = {s for s in table.setup.spots if s.seat in added and table.game.wagers[s.wager].opens}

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
    _follow_again(table)


def set_fee(table: Table, seat: int, fee: int) -> None:
    table.round.script.fees[table.dealt_seat(seat)] = fee
    _follow_again(table)


def _position_of_card(round: Round, number: int) -> int:
    if not 1 <= number <= len(round.reads):
        raise Refusal(f"There is no card {number}: {len(round.reads)} have come out")
    return [entry.id for entry in round.script.entries].index(round.reads[number - 1].entry)


def _follow_again(table: Table) -> None:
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
        raise Refusal(
            "That would take the round out of the showdown, and the cards have been shown"
        )
    step_before = table.step
    found = new.incidents
    new.results, new.last_shown, new.corrected = old.results, old.last_shown, old.corrected
    table.open_round, table.felt = new, again.felt
    new.incidents = [i if i.kind in _FACTS else replace(i, applies=False) for i in old.incidents]
    for incident in found:
        report(table, incident)
    rejudge_duplicates(new)
    if table.step != step_before:
        table.emit("step", round=new.number, step=table.step)
