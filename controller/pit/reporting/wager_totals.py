"""What the house won on some rounds, wager by wager. Unknown stakes and tokes are counted apart."""

import math
from collections import defaultdict
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from controller.audit.searching.rows import Facts
from controller.games.game import Game
from controller.games.layout import Role
from controller.games.summary import Json
from controller.pit.amounts import plain
from controller.pit.expected import Expected


@dataclass
class _Apart:
    """Assumed stakes, or tokes: money that is in no other total."""

    bets: int = 0
    wagered: Decimal = Decimal(0)
    house_win: Decimal = Decimal(0)

    def add(self, wager: list[Any]) -> None:
        _, _, stake, result, net = wager
        if result != "returned":
            self.bets += 1
            self.wagered += Decimal(stake)
            self.house_win -= Decimal(net or 0)


@dataclass
class _Wager:
    label: str
    side: bool
    bets: int = 0
    unknown: int = 0
    wagered: Decimal = Decimal(0)
    paid: Decimal = Decimal(0)
    taken: Decimal = Decimal(0)
    assumed: _Apart = field(default_factory=_Apart)
    hits: int = 0
    expected_hits: float | None = 0
    variance: float = 0  # if the seats' bets were independent
    scatter: float = 0  # as seen between rounds, since seats that share a board hit together

    def as_json(self, name: str, places: int) -> Json:
        deviation = math.sqrt(max(self.variance, self.scatter))
        return {
            "wager": name,
            "label": self.label,
            "side_bet": self.side,
            "bets": self.bets,
            "unknown_stakes": self.unknown,
            "wagered": plain(self.wagered, places),
            "paid": plain(self.paid, places),
            **_won(self.taken - self.paid, self.unknown, self.assumed, places),
            "hits": self.hits,
            "expected_hits": self.expected_hits and round(self.expected_hits, 2),
            "hits_deviation": self.expected_hits and round(deviation, 2),
        }


@dataclass
class _Award:
    label: str
    hits: int = 0
    paid: Decimal = Decimal(0)


@dataclass
class WagerTotals:
    wagers: dict[str, _Wager] = field(default_factory=dict)
    awards: dict[str, _Award] = field(default_factory=dict)
    assumed: _Apart = field(default_factory=_Apart)
    tokes: _Apart = field(default_factory=_Apart)
    over_cap: Decimal = Decimal(0)
    shares: list[Decimal] = field(default_factory=list)  # what each took from its meter
    adjustments: list[Decimal] = field(default_factory=list)  # what each amendment paid a player

    def add(self, facts: Facts, terms: Expected) -> None:
        self._add_wagers(facts, terms)
        self._add_prizes(facts, terms.setup.house)
        self.over_cap += sum(Decimal(amount or 0) for amount in facts["over_cap"])
        for toke in facts.get("tokes", ()):
            self.tokes.add(toke)
        for assumed in facts.get("assumed", ()):
            self.assumed.add(assumed)
            if wager := self.wagers.get(assumed[1]):
                wager.assumed.add(assumed)

    def _add_wagers(self, facts: Facts, terms: Expected) -> None:
        surplus: dict[str, float] = defaultdict(float)
        for _, name, stake, result, net in facts["wagers"]:
            if result == "returned":
                continue
            if name not in self.wagers:
                wager = terms.setup.house.wagers[name]
                self.wagers[name] = _Wager(wager.label, wager.role is Role.SIDE)
            totals, chance = self.wagers[name], terms.hit_rates.get(name)
            totals.bets += 1
            totals.hits += result == "win"
            if chance is not None and totals.expected_hits is not None:
                totals.expected_hits += chance
                totals.variance += chance * (1 - chance)
                surplus[name] += (result == "win") - chance
            else:
                totals.expected_hits = None
            if stake is None:
                totals.unknown += 1
                continue
            totals.wagered += Decimal(stake)
            totals.paid += max(Decimal(net), Decimal(0))
            totals.taken -= min(Decimal(net), Decimal(0))
        for name, hits in surplus.items():
            self.wagers[name].scatter += hits**2

    def _add_prizes(self, facts: Facts, game: Game) -> None:
        for _, name, net, assumed in facts.get("awards", ()):
            totals = self.awards.setdefault(name, _Award(game.labels[name]))
            totals.hits += 1
            totals.paid += Decimal(net or 0)
            self.assumed.house_win -= Decimal(assumed or 0)
        for _, name, _, net in facts.get("shares", ()):
            self.shares.append(
                Decimal(net) + Decimal(game.currency.text(game.wagers[name].stake or 0))
            )

    def as_json(self, places: int) -> Json:
        wagers = self.wagers.values()
        unknown, adjustments = sum(each.unknown for each in wagers), sum(self.adjustments)
        won = sum(each.taken - each.paid for each in wagers) + self.over_cap - adjustments
        won -= sum(each.paid for each in self.awards.values())
        in_order = sorted(self.wagers.items(), key=lambda item: (item[1].side, item[0]))
        return {
            "bets": sum(each.bets for each in wagers),
            "wagered": plain(sum(each.wagered for each in wagers), places),
            **_won(won, unknown, self.assumed, places),
            "unknown_stakes": unknown,
            "assumed_stakes": self.assumed.bets,
            "assumed_wagered": plain(self.assumed.wagered, places),
            "assumed_house_win": plain(self.assumed.house_win, places),
            "tokes": self.tokes.bets,
            "tokes_wagered": plain(self.tokes.wagered, places),
            "tokes_house_win": plain(self.tokes.house_win, places),
            "over_cap": plain(self.over_cap, places),
            "shares": len(self.shares),
            "shares_paid": plain(sum(self.shares), places),
            "amendments": len(self.adjustments),
            "adjustments": plain(adjustments, places),
            "wagers": [each.as_json(name, places) for name, each in in_order],
            "awards": [
                {
                    "award": name,
                    "label": each.label,
                    "hits": each.hits,
                    "paid": plain(each.paid, places),
                }
                for name, each in sorted(self.awards.items())
            ],
        }


def _won(known: Decimal, unknown: int, assumed: _Apart, places: int) -> Json:
    """Dealers key the winners, so what the known stakes won is never passed off as the whole."""
    estimate = None if unknown > assumed.bets else known + assumed.house_win
    return {
        "house_win": plain(None if unknown else known, places),
        "estimated_house_win": plain(estimate, places),
    }
