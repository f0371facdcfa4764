"""The rules whose figures are shipped. `python -m controller.odds.usual` writes usual.json."""

import sys
from pathlib import Path

from pydantic import TypeAdapter

from controller.games.defaults import house_game
from controller.games.summary import Json
from controller.odds.solvers import SOLVERS
from controller.odds.store import Solved, terms_of

_ANTE_BONUSES = (5, 4, 1), (5, 3, 1), (4, 3, 1), (3, 2, 1)

# Each stands for its main game with any choice of these side bets, or of ones that play leaves be.
USUAL: list[tuple[str, Json]] = [
    ("ultimate-holdem", {}),
    ("caribbean-stud", {"bonus_hand": "final"}),
    ("caribbean-stud", {"exchange": False, "side_bets_on_fold": False}),
    ("mississippi-stud", {}),
    *(
        (
            "three-card-poker",
            {
                "paytables": {
                    "ante_bonus": {"straight_flush": a, "three_of_a_kind": b, "straight": c}
                }
            },
        )
        for a, b, c in _ANTE_BONUSES
    ),
]


def solved(name: str, rules: Json) -> Solved:
    game = house_game(name, rules)
    return Solved(*terms_of(game), SOLVERS[name](game, lambda _: None))


def main() -> None:
    figures = []
    for name, rules in USUAL:
        print(name, rules, file=sys.stderr)
        figures.append(solved(name, rules))
    text = TypeAdapter(list[Solved]).dump_json(figures, indent=1)
    Path(__file__).with_suffix(".json").write_bytes(text + b"\n")


if __name__ == "__main__":
    main()
