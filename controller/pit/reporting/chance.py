"""The theoretical win of some rounds, and how far from it chance takes the house 95 times in 100.

The win has two parts. Ordinary results add up to a bell curve, whose width is measured from whole
rounds, so it allows for seats that share the dealer's hand and the board. Long shots are too rare
to measure, so there each is cut down to an ordinary win, and they are added from their chances.
They are what makes the range lopsided. Their first stakes thus count twice, which makes up for
seats that hit them together.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from statistics import NormalDist
from typing import NamedTuple

from controller.audit.searching.rows import Facts
from controller.games.layout import ANTE, Role
from controller.pit.expected import LONG_ODDS, Expected

FEWEST_ROUNDS = 20  # that can measure a width
_TAIL = 0.025
_MANY = 50  # hits of one long shot, from which they make a bell curve too
_NEGLIGIBLE = 1e-6
_BELL = NormalDist()


class _Bet(NamedTuple):
    """All that decides what its long shots would pay."""

    terms: Expected
    wager: str
    stake: float
    meter: float

    def shots(self) -> Iterable[tuple[float, float]]:
        for shot in self.terms.long_shots[self.wager]:
            yield shot.odds * self.stake + shot.share * self.meter, shot.chance


class Chance:
    """Assumed stakes stand in for unknown ones."""

    def __init__(self) -> None:
        self.theoretical: float | None = 0
        self.is_estimate = False
        self._rounds, self._squares = 0, 0.0
        self._bets = Counter[_Bet]()
        self._costs: dict[_Bet, float] = {}

    def add(self, facts: Facts, whole: Facts, terms: Expected) -> None:
        """`facts` may have only some of the `whole` round's seats."""
        if self.theoretical is None:
            return
        assumed = {(each[0], each[1]): each for each in facts.get("assumed", ())}
        wagers, expected = terms.setup.house.wagers, 0.0
        stakes: dict[tuple[int, str], float] = {}
        nets: dict[tuple[int, str], float] = defaultdict(float)  # a main game's is under its Ante
        for seat, name, stake, result, net in facts["wagers"]:
            if result == "returned":
                continue
            if stake is None:
                self.is_estimate = True
                _, _, stake, _, net = assumed.get((seat, name), [None] * 5)
            if stake is None or (edge := terms.edge(name, whole)) is None:
                self.theoretical = None
                return
            expected += edge * float(stake)
            under = name if wagers[name].role is Role.SIDE else ANTE
            nets[seat, under] += float(net)
            if name == under:
                stakes[seat, name] = float(stake)
        for seat, _, net, likely in facts.get("awards", ()):
            nets[seat, ANTE] += float(net or likely or 0)
        self.theoretical += expected
        if stakes:
            ordinary = sum(min(net, LONG_ODDS * stakes.get(at, 0)) for at, net in nets.items())
            self._squares += (ordinary + expected + self._add_bets(stakes, whole, terms)) ** 2
            self._rounds += 1

    def _add_bets(
        self, stakes: Mapping[tuple[int, str], float], facts: Facts, terms: Expected
    ) -> float:
        """Returns what their long shots pay on average, beyond what an ordinary win can."""
        together: dict[tuple[int, str], float] = defaultdict(float)
        for (seat, name), stake in stakes.items():
            together[0 if name in terms.shared else seat, name] += stake
        cost = 0.0
        for (_, name), stake in together.items():
            meter = facts.get("meters", {}).get(name)
            bet = _Bet(terms, name, stake, float(f"{float(meter):.2g}") if meter else 0)
            if bet not in self._costs:
                self._costs[bet] = sum(
                    max(pays - LONG_ODDS * stake, 0) * p for pays, p in bet.shots()
                )
            self._bets[bet] += 1
            cost += self._costs[bet]
        return cost

    def range(self) -> tuple[float, float] | None:
        if self.theoretical is None or self._rounds < FEWEST_ROUNDS or not self._squares:
            return None
        hits: dict[float, float] = defaultdict(float)  # how many are expected, by what each pays
        for bet, count in self._bets.items():
            for pays, chance in bet.shots():
                hits[pays] += count * chance
        variance, rare = self._squares, {}
        for pays, expected in hits.items():
            if expected >= _MANY or pays**2 < self._squares / 4:
                variance += expected * pays**2
            else:
                rare[pays] = expected
        width = math.sqrt(variance)
        unhit = self.theoretical + sum(pays * expected for pays, expected in rare.items())
        costs = _costs_of(rare, step=width / 4)
        low, high = (unhit - _quantile(costs, width, part) for part in (1 - _TAIL, _TAIL))
        return low, high


def _costs_of(hits: Mapping[float, float], step: float) -> dict[float, float]:
    """The chance of each total that rare wins come to, in whole steps."""
    by_steps: dict[int, float] = defaultdict(float)
    for pays, expected in hits.items():
        steps = max(round(float(f"{pays / step:.2g}")), 1)
        by_steps[steps] += expected * pays / (steps * step)  # so that the mean is kept
    totals = {0: 1.0}
    for steps, expected in sorted(by_steps.items()):
        more: dict[int, float] = defaultdict(float)
        for count in range(int(expected + 6 * math.sqrt(expected)) + 4):
            chance = math.exp(count * math.log(expected) - expected - math.lgamma(count + 1))
            for total, before in totals.items() if chance > _NEGLIGIBLE else ():
                more[total + count * steps] += before * chance
        totals = {total: chance for total, chance in more.items() if chance > _NEGLIGIBLE}
    return {total * step: chance for total, chance in totals.items()}


def _quantile(costs: Mapping[float, float], width: float, part: float) -> float:
    """Of those costs, blurred by a bell curve."""
    low, high = min(costs) - 4 * width, max(costs) + 4 * width
    while high - low > width / 1000:
        middle = (low + high) / 2
        below = sum(chance * _BELL.cdf((middle - cost) / width) for cost, chance in costs.items())
        low, high = (middle, high) if below < part else (low, middle)
    return (low + high) / 2
