import random
from collections import Counter
from itertools import combinations, groupby

import pytest
from phevaluator import evaluate_cards

from controller.poker.announce import announce
from controller.poker.cards import DECK, parse_cards
from controller.poker.hands import THREE_CARD
from controller.poker.ranking import best_hand, strength


def test_every_five_card_hand_gives_the_published_counts():
    values = Counter(map(strength, combinations(DECK, 5)))
    counts = Counter()
    for (category, _), count in values.items():
        counts[category.key] += count
    assert counts == {
        "royal_flush": 4,
        "straight_flush": 36,
        "four_of_a_kind": 624,
        "full_house": 3_744,
        "flush": 5_108,
        "straight": 10_200,
        "three_of_a_kind": 54_912,
        "two_pair": 123_552,
        "pair": 1_098_240,
        "high_card": 1_302_540,
    }
    assert len(values) == 7_462
    lowest_ace_king = strength(parse_cards("As Kd 4c 3h 2s"))
    assert sum(n for value, n in values.items() if value >= lowest_ace_king) == 1_463_700


# Short decks make the rare hands common.
@pytest.mark.parametrize("deck", [DECK, DECK[:26], [c for c in DECK if c[0] in "A23456"]], ids=len)
def test_seven_card_pairs_are_ordered_as_phevaluator_orders_them(deck):
    chance = random.Random(7)
    for _ in range(15_000):
        cards = chance.sample(deck, 9)
        a, b = tuple(cards[:7]), tuple(cards[2:])
        ours, theirs = (strength(a), strength(b)), (evaluate_cards(*b), evaluate_cards(*a))
        assert (ours[0] > ours[1], ours[0] == ours[1]) == (
            theirs[0] > theirs[1],
            theirs[0] == theirs[1],
        )
        assert best_hand(a).strength == ours[0]
        five = best_hand(a).best_five
        assert set(five) <= set(a)
        assert evaluate_cards(*five) == theirs[1]


@pytest.mark.parametrize(
    ("cards", "call", "five"),
    [
        ("6c As Qd 6h Ad 2c 2d", "Two pair, aces and sixes, queen kicker", "As Ad 6c 6h Qd"),
        ("Ac 2d 3h 4s 5c 9d Jh", "Straight, five high", "5c 4s 3h 2d Ac"),
        ("9c 9d 9h 4s 4h 4c Ad", "Full house, nines full of fours", "9c 9d 9h 4s 4h"),
        ("As Ah Ks Qs Js Ts 9s", "Royal flush", "As Ks Qs Js Ts"),
        ("6h 5s 4s 3s 2s As", "Straight flush, five high", "5s 4s 3s 2s As"),
        ("7c 7d 7h 7s 2c 2d Kh", "Four sevens, king kicker", "7c 7d 7h 7s Kh"),
        ("Ad Kh Jh 9h 3h 2h", "Flush, king high", "Kh Jh 9h 3h 2h"),
        ("Qc Qd Qh 8s 2c", "Three queens, eight kicker", "Qc Qd Qh 8s 2c"),
        ("Tc Td Ah 8s 2c", "Pair of tens, ace kicker", "Tc Td Ah 8s 2c"),
        ("Qc Kd Ah 2s 3c", "Ace-king high", "Ah Kd Qc 3c 2s"),
    ],
)
def test_a_hand_has_its_call_and_its_best_five(cards, call, five):
    hand = best_hand(parse_cards(cards))
    assert (announce(hand), hand.best_five) == (call, parse_cards(five))


@pytest.mark.parametrize("cards", ["As As Kd Qd 2c", "2c 2c 2c 2c 2c 3d 4h", "As Kd Qd 2c"])
def test_a_repeated_card_or_a_short_hand_is_never_ranked(cards):
    with pytest.raises(ValueError, match="different cards"):
        best_hand(parse_cards(cards))


def test_every_three_card_hand_is_ranked_and_called():
    hands = sorted(map(THREE_CARD.best, combinations(DECK, 3)), key=lambda hand: hand.strength)
    counts = [(key, len(list(same))) for key, same in groupby(h.category.key for h in hands)]
    assert counts == [
        ("high_card", 16440),
        ("pair", 3744),
        ("flush", 1096),
        ("straight", 720),
        ("three_of_a_kind", 52),
        ("straight_flush", 48),
    ]
    calls = list(dict.fromkeys(map(announce, hands)))
    assert len({hand.strength for hand in hands}) == 741
    assert (calls[0], calls[-12], calls[-13]) == (
        "Five-three high",
        "Straight flush, three high",
        "Three aces",
    )
