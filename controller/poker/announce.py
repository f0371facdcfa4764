"""A hand in the words that a dealer calls."""

from controller.poker.ranking import Category, Hand

_NAMES = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
RANK_NAMES = dict(enumerate((*_NAMES, "jack", "queen", "king", "ace"), start=2))
PLURALS = {rank: "sixes" if rank == 6 else f"{name}s" for rank, name in RANK_NAMES.items()}

# The hand's name, and what tells it from others of that name. Ranks are indexed by position.
_CALLS = {
    Category.HIGH_CARD: ("{one[0]}-{one[1]} high", ""),
    Category.PAIR: ("pair of {many[0]}", "{kicker}"),
    Category.TWO_PAIR: ("two pair", "{many[0]} and {many[2]}, {kicker}"),
    Category.THREE_OF_A_KIND: ("three {many[0]}", "{kicker}"),
    Category.STRAIGHT: ("straight", "{one[0]} high"),
    Category.FLUSH: ("flush", "{one[0]} high"),
    Category.FULL_HOUSE: ("full house", "{many[0]} full of {many[3]}"),
    Category.FOUR_OF_A_KIND: ("four {many[0]}", "{kicker}"),
    Category.STRAIGHT_FLUSH: ("straight flush", "{one[0]} high"),
    Category.ROYAL_FLUSH: ("royal flush", ""),
}


def announce(hand: Hand) -> str:
    return ", ".join(filter(None, call_lines(hand)))


def call_lines(hand: Hand) -> list[str]:
    """The call in two parts, for a narrow column: ["Flush", "ace high"]."""
    one = [RANK_NAMES[rank] for rank in hand.ranks]
    many = [PLURALS[rank] for rank in hand.ranks]
    kicker = next((f"{name} kicker" for name in one if one.count(name) == 1), "")
    name, detail = _CALLS[hand.category]
    return [
        name.format(one=one, many=many).capitalize(),
        detail.format(one=one, many=many, kicker=kicker),
    ]
