"""What a main game's solver finds."""

from dataclasses import dataclass
from fractions import Fraction

from controller.odds.side_bets import SideBetOdds


@dataclass(frozen=True)
class MainGame:
    house_edge: Fraction  # per ante
    hit_rate: Fraction
    plays: dict[str, Fraction]  # how often each decision is the best one
    side_bets: dict[str, SideBetOdds]  # those that this play changes
