"""What each kind of showdown pays, asked of the game's own settlement."""

import copy
from fractions import Fraction
from math import lcm

from controller.errors import BadInput
from controller.games.game import Game
from controller.games.layout import Role
from controller.games.settlement import settle_seat
from controller.games.showing import Showing
from controller.poker.ranking import Hand

_LARGEST = 10**8  # of a scaled payout, so that sums over every deal fit in 64 bits


class Payouts:
    """Nets are whole numbers of 1/`scale` antes."""

    def __init__(self, game: Game) -> None:
        self._game = game
        main = (table for name, table in game.tables.items() if name not in game.rules.side_bets)
        odds = [row.pays for table in main for row in table.rows if isinstance(row.pays, Fraction)]
        self.scale = lcm(*(each.denominator for each in odds))
        if max([Fraction(1), *odds]) * self.scale > _LARGEST:
            raise BadInput("these odds are too large or too fine to be counted exactly")
        self._opening = {w.name: 1 for w in game.wagers.values() if w.role is Role.OPENING}

    def net(self, stay: int, player: Hand, dealer: Hand, fee: int = 0) -> int:
        """With its awards. `stay` is each bet that a decision calls for, in antes: 0 is a fold."""
        # The game settles as ever, but is handed its two hands ready ranked.
        game = copy.copy(self._game)
        vars(game).update(
            seat_hand=lambda _: player,
            dealer_hand=lambda _: dealer,
            line=lambda paid, _: paid.ranking.line_of(player),
        )
        more = dict.fromkeys(game.stays, stay) | ({game.fee.name: fee} if game.fee else {})
        stakes = self._opening | {name: stake for name, stake in more.items() if stake}
        result = settle_seat(game, dict.fromkeys(stakes), Showing({}))
        stakes |= {award.name: stakes.get(award.on, 0) for award in game.awards}
        settled = {**result.wagers, **result.awards}.items()
        return int(self.scale * sum(stakes[name] * each.verdict.gain for name, each in settled))
