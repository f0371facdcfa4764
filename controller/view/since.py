"""The public view again, without working out every spot for an input that can't have changed one.

Most inputs are a card within a deal, or a card or key that begins to wait for the sensors.
"""

from controller.games.layout import BOARD, DEALER, Deal
from controller.table.state import Table
from controller.view import prompts
from controller.view.public import is_settling, public_view
from controller.view.seats import dealt
from controller.view.shapes import View


def view_since(table: Table, earlier: Table, its_view: View) -> View:
    """The same as `public_view(table)`."""
    if _all_else(table) != _all_else(earlier):
        return public_view(table)
    view = its_view.copy()
    view["settling"] = is_settling(table)
    if _is_dealing(table):
        round = table.round
        view["next_card"] = prompts.next_card(table)
        view["reads"] = [read.went for read in round.reads]
        view["dealer"] = {**view["dealer"], "dealt": dealt(round, DEALER)}
        view["board"] = {**view["board"], "dealt": dealt(round, BOARD)}
        view["seats"] = [{**seat, "dealt": dealt(round, seat["seat"])} for seat in view["seats"]]
    return view


def _is_dealing(table: Table) -> bool:
    """With no incident, whose remedies would depend on the cards that have come since."""
    round = table.open_round
    return bool(round and isinstance(round.progress.step, Deal) and not round.incidents)


def _all_else(table: Table) -> dict[str, object]:
    """It names what is left out, so that a new field of the state is compared."""
    state = vars(table) | {"waiting": None}
    if _is_dealing(table):
        round = table.round
        step = round.progress.step, round.progress.seats
        within = vars(round) | {"script": round.script.closed, "progress": step}
        state |= {"now": None, "open_round": within}
    return state
