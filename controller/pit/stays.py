"""Who played each hand: a card, or someone with none, who is known only by an unbroken stay.

A stay ends when its seat sits a round out, a card is keyed or taken off there, the tray is
counted, or the table stands idle. It is the same stay whatever was searched for.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from heapq import merge
from typing import NamedTuple

from controller.audit.searching.catalog import Catalog, Found
from controller.audit.searching.query import Search, Where
from controller.audit.searching.rows import Facts
from controller.pit.cash import Cash
from controller.pit.looking import END, rounds_between, rounds_beyond, seconds_between

IDLE = 20 * 60  # seconds from one deal to the next
LONGEST_ROUND = 10 * 60  # a longer wait is an empty table, and no time played


class Hand(NamedTuple):
    found: Found
    seat: int
    seconds: float  # that its round took


@dataclass
class Player:
    card: str | None
    hands: list[Hand] = field(default_factory=list)
    cash: list[Cash] = field(default_factory=list)

    @property
    def id(self) -> str:
        if self.card:
            return f"card-{self.card}"
        found, seat, _ = self.hands[0]
        return f"stay-{found.log}-{seat}-{found.round}"


class _Break(NamedTuple):
    seq: int
    seat: int | None  # or every seat


def seating(found: Found) -> dict[int, str | None]:
    """The seats that were dealt in, each with its card."""
    facts: Facts = json.loads(found.facts)
    return {seat: None for seat, *_ in facts["wagers"]} | dict(facts.get("players", ()))


def who_played(catalog: Catalog, rounds: Iterable[Found], cash: list[Cash]) -> list[Player]:
    """Everyone from the first of these rounds to the last, and whoever bought in with a card."""
    spans: dict[int, tuple[Found, Found]] = {}
    for found in rounds:
        spans[found.log] = spans.get(found.log, (found,))[0], found
    floor = _Floor()
    for log, (first, last) in spans.items():
        start, end = _far_end(catalog, first, back=True), _far_end(catalog, last, back=False)
        bare = (c for c in cash if c.log == log and c.seat and not c.player and c.seq < end)
        floor.follow(
            merge(
                rounds_between(catalog, log, start, end),
                _breaks(catalog, log, start, end),
                sorted(bare, key=lambda each: each.seq),
                key=lambda each: each.seq,
            )
        )
    for each in cash:
        if each.player:
            floor.holder(each.player).cash.append(each)
    return [*floor.cards.values(), *floor.stays]


def histories(
    catalog: Catalog, scope: Search, players: Iterable[Player]
) -> dict[str, list[tuple[Found, tuple[int, ...]]]]:
    """By id, in order of time: a whole stay, or all that a card has played at any table."""
    seats: dict[str, dict[Found, set[int]]] = defaultdict(lambda: defaultdict(set))
    ids = {}
    for player in players:
        ids[player.card] = player.id
        for found, seat, _ in player.hands:
            seats[player.id][found].add(seat)
    ids.pop(None, None)
    for log, first, last in _visits(catalog, scope, {*ids}) if ids else ():
        for found in rounds_between(catalog, log, first, last):
            for seat, card in seating(found).items():
                if card in ids:
                    seats[ids[card]][found].add(seat)
    return {id: [(f, tuple(played[f])) for f in _in_order(played)] for id, played in seats.items()}


class _Floor:
    def __init__(self) -> None:
        self.cards: dict[str, Player] = {}
        self.stays: list[Player] = []

    def holder(self, card: str) -> Player:
        return self.cards.setdefault(card, Player(card))

    def follow(self, log: Iterable[Found | _Break | Cash]) -> None:
        """Cash is for the stay that plays its seat next, or failing that the one that was there."""
        sitting: dict[int, Player] = {}
        waiting: list[tuple[Cash, Player | None]] = []
        last: Found | None = None

        def settle(seat: int | None, found: Found | None = None) -> None:
            for cash, there in [each for each in waiting if seat in (None, each[0].seat)]:
                waiting.remove((cash, there))
                soon = found and seconds_between(cash.time, found.opened) <= IDLE
                if buyer := sitting[seat or 0] if soon else there:
                    buyer.cash.append(cash)

        for each in log:
            if isinstance(each, Cash):
                waiting.append((each, sitting.get(each.seat or 0)))
            elif isinstance(each, _Break):
                settle(each.seat)
                sitting = {n: stay for n, stay in sitting.items() if each.seat not in (None, n)}
            else:
                seats, seconds = seating(each), _seconds(each, last)
                goes_on = last and _follows(each, last)
                sitting = {n: s for n, s in sitting.items() if goes_on and seats.get(n, "") is None}
                for seat, card in seats.items():
                    if not card and seat not in sitting:
                        sitting[seat] = Player(None)
                        self.stays.append(sitting[seat])
                    player = self.holder(card) if card else sitting[seat]
                    player.hands.append(Hand(each, seat, seconds))
                    settle(seat, None if card else each)
                last = each
        settle(None)


def _follows(found: Found, last: Found) -> bool:
    return found.round == last.round + 1 and seconds_between(last.opened, found.opened) <= IDLE


def _seconds(found: Found, last: Found | None) -> float:
    if last and _follows(found, last):
        since_last = seconds_between(last.closed, found.closed)
        if 0 < since_last <= LONGEST_ROUND:
            return since_last
    return min(max(seconds_between(found.opened, found.closed), 0), LONGEST_ROUND)


def _far_end(catalog: Catalog, edge: Found, *, back: bool) -> int:
    """The seal of a round that none of the stays in `edge` reaches."""
    bare = {seat for seat, card in seating(edge).items() if not card}
    for found in rounds_beyond(catalog, edge.log, edge.seq, back=back):
        bare &= {seat for seat, card in seating(found).items() if not card}
        if not bare or abs(seconds_between(edge.opened, found.opened)) > IDLE:
            return found.seq
        edge = found
    return 0 if back else END


def _breaks(catalog: Catalog, log: int, start: int, end: int) -> Iterator[_Break]:
    where = Where("e.log = ? AND e.seq BETWEEN ? AND ?", (log, start, end))
    where.add("e.type IN ('seated', 'tray')")
    for note in catalog.notes(where):
        if note["type"] == "seated" or note["do"] in ("open_table", "close_table"):
            yield _Break(note["seq"], note.get("seat"))


def _visits(catalog: Catalog, scope: Search, cards: set[str | None]) -> list[tuple[int, int, int]]:
    """Stretches of each log in which any of these cards may have been at a seat."""
    where = Where("(e.type = 'seated' OR e.type = 'tray' AND e.data LIKE ?)", ('%"close_table"%',))
    visits: list[tuple[int, int, int]] = []
    taken: dict[int, set[int]] = defaultdict(set)
    for note in catalog.notes(catalog.scope(scope, where)):
        log, seq, seats = note["log"], note["seq"], taken[note["log"]]
        was_any = bool(seats)
        if note["type"] == "seated":
            (seats.add if note["player"] in cards else seats.discard)(note["seat"])
        elif note["do"] == "close_table":
            seats.clear()
        if seats and not was_any:
            visits.append((log, seq, END))
        elif was_any and not seats:
            visits[-1] = log, visits[-1][1], seq
    return visits


def _in_order(rounds: Iterable[Found]) -> Iterator[Found]:
    """Each log in its own order, whatever its clock did."""
    logs: dict[int, list[Found]] = defaultdict(list)
    for found in sorted(rounds, key=lambda found: found.seq):
        logs[found.log].append(found)
    return merge(*logs.values(), key=lambda found: found.closed)
