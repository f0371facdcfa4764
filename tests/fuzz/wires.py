"""Bad bytes on the shoe's, the scanner's, the PN532's and the Modbus line.

No exception, even one that a device's thread would hide; no buffer that grows; good traffic is
read again afterwards; and what the real daemon makes of it all is a log that verifies and replays.
"""

import json
import pickle
import random
import re
import time
from collections import Counter
from functools import partial
from typing import get_args

import yaml

from controller.daemon.wiring import Wired
from controller.poker.cards import DECK
from drivers.barcode import BarcodeParser
from drivers.beetek import BeeTekParser
from drivers.modbus import Block, Bus
from drivers.pn532 import Pn532
from drivers.poller import Pace, Poller
from drivers.reader import SerialReader
from drivers.readings import CardRead, CodeRead, InputChanged
from hardware_sim.bench import KEY_PIN, Layout, virtual_table
from hardware_sim.devices.modbus import Dialect, ModbusUnit
from hardware_sim.devices.readers import Ending, Scanner, Shoe, TagReader
from tests.fuzz.line import BadLine
from tests.fuzz.spoiling import pieces, spoiled
from tests.in_process import tablectl
from tests.logs import lines_of

BOUT = 20  # messages on a bad line, before it is good again for a while
MOST_HELD = 1024  # bytes, by a parser
THROUGH_THE_DAEMON = 10  # for every so many messages, one more goes over a pty into a journal


def fuzz(seed, amount):
    """Sends `amount` messages down each kind of wire, and returns a tally."""
    tally = Counter()
    for part in _shoe, _scanner, _tag_reader, _modbus, _daemon:
        try:
            part(random.Random(f"{seed} {part.__name__}"), amount, tally)
        except Exception as error:
            error.add_note(f"Fuzzing the wires: seed {seed}, amount {amount}, in {part.__name__}")
            raise
    return tally


def _shoe(chance, amount, tally):
    line, parser = BadLine(chance, tally), BeeTekParser()
    twin, driver = Shoe(line), SerialReader("", 9600, lambda: parser)
    line.after_read = lambda: _is_small(parser)
    line.run(driver, _dealing(chance, amount, tally, line, twin, partial(_send, twin)))


