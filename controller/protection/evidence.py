"""Adding up a player's rounds, so that an honest one passes BOUND at most once in BOUND.

Think of one chip, split among many small bets. Each backs one story: that the player sees this
card, in this share of rounds, from this round on, under any dealer or under just one. A round
multiplies each bet by a factor whose mean is 1 for an honest player. The evidence is all that the
bets are worth, with what is still to be laid. It is a fair game, so by Ville's inequality it ever
reaches 1,000 with a chance of at most 1 in 1,000.
"""

from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from controller.odds.solving.hands import Array
from controller.protection.guesses import GUESSES, Fit, Guess

SEEN_IN = np.array([0.95, 0.5, 0.12])  # the share of rounds in which the card is seen
SEEN_IN_WEIGHTS = np.array([0.5, 0.3, 0.2])
FROM_THE_START = 0.6  # the rest is laid a little each round, for a player who begins later
FIRST_GAME = 0.8
ANY_DEALER = 0.7


class Trial(NamedTuple):
    """One round of a player's."""

    game: str
    dealer: Hashable
    fits: Sequence[Sequence[Fit]]  # by seat, and then by guess


class Weighed(NamedTuple):
    trail: list[float]  # the evidence after each trial, as a power of ten
    game: str  # these two are of the story that was worth most when the evidence was highest
    guess: int


def weigh(trials: Sequence[Trial]) -> Weighed:
    unlaid, total = 1.0, np.full(len(trials), -np.inf)
    stories: list[tuple[str, Array, Array]] = []
    for game, weight, rounds in _watches(trials):
        by_guess, waiting = _run(GUESSES[game], [trials[n] for n in rounds])
        by_guess, waiting = by_guess + np.log(weight), waiting + np.log(weight)
        worth = np.logaddexp(np.logaddexp.reduce(by_guess, 1), waiting)
        so_far = np.searchsorted(rounds, np.arange(len(trials)), "right")
        total = np.logaddexp(total, np.append(np.log(weight), worth)[so_far])
        unlaid -= weight
        stories.append((game, np.array(rounds), by_guess))
    total = np.logaddexp(total, np.log(unlaid))

    peak = total.argmax()
    leaders = (
        (worth, game, guess)
        for game, rounds, by_guess in stories
        if rounds[0] <= peak
        for guess, worth in enumerate(by_guess[rounds.searchsorted(peak, "right") - 1])
    )
    _, game, guess = max(leaders)
    return Weighed((total / np.log(10)).tolist(), game, guess)


def _watches(trials: Sequence[Trial]) -> Iterator[tuple[str, float, list[int]]]:
    """Each game's rounds, and each dealer's among them, with its part of the chip.

    Parts go by the order in which they come, so that no later round can change an earlier one.
    """
    games: dict[str, dict[Hashable, list[int]]] = {}
    for n, trial in enumerate(trials):
        games.setdefault(trial.game, {}).setdefault(trial.dealer, []).append(n)
    for order, (game, dealers) in enumerate(games.items()):
        weight = FIRST_GAME * (1 - FIRST_GAME) ** order
        yield game, weight * ANY_DEALER, sorted(n for rounds in dealers.values() for n in rounds)
        for k, rounds in enumerate(dealers.values()):
            yield game, weight * (1 - ANY_DEALER) * (4 / (4 + k) - 4 / (5 + k)), rounds


def _run(guesses: list[Guess], trials: list[Trial]) -> tuple[Array, Array]:
    """As logarithms, after each round: what each guess's bets are worth, and what is unlaid."""
    waiting = (1 - FROM_THE_START) / np.sqrt(1 + np.arange(len(trials)) / 50)
    laid = np.log(-np.diff(waiting, prepend=1))[:, None, None]
    steps = np.log(_multipliers(trials))
    grown = steps.cumsum(0)
    worth = grown + np.logaddexp.accumulate(laid - (grown - steps))
    by_guess = np.logaddexp.reduce(worth + np.log(SEEN_IN_WEIGHTS), 2)
    return by_guess + np.log([guess.weight for guess in guesses]), np.log(waiting)


def _multipliers(trials: list[Trial]) -> Array:
    """By [round, guess, share].

    A player who sees a card only now and then probably saw it when they decided oddly, so those
    rounds weigh most. Oddness doesn't depend on the hidden cards, so the mean is still 1.
    """
    fits = np.array([fits for trial in trials for fits in trial.fits])
    factor, oddness = fits[:, :, :1], fits[:, :, 1:]
    seen = SEEN_IN * oddness / (SEEN_IN * oddness + 1 - SEEN_IN)
    # A player's seats share the hidden cards, so they are averaged and never multiplied.
    seats = np.array([len(trial.fits) for trial in trials])
    total = np.add.reduceat(1 - seen + seen * factor, seats.cumsum() - seats)
    return np.asarray(total / seats[:, None, None])
