"""What really lies on the felt, and the wires that tell the controller some of it."""

from dataclasses import dataclass, field

from controller.table import inputs as i
from controller.table.values import Spot
from tests.simulation.paytables import STREETS

DECISION_SPOTS = ("play", "bet", "exchange", *STREETS)


@dataclass
class Out:
    """A card that left the shoe. `place` is "3.1", or a word for one that has none."""

    card: str
    place: str
    read: bool  # its face reached the controller
    missed: bool  # nothing of it did, and no ruling has said so yet
    then_acted: set = field(default_factory=set)  # the seats that did, before the next card
    acted_in_a_gap: bool = False
    acted_blind: list = field(default_factory=list)  # for each move of any chips: was the shoe out?

    @property
    def has_place(self):
        return "." in self.place or self.place == "burn"


class Felt:
    def __init__(self, pit):
        self.pit, self.chips, self.out = pit, {}, []
        self.down = set()  # of "shoe", "sensors" and "power"
        self.moved_unseen = set()  # spots, since the sensors last answered
        self.unknowable = set()  # seats whose bets the controller had no way to follow
        self.in_a_gap = False  # a card could have gone unseen since the last that was read

    @property
    def sees_chips(self):
        return not self.down & {"sensors", "power"}

    def lay(self, seat, wager, dollars):
        spot = Spot(seat, wager)
        self.chips[spot] = dollars
        if self.out:
            self.out[-1].acted_blind.append(bool(self.down & {"shoe", "power"}))
        if wager in DECISION_SPOTS:
            self.out[-1].then_acted.add(seat)
            self.out[-1].acted_in_a_gap |= self.in_a_gap
            if not self.sees_chips:
                if spot in self.moved_unseen or "sensors" in self.down:
                    self.unknowable.add(seat)
                self.moved_unseen.add(spot)
        self.report([spot])

    def draw(self, card, place, *, fault=None):
        """`fault` is "unread" or "damaged"."""
        unseen = bool(self.down & {"shoe", "power"})
        if not unseen and fault == "damaged":
            self.make_noise()
        elif not unseen:
            self.in_a_gap = False
            self.pit.draw(["??" if fault else card])
        out = Out(card, place, not (unseen or fault), unseen or fault == "damaged")
        if out.has_place or not out.missed:  # otherwise it changes nothing, and needs no ruling
            self.out.append(out)

    def make_noise(self):
        self.in_a_gap = True
        self.pit.take(i.Damaged, device="shoe")

    def lose(self, what):
        self.in_a_gap |= what != "sensors"
        if what not in self.down:
            self.down.add(what)
            if "power" not in self.down:
                self._tell_lost(what)

    def find(self, what):
        self.down.remove(what)
        if what == "power":
            self.pit.start_again()
            for device in sorted(self.down):
                self._tell_lost(device)
        if "power" not in self.down:
            if what == "power" and "sensors" in self.down:
                self.unknowable.update(spot.seat for spot in self.moved_unseen)
            self.report(sorted(self.chips))
            self.pit.take(i.Found, device=what)

    def report(self, spots):
        if self.sees_chips:
            self.moved_unseen.clear()
            for spot in spots:
                dollars = self.chips[spot]
                level = None if self.pit.presence and dollars else round(dollars * 100)
                if self.pit.table.felt.sensed.get(spot, 0) != level:
                    self.pit.chips(spot.seat, **{spot.wager: dollars})

    def _tell_lost(self, device):
        if device == "shoe":
            self.pit.take(i.Lost, device=device, role="reader")
        else:
            self.pit.take(i.Lost, device=device, role="sensors", spots=self.pit.setup.spots)
