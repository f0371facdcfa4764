"""The demo's physical table: a deck, the cards that have left it, and chips.

It keeps its own account of the cards, so that there is something to check the screen against. From
the controller it takes only what people decide: a keyed stake, a ruling, the end of a round.
"""

import random
from collections.abc import Callable
from itertools import zip_longest

from controller.errors import BadInput
from controller.games.game import Game
from controller.games.layout import BETTING, SHOWDOWN
from controller.games.summary import Json
from controller.poker.cards import DECK, UNREAD, Card
from controller.table.values import Spot
from controller.view.shapes import View, shows_table
from hardware_sim.bench import Bench
from hardware_sim.demo.spread import Aside, Drawn, Lying, Spread
from hardware_sim.demo.stacking import Planted, stacked

# The least amount stands for a hand that rests on a spot: a light sensor takes it for chips.
RESTING_CARDS = 1


class Felt:
    def __init__(self, bench: Bench, game: Game, chance: random.Random) -> None:
        self.bench, self.game, self.chance = bench, game, chance
        self.deck = self.shuffled()  # what is left in the shoe
        self.next_deck: list[Card] | None = None  # in place of the next shuffle
        self.planted: Planted = {}  # the next deck is stacked with these, whoever is dealt in
        self.spread = Spread(game)
        self.strays: list[Card] = []  # drawn between rounds
        self.on_change: Callable[[], None] = lambda: None
        self._counted = 0
        self._seen: View = bench.view
        bench.screen.on_view = self._follow

    def shuffled(self) -> list[Card]:
        return self.chance.sample(DECK, len(DECK))

    # The dealer's hands

    def draw(self, *, unread: bool = False, aside: Aside | None = None) -> None:
        """Take the top card through the shoe, and put it where it belongs."""
        view = self.bench.view
        if view["counting"]:
            self._count(1)
            return
        if not self.spread.drawn or (view["next_key_code"] == "close" and self.is_shown(view)):
            self._shuffle_up(view)
        if not self.deck:
            raise BadInput("The shoe is empty: start a fresh round.")
        if self.spread.seats:
            self.pass_through(self.deck.pop(0), unread=unread, aside=aside)
        else:
            self.strays.append(self.chance.choice(self.deck))
            self.bench.draw(self.strays[-1:])

    def pass_through(self, card: Card, *, unread: bool = False, aside: Aside | None = None) -> None:
        payers, seen = self.payers(self.bench.view), "shoe" not in self.bench.unplugged
        self.spread.drawn.append(Drawn(card, payers, aside, seen, read=seen and not unread))
        self.bench.draw([UNREAD if unread else card])
        for seat in filter(self.spread.has_new_card, payers):
            if self.bench.felt.get(box := Spot(seat, self.game.stay.name)) == RESTING_CARDS:
                self.bench.lay({box: 0})
        self._collect()
        self.on_change()

    def draw_all_due(self) -> None:
        """Finish the count, or deal the whole of the next deal step."""
        if self.bench.view["counting"]:
            self._count(len(DECK))
            return
        self.draw()
        while (due := self.due(self.bench.view)) and due.step is self.spread.lying()[-1].step:
            self.draw()

    def discard(self, card: Card | None) -> None:
        if card is None or card not in self.discardable(self.bench.view):
            raise BadInput("Only a seat that has paid the fee discards, and only one card.")
        self.pass_through(card, aside="discard")

    def lay(self, seat: int, stakes: dict[str, int]) -> None:
        """An exchanging player rests the hand on the Bet box, until the new card comes."""
        game, bench, box = self.game, self.bench, Spot(seat, self.game.stay.name)
        chips = {Spot(seat, wager): stake for wager, stake in stakes.items()}
        exchanging = game.fee and stakes.get(game.fee.name) and not self.spread.has_new_card(seat)
        if exchanging and not bench.bank.amounts and not (bench.felt | chips).get(box):
            chips[box] = RESTING_CARDS
        bench.lay(chips)

    def add_chips(self, spot: Spot, amount: int) -> None:
        """No amount sweeps the spot. An empty one that takes only one stake gets that."""
        if spot not in self.bench.bank.spots:
            raise BadInput(f"This felt has no spot {spot}.")
        down, fixed = self.bench.felt.get(spot, 0), self.game.wagers[spot.wager].stake
        if amount and fixed and not down:
            amount = fixed
        self.lay(spot.seat, {spot.wager: amount and amount + down * (down != RESTING_CARDS)})

    def sweep(self) -> None:
        """Take the chips, and any cards that the controller has no round for."""
        self.bench.clear()
        if self.bench.view["step"] == BETTING:
            self.spread, self.strays = Spread(self.game), []

    # What a look at the table tells

    def due(self, view: View) -> Lying | None:
        """Where the next card belongs, if one is due."""
        if view["counting"] or (view["step"] == SHOWDOWN and view["next_key"]):
            return None
        spread = self.spread if self.spread.drawn else self._new_spread(view)
        lying = spread.if_drawn(Drawn(UNREAD, self.payers(view)))
        return lying if lying.step else None

    def payers(self, view: View) -> frozenset[int]:
        fee = self.game.fee
        return frozenset(
            seat
            for seat in self.spread.seats
            if view["seats"][seat - 1]["state"] == "exchanging"
            or (fee and self._has_bet(view, Spot(seat, fee.name)))
        )

    def discardable(self, view: View) -> list[Card]:
        """The cards that a reader could take for a discard now."""
        spread = self.spread
        hands = (spread.hand(seat) for seat in self.payers(view) if not spread.discard(seat))
        whole = (hand for hand in hands if len(hand) == self.game.hand_size)
        return [each.drawn.card for hand in whole for each in hand if each.drawn.read]

    def staked(self, spot: Spot) -> int:
        """What a player has bet on a spot, leaving out what came or went after the first card."""
        locked = self.spread.drawn and self.game.wagers[spot.wager].opens
        return (self.spread.opening if locked else self.bench.felt).get(spot, 0)

    def collected(self) -> list[Spot]:
        """The progressives that are in action, though their chips have left the felt."""
        staked = (spot for spot, amount in self.spread.opening.items() if amount)
        return [s for s in staked if s.wager in self.game.progressives and not self.bench.felt[s]]

    def matches(self, view: View) -> bool:
        """Whether the controller has given each card the place that it has here."""
        return all(
            lying and went and (went == str(lying.place) if lying.place else "." not in went)
            for lying, went in zip_longest(self.spread.lying(), view["reads"])
        )

    def is_shown(self, view: View) -> bool:
        """Whether the display has this round. It hasn't, if every card so far passed unseen."""
        return view["round"] == self.spread.round and view["step"] != BETTING

    def _has_bet(self, view: View, spot: Spot) -> bool:
        shown = view["seats"][spot.seat - 1]["spots"][spot.wager]
        keyed = shown.get("keyed") and not shown.get("locked")
        return bool(shown["stake"] if keyed else self.bench.felt.get(spot))

    def _new_spread(self, view: View) -> Spread:
        seats = tuple(
            seat["seat"]
            for seat in view["seats"]
            if seat["state"] != "closed"
            and view["prompt_code"] != "void"
            and any(self._has_bet(view, Spot(seat["seat"], name)) for name in self.game.entries)
        )
        number = view["round"] + (view["step"] == SHOWDOWN)
        return Spread(self.game, number, seats, dict(self.bench.felt))

    def _shuffle_up(self, view: View) -> None:
        self.spread = self._new_spread(view)
        if self.spread.seats:
            deck = self.next_deck or self.shuffled()
            self.deck = stacked(deck, self.spread.places(), self.planted) if self.planted else deck
            self.next_deck, self.planted, self.strays = None, {}, []

    def _collect(self) -> None:
        """After the opening deal, the dealer takes each progressive's stake that has locked."""
        spread, seats, felt = self.spread, self.bench.view["seats"], self.bench.felt
        if spread.if_drawn(Drawn(UNREAD)).step is self.game.steps[0]:
            return
        for spot, stake in spread.opening.items():
            down = stake and spot.wager in self.game.progressives and felt[spot] == stake
            if down and seats[spot.seat - 1]["spots"][spot.wager].get("locked"):
                self.bench.lay({spot: 0})

    def _count(self, most: int) -> None:
        """The cards go back in the shoe, and so can be counted again."""
        pile = DECK if self.bench.view["counting"] == "deck" else self.deck
        if not (cards := pile[self._counted : self._counted + most]):
            raise BadInput("Every card has been counted: press NEXT.")
        self._counted += len(cards)
        self.bench.draw(list(cards))

    # Following the display

    def _follow(self, view: Json) -> None:
        if not shows_table(view):
            return
        before, self._seen = self._seen, view
        if not view["counting"]:
            self._counted = 0
        if before["next_key_code"] == "clear" and view["next_key_code"] != "clear":
            self.strays = []
        if view["round"] > self.spread.round:
            self.spread = Spread(self.game, view["round"])
        elif self.is_shown(before) and self.is_shown(view):
            self._follow_rulings(before, view)
        self.on_change()

    def _follow_rulings(self, before: View, view: View) -> None:
        if _seats_dealt(before) != _seats_dealt(view):
            self.spread.seats = _seats_dealt(view)
        # Until missed cards are accounted for, the controller's numbers aren't the felt's.
        reads, drawn = view["reads"], self.spread.drawn
        placed_again = reads[: len(before["reads"])] != before["reads"]
        if len(reads) == len(drawn) and placed_again:
            for i, went in enumerate(reads):
                if went == "burn" and not self.spread.lying()[i].is_burn:
                    drawn[i].aside = drawn[i].aside or "burned"


def _seats_dealt(view: View) -> tuple[int, ...]:
    playing = "in", "deciding", "exchanging", "folded"
    seats = (s for s in view["seats"] if s["state"] in playing or s["dealt"] or s.get("dead"))
    return tuple(seat["seat"] for seat in seats)
