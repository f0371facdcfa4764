"""A seat's decisions in the pit's words, with the cards."""

from collections.abc import Iterable

from controller.errors import listed
from controller.games.layout import DEALER
from controller.poker.cards import Card
from controller.protection.guesses import Guess
from controller.protection.played import Choice, Played, Seat

_MOVES = {"bet": "bet", "check": "checked", "fold": "folded", "exchange": "exchanged a card"}


def tell(played: Played, seat: Seat, guess: Guess) -> str:
    """Such as "Held 9c 4d: bet 4x before the flop. The dealer's first card was 3h." """
    against = f" against the up card {_cards(played.up)}" if played.up else ""
    moves = listed(_move(played, seat, choice) for choice in seat.choices)
    hand = played.hole if guess.hand == DEALER else played.board
    seen = f"{'were' if len(guess.cards) > 1 else 'was'} {_cards(hand[n] for n in guess.cards)}"
    ruled = " A supervisor later changed this seat's wagers." * seat.overruled
    return f"Held {_cards(seat.cards)}{against}: {moves}. {guess.words.capitalize()} {seen}.{ruled}"


def _move(played: Played, seat: Seat, choice: Choice) -> str:
    size = f" {choice.antes:.3g}x" if choice.antes and not seat.overruled else ""
    when = {
        "preflop": " before the flop",
        "flop": f" on the flop {_cards(played.board[:3])}",
        "river": f" after {_cards(played.board[3:])}",
        "decide_again": f" after drawing {seat.draw}",
    }
    return _MOVES[choice.move] + size + when.get(choice.step, "")


def _cards(cards: Iterable[Card]) -> str:
    return " ".join(cards)
