"""The kiosk, with a real Chromium and a real daemon. Only systemd is played by the test."""

import json
import os
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest

from controller import words
from controller.daemon.service import Down, condition
from controller.errors import BadInput, CheckFailed
from controller.kiosk.browser import launched
from controller.kiosk.keeper import Keeper
from tests.browser import chromium_path
from tests.waiting import until


class Systemd:
    """Keeps the daemon's status line, and answers `systemctl show`."""

    def __init__(self, folder, listener):
        self._shown, self._listener = folder / "shown", listener
        listener.bind(str(folder / "notify"))
        listener.settimeout(20)
        (folder / "systemctl").write_text(f"#!/bin/sh\nexec cat {self._shown}\n")
        (folder / "systemctl").chmod(0o755)

    def set(self, state, sub="", status="", job=""):
        self._shown.write_text(
            f"ActiveState={state}\nSubState={sub}\nStatusText={status}\nJob={job}"
        )

    def start(self, table):
        table.daemon.environment["NOTIFY_SOCKET"] = self._listener.getsockname()
        try:
            table.start()
            state = "active", "running"
        except BadInput:  # status 2
            state = "failed", "failed"
        except CheckFailed:
            state = "activating", "auto-restart"
        while not (said := self._listener.recv(4096).decode()).startswith("STATUS="):
            pass
        self.set(*state, said.removeprefix("STATUS="))
        return state[1]


