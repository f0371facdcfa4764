"""The rack card, as `check --card` writes it and Chromium prints it."""

import re

import pytest
from playwright.sync_api import expect

from controller.display.sign.card import rack_card
from hardware_sim.bench import Layout, virtual_table
from tests.browser import misfits
from tests.pit import STUD
from tests.sign.felts import FELTS, LINKED, MARKUP, SHOWPIECE, setup_of


@pytest.fixture
def config_file():
    bets = {**SHOWPIECE["side_bets"], "bonus": {"label": MARKUP}}
    layout = Layout(game=STUD, rules={**SHOWPIECE, "side_bets": bets})
    with virtual_table(layout, started=False) as table:
        yield table.write_config()


def test_check_writes_a_card_that_needs_no_other_file(page, tablectl, config_file, tmp_path):
    card, fetched = tmp_path / "card.html", []
    done = tablectl("check", config_file, "--card", card)
    assert (done.returncode, str(card) in done.stdout) == (0, True)
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(card.as_uri())
    expect(page.locator(".placard h2 span")).to_have_text(["Bet", MARKUP, "Progressive"])
    for words in (
        "Test table: not for real play",
        "Ante$10 to $500",
        "Royal flush100% of the meter",
        "The meter starts at $10,000",
        "Straight flush$300",
        "Dealer qualifies with ace-king high or better",
        "Maximum payout: $50,000 per seat",
    ):
        expect(page.locator("body")).to_contain_text(words)
    assert fetched == [card.as_uri()]


def test_a_card_is_never_written_over_the_config(tablectl, config_file):
    before = config_file.read_text()
    done = tablectl("check", config_file, "--card", config_file)
    assert (done.returncode, "such as card.html" in done.stderr) == (2, True)
    assert config_file.read_text() == before


def test_a_card_that_can_t_be_written_says_why(tablectl, config_file, tmp_path):
    done = tablectl("check", config_file, "--card", tmp_path / "nowhere/card.html")
    assert (done.returncode, "card.html: No such file" in done.stderr) == (2, True)


def test_a_live_table_s_card_gives_no_amount_for_a_linked_meter(page):
    page.set_content(rack_card(setup_of(LINKED)))
    expect(page.locator(".meter")).to_have_text("A linked meter: see the sign for its amount")
    expect(page.locator("body")).not_to_contain_text("Test table")


@pytest.mark.parametrize("felt", FELTS)
def test_each_side_prints_on_one_page_of_four_inches_by_nine(page, felt):
    page.set_viewport_size({"width": 1600, "height": 1000})
    page.set_content(rack_card(setup_of(FELTS[felt], test=True)))
    assert misfits(page, "body") == []
    pages = re.findall(rb"/MediaBox \[0 0 (\d+) (\d+)\]", page.pdf(prefer_css_page_size=True))
    assert pages == [(b"288", b"648")] * page.locator(".side").count()
