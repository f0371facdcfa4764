"""Text that would command a terminal or reorder a page, as older releases let into their logs."""

import json
import os
import re

import pytest
from playwright.sync_api import expect

from controller.audit.state_dir import StateDir
from controller.audit.writing.journal import Journal
from controller.audit.writing.recorder import Recorder
from controller.display.feed import event_of
from controller.display.two_lines import pages
from controller.poker.money import Currency
from controller.surveillance.cctv import Commentary, encode
from drivers.cd5220 import Cd5220
from tests.console import Client, running_console, sign_in
from tests.in_process import tablectl
from tests.pit import Pit, heads_up, new_setup

TYPED = "a\x1b[2j\x00\x9b\r\nforged\u202e\ud800"
SYMBOL = "\x1b\x9b\u202e"
RAW = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202e]|^forged", re.MULTILINE)


def deal_awkwardly(folder):
    """Gives the state, and the view at the showdown."""
    state = StateDir(folder)
    setup = new_setup(rules={"confirm_payout": 1}, currency=Currency(symbol=SYMBOL))
    with state.locked():
        recorder = Recorder(Journal(state), setup)
        pit = Pit(recorder=recorder)
        recorder.note("config_changed", changes={TYPED: {"old": None, "new": TYPED}})
        pit.supervisor("open_table", tray={"5": 100})
        pit.dealer("seat_player", seat=1, player="1234")
        pit.dealer("buy_in", seat=1, amount=50)
        heads_up(pit)
        assert pit.dealer("stake", seat=1, spot=TYPED, amount=5)
        assert pit.supervisor("set_stake", seat=1, spot=TYPED + "x" * 5000, amount=5)
        view = pit.view
        pit.supervisor("set_stake", seat=1, spot="play", amount=10)
        pit.supervisor("resume")
        pit.press()
        pit.supervisor("close_table", tray={"5": 90})
        recorder.commit()
        recorder.journal.publish()
        recorder.journal.close()
    return state, view


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    return deal_awkwardly(tmp_path_factory.mktemp("awkward"))


@pytest.mark.parametrize(
    "command",
    [
        *("verify", "replay", "rounds", "show 1", "show 1 --html", "show 1 --json", "sheet"),
        *(
            f"{listing} {form}"
            for listing in ("events", "days", "report", "players")
            for form in ("", "--csv")
        ),
    ],
)
def test_every_command_spells_it_out(awkward, command):
    done = tablectl("audit", *command.split(), "--state", awkward[0].root)
    assert (done.returncode, bool(done.stdout)) == (0, True), done.stderr
    assert RAW.findall((done.stdout + done.stderr).replace("\r\n", "\n")) == []


def test_an_error_spells_it_out():
    assert RAW.findall(tablectl("audit", "verify", "no\x9b2Jfile").stderr) == []


def test_the_recorder_and_the_small_display_get_only_plain_letters(awkward):
    view = {**awkward[1], "stopped": False, "alerts": []}
    view["recent"] = [{"number": 1, "round": 1, "text": TYPED}]
    assert all(
        encode(line, 40, "", "").decode().isprintable() for line in Commentary().on_view(view)
    )
    display, sent = Cd5220("loop://"), []
    display.send = sent.append
    for page in pages(view, 20):
        display.show(*page)
    assert all(re.fullmatch(rb"\x1bQA[ -~]{20}\r\x1bQB[ -~]{20}\r", each) for each in sent)


def test_a_live_feed_carries_it_as_it_is():
    message = {"incidents": [{"text": TYPED}], "alarms": [os.fsdecode(b"caf\xe9.jsonl")]}
    assert json.loads(event_of(message).decode("ascii").removeprefix("data: ")) == message


def test_the_console_spells_it_out(awkward, page, tmp_path):
    with running_console(tmp_path, "console", "--state", awkward[0].root) as port:
        sign_in(page, port)
        page.goto(f"http://127.0.0.1:{port}/#round/1/1")
        expect(page.locator(".timeline")).to_contain_text(r"a\x1b[2j")
        assert RAW.findall(page.locator("body").inner_text()) == []
        ask = Client(port).sign_in()
        for path in "round/1/1/page", "days/1/1/sheet", "exceptions?format=csv":
            status, content, _ = ask(path)
            assert (status, RAW.findall(content.decode().replace("\r\n", "\n"))) == (200, [])
