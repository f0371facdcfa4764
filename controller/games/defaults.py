"""A game with its house options: the defaults in config/games, under a table's own `rules`."""

from collections.abc import Mapping
from typing import Any

from controller.files.schema import under
from controller.games.catalog import game_named
from controller.games.game import Game
from controller.games.shipped import game_defaults
from controller.poker.money import Currency


def house_game(
    name: str, rules: Mapping[str, Any] | None = None, currency: Currency | None = None
) -> Game:
    """Anything wrong is reported under the key `game` or `rules`."""
    with under("game"):
        kind = game_named(name)
    # The game lays the house's side bets over its built-in ones itself.
    defaults: dict[str, Any] = game_defaults(kind.name) | {"side_bets": {}}
    merged = {**defaults, **(rules or {})}
    if isinstance(merged["paytables"], dict):
        merged["paytables"] = {**defaults["paytables"], **merged["paytables"]}
    with under("rules"):
        return kind(merged, currency or Currency())
