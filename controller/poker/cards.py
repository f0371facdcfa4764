"""Cards, written as rank and suit: "As", "Td"."""

import re
from typing import Annotated, TypeAlias

from pydantic import PlainValidator

from controller.errors import BadInput, quoted

Card: TypeAlias = str

RANKS = "23456789TJQKA"
SUITS = "cdhs"
DECK: tuple[Card, ...] = tuple(rank + suit for suit in SUITS for rank in RANKS)
UNREAD: Card = "??"
_RANK_OF = {rank: n for n, rank in enumerate(RANKS, 2)}

# The last entry drops the selector that phones add to make a suit an emoji.
_SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2, "\ufe0f")


def rank_of(card: Card) -> int:
    """From 2 up to 14 for an ace."""
    return _RANK_OF[card[0]]


def parse_card(typed: object) -> Card:
    text = str(typed).strip().translate(_SYMBOLS).replace("10", "T")
    card = text[:1].upper() + text[1:].lower()
    if card not in DECK:
        raise BadInput(f"{quoted(typed)} is not a card: write rank and suit, such as As, Td or 10d")
    return card


def parse_cards(typed: object, *, allow_unread: bool = False) -> tuple[Card, ...]:
    """Read a list of cards, or one string with spaces or commas between them."""
    words = typed if isinstance(typed, list | tuple) else re.findall(r"[^\s,]+", str(typed))
    return tuple(UNREAD if allow_unread and word == UNREAD else parse_card(word) for word in words)


TypedCard = Annotated[Card, PlainValidator(parse_card)]
TypedCards = Annotated[tuple[Card, ...], PlainValidator(lambda typed: parse_cards(typed))]
