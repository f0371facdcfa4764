"""Simulated players who keep a seat and a way of playing, honest or not."""

import random
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from controller.errors import BadInput, suggest
from controller.games.game import Game
from controller.games.holdem import Holdem
from controller.games.layout import BOARD, BURN, DEALER, Deal, Place
from controller.games.stud import Stud
from controller.poker.cards import DECK, Card, rank_of
from hardware_sim.patrons.habits import HABITS, Habit, Move, Sight, good, least_wanted, paired_rank
from hardware_sim.patrons.peeking import Glimpse, Peeking, Plan, by_reckoning

LUCKY = "lucky"
# By game: whose cards are seen, and which of those that are dealt face down.
GLIMPSES: dict[str, dict[str, tuple[str, tuple[int, ...]]]] = {
    Holdem.name: {
        "sees-first": (DEALER, (1,)),
        "sees-second": (DEALER, (2,)),
        "sees-both": (DEALER, (1, 2)),
        "sees-flop": (BOARD, (1,)),
        "sees-river": (BOARD, (5,)),
    },
    Stud.name: {
        "sees-first": (DEALER, (1,)),
        "sees-two": (DEALER, (1, 2)),
        "sees-three": (DEALER, (1, 2, 3)),
    },
}


@dataclass
class Regular:
    habit: Habit = good
    lucky: bool = False  # is dealt the best of three hands
    sees: tuple[Place, ...] = ()
    how_often: float = 1.0
    peeking: Peeking = by_reckoning
    discard: Card | None = field(default=None, init=False)  # in this round
    _seen: Mapping[Place, Card] = field(default_factory=dict, init=False)

    def watch_deal(self, cards: Mapping[Place, Card], chance: random.Random) -> None:
        flashed = self.sees and chance.random() < self.how_often
        self._seen = {place: cards[place] for place in self.sees} if flashed else {}
        self.discard = None

    def decide(self, sight: Sight, chance: random.Random) -> Move:
        if self.discard:
            sight = sight._replace(own=[card for card in sight.own if card != self.discard])
        hidden = [(place, card) for place, card in self._seen.items() if card not in sight.board]
        seen = Glimpse(*([c for p, c in hidden if p.hand == hand] for hand in (DEALER, BOARD)))
        plan = self.peeking(sight, seen, chance) if hidden else Plan(self.habit(sight, chance))
        if plan.move == "exchange":
            self.discard = plan.discard or least_wanted(sight.own)
        return plan.move


def regular_named(typed: str, game: Game) -> Regular:
    """Such as "timid", "sees-first", or "sees-first:40%" for a card seen in that many rounds."""
    name, _, often = typed.strip().lower().partition(":")
    glimpses = GLIMPSES.get(game.name, {})
    if name not in (kinds := [*HABITS, LUCKY, *glimpses]):
        raise BadInput(f"{game.title} has no player of the kind {name!r}; {suggest(name, kinds)}")
    if often and not (name in glimpses and re.fullmatch(r"(100|[1-9]\d?)%?", often)):
        raise BadInput("only a player who sees a card takes a share, from 1% to 100%")
    if name not in glimpses:
        return Regular(HABITS.get(name, good), lucky=name == LUCKY)
    hand, numbers = glimpses[name]
    up = game.places_of(["up_card"])
    down = [place for place in game.full_deal() if place.hand == hand and place not in up]
    sees = tuple(down[number - 1] for number in numbers)
    return Regular(sees=sees, how_often=int(often.rstrip("%") or 100) / 100)


def seat_regulars(typed: Sequence[str], game: Game, seats: int) -> dict[int, Regular]:
    """From the likes of "5=sees-first"."""
    regulars = {}
    for each in typed:
        seat, equals, kind = each.partition("=")
        if not (equals and seat in map(str, range(1, seats + 1))):
            raise BadInput(f"write a seat from 1 to {seats} and a kind of player, such as 5=timid")
        if int(seat) in regulars:
            raise BadInput(f"seat {seat} is given twice")
        regulars[int(seat)] = regular_named(kind, game)
    return regulars


def deal_order(game: Game, seats: Sequence[int]) -> list[Place]:
    """Where each card will go, up to any exchange."""
    order: list[Place] = []
    for step in game.steps:
        if isinstance(step, Deal) and not step.payers_only:
            order += [Place(BURN, len(order))] * (step.name in game.rules.burn) + step.places(seats)
    return order


def deal_to(
    regulars: Mapping[int, Regular], order: list[Place], deck: list[Card], chance: random.Random
) -> dict[Place, Card]:
    """Let luck and glimpses have their way with a deck that is drawn from its end."""
    lucky: dict[Place, Card] = {}
    for seat in (seat for seat, regular in regulars.items() if regular.lucky):
        places = [place for place in order if place.hand == seat]
        left = [card for card in DECK if card not in lucky.values()]
        hands = (chance.sample(left, len(places)) for _ in range(3))
        best = max(hands, key=lambda hand: (paired_rank(hand, hand), sum(map(rank_of, hand))))
        lucky |= zip(places, best, strict=True)
    rest = [card for card in deck if card not in lucky.values()]
    cards = {place: lucky.get(place) or rest.pop() for place in order}
    deck[:] = [*rest, *reversed(cards.values())]
    for regular in regulars.values():
        regular.watch_deal(cards, chance)
    return cards
