"""The daemon's idle CPU on each back end, and its memory over many rounds. Linux only."""

import os
import random
import re
import time
from pathlib import Path

from benchmarks.common import report
from controller.display.control import call
from controller.poker.cards import DECK
from hardware_sim.bench import Layout, virtual_table
from hardware_sim.devices.readers import message_for

IDLE_SECONDS, ROUNDS = 15, 10_000
BACK_ENDS = {
    "Modbus amounts": {"sensors": "amounts", "seats": 7},
    "Modbus presence": {"sensors": "presence", "wiring": "modbus", "seats": 7},
    "shift registers": {"sensors": "presence", "wiring": "chain", "seats": 7},
    "25 own pins": {"sensors": "presence", "wiring": "pins", "seats": 5},
}


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def resident_mib(pid):
    return int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


def idle():
    for name, kind in BACK_ENDS.items():
        with virtual_table(Layout(game="ultimate-holdem", **kind), timing={"poll": 0.05}) as table:
            before = cpu_seconds(table.daemon.pid)
            time.sleep(IDLE_SECONDS)
            share = 100 * (cpu_seconds(table.daemon.pid) - before) / IDLE_SECONDS
        report(f"idle at 20 Hz, {name}", share, 3, "% core", at_most=1)


def memory():
    """The wagers ride, and each round's cards come in one burst."""
    chance, sizes = random.Random(1), {}
    with virtual_table(Layout(game="ultimate-holdem"), timing={"poll": 0.05}) as table:
        for seat in range(1, 7):
            table.chips(seat, ante=5, blind=5, five_card_bonus=5, play=20)
        token = table.sign_in()
        for number in range(1, ROUNDS + 1):
            table.shoe.wire.send(b"".join(map(message_for, chance.sample(DECK, 19))))
            table.screen.wait(
                "the river", lambda v, n=number: (v["round"], v["step"]) == (n, "river")
            )
            call(table.screen.port, "/api/command", {"do": "next"}, token)
            table.screen.wait("the showdown", lambda view: view["step"] == "showdown")
            sizes[number] = resident_mib(table.daemon.pid)
    report(f"memory after {ROUNDS:,} rounds", sizes[ROUNDS], 64, "MiB", at_most=1)
    report("the same, against half way", sizes[ROUNDS], sizes[ROUNDS // 2], "MiB", at_most=1.02)


def run():
    idle()
    memory()
