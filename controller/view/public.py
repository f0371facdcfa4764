"""The public view: all that a display may know.

This is one of the two ways out of the daemon. Only showdown.py reads a card's value, so before the
showdown two rounds that differ only in their cards look the same.
"""

from controller import words
from controller.games.game import Game
from controller.games.layout import BOARD, DEALER, Award, Wager
from controller.table import holds
from controller.table.chips import keying, stakes
from controller.table.events import staff
from controller.table.round import Incident
from controller.table.state import Table
from controller.view import notices, prompts
from controller.view.remedies import hold_view
from controller.view.seats import dealt, seat_view
from controller.view.shapes import Heading, Paytable, PostedRules, View
from controller.view.showdown import add_showdown


def public_view(table: Table) -> View:
    setup, game, round = table.setup, table.game, table.open_round
    holding, problems = holds.holds(table), prompts.problems(table)
    (prompt_code, prompt), key = prompts.prompt(table, problems), prompts.next_key(table)
    held, notes = [hold.matter for hold in holding], list(notices.notes(table))
    view: View = {
        "table": setup.table,
        "test": setup.test,
        "game": setup.game,
        "title": game.title,
        "currency": {"symbol": setup.currency.symbol, "places": setup.currency.places},
        "wagers": [{**_heading(w), "role": w.role.name.lower()} for w in game.wagers.values()],
        "awards": list(map(_heading, game.awards)),
        "hand_size": game.hand_size,
        "round": round.number if round else table.rounds + 1,
        "step": table.step,
        "settling": bool(table.waiting) or table.felt.starting,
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
    if round and round.at_showdown:
        add_showdown(table, view)
    return view


def posted_rules(table: Table) -> PostedRules:
    """The paytables and limits, as on the table's sign."""
    game, text = table.game, table.setup.currency.text
    return {
        "setup": table.setup.model_dump(mode="json"),
        "qualifier": game.qualifier,
        "paytables": [_paytable(game, paid) for paid in game.paid.values() if paid.lines],
        "limits": {w: [text(end) for end in ends] for w, ends in stakes.limits(table).items()},
        "max_payout": text(game.max_payout),
    }


def _is_mended(incident: Incident, holding: list[Incident]) -> bool:
    return (incident.resumed or not incident.applies) and incident not in holding


def _paytable(game: Game, paid: Wager | Award) -> Paytable:
    return {"wager": paid.name, "label": paid.label, "lines": game.posted(paid.name)}


def _heading(paid: Wager | Award) -> Heading:
    return {"name": paid.name, "label": paid.label, "short": paid.short or paid.label}
