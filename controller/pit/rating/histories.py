"""All that a player has played, since a short search must not make a suspect look clean."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from heapq import merge

from controller.audit.searching.catalog import Catalog, Found
from controller.audit.searching.query import Search, Where
from controller.audit.searching.succession import END
from controller.pit.looking import rounds_between
from controller.pit.rating.stays import Player, seating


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
