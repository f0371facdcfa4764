"""What a live table's paytables must be, beyond those of a test table."""

from collections.abc import Container

from controller.files.schema import BadKey
from controller.games.checks import house_s_own
from controller.games.game import Game
from controller.games.tables import holes
from controller.odds.side_bets import worst_case_edges


def check_posted(game: Game, favours_player: Container[str]) -> None:
    for name in game.tables:
        # The built-in side bets' tables are samples, and a sample must never pay real money.
        if name in game.rules.side_bets and name not in game.stated:
            raise _wrong(
                game,
                name,
                "is missing: a live table states the odds posted on its felt. If the felt has no "
                f"{game.labels[name]}, write `{name}: none` under side_bets",
            )
        for hole in () if name in house_s_own(game) else holes(game, name):
            raise _wrong(game, name, hole.problem)
    for name, edge in worst_case_edges(game).items():
        if edge < 0 and name not in favours_player:
            at_seed = " with the meter at its seed" * (name in game.progressives)
            raise _wrong(
                game,
                name,
                f"gives the player an edge of {float(-edge):.2%}{at_seed}: check it against "
                f"the felt, or add `favours_player: [{name}]` if that is meant",
            )


def _wrong(game: Game, name: str, problem: str) -> BadKey:
    return game.as_typed(BadKey(("paytables", name), problem))
