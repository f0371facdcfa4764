"""The sign in Chromium, on the real daemon."""

import os
import resource
import signal
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from controller.display.control import call
from tests.browser import misfits
from tests.sign.felts import (
    FELTS,
    FULL_HOUSE,
    LANDSCAPE,
    LINKED,
    MARKUP,
    PORTRAIT,
    ROYAL,
    SHOWPIECE,
    deal_stud,
    deal_to_the_showdown,
    open_sign,
    sent_to_sign,
)
from tests.waiting import until

SMALL_SCREENS = {"width": 1280, "height": 720}, {"width": 600, "height": 800}
CROWDED = {"fullest", "longest", "four-meters"}
NO_AMOUNT = "Please ask the dealer"


@pytest.fixture
def table(new_table, page):
    started = new_table(**FELTS["stud"], seats=2)
    open_sign(page, started)
    return started


def lit(page):
    return page.locator(".lit")


def meter(page):
    return page.locator(".meter .amount")


def show_on(page, screen):
    page.set_viewport_size(screen)
    until(lambda: round(page.locator("#screen").bounding_box()["width"]) == screen["width"])


@pytest.mark.parametrize("felt", FELTS)
def test_every_line_of_any_felt_fits_and_is_large(new_table, page, felt):
    table = new_table(**FELTS[felt], seats=1)
    page.emulate_media(reduced_motion="reduce")
    page.set_viewport_size(LANDSCAPE)
    open_sign(page, table)
    posted = call(table.screen.port, "/api/rules")[1]["paytables"]
    expect(page.locator(".row")).to_have_count(sum(len(p["lines"] + p["envy"]) for p in posted))
    assert misfits(page) == []
    deal_to_the_showdown(table)
    expect(lit(page).first).to_be_visible()
    for screen in LANDSCAPE, PORTRAIT, *(SMALL_SCREENS if felt == "fullest" else ()):
        show_on(page, screen)
        assert misfits(page) == [], screen
        # Before it is scaled, so in the pixels of a full HD screen.
        size = page.locator(".row").first.evaluate("e => parseFloat(getComputedStyle(e).fontSize)")
        assert size >= (25 if felt in CROWDED else 35), screen


def test_a_round_moves_the_meter_and_lights_the_lines_that_won(page, table):
    expect(meter(page)).to_have_text("$10,000.00")
    deal_stud(table, FULL_HOUSE)
    expect(meter(page)).to_have_text("$10,000.20")
    expect(page.locator(".face, .lit")).to_have_count(0)
    table.press()
    expect(lit(page)).to_have_text(
        ["Full house7 to 1", "Full house100 to 1", "Full house100 for 1"]
    )
    expect(page.locator(".dealer")).to_have_text("KK753Pair of kings, seven kickerDealer qualifies")
    table.press()
    expect(page.locator(".face, .lit")).to_have_count(0)
    expect(page.locator(".dealer")).to_contain_text("Dealer qualifies with ace-king high")


def test_a_jackpot_lights_its_meter_and_its_envy_and_then_the_meter_starts_again(page, table):
    table.chips(2, ante=10, jackpot=1)
    deal_stud(table, f"{ROYAL} 2c 3d 8c 9s Js")
    table.press()
    expect(page.locator(".meter")).to_contain_text("Jackpot! Seat 1 hits 100%$10,000.40")
    expect(page.locator(".placard[data-wager=jackpot] .lit")).to_have_text(
        ["Royal flush100% of the meter", "Royal flush$1,000"]
    )
    table.supervisor("resume")
    table.press()
    expect(page.locator(".meter")).to_have_text("Progressive$10,000.10")


def test_a_meter_rolls_up_from_below_and_drops_at_once(page, table):
    expect(meter(page)).to_have_text("$10,000.00")
    meter(page).evaluate("""figures => {
        window.seen = [];
        const note = () => seen.push(Number(figures.textContent.replace(/[$,]/g, "")));
        new MutationObserver(note).observe(figures, {childList: true});
    }""")
    table.supervisor("set_meter", amount=250_000)
    expect(meter(page)).to_have_text("$250,000.00")
    rising = page.evaluate("seen.splice(0)")
    assert (rising == sorted(rising), rising[0] < rising[-1]) == (True, True)
    table.supervisor("set_meter", amount=20_000)
    expect(meter(page)).to_have_text("$20,000.00")
    assert page.evaluate("seen") == [20_000]


