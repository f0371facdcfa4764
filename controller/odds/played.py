"""Side bets that folds or exchanges change, as they end under the main game's best play."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeAlias

from controller.games.game import LOSE, Game, Verdict
from controller.games.layout import BOARD, DEALER, Role, Wager
from controller.odds.figures import SideBetOdds, odds_from
from controller.poker.cards import Card
from controller.poker.hands import HandRanking
from controller.poker.ranking import Hand

# A seat's hands and the dealer's are counted apart. Only few cards can be tried in every pairing.
MOST_POOLED = 6


Made: TypeAlias = Iterable[tuple[Hand | tuple[Card, ...], int]]
"""Each hand, or some cards, and the deals in which a bet is judged on it."""


class Ended(NamedTuple):
    made: Made
    deals: int  # in all. The bet has lost in those that `made` leaves out


def followed(game: Game) -> list[str]:
    """Those that the solvers work out."""
    sides = (name for name, wager in game.wagers.items() if wager.role is Role.SIDE)
    return [n for n in sides if game.depends_on_play(n) and not _pools_too_many(game.wagers[n])]


def _pools_too_many(bet: Wager) -> bool:
    own = {*bet.cards} - {DEALER, BOARD, "flop"}
    return bool(own) and DEALER in bet.cards and bet.judged_on > MOST_POOLED


def played_odds(game: Game, follow: Callable[[Wager, bool], Ended]) -> dict[str, SideBetOdds]:
    """`follow` is given each bet, and whether a fold loses it."""
    return {
        name: odds_of(game, name, follow(game.wagers[name], not game.survives_fold(name)))
        for name in followed(game)
    }


def odds_of(game: Game, name: str, ended: Ended) -> SideBetOdds:
    ranking, verdicts = game.wagers[name].ranking, Counter[Verdict]()
    assert ranking, "every side bet has one"
    for made, count in ended.made:
        if isinstance(made, Hand):
            assert isinstance(ranking, HandRanking)
            line = ranking.line_of(made)
        else:
            line = ranking.line(made)
        verdicts[game.pay_by_table(name, line, LOSE)] += count
    verdicts[LOSE] += ended.deals - verdicts.total()
    return odds_from(game, name, verdicts)
