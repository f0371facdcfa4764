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
    with under("rules"):
        return kind(_merged(_defaults(kind.name), rules or {}), currency or Currency())


def with_defaults(name: str, recorded: Mapping[str, Any]) -> dict[str, Any]:
    """A round's recorded options, and any that have been added since at their defaults."""
    return _merged(house_game(name).rules.model_dump(mode="json"), recorded)


def _merged(defaults: Mapping[str, Any], rules: Mapping[str, Any]) -> dict[str, Any]:
    merged = {**defaults, **rules}
    if isinstance(merged["paytables"], dict):
        merged["paytables"] = {**defaults["paytables"], **merged["paytables"]}
    return merged


@cache
def _defaults(name: str) -> dict[str, Any]:
    with as_file(files("controller.config") / "games" / f"{name}.yaml") as path:
        return dict(YamlFile(path).data["rules"])
