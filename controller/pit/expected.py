"""What the exact odds lead a report to expect of the rounds dealt under one setup."""

from decimal import Decimal

from controller.audit.searching.rows import Facts
from controller.games.layout import ANTE, Role
from controller.odds import store
from controller.odds.figures import in_stakes
from controller.odds.progressives import envy_return
from controller.odds.side_bets import side_bet_odds
from controller.table.setup import Setup


class Expected:
    def __init__(self, setup: Setup) -> None:
        self.setup, game = setup, setup.house
        sides = {n: odds for n, odds in side_bet_odds(game).items() if not game.depends_on_play(n)}
        self.hit_rates = {name: float(odds.hit_rate) for name, odds in sides.items()}
        # The main game's whole edge is on the Ante.
        self._edges = {
            n: 0.0 for n, w in game.wagers.items() if w.role is not Role.SIDE and n != ANTE
        }
        if main := store.load(game):  # known once `tablectl odds` has been run for these rules
            self._edges[ANTE] = float(main.house_edge)
            sides |= main.side_bets
        self._edges |= {name: float(odds.house_edge) for name, odds in sides.items()}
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
