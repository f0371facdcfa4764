"""What the first page tells a shift manager."""

import re
from unittest import mock

from playwright.sync_api import expect

from controller.audit.proving.source import StateSource
from controller.audit.searching.index import Index
from controller.surveillance import concerns, lookout
from controller.surveillance.lookout import Lookout
from tests import logs
from tests.books.keeping import kept
from tests.console import running_console, sign_in
from tests.waiting import until


def looked_at(catalog):
    watch = Lookout(catalog)
    with watch.running():
        until(lambda: not watch.attention([])["checking"], 60)
    return [(each["kind"], each["text"]) for each in watch.attention([])["concerns"]]


def test_trays_that_differ_and_reportable_cash_are_listed_until_put_right_or_old(tmp_path):
    with kept(tmp_path, rules={"report_cash": 1000}) as pit:
        pit.open()
        pit.does("seat_player", seat=1, player="77")
        pit.does("buy_in", seat=1, amount=1200)
        pit.does("buy_in", seat=2, amount=1500)
        pit.does("buy_in", seat=3, amount=9000)
        pit.does("strike", entry=4)
        pit.deal()
        pit.close(-2700 - 17.5 - 25)
        pit.open(5000)
        short, opener, card, cardless = looked_at(pit.index())
        assert short == ("tray", "T1: the tray won $25.00 less than the hands say, on 2026-03-01")
        assert opener[1].startswith("T1: The tray opened with $5,000")
        assert card[1].startswith("Card 77 bought in for $1,200.00 at T1")
        assert cardless[1].startswith("T1: Seat 2 has bought in for $1,500")

        pit.count("recount", 7257.5)
        assert looked_at(pit.index()) == [short, card, cardless]
        pit.at("2026-03-03 08:00")
        pit.presence = True
        pit.deal()
        pit.close()
        [(kind, text)] = looked_at(pit.index())
        assert (kind, "1 closed tray at T1 can't be compared" in text) == ("unchecked", True)


def test_a_check_that_cannot_be_made_says_so(tmp_path, monkeypatch):
    index = Index(StateSource(logs.history(tmp_path, 1)))
    index.refresh()
    monkeypatch.setattr(concerns, "find_spec", lambda _: None)
    monkeypatch.setattr(concerns, "days", lambda *_: 1 / 0)
    assert [text.split(": ")[:2] for _, text in looked_at(index)] == [
        ["Suspects can't be checked", "judging decisions needs NumPy"],
        ["Trays can't be checked", "the check failed with ZeroDivisionError"],
    ]


def test_nothing_is_worked_out_again_until_the_log_grows(tmp_path, monkeypatch):
    index, check = Index(StateSource(logs.history(tmp_path, 1))), mock.Mock(return_value=[])
    index.refresh()
    monkeypatch.setattr(lookout, "CHECKS", {"trays": check})
    monkeypatch.setattr(lookout, "ASK_SECONDS", 0.001)
    with mock.patch.object(index, "flaws", wraps=index.flaws) as looks, Lookout(index).running():
        until(lambda: looks.call_count > 3)
        assert check.call_count == 1
        logs.history(tmp_path, 1)
        index.refresh()
        until(lambda: check.call_count == 2)


def test_one_table_is_calm_then_held_then_silent_and_an_incident_keeps_its_own_time(
    page, new_table, tmp_path
):
    table = new_table()
    table.chips(1, ante=5, blind=5)
    table.draw("Ah Kc")
    table.chips(2, ante=5)
    where = "--state", table.state.root, "--live-port", table.screen.port
    with running_console(tmp_path, "console", *where) as port:
        sign_in(page, port)
        attention, feed = page.get_by_label("Attention"), page.locator(".feed small").last
        expect(attention).to_contain_text("✓ Nothing needs attention")
        expect(feed).to_contain_text("still open")
        unsealed = feed.inner_text().partition(" · ")[0]
        table.draw("Ah")
        expect(attention.locator("li")).to_have_text(re.compile("^HeldSIM: .+"))
        expect(attention).to_contain_text(table.view["holds"][0]["text"])
        table.supervisor("void", reason="A duplicate card")
        table.press()
        expect(feed).to_have_text(f"{unsealed} · Round 1")
        table.stop()
        expect(attention.locator("li")).to_have_text("SilentSIM: Its daemon isn't answering")


def test_a_table_s_alerts_and_lost_devices_are_one_concern():
    status = {"held": False, "alerts": ["The disk is nearly full"], "lost": ["shoe"]}
    assert [each["text"] for each in concerns.of_table("T1", status, "")] == [
        "T1: The disk is nearly full. The shoe is out of order"
    ]