def _scanner(chance, amount, tally):
    for ends in (endings := get_args(Ending)):
        line, parser = BadLine(chance, tally), BarcodeParser()
        twin, driver = Scanner(line, ends), SerialReader("", 9600, lambda parser=parser: parser)
        line.after_read = partial(_is_small, parser)
        story = _dealing(chance, amount // len(endings), tally, line, twin, partial(_send, twin))
        line.run(driver, story)


def _tag_reader(chance, amount, tally):
    line, driver = BadLine(chance, tally), Pn532("")
    twin = TagReader(line)
    line.after_read = lambda: _is_small(driver._parser)
    line.run(driver, _dealing(chance, amount, tally, line, twin, twin.draw))


def _dealing(chance, amount, tally, line, twin, draw):
    yield 0.1
    draw("As")
    yield 1
    for _ in range(0, amount, BOUT):
        line.spoils = chance.choice([0.2, 0.9])
        for _ in range(BOUT):
            draw(chance.choice(DECK))
            yield chance.choice([0, 0.03, 0.3])
        yield from _calming(line)
        for reading in line.heard:
            assert not isinstance(reading, CardRead) or reading.card in (None, *DECK)
            assert not isinstance(reading, CodeRead) or re.fullmatch("[ -~]{1,510}", reading.code)
        line.heard.clear()
        for card in (cards := chance.sample(DECK, 3)):
            draw(card)
            yield 1
        taught = Wired("reader", "reader", line.driver, codes=twin.codes)
        assert list(map(taught.as_card, line.heard)) == list(map(CardRead, cards))
        tally["good cards read afterwards"] += len(cards)


def _modbus(chance, amount, tally):
    for _ in range(0, amount, BOUT):
        line, count = BadLine(chance, tally), chance.randint(1, 35)
        dialect = Dialect(echo=chance.random() < 0.3, stray=chance.choice(["none", "both"]))
        twin, bus = ModbusUnit(line, count, dialect=dialect), Bus("", 19200, echo=dialect.echo)
        block = Block(1, 0, count, words=chance.choice([0, 2]))
        line.after_read = lambda bus=bus: _is_small(bus._line._unread)
        driver = Poller(partial(bus.bank, block), Pace(0, 0, 1000))
        line.run(driver, _betting(chance, tally, line, twin, 2**32 if block.words else 2))


def _betting(chance, tally, line, twin, limit):
    line.spoils, enough = chance.choice([0.5, 0.9]), tally["spoiled messages"] + BOUT
    while tally["spoiled messages"] < enough:
        twin.set(chance.randrange(len(twin.values)), chance.randrange(limit))
        yield 0.01
    line.spoils, twin.values = 0, [chance.randrange(limit) for _ in twin.values]
    for _ in range(1200):
        changes = [each for each in line.heard if isinstance(each, InputChanged)]
        assert all(0 <= each.value < limit for each in changes)
        if {each.channel: each.value for each in changes} == dict(enumerate(twin.values)):
            tally["banks read rightly afterwards"] += 1
            return
        yield 0.05
    raise AssertionError("the bank was never read rightly again")


def _calming(line):
    """Until all that was sent has been read, and forgotten."""
    line.spoils = 0
    for _ in range(2):
        while not line.idle:
            yield 0.001
        yield 2


def _send(twin, card):
    twin.wire.send(twin.message_for(card))


def _is_small(held):
    assert len(pickle.dumps(held)) < MOST_HELD


def _daemon(chance, amount, tally):
    with virtual_table(Layout(game="ultimate-holdem", seats=2), started=False) as table:
        readers = [table.shoe, Scanner(table.wire("barcode")), TagReader(table.wire("pn532"))]
        for driver, twin in zip(("barcode", "pn532"), readers[1:], strict=True):
            (codes := table.folder / f"{driver}.yaml").write_text(yaml.safe_dump(dict(twin.codes)))
            entry = {"driver": driver, "name": driver, "port": str(twin.wire.path)}
            table.config["readers"].append(entry | {"codes": str(codes)})
        table.start()
        table.hire_staff()
        table.sign_in()
        table.chips(1, ante=5, blind=5)
        table.draw("Ah")
        _storm(chance, table, readers, amount // THROUGH_THE_DAEMON, tally)
        table.supervisor("void")
        table.screen.wait("every device to be trusted again", lambda view: not view["lost"])
        table.draw("As Kd")
        table.supervisor("void")
        assert table.stop() == 0
        _check_log(table, tally)


def _storm(chance, table, readers, messages, tally):
    for wire in table.wires:
        wire.send = partial(_send_badly, random.Random(chance.random()), wire.send)
    for _ in range(messages):
        for reader in readers:
            _send(reader, chance.choice(DECK))
        table.bank.device.set(chance.randrange(len(table.bank.spots)), chance.choice([0, 500]))
        table.header.ground(KEY_PIN, chance.random() < 0.3)
        tally["messages to the daemon"] += len(readers)
        time.sleep(chance.uniform(0, 0.02))  # the random moment
        if chance.random() < 0.03:
            table.supervisor("void")
    for wire in table.wires:
        del wire.send
    table.header.ground(KEY_PIN, False)


def _send_badly(chance, send, data):
    for piece in pieces(chance, spoiled(chance, data) if chance.random() < 0.3 else data):
        send(piece)


def _check_log(table, tally):
    for line in table.daemon.log.read_text().splitlines():
        # A driver's own causes are sentences. Anything else is given by its class's name.
        assert " " in json.loads(line).get("why", " "), line
        assert "Traceback" not in line, line
    for check in "verify", "replay":
        done = tablectl("audit", check, "--state", table.state.root)
        assert done.returncode == 0, done.stderr
    records = list(map(json.loads, lines_of(table.state)))
    assert not [each for each in records if "fault" in each["data"]]
    tally["records that verify and replay"] += len(records)
