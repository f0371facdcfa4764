"""Showing and exporting the floor's rounds, and its console."""

import json
import re
import time

from playwright.sync_api import expect

from controller.audit.proving.source import StateSource
from controller.audit.state_dir import StateDir
from controller.floor import watched
from controller.floor.catalog import FloorCatalog
from controller.floor.database import Database
from hardware_sim.demo.floor import layout_for
from hardware_sim.demo.past import write_past
from tests import logs
from tests.books.keeping import kept
from tests.console import Client, running_console, sign_in
from tests.floor.linked import sql
from tests.floor.test_floor import enrolled, following, push
from tests.in_process import tablectl
from tests.pit import HOLDEM, STUD
from tests.waiting import until


def test_show_and_export_give_what_the_table_s_own_log_does(dsn, tmp_path):
    def floor(*words):
        return tablectl("floor", *words, "--dsn", dsn)

    old = logs.history(tmp_path / "old", 1, "T1")
    push(enrolled(dsn, old, "T1"), StateSource(old))
    with kept(tmp_path / "new") as pit:
        for _ in range(4):
            pit.deal()
        pit.does("amend", round=2, seat=1, pay=25)
        pit.publish()
    push(enrolled(dsn, pit.state, "T1", "The SD card failed"), StateSource(pit.state))

    for words in ["show", 2], ["export", "--round", "2-3", "--amendments"]:
        own = tablectl("audit", *words, "--state", pit.state.root).stdout
        assert floor(*words, "--table", "t1").stdout.replace("T1, log 2,", "T1,") == own != ""
    assert floor("export", "--log", 2).stdout.encode().splitlines() == logs.lines_of(pit.state)
    for words in ["show", 1], ["export"], ["export", "--seat", 1]:
        refused = floor(*words, "--table", "T1")
        assert (refused.returncode, refused.stdout) == (2, "")
        assert f"log 1 (table T1, key {logs.key_of(old)[:8]}) and log 2" in refused.stderr

    third = "SELECT seq FROM rounds WHERE round = 3"
    sql(dsn, f"UPDATE segments SET lines = replace(lines, '17.50', '97.50') WHERE seq = ({third})")
    listed = floor("rounds", "--log", 2, "--json")
    assert [json.loads(line)["round"] for line in listed.stdout.splitlines()] == [1, 2, 4]
    assert (listed.returncode, "lack round 3 of table T1" in listed.stderr) == (1, True)


def test_a_slow_search_is_not_taken_for_a_hung_server(dsn, monkeypatch):
    monkeypatch.setattr(watched, "ASK_AFTER_SECONDS", 0.05)
    assert list(FloorCatalog(Database.at(dsn)).select("SELECT 1 FROM pg_sleep(0.5)")) == [(1,)]


def test_when_postgresql_stops_answering_the_pit_says_so_and_a_search_gives_up(
    server, dsn, page, tmp_path
):
    state = logs.history(tmp_path / "state", 1)
    push(enrolled(dsn, state), StateSource(state))
    with running_console(tmp_path, "floor", "serve", "--dsn", dsn) as port:
        ask = Client(port).sign_in()
        assert ask("rounds")[0] == 200
        sign_in(page, port)
        expect(page.locator(".pit")).to_contain_text("0 live tables, 1 never heard from")
        with server.hung():
            expect(page.get_by_role("alert")).to_contain_text("isn't answering", timeout=10_000)
            expect(page.locator(".pit")).to_have_count(0)
            status, content, _ = ask("rounds")
            assert (status, b"it has stopped answering" in content) == (409, True)
        expect(page.locator(".pit")).to_be_visible()
        expect(page.get_by_role("alert")).to_be_empty()
        assert ask("rounds")[0] == 200


def test_the_pit_lists_what_needs_attention_and_each_links_to_its_page(
    dsn, page, new_table, tmp_path
):
    for number, game in (1, HOLDEM), (2, STUD):
        state = StateDir(tmp_path / f"T{number}")
        house = layout_for(game).model_copy(update={"rules": {"report_cash": 10_000}}).house()
        write_past(house, number, state, f"T{number}")
        push(enrolled(dsn, state, f"T{number}"), StateSource(state))
    table = new_table()
    table.chips(1, ante=5, blind=5)
    table.draw("Ah Ah")
    happened = table.view["recent"][0]["time"]
    until(lambda: time.strftime("%FT%T", time.gmtime(time.time() - 1)) > happened)
    with (
        following(enrolled(dsn, table.state), table.state, tmp_path, table.screen.port),
        running_console(tmp_path, "floor", "serve", "--dsn", dsn, "--zone", "UTC") as port,
    ):
        sign_in(page, port)
        concerns = page.get_by_label("Attention").locator("li")
        expected = [
            f"HeldSIM: {table.view['holds'][0]['text']}",
            *(f"SilentT{number}: Never heard from" for number in (1, 2)),
            "SuspectCard 9005, at T1: decisions fit the hidden cards. Review the video",
            re.compile(r"T2: the tray won \$500.00 less than the hands say"),
            re.compile(r"Card 7001 bought in for \$11,000.00 at T1 and T2"),
        ]
        expect(concerns).to_have_text(expected, timeout=120_000)
        expect(page.locator(".feed .open")).to_contain_text(happened[:19].replace("T", " "))
        for kind, shows in ("Suspect", "Card 9005"), ("Tray", "500.00"), ("cash", "11,000"):
            concerns.filter(has_text=kind).get_by_role("link").click()
            expect(concerns).to_have_count(0)
            expect(page.locator("main")).to_contain_text(shows)
            page.go_back()

        sql(dsn, "UPDATE logs SET test = false WHERE name = 'SIM'")
        expect(page.locator(".pit h2").first).to_contain_text("1 live table, 2 never heard from")
