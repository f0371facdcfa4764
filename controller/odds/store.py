"""The main games take minutes to work out, so each answer is kept in the user's cache."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path

from pydantic import TypeAdapter

from controller import __version__
from controller.files.cache import cache_folder
from controller.files.durable import write_durably
from controller.games.game import Game
from controller.games.layout import Role
from controller.games.summary import Json
from controller.odds.figures import MainGame

# These options change the procedure or the money, and never the odds.
_PROCEDURE = {"deal", "burn", "board", "up_card", "hold_on", "paytables"}
_MONEY = {"limits", "smallest_chip", "max_payout", "confirm_payout"}
_KEYING = {"assume_stakes", "quick_amounts"}


def deciding_options(game: Game) -> Json:
    return game.rules.model_dump(mode="json", exclude=_PROCEDURE | _MONEY | _KEYING)


def load(game: Game) -> MainGame | None:
    if path := _path(game):
        with suppress(OSError, ValueError):
            return TypeAdapter(MainGame).validate_json(path.read_bytes())
    return None


def save(game: Game, figures: MainGame) -> None:
    if path := _path(game):
        with suppress(OSError):
            write_durably(path, TypeAdapter(MainGame).dump_json(figures))


def _path(game: Game) -> Path | None:
    sides = {wager.name for wager in game.wagers.values() if wager.role is Role.SIDE}
    tables = {
        name: table
        for name, table in game.rules.model_dump(mode="json")["paytables"].items()
        if name not in sides or game.depends_on_play(name)
    }
    key = json.dumps([__version__, game.name, deciding_options(game), tables], sort_keys=True)
    folder = cache_folder()
    return folder and folder / f"odds-{hashlib.sha256(key.encode()).hexdigest()[:24]}.json"
