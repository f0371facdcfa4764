"""Two quick taps have the effect of one, on every control."""

import re
import time
from functools import partial
from itertools import cycle

import pytest
from playwright.sync_api import expect

from hardware_sim.bench import SUPERVISOR
from tests.browser import SCRIPTS, SIZES, Display, QuickDisplay
from tests.display.books import tray_entries
from tests.pit import STUD, heads_up
from tests.repeats import kinds_and_then_all

GAPS_MS = (100, 200, 300)
KINDS = {
    r".*: (Close|Back|⌫)": r"\1",
    r".*: [\w,.-]": "a key",
    r"(.*): \$?[\d,.]+": r"\1: an amount",
    r"(.*): \w+ of (spades|hearts|diamonds|clubs)": r"\1: a card",
    r"(.*): \d+(Seat \d|Dealer), card.*": r"\1: a card that was read",
}


def kind_of(name):
    """Controls of a kind do the same thing, with another value or on another sheet."""
    found = (
        x.expand(kind) for pattern, kind in KINDS.items() if (x := re.fullmatch(pattern, name))
    )
    return next(found, name)


class Crawl:
    """Finds every sheet that can be reached, and taps `every` control twice, or each kind."""

    def __init__(self, page, table, every):
        self.page, self.found, self.still_on = page, set(), None
        self.every, self.gaps = every, cycle(GAPS_MS)
        page.add_init_script(path=SCRIPTS / "crawler.js")
        self.display = QuickDisplay.open(page, table)
        staff = {"badge": vars(SUPERVISOR), "dealer": table.view["dealt_by"]}
        page.evaluate("staff => { Object.assign(crawler, staff); clock.stop() }", staff)

    def look(self, answered=True, ms=0):
        return self.page.evaluate("how => crawler.look(how)", {"answered": answered, "ms": ms})

    def from_main_screen(self, step):
        self.display.at_step(step)
        self.page.evaluate("crawler.go([])")
        # The main screen's controls, and the way through a sign-in, lead elsewhere in another step.
        self.found = {name for name in self.found if not re.match("main:|.*your.*: OK", name)}
        paths = self.new_controls([], self.look())
        for path, name in paths:
            paths += self.new_controls(path, self.tap_twice(path, name))

    def new_controls(self, path, seen):
        new = [([*path, i], name) for i, name in enumerate(seen["names"]) if name not in self.found]
        known = set(map(kind_of, self.found))
        self.found |= {name for _, name in new}
        kinds = {kind_of(name): (way, name) for way, name in reversed(new)}
        return new if self.every else sorted(kinds[kind] for kind in kinds.keys() - known)

    def tap_twice(self, path, name):
        """A control that asks the daemon is tapped again both before the answer and after it."""
        *sheet, index = path
        way = None if sheet == self.still_on else sheet
        control = self.page.evaluate("([way, index]) => crawler.aim(way, index)", [way, index])
        self.still_on = sheet if control["key"] else None
        tap = partial(self.page.mouse.click, control["x"], control["y"])
        gap = next(self.gaps)

        tap()
        once = self.look(answered=False, ms=gap)
        assert once["taken"] == 1, f"{name} ignored its first tap"
        if once["sent"]:
            tap()
            assert self.look(answered=False) == once, f"a second tap on {name} did something"
            once = self.look(ms=GAPS_MS[-1] - gap)
        tap()
        twice = self.look()
        if control["key"]:
            assert twice["taken"] == 2, f"{name} ignored its second tap"
        else:
            assert twice == once, f"a second tap on {name} did something"
        return twice


@pytest.mark.timeout(600)  # it visits some five hundred controls
@kinds_and_then_all
def test_every_control_on_every_sheet_takes_two_taps_as_one(page, new_table, every):
    table = new_table(STUD, seats=2, sensors="presence", rules={"deal": "packets"})
    table.supervisor("open_table", tray={5: 20})
    table.supervisor("close_table", tray={5: 20})
    table.supervisor("open_table", tray={5: 19})
    table.dealer("buy_in", amount=100)
    table.chips(1, ante=1)
    table.dealer("stake", seat=1, spot="ante", amount=10)
    table.draw("9c 9d 4h 4s 2c  As Kd 7c 5d 3h")
    table.press()
    table.press()
    crawl = Crawl(page, table, every)
    crawl.from_main_screen("betting")

    table.dealer("toke", seat=1, spot="ante", amount=1)
    table.draw("9d 9c 4s 4h 2d  Ah Kd 7c 5d 3h")
    table.chips(1, exchange=1, bet=1)
    table.draw("9h")
    table.shoe.make_noise()
    expect(page.locator(".hold")).to_be_visible()
    crawl.from_main_screen("decide_again")

    table.supervisor("resume")
    table.press()
    crawl.from_main_screen("showdown")
    reached = {"Same as last round", "Fold", "Toke", "Sign out", "Live", "Confirm", "space", "More"}
    reached |= {"Book $20", "Free the seat", "Tray checked", "Another value", "Another dealer"}
    assert {"Strikethisentrycheckitandsign: Confirm", "Closercheckitandsign: Confirm"} < crawl.found
    assert reached <= {name.partition(": ")[2] for name in crawl.found}
    assert len(crawl.found) > 400


