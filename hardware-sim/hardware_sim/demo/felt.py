"""The demo's physical table: a deck, the cards that have left it, and chips."""

import random

from controller.games.game import Game
from controller.games.layout import BETTING, BOARD, DEALER, SHOWDOWN, Deal
from controller.poker.cards import DECK, UNREAD, Card
from controller.table.values import Spot
from controller.view.shapes import View
from hardware_sim.bench import Bench


class Felt:
    def __init__(self, bench: Bench, game: Game, chance: random.Random) -> None:
        self.bench, self.game, self.chance = bench, game, chance
        self.deck: list[Card] = []
        self.drawn: list[Card] = []
        self.unread: set[Card] = set()
        self.next_deck: list[Card] | None = None  # stacked, in place of the next shuffle

    def shuffled(self) -> list[Card]:
        return self.chance.sample(DECK, len(DECK))

    def draw(self, card: Card | None = None, *, unread: bool = False) -> None:
        """Pass the top card, or this one, through the shoe."""
        view = self.bench.view
        closes = view["step"] == SHOWDOWN and view["next_key"]
        if not self.deck or ((view["step"] == BETTING or closes) and not view["counting"]):
            self.deck, self.drawn, self.next_deck = self.next_deck or self.shuffled(), [], None
            self.unread = set()
        card = card or self.deck.pop(0)
        if unread:
            self.unread.add(card)
        if not view["counting"]:
            self.drawn.append(card)
        self.bench.draw([UNREAD if unread else card])

    def draw_all_due(self) -> None:
        """Finish the count, or deal the whole of the next deal step."""
        view = self.bench.view
        if view["counting"]:
            cards, self.deck = self.shuffled() if view["counting"] == "deck" else self.deck, []
            self.bench.draw(cards)
            return
        self.draw()
        dealing = {step.name for step in self.game.steps if isinstance(step, Deal)}
        while (view := self.bench.view)["step"] in dealing and "shoe" not in self.bench.unplugged:
            self.draw()

    def add_chips(self, spot: Spot, amount: int) -> None:
        """No amount sweeps the spot."""
        self.bench.lay({spot: self.bench.felt.get(spot, 0) + amount if amount else 0})

    def hands(self, view: View) -> dict[str, list[Card]]:
        """Where the drawn cards lie, unread ones too, in the order that the table expects them."""
        hands: dict[str, list[Card]] = {}
        places = [*view["reads"], *["aside"] * len(self.drawn)] if view["reads"] else []
        for card, place in zip(self.drawn, places, strict=False):
            hands.setdefault(place.partition(".")[0] if "." in place else "aside", []).append(card)
        return hands

    def as_seen(self, view: View) -> dict[str, list[Card | None]]:
        """As `hands`, with the dealer's hidden cards face down."""
        seen: dict[str, list[Card | None]] = {BOARD: [], DEALER: []}
        seen |= {hand: list(cards) for hand, cards in self.hands(view).items()}
        if view["step"] != SHOWDOWN:
            up = [s.face_up.number for s in self.game.steps if isinstance(s, Deal) and s.face_up]
            seen[DEALER] = [card if n in up else None for n, card in enumerate(seen[DEALER], 1)]
        return seen