@pytest.fixture
def systemd(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        yield Systemd(tmp_path, listener)


@pytest.fixture
def browser_command(tmp_path):
    return [chromium_path(), "--headless", "--no-sandbox", f"--user-data-dir={tmp_path}/profile"]


@pytest.fixture
def kiosk(browser_command):
    with launched(browser_command, 20) as browser:
        yield browser


def comes_to_show(keeper, browser, text):
    until(lambda: keeper.look() or text in (browser.evaluate("document.body.innerText") or ""), 60)


def test_the_screen_says_why_there_is_no_table_and_then_goes_back(new_table, systemd, kiosk):
    table, keeper = new_table(config={"started": False}), Keeper(kiosk, "/", 20)
    table.config["game"], game = "<b>poker", table.config["game"]
    assert systemd.start(table) == "failed"
    comes_to_show(keeper, kiosk, "<b>poker")
    comes_to_show(keeper, kiosk, words.BAD_CONFIG)

    table.config["game"] = game
    with socket.create_server(("127.0.0.1", table.screen.port)):
        assert systemd.start(table) == "auto-restart"
    comes_to_show(keeper, kiosk, "Address already in use")
    systemd.set("activating", "start")
    keeper.look()
    assert words.WAITING in kiosk.evaluate("document.body.innerText")

    systemd.set("active", "running", f"Showing the table on port {table.screen.port}")
    until(lambda: keeper.look() or "chrome-error" in (kiosk.evaluate("location.href") or ""))
    assert systemd.start(table) == "running"
    comes_to_show(keeper, kiosk, "Paytables")

    systemd.set("")  # it is too busy to answer, which is no reason to leave a good page
    keeper.look()
    assert kiosk.evaluate("location.port") == str(table.screen.port)

    kiosk.go("chrome://kill")
    until(lambda: kiosk.evaluate("1") is None)
    comes_to_show(keeper, kiosk, "Paytables")

    kiosk.evaluate("document.querySelector('#screen').remove()")  # as if a script hadn't loaded
    systemd.set("active", "running", f"Showing the table on port {table.screen.port}")
    Keeper(kiosk, "/", 0).look()
    comes_to_show(keeper, kiosk, "Paytables")


def test_the_sign_keeps_its_paytables_and_tells_players_no_cause(new_table, systemd, kiosk):
    table, keeper = new_table(config={"started": False}), Keeper(kiosk, "/sign", 20)
    systemd.set("failed", "failed", "Oh: a secret")
    comes_to_show(keeper, kiosk, words.SIGN_DOWN)
    systemd.start(table)
    comes_to_show(keeper, kiosk, "Flush")
    table.stop(signal.SIGKILL)
    (table.state.private / "journal.db-wal").write_text("As Ks")
    assert systemd.start(table) == "failed"
    assert condition() == Down(words.DAMAGED_JOURNAL, words.SEE_THE_LOG)
    keeper.look()
    assert kiosk.evaluate("location.pathname") == "/sign"


def test_a_hung_page_ends_the_kiosk_so_that_it_is_started_again(systemd, kiosk):
    systemd.set("inactive")
    keeper = Keeper(kiosk, "/", 20)
    comes_to_show(keeper, kiosk, words.STOPPED)
    kiosk.evaluate("setTimeout(() => { for (;;); })")
    kiosk.patience = 0.5
    with pytest.raises(CheckFailed, match="stopped answering"):
        until(keeper.look)


def test_so_does_a_window_that_is_closed_in_a_browser_that_lives_on(kiosk):
    kiosk.evaluate("void setTimeout(window.close, 300)")
    with pytest.raises(CheckFailed, match="window has closed"):
        until(lambda: kiosk.evaluate("false"))


def test_a_browser_that_ends_ends_the_kiosk(tablectl):
    done = tablectl("kiosk", "true", "--kiosk", "/")
    assert (done.returncode, done.stderr) == (1, "tablectl: the browser has ended\n")


@pytest.mark.parametrize(
    ("unit", "down"),
    [
        (("activating", "start"), Down(words.STARTING)),
        (("activating", "start-pre"), Down(words.STARTING, words.WAITING_FOR_DISK)),
        (("inactive", "dead", "", "71"), Down(words.STARTING, words.WAITING_FOR_DISK)),
        (("inactive", "dead", "Old: news"), Down(words.STOPPED, words.HOW_TO_START)),
        (("failed", "failed"), Down(words.STOPPED, words.SEE_THE_LOG)),
        (("deactivating", "stop-sigterm"), Down(words.STOPPING)),
        (
            ("activating", "auto-restart", "Showing the table on port 1"),
            Down(words.WAITING, words.SEE_THE_LOG),
        ),
    ],
)
def test_each_state_of_the_unit_has_its_words(systemd, unit, down):
    systemd.set(*unit)
    assert condition() == down


@pytest.mark.parametrize("trouble", ["in use", "not mounted", "not writable"])
def test_trouble_with_the_state_directory_is_tried_again(new_table, systemd, trouble):
    table = new_table(config={"started": False})
    with ExitStack() as stack:
        if trouble == "in use":
            stack.enter_context(table.state.locked())
        elif trouble == "not mounted":
            table.state.root.symlink_to("nowhere")
        else:
            table.state.private.mkdir(parents=True)
            (table.state.private / ".signing.key.new").mkdir()
        assert systemd.start(table) == "auto-restart"
    title, cause = condition()
    assert (title, str(table.state.root) in cause) == (words.WAITING, True)


@pytest.mark.parametrize("is_journal", [True, False])
def test_only_the_journal_is_told_each_line_s_priority(tmp_path, is_journal):
    script = """from controller import logs; from controller.cli.main import main
logs.configure("info"); logs.log.info("a"); logs.log.warning("b"); main()"""
    with (tmp_path / "stream").open("w+") as stream:
        file = os.fstat(stream.fileno())
        named = {"JOURNAL_STREAM": f"{file.st_dev}:{file.st_ino + (not is_journal)}"}
        command = [sys.executable, "-c", script, "check", tmp_path / "none.yaml"]
        subprocess.run(command, stderr=stream, env=os.environ | named)
    lines = (tmp_path / "stream").read_text().splitlines()
    assert [line[:3] for line in lines] == (
        ["<6>", "<4>", "<3>"] if is_journal else ['{"e', '{"e', "tab"]
    )
    assert json.loads(lines[1].removeprefix("<4>"))["level"] == "warning"
