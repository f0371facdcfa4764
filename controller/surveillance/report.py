"""Totals by gaming day, shift, dealer or table. Unknown stakes and tokes are counted apart."""

import json
import math
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from functools import cache
from typing import Any, Literal, TypeAlias

from controller.audit.searching.catalog import Catalog, Found
from controller.audit.searching.query import Search, Where
from controller.audit.searching.rows import Facts
from controller.games.game import Game
from controller.games.layout import Role
from controller.games.summary import Json
from controller.pit.expected import Expected

GroupBy: TypeAlias = Literal["day", "shift", "dealer", "table"]
GROUPINGS: tuple[GroupBy, ...] = ("day", "shift", "dealer", "table")
LONGEST_PAUSE = 600  # seconds; a longer wait between rounds is an empty table, not slow dealing


@dataclass
class _WagerTotals:
    label: str
    side: bool
    bets: int = 0
    unknown: int = 0
    wagered: Decimal = Decimal(0)
    paid: Decimal = Decimal(0)
    taken: Decimal = Decimal(0)
    hits: int = 0
    expected_hits: float | None = 0
    variance: float = 0  # if the seats' bets were independent
    scatter: float = 0  # as seen between rounds, since seats that share a board hit together

    @property
    def deviation(self) -> float:
        return math.sqrt(max(self.variance, self.scatter))


@dataclass
class _AwardTotals:
    label: str
    hits: int = 0
    paid: Decimal = Decimal(0)


@dataclass
class _Apart:
    """Assumed stakes, or tokes: money that is in no other total."""

    bets: int = 0
    wagered: Decimal = Decimal(0)
    house_win: Decimal = Decimal(0)

    def add(self, wagers: list[list[Any]]) -> None:
        for _, _, stake, result, net in wagers:
            if result != "returned":
                self.bets += 1
                self.wagered += Decimal(stake)
                self.house_win -= Decimal(net)


@dataclass
class _Group:
    rounds: int = 0
    voids: int = 0
    seconds: float = 0
    over_cap: Decimal = Decimal(0)
    shares: list[Decimal] = field(default_factory=list)  # what each took from its meter
    adjustments: Decimal = Decimal(0)
    amendments: int = 0
    theoretical: float | None = 0
    wagers: dict[str, _WagerTotals] = field(default_factory=dict)
    awards: dict[str, _AwardTotals] = field(default_factory=dict)
    assumed: _Apart = field(default_factory=_Apart)
    tokes: _Apart = field(default_factory=_Apart)
    rulings: Counter[str] = field(default_factory=Counter)
    incidents: Counter[str] = field(default_factory=Counter)


def report(catalog: Catalog, search: Search, by: GroupBy) -> list[Json]:
    calendar, terms_of = catalog.calendar(search), cache(lambda id: Expected(catalog.setup(id)))
    names: dict[GroupBy, Callable[[str, str, str], str]] = {
        "day": lambda time, table, dealer: str(calendar.day_of(time)),
        "shift": lambda time, table, dealer: f"{calendar.day_of(time)} {calendar.shift_of(time)}",
        "dealer": lambda time, table, dealer: dealer.strip() or "No dealer",
        "table": lambda time, table, dealer: table,
    }
    amendments = defaultdict(list)
    for each in catalog.events(catalog.scope(search, Where("e.type = 'amendment'"))):
        amendments[each["log"], each["round"]].append(each)

    # Money in two currencies is never added up.
    groups: dict[tuple[str, str, int], _Group] = defaultdict(_Group)
    last: Found | None = None
    for found in catalog.find(search):
        terms = terms_of(found.setup)
        name = names[by](found.closed, found.table, f"{found.dealer} {found.dealer_name}")
        group = groups[name, terms.setup.currency.symbol, terms.setup.currency.places]
        _add_round(group, json.loads(found.facts), terms)
        group.seconds += _seconds_taken(found, last)
        for each in amendments.get((found.log, found.round), ()):
            group.amendments += 1
            group.adjustments += Decimal(each["adjustment"] or 0)
            group.rulings[each["by"]] += 1
        last = found

    if by != "dealer" and not (search.is_scattered or search.round):
        between = Where("e.round IS NULL AND e.kind <> 'amend'")
        for bound, time in zip(("e.time >= ?", "e.time < ?"), search.period(calendar), strict=True):
            between.add(bound, time)
        for event in catalog.events(catalog.scope(search, between)):
            name = names[by](event["time"], event["table"], "")
            group = groups[next((key for key in groups if key[0] == name), (name, "", 2))]
            counter, key = (
                (group.rulings, "by") if event["type"] == "ruling" else (group.incidents, "kind")
            )
            counter[event[key]] += 1
    order = groups if by == "shift" else sorted(groups)
    return [_as_json(*key, groups[key]) for key in sorted(order, key=lambda key: key[0][:10])]


