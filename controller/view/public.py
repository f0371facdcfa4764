"""The public view: all that a display may know.

This is one of the two ways out of the daemon. Only showdown.py reads a card's value, so before the
showdown two rounds that differ only in their cards look the same.
"""

from typing import cast

from controller import words
from controller.games.game import Game
from controller.games.layout import BOARD, DEALER, Award, Wager, envy_of
from controller.table import holds
from controller.table.chips import keying, stakes
from controller.table.events import staff
from controller.table.meters import books
from controller.table.round import Incident
from controller.table.state import Table
from controller.view import notices, prompts
from controller.view.posted import posted_rules as posted_rules  # released from here
from controller.view.remedies import hold_view
from controller.view.seats import dealt, seat_view
from controller.view.shapes import Heading, MeterView, View, WagerHeading
from controller.view.showdown import add_showdown


def public_view(table: Table) -> View:
    setup, game, round = table.setup, table.game, table.open_round
    holding, problems = holds.holds(table), prompts.problems(table)
    (prompt_code, prompt), key = prompts.prompt(table, problems), prompts.next_key(table)
    held, notes = [hold.matter for hold in holding], list(notices.notes(table))
    closed = stakes.closed_wagers(table)
    view: View = {
        "table": setup.table,
        "test": setup.test,
        "game": setup.game,
        "title": game.title,
        "currency": {"symbol": setup.currency.symbol, "places": setup.currency.places},
        "wagers": [_wager(game, wager, closed) for wager in game.wagers.values()],
        "awards": [*map(_heading, game.awards), *(_envy(game, name) for name in game.envy)],
        "meters": [_meter(table, name) for name in game.progressives],
        "hand_size": game.hand_size,
        "round": round.number if round else table.rounds + 1,
        "step": table.step,
        "settling": is_settling(table),
        "lost": list(table.felt.lost),
        "prompt": prompt,
        "prompt_code": prompt_code,
        "next_card": prompts.next_card(table),
        "next_key": words.KEYS[key] if key else None,
        "next_key_code": key,
        "dealt_by": staff(table.dealer),
        "held": bool(holding),
        "holds": [hold_view(table, hold) for hold in holding],
        "incidents": [
            {
                **holds.describe(each),
                "held": each.matter in held,
                "mended": _is_mended(each, holding),
            }
            for each in (round.incidents if round else ())
        ],
        "notices": notices.sentences(notes),
        "notes": notes,
        "counting": table.deck.count.what if table.deck.count else None,
        "can_repeat": bool(keying.repeatable(table)),
        "quick_amounts": [setup.currency.text(amount) for amount in game.quick_amounts],
        "reads": [read.went for read in round.reads] if round else [],
        "dealer": {"size": game.dealer_size, "dealt": dealt(round, DEALER)},
        "board": {"size": game.board_size, "dealt": dealt(round, BOARD)},
        "seats": [seat_view(table, seat, problems) for seat in range(1, setup.seats + 1)],
    }
    if table.day.number:
        view["day"] = "open" if table.day.is_open else "closed"
    if round and round.at_showdown:
        add_showdown(table, view)
    return view


def is_settling(table: Table) -> bool:
    return bool(table.waiting) or table.felt.starting


def _is_mended(incident: Incident, holding: list[Incident]) -> bool:
    return (incident.resumed or not incident.applies) and incident not in holding


def _wager(game: Game, wager: Wager, closed: frozenset[str]) -> WagerHeading:
    heading = cast(WagerHeading, {**_heading(wager), "role": wager.role.name.lower()})
    if wager.stake:
        heading["stake"] = game.currency.text(wager.stake)
    if wager.name in closed:
        heading["closed"] = True
    return heading


def _envy(game: Game, wager: str) -> Heading:
    return {"name": envy_of(wager), "label": game.labels[envy_of(wager)], "short": words.ENVY}


def _meter(table: Table, wager: str) -> MeterView:
    label, linked = table.game.labels[wager], table.game.progressives[wager].linked
    return {"wager": wager, "label": label, "amount": books.shown(table, wager), "linked": linked}


def _heading(paid: Wager | Award) -> Heading:
    return {"name": paid.name, "label": paid.label, "short": paid.short or paid.label}
