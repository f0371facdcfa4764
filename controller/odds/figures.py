"""What is found for a side bet, and for a main game."""

from collections import Counter
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction

from controller.games.game import Game, Verdict


@dataclass(frozen=True)
class SideBetOdds:
    house_edge: Fraction  # a progressive's is for a lone player, with the meter at its seed
    hit_rate: Fraction
    chances: dict[Fraction, Fraction]  # of being paid at each of the odds, best first
    shares: dict[Decimal, Fraction] = field(default_factory=dict)  # likewise, by part of the meter
    pushes: Fraction = Fraction(0)

    @property
    def tray_return(self) -> Fraction:
        """What comes back of a stake of 1, apart from any meter."""
        return self.pushes + sum((odds + 1) * chance for odds, chance in self.chances.items())

    @property
    def meter_return(self) -> Fraction:
        """The part of the meter that one bet wins, on average."""
        return Fraction(sum(Fraction(part) * chance for part, chance in self.shares.items()))

    def edge_at(self, meter: Fraction) -> Fraction:
        """With the meter standing at so many stakes."""
        return 1 - self.tray_return - self.meter_return * meter


@dataclass(frozen=True)
class MainGame:
    house_edge: Fraction  # per ante
    hit_rate: Fraction
    plays: dict[str, Fraction]  # how often each decision is the best one
    side_bets: dict[str, SideBetOdds]  # those that this play changes


def in_stakes(game: Game, wager: str, amount: Decimal) -> Fraction:
    """An amount of money, measured in a progressive's fixed stake."""
    stake = game.wagers[wager].stake
    assert stake, "a progressive has one"
    return Fraction(amount.scaleb(game.currency.places)) / stake


def seed_in_stakes(game: Game, wager: str) -> Fraction:
    """0 with no meter, and for a linked one, whose seed only the floor knows."""
    meter = game.progressives.get(wager)
    return in_stakes(game, wager, meter.seed) if meter and meter.seed else Fraction(0)


def gain_at_seed(game: Game, wager: str, verdict: Verdict) -> Fraction:
    return verdict.gain + Fraction(verdict.share or 0) * seed_in_stakes(game, wager)


def odds_from(game: Game, wager: str, verdicts: Counter[Verdict]) -> SideBetOdds:
    found = {verdict: Fraction(n, verdicts.total()) for verdict, n in verdicts.items() if n}
    wins = {verdict.odds: chance for verdict, chance in found.items() if verdict.odds}
    shares = {verdict.share: chance for verdict, chance in found.items() if verdict.share}
    return SideBetOdds(
        house_edge=-Fraction(sum(gain_at_seed(game, wager, v) * p for v, p in found.items())),
        hit_rate=Fraction(sum(p for verdict, p in found.items() if verdict.result == "win")),
        chances=dict(sorted(wins.items(), reverse=True)),
        shares=dict(sorted(shares.items(), reverse=True)),
        pushes=Fraction(sum(p for verdict, p in found.items() if verdict.result == "push")),
    )
