"""Paper and the console, in the locale that the table last started with."""

import re
from html import unescape

import pytest
from playwright.sync_api import expect

from controller.poker.money import Currency
from tests.books.keeping import kept
from tests.console import Client, running_console, sign_in
from tests.in_process import tablectl

PLAIN_FORMS = r"€\d|\d\.\d\d\b(?!\.)|2026-\d"


def start(pit, **locale):
    pit.recorder.note("started", version="0", digest="", digest_changed=False, **locale)
    pit.publish()


@pytest.fixture
def pit(tmp_path):
    rules = {"confirm_payout": 10, "side_bets": {"pocket_aces_plus": "none"}}
    with kept(tmp_path / "state", rules=rules, currency=Currency(symbol="€")) as pit:
        start(pit, locale="de_DE")
        pit.open(10_000)
        pit.does("fill", chips={25: 80, "0.5": 3}, slip="2026-03-02")
        pit.does("buy_in", seat=1, amount=1500)
        pit.deal()
        pit.does("resume")
        pit.press()
        pit.does("amend", round=1, seat=1, pay="7.50", reason="short")
        pit.at("2026-03-01 16:00")
        pit.close(1234.5)
        pit.publish()
        yield pit


def audit(pit, command, *words):
    done = tablectl("audit", command, "--state", pit.state.root, *words)
    assert done.returncode == 0, done.stderr
    return done.stdout


def text_of(page):
    return " ".join(unescape(re.sub("<style>.*</style>|<[^>]*>", " ", page, flags=re.S)).split())


def test_paper_is_in_the_table_s_locale_or_the_one_that_is_asked_for(pit):
    sheets = text_of(audit(pit, "sheet", "--with-slips"))
    for words in "Closer 11.234,50 €", "0,50 € 20.000 10.000,00 €", "01.03.2026 08:00 2 Fill":
        assert words in sheets
    assert not re.search(PLAIN_FORMS, sheets.replace("Fill slip 2026-03-02", ""))
    assert "Fill slip 2026-03-02" in sheets

    round = text_of(audit(pit, "show", 1, "--html"))
    for words in "Blind 5,00 PAY 3:2 7,50", "pay 7,50 to seat 1", "wins 17,50 €", "Ante: 5,00":
        assert words in round
    assert not re.search(PLAIN_FORMS, round)

    assert "Total 2 001,50 €" in text_of(audit(pit, "sheet", "--entry", 2, "--locale", "cs-CZ"))
    assert "wins €17.50" in text_of(audit(pit, "show", 1, "--html", "--locale", "en_IE"))
    refused = tablectl("audit", "sheet", "--state", pit.state.root, "--locale", "cz_CZ")
    assert "did you mean cs_CZ?" in refused.stderr


def test_what_programs_read_is_the_same_and_the_last_start_decides(pit):
    asked = ("days", "--csv"), ("days", "--json"), ("show", 1, "--json"), ("sheet", "--json")
    before = [audit(pit, *each) for each in asked]
    for locale in {}, {"locale": "xx_FUTURE"}:
        start(pit, **locale)
        assert [audit(pit, *each) for each in asked] == before
        assert "Closer €11,234.50" in text_of(audit(pit, "sheet"))


def test_no_page_of_the_console_is_left_plain(pit, page, tmp_path):
    pages = {
        "live": "wins 17,50 €",
        "search?round=1": "+17,50",
        "round/1/1": "Amended 01.03.2026",
        "days?day=2026-03-01": "01.03.2026 08:00 to 01.03.2026 16:00",
        "reports?day=2026-03-01": "1.500,00 €",
        "events?day=2026-03-01": "7,50 €",
        "players?day=2026-03-01": "1.500 €",
    }
    with running_console(tmp_path, "console", "--state", pit.state.root) as port:
        sign_in(page, port)
        for address, words in pages.items():
            page.goto(f"http://127.0.0.1:{port}/#{address}")
            expect(page.locator("#page")).to_contain_text(words)
            shown = page.locator("#page").inner_text().replace("slip 2026-03-02", "")
            assert not re.search(PLAIN_FORMS, shown), address
        expect(page.get_by_label("Gaming day")).to_have_value("2026-03-01")
        assert "2.001,50\xa0€" in Client(port).sign_in()("days/1/1/entry/2")[1].decode()


def test_the_console_s_own_locale_comes_first_even_on_a_wall(pit, page, tmp_path):
    arguments = "console", "--state", pit.state.root, "--locale", "cs_CZ"
    with running_console(tmp_path, *arguments) as port:
        sign_in(page, port)
        page.get_by_role("button", name="Use as wall monitor").click()
        expect(page.locator("nav")).to_have_text("Wall monitor")
        expect(page.locator(".feed")).to_contain_text("1. 3. 2026 08:01:00")
