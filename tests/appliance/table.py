"""The guest as a table: the simulator's shoe and sensors on its USB adapters, and its screen."""

import base64
import json
import random
import shlex
import shutil
import subprocess
import sys
from collections import Counter
from contextlib import suppress

import yaml

from controller.audit.proving.source import StateSource
from controller.audit.state_dir import StateDir
from controller.poker.cards import DECK
from controller.poker.money import Currency
from controller.table.values import Spot
from hardware_sim.bench import DEALER, SUPERVISOR
from hardware_sim.devices.modbus import ModbusUnit
from hardware_sim.devices.readers import Shoe
from hardware_sim.screen import Screen
from hardware_sim.table import Bank, WiredTable
from tests.appliance.guest import PATIENCE
from tests.waiting import until

CONFIG = "/etc/tablectl/table.yaml"
AS_TABLE = "sudo -u tablectl tablectl"
PORT = 8710  # not the default, so that the kiosk has to follow the config
WAGERS = ["ante", "blind", "play", "five_card_bonus", "pocket_aces_plus"]
CARDS = 9  # in a round of one player
GROUND, BUTTON, WARNING = (0x0B, 0x10, 0x17), (0x25, 0x31, 0x44), (0xFF, 0xB6, 0x48)
HOLD = 0xC4, 0x22, 0x1F


class Interrupted(Exception):
    """The daemon went away in the middle of a move."""


