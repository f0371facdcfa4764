"""A table that keeps a real journal, on a clock that the story moves."""

from contextlib import contextmanager
from datetime import datetime

from controller.audit.proving.source import StateSource
from controller.audit.searching.index import Index
from controller.audit.state_dir import StateDir
from controller.audit.writing.journal import Journal
from controller.audit.writing.recorder import Recorder
from controller.table import inputs as i
from controller.table.setup import GamingDay
from tests.pit import DEALER, HOLDEM, Pit, heads_up, new_setup

WINS = "Ah Kc 9h Kd 2h 7h Jh 3c 4s"  # seat 1's flush: it nets 17.50 on 5, 5 and 5
LOSES = "2c Kc 7d Kd 2h 9h Jh 3c 4s"  # it loses 15
UNUSUAL = {"paytables": {"ante_bonus": {"straight_flush": 1}}}  # for Three Card Poker


class Kept(Pit):
    def __init__(self, state, game, rules, setup):
        self.state, self.tray = state, 10_000
        self.at("2026-03-01 08:00")
        setup = new_setup(game, rules, **{"gaming_day": GamingDay(zone="UTC")} | setup)
        super().__init__(recorder=Recorder(Journal(state, lambda: self.clock), setup))

    def at(self, time):
        self.clock = datetime.fromisoformat(f"{time}Z").timestamp()

    def does(self, do, **fields):
        act = self.dealer if do in ("buy_in", "seat_player", "stake", "toke") else self.supervisor
        assert act(do, **fields) is None

    def count(self, do, amount):
        """A count in half-dollar chips, with a dealer there to sign it."""
        if self.table.dealer is None:
            self.take(i.SignIn, dealer=DEALER)
        self.does(do, tray={"0.5": round(2 * amount)})

    def open(self, amount=None):
        self.tray = self.tray if amount is None else amount
        self.count("open_table", self.tray)

    def close(self, change=0):
        self.tray += change
        self.count("close_table", self.tray)

    def deal(self, cards=WINS):
        self.clock += 60
        heads_up(self, cards).press()
        self.chips(1, ante=0, blind=0, play=0)

    def publish(self):
        self.recorder.seal()
        self.recorder.commit()
        self.recorder.journal.publish()

    def index(self):
        self.publish()
        index = Index(StateSource(self.state))
        index.refresh()
        return index


@contextmanager
def kept(folder, game=HOLDEM, rules=None, **setup):
    with (state := StateDir(folder)).locked():
        yield Kept(state, game, rules, setup)


def deal_three_card(pit):
    pit.chips(1, ante=100)
    pit.draw("Ah Kc 9h Kd 2h 7c")
    pit.press()
    pit.press()


def deal_a_toke_an_award_and_a_cap(pit):
    """In Three Card Poker, under a maximum payout of 50."""
    pit.chips(1, ante=11)
    pit.does("toke", seat=1, spot="ante", amount=1)
    pit.draw("Ah Kc As Qd Ad 7c")
    pit.chips(1, play=10)
    pit.press()
    pit.press()


def deal_a_share_and_envy(pit):
    """In stud with a jackpot: seat 1 has a royal flush, and both seats fold."""
    for seat in 1, 2:
        pit.chips(seat, ante=5, jackpot=1)
    pit.draw("Ah 3c 4c Kh 6d 8d Qh Ks Kd Jh Js Qs Th 3d 2h")
    pit.press()
    pit.does("resume")
    pit.press()
