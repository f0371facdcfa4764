"""What the dealer is told: what to do next, where the next card goes, and what to notice."""

from typing import TypeAlias

from controller import words
from controller.games.layout import DEALER, Deal, Decision, Place
from controller.poker.cards import DECK
from controller.table import deck, lifecycle
from controller.table.chips import stakes
from controller.table.holds import dealer_can_mend, holds
from controller.table.state import Table
from controller.table.steps.deal import places_of
from controller.table.steps.decision import unkeyed
from controller.table.steps.fees import fees_paid
from controller.table.steps.kind import kind_now, step_after
from controller.table.values import Spot
from controller.view.shapes import NextCard
from controller.words import KeyCode, PromptCode

Prompt: TypeAlias = tuple[PromptCode, str]


def prompt(table: Table, problems: dict[Spot, str]) -> Prompt:
    round, count = table.open_round, table.deck.count
    if count:
        due = len(DECK) - len(deck.already_out(table, count))
        return _say("counting", what=count.what, counted=len(count.cards), due=due)
    if round is None and (table.void_until or table.strays):
        return _say("void" if table.void_until else "stray")
    if round is None and table.day.is_closed:
        return _say("closed")
    for spot, problem in problems.items():
        return _say("problem", seat=spot.seat, problem=problem)
    if round is None:
        if table.dealer is None:
            return _say("sign_in")
        return _say("bets_down" if stakes.seats_to_deal(table) else "place_bets")
    if (step := round.progress.step) is None:
        return _showdown(table)
    return _say("deal", step=step.prompt) if isinstance(step, Deal) else _deciding(table, step)


def problems(table: Table) -> dict[Spot, str]:
    """What is wrong on spots that are about to lock, while the dealer can still mend it."""
    spots = kind_now(table).about_to_lock(table) if table.open_round else table.setup.opening_spots
    found = {
        s: stakes.wrong_size(table, s) or stakes.outside_limits(table, s) or unkeyed(table, s)
        for s in spots
    }
    for spot in () if table.open_round else table.felt.uncollected:
        found[spot] = words.NOT_COLLECTED.format(label=table.label(spot))
    return {spot: problem for spot, problem in found.items() if problem}


def next_card(table: Table) -> NextCard | None:
    if table.deck.count or not (found := _next_place(table)):
        return None
    step, place = found
    hand = words.hand_name(place.hand).capitalize()
    if place == step.face_up and place.hand == DEALER:
        hand = words.FACE_UP.format(hand=hand)
    return {"hand": place.hand, "index": place.number, "words": hand}


def next_key(table: Table) -> KeyCode | None:
    """What `next` would do now, if anything."""
    round = table.open_round
    if table.deck.count:
        return "end_count"
    if round is None:
        counted = table.deck.last_count and table.deck.last_count.right
        return "clear" if table.strays or table.void_until or table.give_back or counted else None
    if round.at_showdown:
        return None if lifecycle.why_not_close(table) else "close"
    if kind_now(table).why_not_next(table):
        return None
    return "continue" if step_after(table, None).step else "showdown"


def _say(code: PromptCode, **facts: object) -> Prompt:
    return code, words.PROMPTS[code].format(**facts)


def _deciding(table: Table, decision: Decision) -> Prompt:
    if paid := fees_paid(table, table.now):
        # With no fee left on the felt, either the dealer took it or the player did.
        code: PromptCode = "draw_for" if fees_paid(table, None) else "fee_lifted"
        return _say(code, seats=words.seats_name(paid))
    following = step_after(table, None).step
    then = following.prompt.lower() if isinstance(following, Deal) else words.THEN_NEXT
    code = "decide" if stakes.deciding_seats(table) else "decided"
    return _say(code, step=decision.prompt, then=then)


def _showdown(table: Table) -> Prompt:
    if holding := holds(table):
        return _say("put_right", seat=holding[0].seat) if dealer_can_mend(holding) else _say("held")
    for seat, question in reversed(table.round.showdown.questions.items()):
        return _say(question, seat=seat)
    return _say("settle", seat=table.round.bets.playing[-1])


def _next_place(table: Table) -> tuple[Deal, Place] | None:
    round = table.open_round
    if round and isinstance(round.progress.step, Deal):
        return round.progress.step, round.progress.due[0]
    if round:
        step, seats = step_after(table, table.now)
    else:
        step, seats = table.game.steps[0], stakes.seats_to_deal(table)
    if not isinstance(step, Deal) or not seats or table.void_until:
        return None
    return step, places_of(table, step, seats)[0]
