"""The house rules that the demo deals by. Each file would do for a real table's `rules`."""

from pathlib import Path

from controller.games.rules_file import house_rules
from controller.games.summary import Json

_FOLDER = Path(__file__).with_name("rules")
_FOR_ANY_GAME = "any-game.yaml"


def demo_rules(game: str) -> Json:
    """A game needs no file of its own to be dealt."""
    own = f"{game}.yaml"
    with house_rules(own if (_FOLDER / own).exists() else _FOR_ANY_GAME, game, _FOLDER) as rules:
        return dict(rules)