def _seconds_taken(found: Found, last: Found | None) -> float:
    def since(start: str) -> float:
        return (
            datetime.fromisoformat(found.closed) - datetime.fromisoformat(start)
        ).total_seconds()

    follows = last and (last.log, last.round + 1) == (found.log, found.round)
    if last and follows and 0 < since(last.closed) <= LONGEST_PAUSE:
        return since(last.closed)
    return min(max(since(found.opened), 0), LONGEST_PAUSE)


def _add_round(group: _Group, facts: Facts, terms: Expected) -> None:
    group.rounds += 1
    group.voids += facts["outcome"] == "void"
    group.incidents.update(facts["incidents"])
    group.rulings.update(facts["rulings"])
    group.over_cap += sum(Decimal(amount or 0) for amount in facts["over_cap"])
    _add_prizes(group, facts, terms.setup.house)
    group.assumed.add(facts.get("assumed", []))
    group.tokes.add(facts.get("tokes", []))
    surplus: dict[str, float] = defaultdict(float)
    for _, name, stake, result, net in facts["wagers"]:
        if result == "returned":
            continue
        wager = terms.setup.house.wagers[name]
        if name not in group.wagers:
            group.wagers[name] = _WagerTotals(wager.label, wager.role is Role.SIDE)
        totals = group.wagers[name]
        totals.bets += 1
        totals.hits += result == "win"
        if (chance := terms.hit_rates.get(name)) is not None and totals.expected_hits is not None:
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
        if group.theoretical is not None:
            edge = terms.edge(name, facts)
            group.theoretical = None if edge is None else group.theoretical + edge * float(stake)
    for name, hits in surplus.items():
        group.wagers[name].scatter += hits**2


def _add_prizes(group: _Group, facts: Facts, game: Game) -> None:
    for _, name, net, assumed in facts.get("awards", ()):
        totals = group.awards.setdefault(name, _AwardTotals(game.labels[name]))
        totals.hits += 1
        totals.paid += Decimal(net or 0)
        group.assumed.house_win -= Decimal(assumed or 0)
    for _, name, _, net in facts.get("shares", ()):
        group.shares.append(
            Decimal(net) + Decimal(game.currency.text(game.wagers[name].stake or 0))
        )


def _as_json(name: str, symbol: str, places: int, group: _Group) -> Json:
    def money(amount: Decimal | float) -> str:
        return f"{amount:.{places}f}"

    totals = group.wagers.values()
    won = sum(each.taken - each.paid for each in totals)
    won += group.over_cap - sum(each.paid for each in group.awards.values()) - group.adjustments
    return {
        "group": name,
        "currency": symbol,
        "rounds": group.rounds,
        "rounds_an_hour": round(3600 * group.rounds / group.seconds, 1) if group.seconds else None,
        "voids": group.voids,
        "wagered": money(sum(each.wagered for each in totals)),
        "house_win": money(won),
        "theoretical_win": None if group.theoretical is None else money(group.theoretical),
        "unknown_stakes": sum(each.unknown for each in totals),
        "assumed_stakes": group.assumed.bets,
        "assumed_wagered": money(group.assumed.wagered),
        "assumed_house_win": money(group.assumed.house_win),
        "tokes": group.tokes.bets,
        "tokes_wagered": money(group.tokes.wagered),
        "tokes_house_win": money(group.tokes.house_win),
        "over_cap": money(group.over_cap),
        "shares": len(group.shares),
        "shares_paid": money(sum(group.shares)),
        "amendments": group.amendments,
        "adjustments": money(group.adjustments),
        "rulings": dict(group.rulings.most_common()),
        "incidents": dict(group.incidents.most_common()),
        "wagers": [
            {
                "wager": wager,
                "label": each.label,
                "side_bet": each.side,
                "bets": each.bets,
                "unknown_stakes": each.unknown,
                "wagered": money(each.wagered),
                "paid": money(each.paid),
                "house_win": money(each.taken - each.paid),
                "hits": each.hits,
                "expected_hits": each.expected_hits and round(each.expected_hits, 2),
                "hits_deviation": each.expected_hits and round(each.deviation, 2),
            }
            for wager, each in sorted(
                group.wagers.items(), key=lambda item: (item[1].side, item[0])
            )
        ],
        "awards": [
            {"award": award, "label": each.label, "hits": each.hits, "paid": money(each.paid)}
            for award, each in sorted(group.awards.items())
        ],
    }
