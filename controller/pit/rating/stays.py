"""Who played each hand: a card, or someone with none, who is known only by an unbroken stay.

A stay ends when its seat sits a round out, a card is keyed or taken off there, the tray is
counted, or the table stands idle. It is the same stay whatever was searched for.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from controller.audit.searching.catalog import Catalog, Found
from controller.audit.searching.query import Where
from controller.audit.searching.rows import Facts
from controller.audit.searching.succession import END
from controller.pit.looking import (
    rounds_between,
    rounds_beyond,
    seconds_between,
    seconds_taken,
)
from controller.pit.rating.cash import Cash

IDLE = 20 * 60  # seconds from one deal to the next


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
    cards: dict[str, Player] = {}
    stays: list[Player] = []

    def holder(card: str) -> Player:
        return cards.setdefault(card, Player(card))

    for log, (first, last) in spans.items():
        start, end = _far_end(catalog, first, back=True), _far_end(catalog, last, back=False)
        bare = (c for c in cash if c.log == log and c.seat and not c.player and c.seq < end)
        records: list[Found | _Break | Cash] = [
            *rounds_between(catalog, log, start, end),
            *_breaks(catalog, log, start, end),
            *bare,
            _Break(END, None),
        ]
        seats = _Seats(holder)
        for record in sorted(records, key=lambda each: each.seq):
            seats.take(record)
        stays += seats.stays
    for each in cash:
        if each.player:
            holder(each.player).cash.append(each)
    return [*cards.values(), *stays]


class _Seats:
    """One log's seats, followed record by record."""

    def __init__(self, holder: Callable[[str], Player]) -> None:
        self.stays: list[Player] = []
        self._holder = holder
        self._sitting: dict[int | None, Player] = {}
        # By seat, until it is known whose it is; each with the stay that was there at the time.
        self._cash: dict[int | None, list[tuple[Cash, Player | None]]] = defaultdict(list)
        self._last: Found | None = None

    def take(self, record: Found | _Break | Cash) -> None:
        if isinstance(record, Found):
            self._deal(record)
        elif isinstance(record, Cash):
            self._cash[record.seat].append((record, self._sitting.get(record.seat)))
        else:
            for seat in [record.seat] if record.seat else [*self._sitting, *self._cash]:
                self._sitting.pop(seat, None)
                for cash, there in self._cash.pop(seat, ()):
                    if there:
                        there.cash.append(cash)

    def _deal(self, found: Found) -> None:
        goes_on = self._last and _follows(found, self._last)
        seats, seconds = seating(found), seconds_taken(found, self._last if goes_on else None)
        before, self._sitting, self._last = self._sitting if goes_on else {}, {}, found
        for seat, card in seats.items():
            player = self._holder(card) if card else before.get(seat, Player(None))
            player.hands.append(Hand(found, seat, seconds))
            if card:
                continue
            self._sitting[seat] = player
            if len(player.hands) == 1:
                self.stays.append(player)
            for cash, there in self._cash.pop(seat, ()):
                if buyer := player if seconds_between(cash.time, found.opened) <= IDLE else there:
                    buyer.cash.append(cash)


def _follows(found: Found, last: Found) -> bool:
    return found.round == last.round + 1 and seconds_between(last.opened, found.opened) <= IDLE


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
