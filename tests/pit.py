"""A table with no wires and a fake clock, for telling stories to the state machine."""

from controller import __version__
from controller.games.defaults import house_game
from controller.poker.cards import parse_cards
from controller.poker.money import Currency
from controller.stored import codec
from controller.table import inputs as i
from controller.table import machine
from controller.table.setup import Setup
from controller.table.state import Table
from controller.table.values import Person, Spot
from controller.view.public import public_view

HOLDEM, STUD = "ultimate-holdem", "caribbean-stud"
THREE_CARD, MISSISSIPPI = "three-card-poker", "mississippi-stud"
DEALER = Person("1", "Test Dealer")


def new_setup(game=HOLDEM, rules=None, **changes):
    fields = {"seats": 7, "grace_ms": 0, "double_press_ms": 0, "table": "T1", "test": True}
    rules = house_game(game, rules).rules.model_dump(mode="json")
    return Setup(game=game, rules=rules, **{"currency": Currency()} | fields | changes)


class Pit:
    """Each action returns its refusal, if any. With `settles` off, locks wait for `settle()`."""

    def __init__(self, game=HOLDEM, rules=None, *, presence=False, recorder=None, **setup):
        self.recorder = recorder
        self.table = (
            recorder.table if recorder else Table(new_setup(game, rules, **setup), __version__)
        )
        self.presence, self.settles = presence, True
        self.now = self.table.now + 1000
        self.events = []
        self.take(i.SignIn, dealer=DEALER)

    def take(self, kind, **fields):
        self.now += 1
        return self.apply(kind(ms=self.now, **fields))

    def apply(self, input):
        for part in machine.in_parts(self.table, input):
            outcome = self.apply_part(part)
            self.table = outcome.table
            self.events += outcome.events
        if self.table.waiting and self.settles:
            return self.settle()
        refused = [event.data["why"] for event in outcome.events if event.type == "refused"]
        return outcome.refusal or next(iter(refused), None)

    def apply_part(self, input):
        return self.recorder.take(input) if self.recorder else machine.apply(self.table, input)

    def settle(self):
        return self.take(i.Settled, covers=self.now + 1)

    def wait(self, seconds):
        self.now += round(seconds * 1000)
        if (due := machine.deadline(self.table)) is not None and due <= self.now:
            self.take(i.Tick)

    def chips(self, seat, since=None, **amounts):
        for name, amount in amounts.items():
            level = None if self.presence and amount else round(amount * 100)
            self.take(i.Chips, spot=Spot(seat, name), amount=level, since=since or self.now + 1)

    def draw(self, cards):
        for card in parse_cards(cards, allow_unread=True):
            self.take(i.Draw, card=card)

    def press(self):
        return self.take(i.Press)

    def dealer(self, do, by=DEALER.id, **fields):
        self.now += 1
        return self.apply(codec.decode({"do": do, "ms": self.now, "by": by, **fields}, Currency()))

    def supervisor(self, do, by="9", reason="story", **fields):
        return self.dealer(do, by=by, reason=reason, **fields)

    def restart(self, engine=__version__):
        self.take(i.Restart, engine=engine)
        self.take(i.Found, device=i.POWER)

    @property
    def view(self):
        return public_view(self.table)

    @property
    def step(self):
        return self.table.step

    @property
    def holds(self):
        return [hold["kind"] for hold in self.view["holds"]]

    @property
    def incidents(self):
        return [incident["kind"] for incident in self.view["incidents"]]

    def seat(self, number):
        return self.view["seats"][number - 1]

    def net(self, number):
        return self.seat(number).get("result", {}).get("net")

    def recorded(self, type):
        return [event.data for event in self.events if event.type == type]

    @property
    def summary(self):
        return self.recorded("round_closed")[-1]["summary"]


def heads_up(pit, cards="Ah Kc 9h Kd 2h 7h Jh 3c 4s", play=5):
    """Seat 1 alone, up to the showdown. With these cards its flush beats the dealer's kings."""
    pit.chips(1, ante=5, blind=5, play=0)
    pit.draw(cards)
    pit.chips(1, play=play)
    pit.press()
    return pit
