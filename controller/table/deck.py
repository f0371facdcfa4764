"""Is the deck whole and shuffled? Counts through the shoe, and what each round's cards suggest."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Literal

from controller.errors import listed
from controller.poker.cards import DECK, UNREAD, Card, rank_of
from controller.table.incidents import report
from controller.table.state import Count, Incident, Refusal, Round, Table

_MISSING_NAMED = 5  # more wouldn't fit the screen

# Each test is set so that a fair deck fails it less than once in a million rounds.
_SAME_ORDER_CARDS = 5
_SORTED_CARDS = 9
# Chances are kept as whole thousandths of their negative logarithm, so that they add up exactly.
_TOO_UNLIKELY = math.ceil(1000 * math.log(len(DECK) * 1_000_000))


def drawn(round: Round) -> tuple[Card, ...]:
    return tuple(read.card for read in round.reads if read.use != "discard")


def judge_round(table: Table) -> None:
    order = drawn(table.round)
    same = [
        a == b for a, b in zip(order, table.deck.last_order, strict=False) if UNREAD not in (a, b)
    ]
    findings = {
        "The cards came in the same order as in the last round": (
            len(same) >= _SAME_ORDER_CARDS and all(same)
        ),
        "The cards came in sorted order": _is_sorted([card for card in order if card != UNREAD]),
        "One card hasn't come out for longer than chance allows": (
            max(_absences(table, order).values(), default=0) >= _TOO_UNLIKELY
        ),
    }
    for text in filter(findings.get, findings):
        report(table, Incident("suspect_deck", f"{text}: check the deck", cause=text))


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


def start_count(table: Table, what: Literal["stub", "deck"]) -> None:
    round = table.open_round
    if round and not round.at_showdown:
        raise Refusal("Cards can be counted from the showdown on")
    if what == "stub" and not (round or table.deck.last_order):
        raise Refusal("There is no stub yet: count the whole deck")
    table.deck.count, table.deck.verdict = Count(what), None


def count_card(table: Table, card: Card) -> None:
    assert table.deck.count
    table.deck.count = replace(table.deck.count, cards=(*table.deck.count.cards, card))


def already_out(table: Table, count: Count) -> tuple[Card, ...]:
    if count.what == "deck":
        return ()
    return drawn(table.open_round) if table.open_round else table.deck.last_order


def finish_count(table: Table) -> None:
    deck, count = table.deck, table.deck.count
    assert count
    out = already_out(table, count)
    tally = Counter((*out, *count.cards))
    unread = tally.pop(UNREAD, 0)
    twice = [card for card in DECK if tally[card] > 1]
    missing = [card for card in DECK if not tally[card]]
    expected = len(DECK) - len(out)
    right = len(count.cards) == expected and not twice

    deck.count = None
    deck.verdict = f"The {count.what} is {'right' if right else 'wrong'}: {len(count.cards)} cards"
    if not right:
        deck.verdict += f" of {expected}" + (f", {len(twice)} seen twice" if twice else "")
    if unread < len(missing) <= _MISSING_NAMED:
        deck.verdict += f". Missing {listed(missing)}"
    table.emit("count", what=count.what, right=right, twice=twice, missing=missing, unread=unread)
    if right:
        deck.rounds_since_count = 0
        deck.unseen = {card: n for card, n in deck.unseen.items() if card in missing}
    else:
        text = f"The {count.what} count is wrong: {len(count.cards)} cards counted, {expected} due"
        report(table, Incident("suspect_deck", text, cause=table.now))
