"""The dealer's display, the sign and the small display, in a locale."""

import json
import re

import pytest
from playwright.sync_api import expect

from controller.display.control import call
from controller.display.two_lines import pages
from controller.poker.money import Currency
from controller.view.notation import notation_of
from hardware_sim.bench import SUPERVISOR
from hardware_sim.devices.pole import PoleDisplay
from tests import logs
from tests.browser import QuickDisplay, misfits, smallest_text
from tests.display.felts import MISSISSIPPI, fullest, play
from tests.display.stage import Stage
from tests.in_process import tablectl
from tests.locales.samples import cases
from tests.pit import Pit
from tests.sign.felts import FULLEST, LANDSCAPE, open_sign
from tests.waiting import until

CROWNS, EUROS = Currency(symbol="Kč"), Currency(symbol="€")
FLUSH = "Ah Kc 9h Kd 2h 7h Jh 3c 4s"


def staged(page, pit, locale):
    return Stage(page, pit, notation_of(locale, [pit.table.setup.currency]))


def test_the_page_writes_what_the_server_would(page):
    stage = Stage(page, Pit())
    rewrite = """async (text) => {
        const { learnNotation, local } = await import("/static/notation.js");
        await learnNotation();
        return local(text);
    }"""
    for stage.notation, worded, written in cases():
        assert page.evaluate(rewrite, worded) == written


def test_a_locale_comes_in_the_middle_of_a_round_and_changes_only_what_is_shown(new_table, page):
    rules = {"limits": {"ante": {"max": 1000}}, "confirm_payout": 2500}
    table = new_table(seats=2, currency=CROWNS, rules=rules, config={"started": False})
    pole = PoleDisplay(table.wire("pole"))
    table.config["small_display"] = {"port": str(pole.wire.path)}
    table.start()
    table.hire_staff()
    display = QuickDisplay.open(page, table)
    table.chips(1, ante="1001", blind="1001")
    expect(page.locator("#screen")).to_contain_text("Kč1,000")
    table.draw(FLUSH[:11])
    plain = call(table.screen.port, "/api/rules")

    table.config["locale"] = "cs-CZ"
    table.cut_power()
    expect(display.spot(1, "ante")).to_contain_text("1 001")  # with no reload
    assert call(table.screen.port, "/api/rules") == plain
    table.supervisor("resume", reason="seen at 21.40")
    table.chips(1, play=4004)
    table.draw(FLUSH[12:])
    table.press()
    expect(page.locator(".hold")).to_contain_text("wins 6 506,50 Kč before losses")
    expect(display.seat(1).locator('[data-wager="blind"]')).to_contain_text("1 501,50")
    assert "wins Kč6,506.50 before" in table.view["holds"][0]["text"]
    until(lambda: any("6 506,50 Kc" in line for line in pole.lines))
    table.supervisor("resume")
    until(lambda: pole.lines == ("S1 Blind", "PAY 1 501,50"))
    table.press()

    until(lambda: b"round_closed" in b"".join(logs.lines_of(table.state)))
    records = [json.loads(line) for line in logs.lines_of(table.state)]
    naming = [each["type"] for each in records if re.search("cs.CZ", str(each))]
    assert naming == ["started", "config_changed"]
    assert "\\xa0" not in str(records)
    assert tablectl("audit", "replay", "--state", table.state.root).returncode == 0
    printed = tablectl("audit", "show", "--state", table.state.root, 1, "--html").stdout
    assert "6\xa0506,50\xa0Kč" in printed
    assert "seen at 21.40" in printed

    page.goto(f"http://127.0.0.1:{table.screen.port}/#token={table.sign_in()}")
    display.footer("Recall")
    display.touch(re.compile("Round 1"))
    expect(display.sheet).to_contain_text("1 501,50")


@pytest.mark.parametrize(("places", "refused"), [(2, ["1,000", "1.000", "7.50"]), (3, ["1.000"])])
def test_the_pad_takes_an_amount_only_as_its_locale_writes_it(new_table, page, places, refused):
    currency = Currency(symbol="€", places=places)
    table = new_table(seats=1, sensors="presence", currency=currency, locale="de_DE")
    display = QuickDisplay.open(page, table)
    table.chips(1, ante=5)
    display.tap(display.seat(1))
    for typed in refused:
        display.type(typed)
        expect(page.locator("#toast")).to_contain_text(f"“{typed}” is not an amount")
    keyed = "1,500"[: 2 + places]
    for key in *keyed, ",":
        display.tap(display.sheet.locator(".pad").get_by_role("button", name=key, exact=True))
    expect(display.sheet.locator(".pad input")).to_have_value(keyed)
    display.touch("OK")
    stake = keyed.replace(",", ".")
    table.screen.wait("the stake", lambda view: view["seats"][0]["spots"]["ante"]["stake"] == stake)


def test_a_refusal_and_a_preview_are_rewritten(page):
    pit = Pit("caribbean-stud", {"side_bets": {"jackpot": "stud-progressive"}}, currency=EUROS)
    stage = staged(page, pit, "de_DE")
    stage.supervise(SUPERVISOR, "Correct a meter", "#5")
    expect(page.locator("#toast")).to_contain_text("10.000 €")
    stage.type("12345,6")
    expect(stage.sheet.locator(".changes")).to_contain_text(
        re.compile(r"10\.000\s€.*12\.345,60\s€")
    )


def test_the_fullest_felt_still_fits(page):
    stage = staged(page, fullest(MISSISSIPPI, currency=CROWNS), "cs_CZ")
    list(play(stage.pit))
    stage.fits()
    assert smallest_text(page, ".spot b, .verdict:not(.gone) > b") >= 13
    stage.footer("Paytables")
    expect(stage.sheet).to_contain_text(re.compile(r"Envy.*Royal flush1\s000\sKč"))
    stage.fits()


def test_so_does_the_fullest_sign(new_table, page):
    table = new_table(seats=1, rules=FULLEST, currency=CROWNS, locale="cs_CZ")
    page.set_viewport_size(LANDSCAPE)
    open_sign(page, table)
    expect(page.locator(".meter .amount").first).to_have_text("12 345 678,90 Kč")
    for words in "25 Kč to 10 000 Kč", "2 500 000 Kč per seat", "Royal flush1 000 Kč":
        expect(page.locator("#screen")).to_contain_text(words)
    assert not re.search(r"Kč\d{2}|\d,\d{3}", page.locator("#screen").inner_text())
    assert misfits(page) == []


def test_the_small_display_leaves_out_a_sign_that_it_lacks():
    pit = Pit(rules={"limits": {"ante": {"max": 1000}}}, currency=EUROS)
    pit.chips(1, ante=2000, blind=2000)
    shown = pages({**pit.view, "stopped": False}, 20, notation_of("fr_FR", [EUROS]))
    text = " ".join(line for page in shown for line in page)
    assert text.isascii()
    assert "1 000" in text
