"""Wrong payouts, added up by dealer and by the player who was paid."""

from collections import defaultdict
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from controller.audit.searching.rows import Facts
from controller.games.summary import Json
from controller.pit.amounts import plain


class _Wrong(NamedTuple):
    dealer: str
    player: str
    over: Decimal  # what was found, less what was due
    put_right: bool


def player_at(facts: Facts, seat: int) -> str:
    cards = (f"card {card}" for at, card in facts.get("players", ()) if at == seat)
    return next(cards, f"seat {seat}")


@dataclass
class WrongPayouts:
    found: list[_Wrong] = field(default_factory=list)

    def add(self, facts: Facts, dealer: str) -> None:
        for seat, _, due, found, put_right in facts.get("wrong_payouts", ()):
            over = Decimal(found) - Decimal(due)
            self.found.append(_Wrong(dealer, player_at(facts, seat), over, put_right))

    def as_json(self, places: int) -> Json:
        by_dealer, by_pair = defaultdict(list), defaultdict(list)
        for wrong in self.found:
            by_dealer[wrong.dealer].append(wrong)
            by_pair[wrong.dealer, wrong.player].append(wrong)
        return {
            **_added(self.found, places),
            "wrong_payouts_by_dealer": [
                {"dealer": dealer, **_added(own, places)}
                for dealer, own in sorted(by_dealer.items())
            ],
            "wrong_payouts_by_dealer_and_player": [
                {"dealer": dealer, "player": player, **_added(own, places)}
                for (dealer, player), own in sorted(by_pair.items())
            ],
        }


def _added(found: list[_Wrong], places: int) -> Json:
    """Too much and too little never cancel out."""
    left = [each for each in found if not each.put_right]
    return {
        "wrong_payouts": len(found),
        "overpaid": plain(sum(each.over for each in found if each.over > 0), places),
        "underpaid": plain(sum(-each.over for each in found if each.over < 0), places),
        "left_wrong": len(left),
        "left_overpaid": plain(sum(each.over for each in left if each.over > 0), places),
        "left_underpaid": plain(sum(-each.over for each in left if each.over < 0), places),
    }
