"""A main game can take a minute to work out, so each answer is kept in the user's cache.

Those for the usual rules are shipped too, in usual.json, so that a report never waits for them.
"""

import hashlib
import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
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
# These change side bets alone, or a choice that best play never takes.
_NOT_THE_MAIN_GAME = {"side_bets_on_fold", "bonus_hand", "preflop_play"}


@dataclass(frozen=True)
class Solved:
    """Figures, with all that they depend on, so that other changes to a felt keep them."""

    main: Json
    bets: dict[str, Json]
    figures: MainGame


def deciding_options(game: Game) -> Json:
    others = _PROCEDURE | _MONEY | _KEYING | _THRESHOLDS | _BY_WAGER
    return game.rules.model_dump(mode="json", exclude=others)


def load(game: Game) -> MainGame | None:
    return cached(game) or shipped(game)


def cached(game: Game) -> MainGame | None:
    """As this user's own run of the solver gave them."""
    if path := _path(game):
        with suppress(OSError, ValueError):
            return TypeAdapter(MainGame).validate_json(path.read_bytes())
    return None


def save(game: Game, figures: MainGame) -> None:
    if path := _path(game):
        with suppress(OSError):
            write_durably(path, TypeAdapter(MainGame).dump_json(figures))


def work_out(game: Game, progress: Callable[[float], None]) -> MainGame:
    """Solve a game, which needs NumPy, and keep its figures."""
    from controller.odds.solvers import SOLVERS

    save(game, figures := SOLVERS[game.name](game, progress))
    return figures


def shipped(game: Game) -> MainGame | None:
    """Side bets never change the main game's play, so any solution of it may lend one."""
    main, bets = terms_of(game)
    alike = [each for each in _usual() if each.main == main]
    known = [(terms, x.figures.side_bets[name]) for x in alike for name, terms in x.bets.items()]
    sides = {name: odds for name in bets for terms, odds in known if terms == bets[name]}
    return replace(alike[0].figures, side_bets=sides) if alike and len(sides) == len(bets) else None


def terms_of(game: Game) -> tuple[Json, dict[str, Json]]:
    """What decides the main game's figures, and those of each side bet that its play changes."""
    tables = {
        name: {row.typed: pay_text(row.pays) for row in table.rows}
        for name, table in game.tables.items()
    }
    main = {
        "game": game.name,
        **{k: v for k, v in deciding_options(game).items() if k not in _NOT_THE_MAIN_GAME},
        "paytables": {name: tables[name] for name in tables if name not in game.rules.side_bets},
    }
    return main, {
        name: {
            "cards": list(game.wagers[name].cards),
            "survives_fold": game.survives_fold(name),
            "seed": str(seed_in_stakes(game, name)),
            "pays": tables[name],
        }
        for name in followed(game)
    }


@cache
def _usual() -> list[Solved]:
    text = (files("controller.odds") / "usual.json").read_bytes()
    return TypeAdapter(list[Solved]).validate_json(text)


def _path(game: Game) -> Path | None:
    key = [__version__, game.revision, *terms_of(game)]
    digest = hashlib.sha256(json.dumps(key, sort_keys=True).encode()).hexdigest()
    folder = cache_folder()
    return folder and folder / f"odds-{digest[:24]}.json"
