"""A game with its house options: the defaults in config/games, under a table's own `rules`."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import as_file, files
from typing import Any

from controller.files.schema import under
from controller.files.yaml_file import YamlFile
from controller.games.catalog import game_named
from controller.games.game import Game
from controller.poker.money import Currency


def house_game(
    name: str, rules: Mapping[str, Any] | None = None, currency: Currency | None = None
) -> Game:
    """Anything wrong is reported under the key `game` or `rules`."""
    with under("game"):
        kind = game_named(name)
    defaults = _defaults(kind.name)
    merged = {**defaults, **(rules or {})}
    if isinstance(merged["paytables"], dict):
        merged["paytables"] = {**defaults["paytables"], **merged["paytables"]}
    with under("rules"):
        return kind(merged, currency or Currency())


@cache
def _defaults(name: str) -> dict[str, Any]:
    with as_file(files("controller.config") / "games" / f"{name}.yaml") as path:
        return dict(YamlFile(path).data["rules"])
