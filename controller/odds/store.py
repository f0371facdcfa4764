"""The main games take minutes to work out, so each answer is kept in the user's cache."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path

from controller import __version__
from controller.files.cache import cache_folder
from controller.files.durable import write_durably
from controller.games.game import Game
from controller.games.layout import Role
from controller.games.summary import Json

# These options change the procedure or the money, and never the odds.
_PROCEDURE = {
    "deal",
    "burn",
    "board",
    "up_card",
    "limits",
    "smallest_chip",
    "max_payout",
    "confirm_payout",
    "hold_on",
}


def load(game: Game) -> Json | None:
    if path := _path(game):
        with suppress(OSError, ValueError):
            return dict(json.loads(path.read_text()))
    return None


def save(game: Game, figures: Json) -> None:
    if path := _path(game):
        with suppress(OSError):
            write_durably(path, json.dumps(figures).encode())


def known_main_edge(game: Game) -> float | None:
    figures = load(game)
    return figures["house_edge"][0] / figures["house_edge"][1] if figures else None


def _path(game: Game) -> Path | None:
    rules = game.rules.model_dump(mode="json", exclude=_PROCEDURE)
    for name, wager in game.wagers.items():
        if wager.role is Role.SIDE and not game.depends_on_play(name):
            del rules["paytables"][name]
    key = json.dumps([__version__, game.name, rules], sort_keys=True)
    folder = cache_folder()
    return folder and folder / f"odds-{hashlib.sha256(key.encode()).hexdigest()[:24]}.json"
