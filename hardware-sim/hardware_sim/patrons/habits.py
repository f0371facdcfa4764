"""How honest simulated players decide, from what lies face up and what their neighbours show."""

import random
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

from controller.games.game import Game
from controller.games.holdem import Holdem
from controller.games.layout import BOARD, DEALER, Deal, Decision, Place
from controller.games.stud import ACE_KING, Stud
from controller.poker.cards import DECK, Card, rank_of
from controller.poker.ranking import Category, strength
from hardware_sim.patrons.strategy import decide

Move: TypeAlias = Literal["bet", "pass", "exchange"]  # to pass is to check or fold
TEN, JACK, QUEEN, KING, ACE = range(10, 15)
TURNED = {"flop": 3, "river": 5, "fourth": 1, "fifth": 2}  # board cards, at each decision


class Sight(NamedTuple):
    """All that an honest player can know at a decision."""

    game: Game
    step: Decision
    own: list[Card]
    board: list[Card]  # as far as it has been turned
    up: list[Card]  # the dealer's
    neighbours: list[Card]
    last_dealer: list[Card]  # the dealer's hand in the round before


Habit: TypeAlias = Callable[[Sight, random.Random], Move]


def sight_from(
    seat: int, game: Game, step: Decision, dealt: Mapping[Place, Card], last_dealer: list[Card]
) -> Sight:
    """A board that is dealt face down is turned as its streets come."""
    hands: dict[int | str, list[Card]] = {BOARD: [], DEALER: []}
    for place, card in dealt.items():
        hands.setdefault(place.hand, []).append(card)
    own, board, _ = hands.pop(seat), hands.pop(BOARD), hands.pop(DEALER)
    up = [dealt[each.face_up] for each in game.steps if isinstance(each, Deal) and each.face_up]
    neighbours = [card for hand, cards in hands.items() if isinstance(hand, int) for card in cards]
    return Sight(game, step, own, board[: TURNED.get(step.name, 0)], up, neighbours, last_dealer)


def stakes_for(move: Move, game: Game, step: Decision, ante: int) -> dict[str, int]:
    if move == "exchange" and game.fee:
        return {step.spot: 0, game.fee.name: ante}
    return {step.spot: ante * step.size.high * (move == "bet")}


def casual(sight: Sight, chance: random.Random) -> Move:
    stakes = decide(sight.game, sight.step, 1, sight.own, sight.board, chance)
    return "bet" if stakes[sight.step.spot] else "exchange" if any(stakes.values()) else "pass"


def good(sight: Sight, chance: random.Random) -> Move:
    """By the strategy cards that casinos' shops sell."""
    if sight.game.name == Holdem.name:
        return _bet_if(_holdem_card(sight.own, sight.board))
    if sight.game.name != Stud.name:
        return casual(sight, chance)
    made, ranks = strength(sight.own), {*map(rank_of, sight.own)}
    if made[0] >= Category.PAIR:
        return "bet"
    if sight.step.offers_exchange and _four_of_a_suit(sight.own):
        return "exchange"
    return _bet_if(made >= ACE_KING and rank_of(sight.up[0]) in ranks)


def timid(sight: Sight, chance: random.Random) -> Move:
    """Bets only when the choice is to bet or fold, and then only with a pair of eights or more."""
    pair = paired_rank(sight.own, [*sight.own, *sight.board])
    return _bet_if(sight.step.folds and pair >= 8)


def wild(sight: Sight, chance: random.Random) -> Move:
    if sight.step.offers_exchange and not paired_rank(sight.own, sight.own):
        return "exchange"
    return _bet_if(chance.random() < 0.9)


def at_random(sight: Sight, chance: random.Random) -> Move:
    moves: list[Move] = ["bet", "pass", "exchange"]
    return chance.choice(moves[: 2 + sight.step.offers_exchange])


def superstitious(sight: Sight, chance: random.Random) -> Move:
    """Trusts red cards and sevens, and fears a dealer who has just had an ace."""
    if any(rank_of(card) == ACE for card in sight.last_dealer[:2]):
        return timid(sight, chance)
    omens = sum(card[1] in "dh" or rank_of(card) == 7 for card in sight.own)
    return "bet" if 2 * omens > len(sight.own) else good(sight, chance)


def neighbourly(sight: Sight, chance: random.Random) -> Move:
    """Sees every other seat's cards, and works out what they leave for the dealer."""
    out = {*sight.own, *sight.board, *sight.up, *sight.neighbours}
    left = [rank_of(card) for card in DECK if card not in out]
    helps = {*map(rank_of, sight.up or sight.board)} or {QUEEN, KING, ACE}
    as_usual = sum(4 - (rank in map(rank_of, sight.up + sight.board)) for rank in helps) / 50
    danger = sum(rank in helps for rank in left) / len(left) / as_usual
    if danger < 0.7:
        return "bet"
    return timid(sight, chance) if danger > 1.3 else good(sight, chance)


HABITS: dict[str, Habit] = {
    "casual": casual,
    "good": good,
    "timid": timid,
    "wild": wild,
    "random": at_random,
    "superstitious": superstitious,
    "neighbourly": neighbourly,
}


def paired_rank(own: Sequence[Card], among: Sequence[Card]) -> int:
    """The highest of these cards' ranks that is paired, or 0."""
    counts = Counter(map(rank_of, among))
    return max((rank for rank in map(rank_of, own) if counts[rank] > 1), default=0)


def least_wanted(own: Sequence[Card]) -> Card:
    """The card to give up: off the suit of a draw, or else the lowest that isn't paired."""
    suit, ranks = _four_of_a_suit(own), Counter(map(rank_of, own))
    return min(own, key=lambda card: (card[1] == suit, ranks[rank_of(card)], rank_of(card)))


def _bet_if(worth_it: bool) -> Move:
    return "bet" if worth_it else "pass"


def _four_of_a_suit(cards: Sequence[Card]) -> str | None:
    [(suit, count)] = Counter(card[1] for card in cards).most_common(1)
    return suit if count == 4 else None


def _holdem_card(own: list[Card], board: list[Card]) -> bool:
    low, high = sorted(map(rank_of, own))
    if not board:
        suited = own[0][1] == own[1][1]
        kickers = {ACE: 2, KING: 2 if suited else 5, QUEEN: 6 if suited else 8}
        return low > 2 if low == high else low >= (kickers | {JACK: TEN - 2 * suited}).get(high, 99)
    cards = [*own, *board]
    if paired_rank(own, cards) or strength(cards)[0] >= Category.STRAIGHT:
        return True
    if len(board) == 3:
        suit = _four_of_a_suit(cards)
        return any(card[1] == suit and rank_of(card) >= TEN for card in own)
    on_board = {*map(rank_of, board)}
    outs = 3 * len(on_board) + 4 * len({*range(high + 1, ACE + 1)} - on_board)
    return outs < 21
