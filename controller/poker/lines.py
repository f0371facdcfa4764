"""A paytable's lines, as people write them: "flush", "pair J+", "AQs AJs".

What some cards make is written as the narrowest line that they match, such as "pair J" or "AKo".
So a line is just the set of those that it covers.
"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from controller.errors import BadInput, listed, suggest
from controller.poker.announce import PLURALS, RANK_NAMES
from controller.poker.cards import RANKS, Card

_RANK = f"[{RANKS}]"
_MEANS_A_RANK = rf"(?i)\d|[+-]|_.$|_({'|'.join(RANK_NAMES.values())})"
_NAMED_POCKETS = {
    "pocket_aces": "AA",
    "ace_face_suited": "AKs AQs AJs",
    "ace_face": "AK AQ AJ",
    "pair": "22+",
}
POCKET_NAMES = tuple(_NAMED_POCKETS)
_BY_SETS = {(2,): "pair", (2, 2): "two_pair", (3,): "three_of_a_kind", (4,): "four_of_a_kind"}
_IN_THE_PIT = {"trips": "three_of_a_kind", "quads": "four_of_a_kind"}
_OF_ONE_RANK = {"pair": "Pair of", "three_of_a_kind": "Three", "four_of_a_kind": "Four"}


class Line(NamedTuple):
    label: str
    covers: frozenset[str]
    order: tuple[int, ...]  # among lines that pay the same, the lowest is posted first


def made(category: str, lead: str) -> str:
    return f"{category.replace('royal', 'straight')} {lead}"


def of_a_kind(cards: Sequence[Card]) -> str | None:
    """What matching ranks make among cards that are too few for a whole hand."""
    counts = Counter(card[0] for card in cards)
    sets = {rank: count for rank, count in counts.items() if count > 1}
    name = _BY_SETS.get(tuple(sets.values()))
    return made(name, max(sets, key=RANKS.index)) if name else None


def spelled_out(name: str) -> str:
    return name.replace("_", " ").capitalize()


def hand_line(typed: str, names: Sequence[str]) -> Line:
    """`names` are the ranking's hands, best first."""
    words = _plain(typed).replace("_", " ")
    narrowed = re.fullmatch(rf"(.*?) ({_RANK}) ?(?:(\+)|- ?({_RANK}))?", words)
    name = (narrowed[1] if narrowed else words).lower().replace(" ", "_")
    name = _IN_THE_PIT.get(name, name)
    if name not in names:
        if name == "royal_flush":
            raise BadInput("can't be made of three cards: A-K-Q in one suit is straight_flush A")
        advice = suggest(name, names)
        if name.startswith(tuple(names)) and re.search(_MEANS_A_RANK, name):
            advice = "narrow a hand by its leading rank, as in pair J+, pair 6-T or flush A"
        raise BadInput(f"unknown hand; {advice}")
    ranks, label = RANKS, spelled_out(name)
    if narrowed:
        ranks = _span(narrowed[2], "A" if narrowed[3] else narrowed[4] or narrowed[2])
        label = _narrowed_label(name, ranks)
    covers = (made(name, rank) for rank in ranks if name != "royal_flush" or rank == "A")
    return Line(label, frozenset(covers), (names.index(name), -RANKS.index(ranks[-1]), len(ranks)))


def pocket_line(typed: str) -> Line:
    if (name := typed.strip().lower().replace(" ", "_")) in _NAMED_POCKETS:
        covers = pocket_line(_NAMED_POCKETS[name]).covers
        return Line(spelled_out(name), covers, (POCKET_NAMES.index(name),))
    words = re.findall(r"[^\s,/]+", re.sub(r" ?- ?", "-", _plain(typed)))
    if not (parts := [_pocket(word) for word in words]):
        raise BadInput("names no cards: write AA, JJ-KK, 22+, AKs, AKo or AK")
    covers = frozenset(each for _, covered in parts for each in covered)
    return Line(listed((label for label, _ in parts), "or"), covers, (len(POCKET_NAMES),))


def _pocket(word: str) -> tuple[str, list[str]]:
    if pairs := re.fullmatch(rf"({_RANK})\1(?:(\+)|-({_RANK})\3)?", word):
        ranks = _span(pairs[1], "A" if pairs[2] else pairs[3] or pairs[1])
        return _narrowed_label("pair", ranks), [rank * 2 for rank in ranks]
    if (two := re.fullmatch(rf"({_RANK})({_RANK})([SO]?)", word)) and two[1] != two[2]:
        high, low = sorted(two.group(1, 2), key=RANKS.index, reverse=True)
        suits = {"S": " suited", "O": " offsuit", "": ""}[two[3]]
        label = f"{high}-{low}{suits}".replace("T", "10")
        return label, [high + low + each for each in two[3].lower() or "so"]
    raise BadInput(
        "unknown hand for two cards; write one or more like AA, JJ-KK, 22+, AKs, AKo or AK, or "
        + suggest(word, POCKET_NAMES)
    )


def _plain(typed: str) -> str:
    return " ".join(typed.upper().replace("10", "T").replace("\u2013", "-").split())


def _span(one: str, other: str) -> str:
    low, high = sorted(map(RANKS.index, (one, other)))
    return RANKS[low : high + 1]


def _narrowed_label(name: str, ranks: str) -> str:
    low, high = (RANKS.index(rank) + 2 for rank in (ranks[0], ranks[-1]))
    said = PLURALS if name in (*_OF_ONE_RANK, "two_pair", "full_house") else RANK_NAMES
    span = said[low]
    if low < high:
        span += " or better" if ranks[-1] == "A" else f" to {said[high]}"
    if name in _OF_ONE_RANK:
        return f"{_OF_ONE_RANK[name]} {span}"
    ending = {"two_pair": "up", "full_house": "full"}.get(name, "high")
    if low < high and ranks[-1] == "A":
        return f"{spelled_out(name)}, {said[low]} {ending} or better"
    return f"{spelled_out(name)}, {span} {ending}"
