"""The console's own log of its users."""

import json
import os

import pytest
from playwright.sync_api import expect

from controller.errors import BadInput
from controller.surveillance.door import Door
from hardware_sim.console import CONSOLE_USER
from tests import logs
from tests.console import Client, running_console, sign_in
from tests.in_process import tablectl


@pytest.fixture(scope="module")
def console(tmp_path_factory):
    folder = tmp_path_factory.mktemp("console")
    export = logs.save(folder / "export.jsonl", logs.lines_of(logs.history(folder / "state", 2)))
    with running_console(folder, "console", export) as port:
        yield folder, port


@pytest.fixture
def file(console):
    path = console[0] / "access.jsonl"
    path.write_text("")
    return path


def test_it_has_who_came_and_what_they_searched_for_viewed_and_took_away(console, file):
    ask = Client(console[1])
    ask("sign-in", {**CONSOLE_USER, "password": "a wrong guess"})
    ask("sign-in", {"id": "my-password-by-mistake", "password": ""})
    ask.sign_in()
    for path in ["choices", *["rounds?seat=3&since="] * 20, "round/1/2", "round/1/2/page"]:
        ask(path)
    for path in *["round/1/2/records"] * 2, "report?by=dealer&format=csv", "rounds?%1b[2J=1":
        ask(path)
    ask("sign-out", {})
    assert ask("rounds")[0] == 401

    def read(*words):
        return tablectl("audit", "access", "--users", console[0] / "users.json", *words).stdout

    *entries, refused, left = [json.loads(line) for line in read("--json").splitlines()]
    records = ("demo", "took_away", "round 2 of table SIM, as SIM-round-2.jsonl")
    assert [(each["user"], each["did"], each["what"]) for each in entries] == [
        ("demo", "sign_in_failed", "That id and password don't match"),
        (None, "sign_in_failed", "That id and password don't match"),
        ("demo", "signed_in", ""),
        ("demo", "searched", "rounds, seat 3"),
        ("demo", "viewed", "round 2 of table SIM"),
        ("demo", "took_away", "round 2 of table SIM, as a page to print"),
        *[records] * 2,
        ("demo", "took_away", "report, by dealer, as SIM-report-by-dealer.csv"),
    ]
    assert (refused["did"], left["did"], left["address"]) == ("refused", "signed_out", "127.0.0.1")
    text = read("--user", "test", "--since", "1h ago", "--last", 2)
    assert ("\\x1b[2J" in text, "\x1b" in text, len(text.splitlines())) == (True, False, 2)
    assert not any(secret in file.read_text() for secret in ("wrong guess", "by-mistake"))
    assert file.stat().st_mode & 0o777 == 0o600


def test_nothing_is_handed_over_that_could_not_be_logged(console, file):
    ask = Client(console[1]).sign_in()
    file.unlink()
    file.mkdir()
    try:
        for path in "rounds", "rounds", "round/1/1/records", "report?format=csv", "events":
            status, content, _ = ask(path)
            assert (status, b"can't write its log" in content) == (503, True)
        assert Client(console[1])("sign-in", CONSOLE_USER)[0] == 503
    finally:
        file.rmdir()
    assert ask("rounds")[0] == 200
    assert json.loads(file.read_text())["what"] == "rounds"


def test_it_is_read_as_a_page_past_a_line_that_a_power_cut_tore(page, console, file):
    ask = Client(console[1]).sign_in()
    with file.open("a") as torn:
        torn.write('{"time":"2026-')
    for round in range(1, 101):
        ask(f"rounds?round={round + 9}&dealer=<b>")
    sign_in(page, console[1])
    page.get_by_role("link", name="Access log").click()
    expect(page.locator("tbody tr").nth(2)).to_contain_text("rounds, round 109, dealer <b>")
    page.get_by_role("link", name="Older").click()
    last = ["Searched", "Searched", "Damaged", "Signed in"]
    expect(page.locator("tbody .tag")).to_have_text(last)
    page.get_by_label("To", exact=True).click()
    page.keyboard.type("yesterday\n")
    expect(page.get_by_text("No entry matches")).to_be_visible()


def test_with_the_users_in_a_read_only_folder_it_goes_to_the_user_s_own(tmp_path, monkeypatch):
    may = os.access  # root may write anywhere, so the folder's mode wouldn't do
    monkeypatch.setattr(os, "access", lambda at, how: how != os.W_OK and may(at, how))
    monkeypatch.delenv("STATE_DIRECTORY", raising=False)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "own"))
    door = Door("127.0.0.1", 8701, tmp_path / "users.json")
    assert door.access().path == tmp_path / "own/tablectl/access.jsonl"
    monkeypatch.setenv("XDG_STATE_HOME", "/dev/null/none")
    with pytest.raises(BadInput, match="name a file that it can write, with --access-log FILE"):
        door.access()
