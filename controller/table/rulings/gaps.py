"""When a missed card came, and in what order with the chips that moved while it was hidden.

In the script a missed card stands at the end of its gap, after those chips. An `Order` puts some of
them after it instead. Each seat has its own, since chips that move during a power cut are reported
seat by seat, and not as they came.
"""

from collections.abc import Container, Iterator, Mapping
from dataclasses import replace
from itertools import dropwhile, groupby, pairwise, takewhile
from typing import NamedTuple, TypeAlias

from controller.table.inputs import Chips, Draw, Fold, KeyStake, Press, Toke
from controller.table.round import Entry


class Run(NamedTuple):
    """Cards that were missed in a row, and what one seat did while they could have come."""

    cards: list[Entry]
    moves: list[Entry]
    in_gap: list[Entry]  # those of them that the supervisor's `first` is about


Order: TypeAlias = Mapping[int, int]
"""For each move that came later than the script has it, the missed card that it followed."""


def where_missed(entries: list[Entry], next_read: int, *, now: bool) -> tuple[int, bool]:
    """Its position, and whether a gap hid it. `now` says that cards are still going unseen."""
    while next_read < len(entries) and entries[next_read].missed and not entries[next_read].entered:
        # One unread card is like another, and this way the earlier ones keep their numbers.
        later = (n for n in range(next_read + 1, len(entries)) if _is_card(entries[n]))
        next_read = next(later, len(entries))
    between = range(_after_last_card(entries, next_read), next_read + 1)
    blind = [n for n in between if (entries[n].blind if n < len(entries) else now)]
    if not blind:
        return next_read, False
    # The key ends a decision only once every card before it is out.
    presses = (n for n in range(blind[0], blind[-1]) if isinstance(entries[n].input, Press))
    return next(presses, blind[-1]), True


def runs(entries: list[Entry]) -> Iterator[Run]:
    start = 0
    for missed, group in groupby(entries, key=lambda entry: bool(entry.missed)):
        cards = list(group)
        if missed and cards[0].blind:
            before = entries[_after_last_card(entries, start) : start]
            hidden = list(dropwhile(lambda entry: not entry.blind, before))
            moves = list(filter(_seat, hidden))
            # If none came inside a gap, the question is whether an earlier gap hid the card.
            in_gap = list(dropwhile(lambda entry: not entry.blind, moves)) or moves
            for seat in sorted(set(filter(None, map(_seat, moves)))):
                yield Run(
                    cards, *([e for e in each if _seat(e) == seat] for each in (moves, in_gap))
                )
        start += len(cards)


def as_ruled(run: Run) -> Order:
    """A later ruling, made while the gap went on, says nothing of the chips that came before."""
    ms = run.cards[0].input.ms
    first = list(takewhile(lambda card: card.missed == "card" and card.input.ms == ms, run.cards))
    return {move.id: first[-1].id for move in run.in_gap if first}


def other_orders(run: Run, ended_steps: Container[int]) -> Iterator[Order]:
    """Only a spot's last move can matter, and only which decision it falls in."""
    cards, moves = run.cards, run.moves
    ends = [a.id for a, b in pairwise(cards) if b.id in ended_steps]
    last_moves = {m.input.spot: n for n, m in enumerate(moves) if isinstance(m.input, Chips)}
    yield {}
    for cut in sorted({0, *last_moves.values()}, reverse=True):
        for card in (*ends, cards[-1].id):
            yield {move.id: card for move in moves[cut:]}


def in_order(entries: list[Entry], order: Order) -> Iterator[Entry]:
    waiting: dict[int, list[Entry]] = {}
    for entry in entries:
        if entry.id in order:
            waiting.setdefault(order[entry.id], []).append(entry)
            continue
        yield entry
        for move in waiting.pop(entry.id, ()):
            yield move._replace(input=replace(move.input, ms=entry.input.ms))


def _is_card(entry: Entry) -> bool:
    return isinstance(entry.input, Draw)


def _after_last_card(entries: list[Entry], before: int) -> int:
    return next((n + 1 for n in reversed(range(before)) if _is_card(entries[n])), 0)


def _seat(entry: Entry) -> int | None:
    if isinstance(entry.input, Chips):
        return entry.input.spot.seat
    return entry.input.seat if isinstance(entry.input, KeyStake | Toke | Fold) else None
