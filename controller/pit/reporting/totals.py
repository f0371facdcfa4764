"""One row of a report."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal

from controller.audit.searching.rows import Facts
from controller.errors import counted
from controller.games.summary import Json
from controller.pit.amounts import plain
from controller.pit.expected import Expected
from controller.pit.reporting.chance import Chance
from controller.pit.reporting.tray_totals import TrayTotals
from controller.pit.reporting.wager_totals import WagerTotals
from controller.pit.reporting.wrong_payouts import WrongPayouts
from controller.poker.money import Currency


@dataclass
class Totals:
    first: str = ""  # a time that falls in it
    test: bool = False
    rounds: int = 0
    voids: int = 0
    on_closed_table: int = 0
    seconds: float = 0
    wagers: WagerTotals = field(default_factory=WagerTotals)
    chance: Chance = field(default_factory=Chance)
    trays: TrayTotals = field(default_factory=TrayTotals)
    wrong_payouts: WrongPayouts = field(default_factory=WrongPayouts)
    rulings: Counter[str] = field(default_factory=Counter)
    incidents: Counter[str] = field(default_factory=Counter)
    why_partial: set[str] = field(default_factory=set)
    why_no_theory: set[str] = field(default_factory=set)

    def add_round(self, facts: Facts, whole: Facts, terms: Expected, dealer: str) -> None:
        """`facts` may have only some of the `whole` round's seats."""
        self.rounds += 1
        self.voids += facts["outcome"] == "void"
        self.on_closed_table += facts.get("table_closed", False)
        self.incidents.update(facts["incidents"])
        self.rulings.update(facts["rulings"])
        self.wagers.add(facts, terms)
        self.chance.add(facts, whole, terms)
        self.wrong_payouts.add(facts, dealer)
        if terms.why_unknown:
            self.why_no_theory.add(terms.why_unknown)

    def add_amendment(self, amendment: Json) -> None:
        self.wagers.adjustments.append(Decimal(amendment["adjustment"] or 0))
        self.rulings[amendment["by"]] += 1

    def as_json(self, name: str, currency: Currency, *, by_outcome: bool = False) -> Json:
        """Chance says nothing of rounds that were picked `by_outcome`."""
        places, chance = currency.places, self.chance
        wagers = self.wagers.as_json(places)
        low, high = (None if by_outcome else chance.range()) or (None, None)
        return {
            "group": name,
            "currency": currency.symbol,
            "rounds": self.rounds,
            "rounds_an_hour": round(3600 * self.rounds / self.seconds, 1) if self.seconds else None,
            "voids": self.voids,
            **wagers,
            "theoretical_win": plain(None if chance.is_estimate else chance.theoretical, places),
            "estimated_theoretical_win": plain(chance.theoretical, places),
            "range_low": plain(low, places),
            "range_high": plain(high, places),
            **self.trays.as_json(places),
            **self.wrong_payouts.as_json(places),
            "rulings": dict(self.rulings.most_common()),
            "incidents": dict(self.incidents.most_common()),
            "rounds_on_closed_table": self.on_closed_table,
            "test": self.test,
            "partial": bool(self.why_partial),
            "notes": list(self._notes(wagers)),
        }

    def _notes(self, wagers: Json) -> Iterator[str]:
        yield from sorted(self.why_partial)
        if unknown := wagers["unknown_stakes"]:
            assumed = wagers["assumed_stakes"]
            estimate = (
                "The estimates assume them."
                if assumed >= unknown
                else f"Nor is there an estimate, since {unknown - assumed:,} can't be assumed."
            )
            missing = f"{unknown:,} of {counted(wagers['bets'], 'stake')} unknown"
            yield f"With {missing}, there is no house win. {estimate}"
        if self.chance.theoretical is None:
            yield from (
                f"There is no theoretical win: {why}." for why in sorted(self.why_no_theory)
            )
        if self.on_closed_table:
            yield f"A closed table dealt {counted(self.on_closed_table, 'round')}."
        yield from self.trays.notes(self.rounds)
