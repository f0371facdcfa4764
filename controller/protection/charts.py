"""Hold'em's tables that are slow to work out, and so come with the package.

`python -m controller.protection.charts` writes them afresh.
"""

from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import numpy as np

from controller.games.defaults import house_game
from controller.games.game import Game
from controller.games.holdem import Holdem
from controller.odds.solving.boards import (
    HOLE_BITS,
    HOLE_RANKS,
    HOLE_SWAPS,
    HOLES,
    hands_on,
    outcomes,
)
from controller.odds.solving.hands import SUIT_SWAPS, Array, up_to_suit
from controller.odds.solving.holdem import decide, street_nets
from controller.odds.solving.showdowns import LOSSES, WINS, qualifying_level

FILE = "holdem.npz"
SAMPLED_BOARDS, SEED = 12_000, 1


class Charts(NamedTuple):
    """A lead is the chance of beating the dealer less that of losing, here in hundredths."""

    raises: Array  # by hole: the solver's best play, under the default Blind table
    flop_bets: Array  # the same by [flop up to suit, hole], eight holes to a byte
    lead_by_dealer: Array  # before the flop, by [hole, the ranks of the dealer's two]
    lead_by_board: Array  # before the flop, by [hole, one card of the board]


@cache
def charts() -> Charts:
    with (files("controller.protection") / FILE).open("rb") as file, np.load(file) as arrays:
        return Charts(**arrays)


def sampled_leads(game: Game, count: int) -> tuple[Array, Array]:
    """`lead_by_dealer` and `lead_by_board`, from so many random boards."""
    chance, qualifier = np.random.default_rng(SEED), qualifying_level(game)
    apart = HOLE_BITS[:, None] & HOLE_BITS == 0
    won, met = np.zeros((2, len(HOLES), len(HOLES)), np.int32)
    by_card = np.zeros((2, len(HOLES), 52))
    for _ in range(count):
        board = chance.permutation(52)[:5]
        holes, levels = hands_on(board.tolist())
        level = np.full(len(HOLES), -1, np.int16)
        level[holes] = levels
        dealt = apart & (level >= 0) & (level >= 0)[:, None]
        wins = dealt & (level[:, None] > level)
        won += wins
        met += dealt
        counts = outcomes(levels, qualifier)
        lead = counts[WINS].sum(0) - counts[LOSSES].sum(0)
        by_card[:, holes[:, None], board] += np.stack([lead, counts.sum(0)])[:, :, None]

    # Each sample also stands for every renaming of its suits.
    has_ranks = (HOLE_RANKS[:, None] == np.arange(HOLE_RANKS.max() + 1)).astype(float)
    by_dealer = (np.stack([won - won.T, met]) @ has_ranks)[:, HOLE_SWAPS].sum(1)
    by_board = by_card[:, HOLE_SWAPS[:, :, None], SUIT_SWAPS[:, None]].sum(1)
    return _hundredths(*by_dealer), _hundredths(*by_board)


def _hundredths(lead: Array, deals: Array) -> Array:
    return np.asarray(np.round(100 * lead / np.maximum(deals, 1)), np.int8)


def work_out() -> Charts:
    game = house_game(Holdem.name)
    raises, flop_bets, _ = decide(game, street_nets(game), lambda _: None)
    packed = np.packbits(flop_bets[up_to_suit(3)[0]], axis=1)
    return Charts(raises, packed, *sampled_leads(game, SAMPLED_BOARDS))


if __name__ == "__main__":
    np.savez_compressed(Path(__file__).with_name(FILE), **work_out()._asdict())
