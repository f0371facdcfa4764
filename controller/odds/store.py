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
from controller.games.summary import Json
from controller.odds.figures import MainGame, seed_in_stakes
from controller.odds.played import followed
from controller.poker.money import pay_text

# These options change the procedure or the money, and never the odds.
_PROCEDURE = {"deal", "burn", "board", "up_card", "hold_on", "check_payouts"}
_MONEY = {"limits", "smallest_chip", "max_payout", "max_table_payout", "capped", "confirm_payout"}
_KEYING = {"assume_stakes", "quick_amounts"}
_THRESHOLDS = {"report_win", "report_cash"}
_BY_WAGER = {"paytables", "side_bets"}


def deciding_options(game: Game) -> Json:
    others = _PROCEDURE | _MONEY | _KEYING | _THRESHOLDS | _BY_WAGER
    return game.rules.model_dump(mode="json", exclude=others)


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
    """Named for all that the figures depend on, so that other changes to a felt keep them."""
    played = followed(game)
    tables = {
        name: {row.typed: pay_text(row.pays) for row in table.rows}
        for name, table in game.tables.items()
        if name in played or name not in game.rules.side_bets
    }
    bets = {
        name: [game.wagers[name].cards, game.survives_fold(name), str(seed_in_stakes(game, name))]
        for name in played
    }
    key = [__version__, game.revision, game.name, deciding_options(game), tables, bets]
    digest = hashlib.sha256(json.dumps(key, sort_keys=True).encode()).hexdigest()
    folder = cache_folder()
    return folder and folder / f"odds-{digest[:24]}.json"
