"""One player's line: what they played, bet and won."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from decimal import Decimal
from functools import cache, partial

from typing_extensions import TypedDict

from controller.audit.searching.catalog import Catalog
from controller.audit.searching.query import Search
from controller.audit.searching.rows import Facts
from controller.games.summary import Money
from controller.pit.amounts import plain
from controller.pit.expected import Expected, Figures
from controller.pit.looking import is_test
from controller.pit.rating.action import Action
from controller.pit.rating.stays import Hand, Player
from controller.pit.spreadsheet import as_csv
from controller.poker.money import Currency
from controller.protection.cases import Case


class Rating(TypedDict):
    id: str
    name: str
    player: str | None
    seat: int | None  # the one played most
    tables: list[str]
    test: bool  # any of it was at a test table
    first: str
    last: str
    rounds: int
    seconds: int
    currency: str
    buy_ins: str
    wagered: Money
    average_bet: Money  # all of a round's wagers together
    average_ante: Money
    net: Money
    theoretical: Money  # what the house expects to win
    unknown_stakes: int
    estimated_average_bet: Money  # these three take assumed stakes for unknown ones
    estimated_net: Money
    estimated_theoretical: Money
    decisions: int  # from here on, all is of the player's whole history
    best_play: float | None
    best_play_is_estimate: bool
    suspect: bool | None
    evidence: float
    rounds_judged: int
    judged_from: str | None
    judged_to: str | None


def ratings_csv(ratings: list[Rating]) -> bytes:
    return as_csv(ratings, list(Rating.__annotations__))


class Rater:
    def __init__(self, catalog: Catalog, search: Search, figures: Figures) -> None:
        self._catalog, self._calendar = catalog, catalog.calendar(search)
        self._expected = cache(lambda id: Expected(catalog.setup(id), figures))
        self._is_test = cache(partial(is_test, catalog))
        self._amended: dict[tuple[int, int, int], list[str]] = defaultdict(list)
        for round, amendments in catalog.amendments(search).items():
            for each in amendments:
                if each["adjustment"]:
                    self._amended[*round, each["seat"]].append(each["adjustment"])

    def ratings(self, player: Player, hands: list[Hand], case: Case) -> Iterator[Rating]:
        lines: dict[Currency, Player] = defaultdict(lambda: Player(player.card))
        for hand in hands:
            lines[self._expected(hand.found.setup).setup.currency].hands.append(hand)
        for cash in player.cash:
            lines[cash.currency].cash.append(cash)
        for currency, line in lines.items():
            yield self._rating(player, line, currency, case)

    def _rating(self, player: Player, line: Player, currency: Currency, case: Case) -> Rating:
        def money(amount: Decimal | None, among: int = 1) -> Money:
            return None if amount is None or not among else plain(amount / among, currency.places)

        action, rounds = self._action(line.hands)
        seen = [(h.found.opened, h.found.table, h.seat) for h in line.hands]
        seen = sorted(seen + [(cash.time, cash.table, cash.seat or 0) for cash in line.cash])
        logs = {*(hand.found.log for hand in line.hands), *(cash.log for cash in line.cash)}
        trail = case["trail"]
        return {
            "id": player.id,
            "name": self._name(player),
            "player": player.card,
            "seat": Counter(seat for *_, seat in seen).most_common(1)[0][0] or None,
            "tables": list(dict.fromkeys(table for _, table, _ in seen)),
            "test": any(map(self._is_test, logs)),
            "first": seen[0][0],
            "last": max([seen[-1][0], *(hand.found.closed for hand in line.hands)]),
            "rounds": rounds,
            "seconds": round(sum({hand.found: hand.seconds for hand in line.hands}.values())),
            "currency": currency.symbol,
            "buy_ins": plain(sum(cash.amount for cash in line.cash), currency.places),
            "wagered": money(action.wagered.exact),
            "average_bet": money(action.wagered.exact, rounds),
            "average_ante": money(action.antes.exact, action.hands),
            "net": money(action.net.exact),
            "theoretical": money(action.theoretical.exact),
            "unknown_stakes": action.unknown_stakes,
            "estimated_average_bet": money(action.wagered.estimate, rounds),
            "estimated_net": money(action.net.estimate),
            "estimated_theoretical": money(action.theoretical.estimate),
            "decisions": case["decisions"],
            "best_play": case["best_play"] and round(case["best_play"], 4),
            "best_play_is_estimate": case["best_play_is_estimate"],
            "suspect": case["suspect"],
            "evidence": float(f"{case['evidence']:.4g}"),
            "rounds_judged": case["rounds_judged"],
            "judged_from": trail[0]["closed"] if trail else None,
            "judged_to": trail[-1]["closed"] if trail else None,
        }

    def _action(self, hands: list[Hand]) -> tuple[Action, int]:
        """With the number of rounds in which anything was in action."""
        action, rounds = Action(), set()
        for found, seat, _ in hands:
            facts: Facts = json.loads(found.facts)
            if action.add_stakes(facts, seat, self._expected(found.setup)):
                rounds.add(found)
            if facts["over_cap"]:  # the round's row doesn't say whose win was capped
                [own] = (x for x in self._catalog.summary(found)["seats"] if x["seat"] == seat)
                action.net.add(own["net"], own["assumed"]["net"] if "assumed" in own else None)
            else:
                action.add_results(facts, seat)
            for adjustment in self._amended.get((found.log, found.round, seat), ()):
                action.net.add(adjustment)
        return action, len(rounds)

    def _name(self, player: Player) -> str:
        if player.card:
            return f"Card {player.card}"
        found, seat, _ = player.hands[0]
        return f"{found.table} seat {seat}, from {self._calendar.local(found.opened):%H:%M}"
