"""Seven-card rankings a second. Each library gets the same hands, ready in its own form."""

import random

import eval7
import treys
from phevaluator import evaluate_cards
from pokerkit import StandardHighHand

from benchmarks.common import report, timed
from controller.poker.cards import DECK
from controller.poker.ranking import strength


def run():
    chance = random.Random(1)
    hands = [chance.sample(DECK, 7) for _ in range(100_000)]
    numbered = [
        ["23456789TJQKA".index(c[0]) * 4 + "cdhs".index(c[1]) for c in hand] for hand in hands
    ]
    objects = [[eval7.Card(card) for card in hand] for hand in hands]
    packed, evaluator = (
        [[treys.Card.new(card) for card in hand] for hand in hands[:5000]],
        treys.Evaluator(),
    )
    contenders = {
        "ours": lambda: [strength(hand) for hand in hands],
        "phevaluator, given text": lambda: [evaluate_cards(*hand) for hand in hands],
        "phevaluator, given numbers": lambda: [evaluate_cards(*hand) for hand in numbered],
        "eval7": lambda: [eval7.evaluate(hand) for hand in objects],
        "treys": lambda: [evaluator.evaluate(hand[:2], hand[2:]) for hand in packed],
        "pokerkit": lambda: [StandardHighHand.from_game("".join(hand)) for hand in hands[:300]],
    }
    counts = {name: len(rank()) for name, rank in contenders.items()}  # which also builds our table
    turns = [{name: timed(rank) for name, rank in contenders.items()} for _ in range(25)]
    rates = {name: counts[name] / min(turn[name] for turn in turns) for name in contenders}
    ours = rates.pop("ours")
    for name, rate in rates.items():
        report(
            f"rankings, against {name}",
            ours,
            rate,
            "a second",
            at_least=1 if "phev" in name else None,
        )
