"""How simulated players bet: plausibly, and not well. Stakes are in minor units."""

import random
from collections import Counter
from collections.abc import Container

from controller.games.game import Game
from controller.games.layout import ANTE, Decision, Role, Wager
from controller.poker.cards import Card, rank_of
from controller.poker.ranking import Category

ANTES, SIDE_BETS = (5, 5, 10, 10, 15, 25, 25, 50), (0, 0, 1, 5, 5, 10)
ALONE_CHANCE = 0.15  # that a seat with a side bet that needs no Ante leaves the Ante off
EIGHT, QUEEN, ACE = 8, 12, 14


def opening_stakes(
    game: Game, chance: random.Random, closed: Container[str] = ()
) -> dict[str, int]:
    """What lies on each of a seat's spots before the deal."""
    ante = stake_near(game, game.wagers[ANTE], chance.choice(ANTES))
    sides = {w.name: stake_near(game, w, chance.choice(SIDE_BETS)) for w in side_bets(game)}
    sides = {name: stake for name, stake in sides.items() if stake and name not in closed}
    alone = any(game.wagers[name].alone for name in sides) and chance.random() < ALONE_CHANCE
    return with_ante(game, 0 if alone else ante) | sides


def side_bets(game: Game) -> list[Wager]:
    return [wager for wager in game.wagers.values() if wager.role is Role.SIDE]


def with_ante(game: Game, ante: int) -> dict[str, int]:
    """Each of a seat's spots, empty but for the Ante and the wagers that must go with it."""
    return {
        wager.name: ante * (wager.size.low if wager.size else 1) * (wager.role is Role.OPENING)
        for wager in game.wagers.values()
    }


def stake_near(game: Game, wager: Wager, amount: int) -> int:
    """The nearest stake that the house takes, to so many whole units of its currency."""
    low, high = game.limits.get(wager.name, (None, None))
    stake = amount and (wager.stake or max(game.currency.minor(amount), low or 0))
    return stake if high is None else min(stake, high)


def decide(
    game: Game, step: Decision, ante: int, own: list[Card], board: list[Card], chance: random.Random
) -> dict[str, int]:
    cards = (*own, *board)
    ranks = Counter(map(rank_of, cards))
    paired = any(ranks[rank_of(card)] > 1 for card in own)
    fee = game.fee if step.offers_exchange else None
    draws = not paired and fee and chance.random() < 0.5
    if paired or _is_made(game, cards):
        return {step.spot: ante * step.size.high}
    if fee and draws:
        return {step.spot: 0, fee.name: ante * (fee.size.low if fee.size else 1)}
    best = max(map(rank_of, own), default=0)
    if not step.folds:
        return {step.spot: ante * step.size.high * (best == ACE)}
    return {step.spot: ante * step.size.low * (best >= (QUEEN if game.dealer_plays else EIGHT))}


def _is_made(game: Game, cards: tuple[Card, ...]) -> bool:
    """A straight or better."""
    whole = len(set(cards)) == len(cards) in game.ranking.sizes
    return whole and game.ranking.best(cards).category >= Category.STRAIGHT
