"""Is the deck whole and shuffled? Counts through the shoe, and what each round's cards suggest."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from controller import words
from controller.poker.cards import DECK, UNREAD, Card, rank_of
from controller.table.events import CountEvent
from controller.table.holds import report
from controller.table.inputs import CancelCount, Draw, Press, StartCount
from controller.table.round import Incident, Round
from controller.table.state import Count, Counted, Refusal, Suspicion, Table

_MISSING_NAMED = 5  # more wouldn't fit the screen

# Each test is set so that a fair deck fails it less than once in a million rounds.
_SAME_ORDER_CARDS = 5
_SORTED_CARDS = 9
# Chances are kept as whole thousandths of their negative logarithm, so that they add up exactly.
_TOO_UNLIKELY = math.ceil(1000 * math.log(len(DECK) * 1_000_000))


def drawn(round: Round) -> tuple[Card, ...]:
    return tuple(read.card for read in round.reads if read.from_deck)


def judge_round(table: Table) -> None:
    order = drawn(table.round)
    same = [
        a == b for a, b in zip(order, table.deck.last_order, strict=False) if UNREAD not in (a, b)
    ]
    findings = {
        "same_order": len(same) >= _SAME_ORDER_CARDS and all(same),
        "sorted": _is_sorted([card for card in order if card != UNREAD]),
        "absent": max(_absences(table, order).values(), default=0) >= _TOO_UNLIKELY,
    }
    for code in filter(findings.get, findings):
        _suspect(table, Incident("suspect_deck", code, cause=code))


def _suspect(table: Table, incident: Incident) -> None:
    incident = report(table, incident)
    if not incident.resumed:
        table.deck.suspicion = Suspicion(incident.number, incident.code)


def remember_round(table: Table) -> None:
    deck, order = table.deck, drawn(table.round)
    deck.unseen = {card: n for card, n in _absences(table, order).items() if n < _TOO_UNLIKELY}
    deck.last_order = order
    deck.rounds_since_count += 1


def _absences(table: Table, order: Sequence[Card]) -> dict[Card, int]:
    seen = set(order) - {UNREAD}
    missing = [card for card in DECK if card not in seen]
    surprise = int(-1000 * math.log(len(missing) / len(DECK))) if missing else 0
    return {card: table.deck.unseen.get(card, 0) + surprise for card in missing}


def _is_sorted(cards: Sequence[Card]) -> bool:
    """In suits as from the box, with a cut or a change of suit allowed for; or by rank."""
    if len(cards) < _SORTED_CARDS:
        return False
    steps = [((rank_of(b) - rank_of(a)) % 13, a[1] == b[1]) for a, b in pairwise(cards)]
    in_suit = sum(suited and step in (1, 12) for step, suited in steps)
    ranks = {step for step, _ in steps}
    return 4 * in_suit >= 3 * len(steps) or ranks <= {0, 1} or ranks <= {0, 12}


def start_count(table: Table, start: StartCount) -> None:
    if start.what == "stub" and not (table.open_round or table.deck.last_order):
        raise Refusal(words.NO_STUB)
    table.deck.count, table.deck.last_count = Count(start.what), None


def cancel_count(table: Table, cancel: CancelCount) -> None:
    table.deck.count = None


def count_card(table: Table, draw: Draw) -> None:
    assert table.deck.count
    table.deck.count = replace(table.deck.count, cards=(*table.deck.count.cards, draw.card))


def already_out(table: Table, count: Count) -> tuple[Card, ...]:
    if count.what == "deck":
        return ()
    return drawn(table.open_round) if table.open_round else table.deck.last_order


def finish_count(table: Table, press: Press) -> None:
    deck, count = table.deck, table.deck.count
    assert count
    out = already_out(table, count)
    tally = Counter((*out, *count.cards))
    unread = tally.pop(UNREAD, 0)
    twice = [card for card in DECK if tally[card] > 1]
    missing = [card for card in DECK if not tally[card]]
    named = tuple(missing) if unread < len(missing) <= _MISSING_NAMED else ()
    counted = Counted(count.what, len(count.cards), len(DECK) - len(out), len(twice), named)

    deck.count, deck.last_count = None, counted
    table.emit(
        "count",
        CountEvent(
            what=count.what, right=counted.right, twice=twice, missing=missing, unread=unread
        ),
    )
    if counted.right:
        deck.rounds_since_count = 0
        deck.suspicion = None if count.what == "deck" else deck.suspicion
        deck.unseen = {card: n for card, n in deck.unseen.items() if card in missing}
    else:
        facts = {"what": count.what, "counted": counted.counted, "due": counted.due}
        _suspect(table, Incident("suspect_deck", "count", facts, cause=table.now))