class Table(WiredTable):
    def __init__(self, guest):
        self.guest, self.port = guest, PORT
        self.shown = {}  # the display's last message
        self.showdowns = {}  # by round: seat 1's cards and net, as they were first shown
        screen = Screen(guest.forward(lambda: self.port))
        screen.patience, screen.on_view = PATIENCE, self._see
        spots = [Spot(seat, wager) for seat in range(1, 8) for wager in WAGERS]
        bank = Bank(ModbusUnit(guest.spots, len(spots)), spots, amounts=True)
        super().__init__(screen, Shoe(guest.shoe), bank, None, Currency(), (DEALER, SUPERVISOR))

    def commission(self, name="T7", **keys):
        """The steps of docs/install.md that follow the installer."""
        run = self.guest.run
        run(f"tablectl init {CONFIG} --table {name} --game ultimate-holdem --wiring modbus-amounts")
        config = yaml.safe_load(run(f"cat {CONFIG}"))
        shoe = config["readers"][0] | {"port": self.guest.shoe.path}
        spots = config["sensors"][0] | {"port": self.guest.spots.path, "words": 2, "scale": 0.01}
        self.configure(
            readers=[shoe],
            sensors=[spots],
            next_key=None,
            lamp=None,
            display={"port": self.port},
            timing={"poll": 0.5, "debounce": 0.5, "grace": 0, "double_press": 0},
            **keys,
        )
        run("tablectl check")
        for badge in DEALER, SUPERVISOR:
            name = f"'Test {badge.role.title()}'"
            run(f"echo {badge.pin} | {AS_TABLE} staff add {badge.id} {name} --role {badge.role}")
        run("systemctl start --no-block tablectl tablectl-kiosk")

    def configure(self, **keys):
        """A key of None is taken out."""
        config = yaml.safe_load(self.guest.run(f"cat {CONFIG}")) | keys
        kept = {key: value for key, value in config.items() if value is not None}
        self.write(CONFIG, yaml.safe_dump(kept, sort_keys=False))

    def write(self, path, text):
        self.guest.run(f"install -Dm644 /dev/stdin {path} <<< {shlex.quote(text)}; sync")

    def unit(self, property, name="tablectl"):
        return self.guest.run(f"systemctl show --value -p {property} {name}")

    def wait_until_up(self):
        def is_up(view):
            return "seats" in view and not (view["settling"] or view["lost"])

        return self.screen.wait("the table", is_up)

    def move(self):
        """Whatever comes next for one player, a dealer and a supervisor, by the screen alone."""
        view, connections = self.wait_until_up(), self.screen.connections

        def give_up():
            if self.screen.connections != connections or not self.screen.view:
                raise Interrupted

        self.screen.give_up = give_up
        try:
            with suppress(Interrupted, ConnectionError):
                self._move(view)
        finally:
            self.screen.give_up = lambda: None

    def play_until(self, done):
        while not done(self.wait_until_up()):
            self.move()
        return self.view

    def finish_round(self):
        number = self.wait_until_up()["round"]
        self.play_until(lambda view: view["round"] > number)

    def check_log(self):
        """The sealed log verifies, and has each round once, as it was dealt and shown."""
        closed, copy = self.wait_until_up()["round"] - 1, self.guest.folder / "state"

        def summaries():
            shutil.rmtree(copy, ignore_errors=True)
            copy.mkdir()
            packed = self.guest.run("tar -cC /var/lib/tablectl sealed 2>/dev/null | base64")
            subprocess.run(["tar", "-xC", copy], input=base64.b64decode(packed), check=True)
            records = (json.loads(line) for _, line in StateSource(StateDir(copy)).lines())
            return [each["data"]["summary"] for each in records if each["type"] == "round_closed"]

        until(lambda: not closed or [s for s in summaries() if s["round"] == closed], 120)
        verify = [sys.executable, "-m", "controller", "audit", "verify", "--state", copy]
        subprocess.run(verify, check=True, stdout=subprocess.DEVNULL)
        rounds = summaries()
        numbers = [summary["round"] for summary in rounds]
        assert numbers == list(range(closed + 1 - len(numbers), closed + 1)), numbers
        for summary in rounds:
            if shown := self.showdowns.get(number := summary["round"]):
                [seat] = summary["seats"]
                assert (seat["cards"], seat["net"]) == shown, (summary, shown)
                dealt = [*seat["cards"], *summary["dealer"]["cards"], *summary["board"]]
                assert sorted(dealt) == sorted(_deck(number)), summary

    def picture(self, name, kind=None):
        """Wait until the screen has the colours of the table as it is, or of a "notice"."""
        raw = self.guest.folder / "screen.ppm"

        def looks_right():
            self.guest.run("sleep 3")
            self.guest.screendump(raw)
            return _kind_of(raw.read_bytes()) == (
                kind or ("hold" if self.shown.get("held") else "table")
            )

        try:
            # More than once, since an emulated browser is seconds behind the table.
            until(lambda: all(looks_right() for _ in range(4)), PATIENCE)
        finally:
            self.guest.screendump(self.guest.folder.parent / f"screenshots/{name}.png", "png")

    def kiosk_loads(self):
        """What the kiosk has turned to in this boot: the table's port, or a notice's title."""
        lines = self.guest.run("journalctl -b -o cat _UID=$(id -u tablectl-kiosk)").splitlines()
        loads = [json.loads(line) for line in lines if '"event": "loading"' in line]
        return [load["table"] for load in loads if load["page"] == "/"]

    def wait_for_load(self, title=None, after=0):
        """Until the kiosk has turned to a notice, or else to the table."""
        wanted = [title or self.port]
        until(
            lambda: self.guest.run("sleep 3") or self.kiosk_loads()[after:][-1:] == wanted, PATIENCE
        )

    def notice(self, name, title):
        self.wait_for_load(title)
        self.picture(name, "notice")

    def _move(self, view):
        read, ante, play = len(view["reads"]), Spot(1, "ante"), Spot(1, "play")
        if view["held"]:
            self.supervisor("resume")
        elif not view["dealt_by"]:
            self.sign_in()
        elif not read and (self.felt.get(play) or not self.felt.get(ante)):
            self.chips(1, ante=5, blind=5, play=0)
        elif read < CARDS:
            self.draw(_deck(view["round"])[read])
        elif not self.felt.get(play):
            self.chips(1, play=5)
        else:
            self.dealer("next")

    def _see(self, view):
        self.shown = view
        if view.get("step") == "showdown" and "result" in (seat := view["seats"][0]):
            self.showdowns.setdefault(view["round"], (seat["cards"], seat["result"]["net"]))


def _deck(round):
    return random.Random(round).sample(DECK, CARDS)


def _kind_of(ppm):
    """A black screen, a console and a browser's error page have none of these colours."""
    levels = ppm.split(b"\n", 3)[3]
    colours = Counter(zip(levels[::3], levels[1::3], levels[2::3], strict=True))
    share = {each: colours[each] / colours.total() for each in (GROUND, BUTTON, WARNING, HOLD)}
    if share[BUTTON] > 0.01:
        return "hold" if share[HOLD] > 0.03 else "table"
    return "notice" if share[GROUND] > 0.8 and share[WARNING] > 0.001 else None
