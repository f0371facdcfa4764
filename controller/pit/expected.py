"""What the exact odds lead a report to expect of the rounds dealt under one setup."""

from collections import Counter
from collections.abc import Callable
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from controller.audit.searching.rows import Facts
from controller.games.game import Game
from controller.games.layout import ANTE, Role
from controller.odds import store
from controller.odds.classes import dealt
from controller.odds.figures import MainGame, in_stakes
from controller.odds.payouts import Payouts
from controller.odds.progressives import envy_return
from controller.odds.side_bets import side_bet_odds
from controller.table.setup import Setup

LONG_ODDS = 20  # a win of this many stakes is too rare for a few hundred rounds to show its weight

Figures = Callable[[Game], MainGame | str]
"""Gives a main game's figures, or says why there are none."""


class LongShot(NamedTuple):
    chance: float
    odds: float = 0
    share: float = 0  # of a meter


def at_hand(game: Game) -> MainGame | str:
    return store.load(game) or "the odds of these rules have not been worked out"


class Expected:
    def __init__(self, setup: Setup, figures: Figures = at_hand) -> None:
        self.setup, game = setup, setup.house
        sides = {n: odds for n, odds in side_bet_odds(game).items() if not game.depends_on_play(n)}
        self.hit_rates = {name: float(odds.hit_rate) for name, odds in sides.items()}
        # The main game's whole edge is on the Ante.
        self._edges = {
            n: 0.0 for n, w in game.wagers.items() if w.role is not Role.SIDE and n != ANTE
        }
        main = figures(game)
        self.why_unknown = main if isinstance(main, str) else None
        if isinstance(main, MainGame):
            self._edges[ANTE] = float(main.house_edge)
            sides |= main.side_bets
        self._edges |= {name: float(odds.house_edge) for name, odds in sides.items()}
        self._sides = sides
        self._progressives = {name: odds for name, odds in sides.items() if odds.shares}
        self._envy = {name: float(envy_return(game, name)) for name in self._progressives}

    def edge(self, wager: str, facts: Facts) -> float | None:
        """On one stake in this round. None until the main game has been solved, if it matters."""
        if wager not in self._progressives:
            return self._edges.get(wager)
        edge = self._edges[wager]
        if meter := facts.get("meters", {}).get(wager):
            stakes = in_stakes(self.setup.house, wager, Decimal(meter))
            edge = float(self._progressives[wager].edge_at(stakes))
        bets = sum(
            name == wager and result != "returned" for _, name, _, result, _ in facts["wagers"]
        )
        return edge - (bets - 1) * self._envy[wager]

    @cached_property
    def long_shots(self) -> dict[str, list[LongShot]]:
        """Each side bet's, and under the Ante those of the whole main game."""
        return {ANTE: [] if self.why_unknown else _main_long_shots(self.setup.house)} | {
            name: [
                *(LongShot(float(p), float(n)) for n, p in odds.chances.items() if n >= LONG_ODDS),
                *(LongShot(float(p), share=float(part)) for part, p in odds.shares.items()),
            ]
            for name, odds in self._sides.items()
        }

    @cached_property
    def shared(self) -> set[str]:
        """The side bets on cards that are no seat's own, which all seats win together."""
        game = self.setup.house
        return {
            name
            for name in self._sides
            if all(place.hand != 1 for place in game.judged_places(game.wagers[name]))
        }


def _main_long_shots(game: Game) -> list[LongShot]:
    """Near enough: each hand as it is dealt, with the largest bet, against a weak dealer."""
    classes, payouts = dealt(game.hand_size + game.board_size), Payouts(game)
    hands = [(game.ranking.best(cards), count) for cards, count in classes.items()]
    rivals = (hand for hand, _ in hands if not game.dealer_plays or game.qualifies(hand))
    rival = min(rivals, key=lambda hand: hand.strength)
    bet = game.decisions()[0].size.high
    counts = Counter[float]()
    for hand, count in hands:
        counts[payouts.net(bet, hand, rival) / payouts.scale] += count
    return [LongShot(n / counts.total(), odds) for odds, n in counts.items() if odds >= LONG_ODDS]
