"""The model of what seats owe to each other: a progressive, and the caps. All in cents.

Like the rest of the model, it imports nothing of the controller.
"""

from fractions import Fraction
from math import floor

from phevaluator import evaluate_cards

from tests.simulation.paytables import pays

SEED = 50_00
# Shares are made common, so that several fall in one round.
ALL, TENTH = "all", "tenth"
LINES = (*[ALL] * 7, TENTH, 1, -1)
ENVY = (*[7_00] * 7, 2_00, 0, 0)
BETTER_THAN_TWO_PAIR = "straight_flush four_of_a_kind full_house flush straight three_of_a_kind"


def jackpot(*cards):
    best = BETTER_THAN_TWO_PAIR.split()
    return {
        "cards": cards,
        "stake": 1,
        "meter": {"seed": 50, "contribution": "33.33%", "reserve": "7.5%"},
        "pays": dict.fromkeys(best, "100%") | {"two_pair": "10%", "pair": "2 for 1"},
        "envy": dict.fromkeys(best, 7) | {"two_pair": 2},
    }


class Meter:
    def __init__(self):
        self.meter, self.reserve = Fraction(SEED), Fraction(0)

    def settle(self, hands):
        """Given the five cards of each seat whose stake is in action: its net, and its envy."""
        values = {seat: evaluate_cards(*cards) for seat, cards in hands.items()}
        lines = {seat: pays(LINES, value) for seat, value in values.items()}
        self.meter += Fraction("33.33") * len(hands)
        self.reserve += Fraction("7.5") * len(hands)
        won = {}
        for seat in sorted((seat for seat in lines if lines[seat] == TENTH), reverse=True):
            won[seat] = floor(self.meter / 10)
            self.meter -= won[seat]
        if winners := [seat for seat in lines if lines[seat] == ALL]:
            each = floor(self.meter / len(winners))
            won |= dict.fromkeys(winners, each)
            self.meter, self.reserve = SEED + self.reserve, self.meter - each * len(winners)
        self.meter = max(self.meter, SEED)
        owed = {s: {"jackpot": won[s] - 100 if s in won else 100 * lines[s]} for s in hands}
        for seat in hands:
            others = (other for other in hands if other != seat and not shares_it(hands, other))
            if envy := sum(pays(ENVY, values[other]) for other in others):
                owed[seat]["jackpot_envy"] = envy
        return owed


def shares_it(hands, seat):
    """Whether a seat's hand is just the three of a kind that every seat has, on the board."""
    common = set.intersection(*map(set, hands.values()))
    return len({card[0] for card in common}) == 1 and len({card[0] for card in hands[seat]}) == 3


def over_cap(owed, rules):
    """What the caps take off each seat that they touch."""
    won = {
        seat: sum(net for name, net in nets.items() if net > 0 and "jackpot" not in name)
        for seat, nets in owed.items()
    }
    kept = {seat: min(won[seat], 100 * rules.get("max_payout", 10**9)) for seat in won}
    total, cap = sum(kept.values()), 100 * rules.get("max_table_payout", 10**9)
    if total > cap:
        kept = {seat: kept[seat] * cap // total for seat in kept}
    return {seat: won[seat] - kept[seat] for seat in won if won[seat] > kept[seat]}
