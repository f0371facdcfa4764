"""Following a round again from its opening, once a ruling has edited its script."""

from dataclasses import replace
from typing import NamedTuple

from controller import words
from controller.games.errata import ONE_HOLD_A_CARD
from controller.games.incidents import INCIDENTS
from controller.table import dealing
from controller.table.chips import stakes, watch
from controller.table.events import StepEvent
from controller.table.holds import rejudge_duplicates, report, withdraw
from controller.table.inputs import KeyStake
from controller.table.round import Incident, Round
from controller.table.rulings import gaps
from controller.table.script import follow
from controller.table.state import Refusal, Table
from controller.table.steps.kind import next_decision


class Followed(NamedTuple):
    table: Table
    order: gaps.Order
    misfits: int  # bets of a wrong size, and cards with no place


def follow_again(table: Table) -> None:
    table.round.script.shown = table.round.at_showdown
    again = _likeliest(table).table
    old, new = table.round, again.round
    if old.at_showdown and not new.at_showdown:
        raise Refusal(words.LEAVES_SHOWDOWN)
    step_before, found = table.step, new.incidents
    new.showdown, new.incidents = replace(old.showdown, unread=(), questions={}), old.incidents
    table.open_round, table.felt = new, again.felt
    if table.game.mends(ONE_HOLD_A_CARD):
        new.incidents = [_with_its_card(each, found) for each in new.incidents]
    withdraw(new, [each for each in new.incidents if not INCIDENTS[each.kind].stands])
    for incident in found:
        report(table, incident)
    rejudge_duplicates(new)
    if table.step != step_before:
        table.emit("step", StepEvent(round=new.number, step=table.step))


def _likeliest(table: Table) -> Followed:
    """Missed cards and chips come in the order that was ruled, unless another fits better."""
    runs = list(gaps.runs(table.round.script.entries))
    best = _follow(table, {move: card for run in runs for move, card in gaps.as_ruled(run).items()})
    # Players act once their hands are whole, so cards in the middle of a deal came first.
    mid_deal = {read.entry for read in best.table.round.reads if read.place and not read.ended_step}
    early = [run for run in runs if all(card.id in mid_deal for card in run.cards)]
    if later := {move.id: run.cards[-1].id for run in early for move in run.moves}:
        best = min(_follow(table, {**best.order, **later}), best, key=_misfits)
    for run in runs:
        own = {move.id for move in run.moves}
        rest = {move: card for move, card in best.order.items() if move not in own}
        ended_steps = {read.entry for read in best.table.round.reads if read.ended_step}
        for order in gaps.other_orders(run, ended_steps):
            if best.misfits and (other := {**rest, **order}) != best.order:
                best = min(best, _follow(table, other), key=_misfits)
    return best


def _misfits(followed: Followed) -> int:
    return followed.misfits


def _follow(table: Table, order: gaps.Order) -> Followed:
    old, script, unfitting = table.round, table.round.script, 0
    again = table.copy()
    again.felt = script.felt.copy()
    dealing.begin(again, Round(old.number, old.engine, old.dealer, old.handled_by, script))
    for entry in gaps.in_order(script.entries, order):
        again.now = entry.input.ms
        watch.judge_changes(again)
        try:
            follow(again, entry)
        except Refusal:
            unfitting += isinstance(entry.input, KeyStake)
    again.now = table.now
    watch.judge_changes(again)
    kinds = [incident.kind for incident in again.round.incidents]
    misfits = unfitting + kinds.count("invalid_bet") + kinds.count("extra_card")
    return Followed(again, order, misfits + _bound_to_be_wrong(again))


def _bound_to_be_wrong(table: Table) -> int:
    """How many bets are down that their decision won't allow."""
    wrong = 0
    for seat in table.round.bets.seats:
        ante = stakes.ante_of(table, seat)
        for spot in stakes.bets_to_make(table, seat):
            stake, decision = table.felt.stake(spot), next_decision(table, spot.wager)
            wrong += bool(ante and stake and decision and not decision.size.allows(stake, ante))
    return wrong


def _with_its_card(incident: Incident, found: list[Incident]) -> Incident:
    """An unread card is one incident, whichever seat it moves to."""
    same = (each for each in found if (each.kind, each.cause) == (incident.kind, incident.cause))
    moved = next(same, None) if incident.kind == "unread_card" else None
    return replace(incident, seat=moved.seat) if moved else incident