def test_it_is_sent_nothing_of_staff_or_incidents_and_no_result_that_is_in_doubt(page, table):
    deal_stud(table)
    calm = sent_to_sign(table)
    table.spoil("noise")
    table.press()
    assert (table.view["step"], table.view["held"]) == ("showdown", True)
    assert sent_to_sign(table) == calm
    table.supervisor("resume")
    expect(lit(page)).to_have_count(3)
    assert table.view["dealt_by"]["name"].encode() not in sent_to_sign(table)


def test_it_has_no_control_and_its_routes_take_no_command(page, table):
    expect(page.locator("a, button, input, [data-action]")).to_have_count(0)
    for path in "/sign", "/sign/events":
        assert call(table.screen.port, path, {"do": "next"}, table.sign_in())[0] == 405


def test_a_controller_that_dies_or_hangs_leaves_no_meter_or_hand_showing(page, table):
    deal_stud(table)
    table.press()
    expect(lit(page)).to_have_count(3)
    os.kill(table.daemon.pid, signal.SIGSTOP)
    try:
        expect(meter(page)).to_have_text(NO_AMOUNT)
        expect(page.locator(".face, .lit")).to_have_count(0)
    finally:
        os.kill(table.daemon.pid, signal.SIGCONT)
    expect(meter(page)).to_have_text("$10,000.20")

    table.stop(signal.SIGKILL)
    expect(meter(page)).to_have_text(NO_AMOUNT)
    expect(page.locator(".placard")).to_have_count(3)
    table.start()
    expect(meter(page)).to_have_text("$10,000.20")


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_a_table_that_can_t_write_its_journal_shows_no_meter(page, table):
    expect(meter(page)).to_have_text("$10,000.00")
    resource.prlimit(table.daemon.pid, resource.RLIMIT_FSIZE, (0, -1))
    table.shoe.draw("4s")
    expect(meter(page)).to_have_text(NO_AMOUNT)
    resource.prlimit(table.daemon.pid, resource.RLIMIT_FSIZE, (-1, -1))
    expect(meter(page)).to_have_text("$10,000.00")


def test_a_linked_meter_with_no_link_is_closed(new_table, page):
    open_sign(page, new_table(**LINKED))
    expect(meter(page)).to_have_text("Closed for now")
    expect(page.locator(".placard.closed .heading")).to_have_text("ProgressiveClosed")


def test_it_follows_new_limits_and_a_new_felt_whose_labels_stay_text(page, table):
    expect(page.locator(".limits")).to_have_text("Ante$10 to $500")
    table.supervisor("set_limits", spot="ante", min=25, max=1000)
    expect(page.locator(".limits")).to_have_text("Ante$25 to $1,000")
    expect(page.locator(".cap")).to_contain_text("$50,000 per seat")
    bets = {"jackpot": {"from": "stud-progressive", "label": MARKUP}}
    table.config["rules"] = {**SHOWPIECE, "side_bets": bets}
    table.cut_power()
    expect(page.get_by_text(MARKUP)).to_have_count(3)  # its meter, its paytable, and the cap
    expect(page.locator("img")).to_have_count(0)


def test_only_a_test_table_is_marked_as_one(new_table, page, table):
    expect(page.get_by_text("Test table: not for real play")).to_be_visible()
    open_sign(page, new_table(**FELTS["plainest"], config={"test": False}))
    expect(page.get_by_text("Test table")).to_have_count(0)


def test_a_page_that_the_config_names_may_frame_it(new_table, page, tmp_path):
    files = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as site:
        origin = f"http://127.0.0.1:{site.server_port}"
        table = new_table(**FELTS["stud"], config={"display": {"framed_by": [origin]}})
        sign = f"http://127.0.0.1:{table.screen.port}/sign"
        (tmp_path / "index.html").write_text(f'<iframe src="{sign}" hidden></iframe>')
        Thread(target=site.serve_forever, daemon=True).start()
        page.goto(origin)
        site.shutdown()
    frame = page.frames[1]
    expect(meter(frame)).to_have_text("$10,000.00")
    page.locator("iframe").evaluate("frame => (frame.hidden = false)")
    expect(meter(frame)).to_be_in_viewport(ratio=0.99)
    assert misfits(frame) == []
