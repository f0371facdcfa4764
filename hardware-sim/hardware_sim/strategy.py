"""How simulated players bet: plausibly, and not well."""

import random
from collections import Counter

from controller.games.game import Game
from controller.games.layout import Decision, Role
from controller.poker.cards import Card, rank_of

ANTES, SIDE_BETS = (5, 5, 10, 10, 15, 25, 25, 50), (0, 0, 1, 5, 5, 10)
QUEEN, ACE = 12, 14


def opening_stakes(game: Game, chance: random.Random) -> dict[str, int]:
    """What lies on each of a seat's spots before the deal, in minor units."""
    ante, stakes = chance.choice(ANTES), dict.fromkeys(game.wagers, 0)
    for wager in game.wagers.values():
        if wager.opens:
            stakes[wager.name] = ante if wager.role is Role.OPENING else chance.choice(SIDE_BETS)
    return {name: stake * 10**game.currency.places for name, stake in stakes.items()}


def decide(
    game: Game, step: Decision, ante: int, own: list[Card], board: list[Card], chance: random.Random
) -> dict[str, int]:
    ranks = Counter(map(rank_of, own + board))
    paired = any(ranks[rank_of(card)] > 1 for card in own)
    if not paired and step.offers_exchange and game.fee and chance.random() < 0.5:
        return {step.spot: 0, game.fee.name: ante}
    bets = paired or max(map(rank_of, own), default=0) >= (QUEEN if step.folds else ACE)
    return {step.spot: ante * step.size.high if bets else 0}