@pytest.fixture
def finger(browser):
    """A touch screen on the real clock. A tap carries its own time, so a busy machine can't
    stretch the gap."""
    page = browser.new_page(viewport=SIZES["800x480"], has_touch=True)
    session = page.context.new_cdp_session(page)

    def tap_twice(control, gap_ms):
        expect(control).to_be_enabled()
        box = control.bounding_box()
        point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        first = time.time()
        for when in first, first + gap_ms / 1000:
            time.sleep(max(0, when - time.time()))
            for type, points in ("touchStart", [point]), ("touchEnd", []):
                touch = {"type": type, "touchPoints": points, "timestamp": when}
                session.send("Input.dispatchTouchEvent", touch)

    yield page, tap_twice
    page.close()


def test_a_finger_that_taps_twice_plays_a_round_as_if_it_tapped_once(finger, new_table):
    page, tap_twice = finger
    table = new_table(STUD, seats=2, sensors="presence", rules={"deal": "packets"})
    display, commands = Display.open(page, table), []
    page.on("request", lambda r: r.url.endswith("command") and commands.append(r.post_data_json))
    next_key = page.get_by_role("button", name="NEXT")

    table.chips(1, ante=1)
    expect(display.seat(1)).to_contain_text("●")
    tap_twice(display.seat(1), 300)
    tap_twice(display.button("25"), 150)
    expect(display.seat(1)).to_contain_text("25")
    table.draw("9c 9d 4h 4s 2c  As Kd 7c 5d 3h")
    table.chips(1, exchange=1, bet=1)
    table.draw("9h")
    display.at_step("decide_again")
    tap_twice(next_key, 300)
    display.at_step("showdown")
    tap_twice(display.seat(1), 200)
    tap_twice(display.button("2 of clubs"), 100)
    expect(display.seat(1)).to_contain_text("PAY 350")
    tap_twice(next_key, 250)
    display.at_step("betting")
    tap_twice(page.get_by_role("button", name="Recall"), 200)
    tap_twice(display.button(re.compile("Round 1")), 200)
    tap_twice(display.button("Live"), 300)
    expect(next_key).to_be_enabled()
    assert [each["do"] for each in commands] == ["stake", "next", "discard", "next"]


def test_a_finger_that_taps_twice_books_one_buy_in_and_one_fill(finger, new_table):
    page, tap = finger
    table = new_table(config={"chips": [100, 25, 5]})
    table.supervisor("open_table", tray={100: 10})
    display, gaps = Display.open(page, table), cycle((150, 300))

    def twice(*labels):
        for label in labels:
            tap(page.get_by_role("button", name=label, exact=True), next(gaps))

    twice("Buy-in", "Seat 2", "5", "0", "OK", "Book $5,500")
    display.footer("Supervisor")
    display.sign_in(SUPERVISOR)
    twice("Fill", "1", "Next", "2", "Done", "7", "OK", "1", "1", "OK", "Confirm")
    expect(page.locator("#toast")).to_contain_text("Fill of $1,650 on slip 77")
    booked = [(each["do"], each["amount"]) for each in tray_entries(table, 3)]
    assert booked[1:] == [("buy_in", "5500.00"), ("fill", "1650.00")]


def test_steady_controls_take_touches_while_cards_are_dealt(page, new_table):
    table = new_table()
    table.chips(1, ante=5, blind=5)
    table.chips(2, ante=5, blind=5)
    display = QuickDisplay.open(page, table)
    page.evaluate("clock.stop(), clock.skip(1000)")  # what begins to rest now never wakes
    display.seat(2).hover()
    page.mouse.down()
    table.draw("Ah Kc 9h Kd")
    expect(page.locator(".card.back")).to_have_count(4)
    for steady in display.seat(1), page.get_by_role("button", name="Supervisor"):
        expect(steady).to_be_enabled()
    page.mouse.up()
    expect(display.sheet).to_contain_text("Seat 2")


def test_next_ignores_a_touch_that_began_before_its_meaning_changed(page, new_table):
    table = heads_up(new_table(), play=7)
    table.chips(1, play=5)
    display = Display.open(page, table)
    next_key = page.get_by_role("button", name="NEXT")
    expect(next_key).to_be_enabled()
    next_key.hover()
    page.mouse.down()
    table.press()
    display.at_step("showdown")
    expect(next_key).to_be_enabled()
    page.mouse.up()
    display.footer("Paytables")
    assert table.screen.catch_up()["step"] == "showdown"
