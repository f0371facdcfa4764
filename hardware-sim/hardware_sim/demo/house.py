"""The house rules that the demo deals by. Each file would do for a real table's `rules`."""

from pathlib import Path
from typing import Literal

from controller.games.rules_file import house_rules
from controller.games.summary import Json
from controller.table.values import MAX_SEATS
from hardware_sim.bench import Layout

_FOLDER = Path(__file__).with_name("rules")
_FOR_ANY_GAME = "any-game.yaml"
_UNLESS_THE_RULES_SAY = {"check_payouts": True, "report_cash": 10_000}


def demo_rules(game: str) -> Json:
    """A game needs no file of its own to be dealt."""
    own = f"{game}.yaml"
    with house_rules(own if (_FOLDER / own).exists() else _FOR_ANY_GAME, game, _FOLDER) as rules:
        return dict(rules)


def demo_layout(game: str, sensors: Literal["amounts", "presence"], rules: Json) -> Layout:
    """Light sensors can't check a payout, whatever the rules say."""
    unable = {"check_payouts": False} if sensors == "presence" else {}
    rules = _UNLESS_THE_RULES_SAY | rules | unable
    return Layout(game=game, seats=MAX_SEATS, sensors=sensors, rules=rules)
