"""From the last byte on the wire to the display's message: quietly, and then under load.

Each card goes first to the bare loop and then to the daemon, so both meet the same disk and load.
"""

import json
import random
import select
import socket
import statistics
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, nullcontext
from pathlib import Path
from subprocess import PIPE

from benchmarks.common import report
from controller.poker.cards import DECK
from hardware_sim.bench import KEY_PIN, Layout, virtual_table
from hardware_sim.devices.readers import message_for
from tests.console import running_console

ROUNDS, PAUSE = 30, 0.03  # a dealer's cards don't come back to back
TABLE_TIMING = {"poll": 0.05, "debounce": 0.01}


class Stream:
    """Server-sent events, timed as they arrive and parsed afterwards."""

    def __init__(self, link):
        self.link, self.buffer = link, b""

    @classmethod
    def open(cls, port):
        link = socket.create_connection(("127.0.0.1", port))
        link.sendall(b"GET /api/events HTTP/1.0\r\nHost: localhost\r\n\r\n")
        return cls(link)

    def drain(self):
        while select.select([self.link], [], [], 0)[0]:
            self.link.recv(1 << 20)
        self.buffer = b""

    def time(self, act, *marks):
        """Milliseconds from `act` until each mark in turn has arrived."""
        time.sleep(PAUSE)
        self.drain()
        began, times = time.perf_counter(), []
        act()
        for mark in marks:
            self.read_through(mark)
            times.append(1000 * (time.perf_counter() - began))
        return times

    def read_through(self, mark):
        while mark not in self.buffer:
            self.buffer += self.link.recv(1 << 20)
        passed, _, self.buffer = self.buffer.partition(mark)
        return passed


class ParsedStream(Stream):
    """As a page has them: a message has arrived once all of it is there, and has been parsed."""

    def read_through(self, mark):
        while True:
            event = super().read_through(b"\n\n")
            json.loads(event.partition(b"data: ")[2])
            if mark in event:
                return event


@contextmanager
def watched_by_browsers(table):
    words = "console", "--state", table.state.root, "--live-port", table.screen.port
    with running_console(table.folder, *words) as port:
        command = [sys.executable, "-m", "benchmarks.browsers", str(port)]
        with subprocess.Popen(command, stdin=PIPE, stdout=PIPE, text=True) as browsers:
            assert browsers.stdout.readline() == "watching\n"
            yield
            browsers.communicate(str(ROUNDS))
        assert browsers.returncode == 0


def bare_loop(stack, table):
    wire = table.wire("bare")
    with socket.create_server(("127.0.0.1", 0)) as server:
        words = (
            Path(__file__).with_name("bare_loop.py"),
            wire.path,
            table.folder / "bare.db",
            str(server.getsockname()[1]),
        )
        stack.callback(subprocess.Popen([sys.executable, *words], stderr=subprocess.DEVNULL).kill)
        return wire, Stream(server.accept()[0])


def measure(listener, load):
    times, chance = {name: [] for name in ("bare", "card", "lock", "key", "wait")}, random.Random(1)
    layout = Layout(game="ultimate-holdem", seats=7)
    with virtual_table(layout, timing=TABLE_TIMING) as table, ExitStack() as stack:
        for seat in range(1, 8):
            table.chips(seat, ante=5, blind=5, five_card_bonus=5, pocket_aces_plus=5, play=20)
        table.screen.close()  # this process must have nothing else to do
        stack.enter_context(load(table))
        screen = listener.open(table.screen.port)
        wire, bare = bare_loop(stack, table)
        for _ in range(ROUNDS):
            for n, card in enumerate(chance.sample(DECK, 21)):
                message, locks = message_for(card), n in (0, 16, 19)
                times["bare"] += bare.time(lambda m=message: wire.send(m), b"\n\n")
                marks = [b'"settling":true', b'"settling":false'] if locks else [b'"refusal"']
                first, *later = screen.time(lambda m=message: table.shoe.wire.send(m), *marks)
                times["card"] += [] if locks else [first]
                times["lock"] += later
            # The key is polled, so its clock starts when the table says that it has the press.
            marks = b'"settling":true', b'"step":"showdown"'
            pressed, shown = screen.time(lambda: table.header.ground(KEY_PIN, True), *marks)
            times["wait"].append(pressed)
            times["key"].append(shown - pressed)
            screen.time(lambda: table.header.ground(KEY_PIN, False), b'"key_down":false')
    return times


def p99(sample):
    return statistics.quantiles(sample, n=100, method="inclusive")[-1]


def run():
    times = measure(ParsedStream, nullcontext)
    for name, of, goal in ("median", statistics.median, 1.8), ("p99", p99, 2.5):
        report(f"quiet: a card, {name}", of(times["card"]), of(times["bare"]), "ms", at_most=goal)

    times = measure(Stream, watched_by_browsers)
    for name, of, goal in ("median", statistics.median, 2.5), ("p99", p99, 10):
        baseline, card = of(times["bare"]), of(times["card"])
        report(f"under load: a card, {name}", card, baseline, "ms", at_most=3)
        # Taking the key costs what taking a card does; the sensors' one poll is left in.
        key = card + of(times["key"])
        report(f"under load: the key to a showdown, {name}", key, baseline, "ms", at_most=goal)
    print(
        f"  A locking card, with the wait for sensors: {statistics.median(times['lock']):.1f} ms."
    )
    print(f"  The key's own polling and debouncing: {statistics.median(times['wait']):.0f} ms.")
