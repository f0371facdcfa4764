"""The files that come in `config/`: each game's defaults, and side bets that a felt may name."""

from functools import cache
from importlib.resources import files
from typing import Any

import yaml

_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)  # every value stays text, as in any config


def game_defaults(game: str) -> dict[str, Any]:
    """Empty for a game of a program's own, which states every option itself."""
    return dict(_read("games", game)["rules"]) if game in _names("games") else {}


def side_bet_names() -> list[str]:
    return _names("side-bets")


def side_bet(name: str) -> dict[str, Any]:
    return dict(_read("side-bets", name))


@cache
def _names(folder: str) -> list[str]:
    entries = (files("controller.config") / folder).iterdir()
    return sorted(e.name.removesuffix(".yaml") for e in entries if e.name.endswith(".yaml"))


@cache
def _read(folder: str, name: str) -> Any:
    return yaml.load((files("controller.config") / folder / f"{name}.yaml").read_bytes(), _Loader)
