"""No text is cut off or overlapped, at seven full seats with stakes of any size."""

import re
from decimal import Decimal

import pytest
from playwright.sync_api import expect

from hardware_sim.bench import SUPERVISOR
from tests import tour
from tests.browser import SIZES, Display, QuickDisplay, misfits, resize, smallest_text
from tests.console import running_console, sign_in
from tests.pit import HOLDEM, STUD, heads_up
from tests.repeats import case

EACH_ONCE = (HOLDEM, "presence"), (STUD, "amounts")
MOST = Decimal("1000000.50")
ANTES = dict(enumerate([MOST, 100_000, 10_000, Decimal("1250.50"), 25, MOST, 999_999], 1))
RULES = {
    "deal": "packets",
    "limits": {"ante": {"min": "10.50", "max": str(MOST)}},
    "max_payout": "900000000.50",
    "confirm_payout": 100_000_000,
    "quick_amounts": [5, "1250.50", 100_000, str(MOST)],
}


class HighRollers:
    """Seat 1 gets a royal flush, seat 6 tokes on every spot, and seat 7 folds."""

    def __init__(self, page, table):
        self.page, self.table = page, table
        self.display = QuickDisplay.open(page, table)
        self.sizes = [SIZES["800x480"], SIZES["1280x800"]]  # the first is the page's now

    def check(self):
        view = self.table.screen.catch_up()
        self.display.at_step(view["step"])
        if not view["held"]:
            expect(self.page.locator("#screen .prompt")).to_have_text(view["prompt"])
        self.page.locator("body:not([aria-busy])").wait_for()
        assert misfits(self.page) == []
        self.sizes.reverse()
        resize(self.page, self.sizes[0])
        assert misfits(self.page) == []

    def bet(self, seats, times, *spots, keyed=True):
        for seat in seats:
            amount = times * ANTES[seat]
            toke = MOST if seat == 6 else 0
            self.table.chips(seat, **dict.fromkeys(spots, amount + toke))
            for spot in spots:
                if toke:
                    self.table.dealer("toke", seat=seat, spot=spot, amount=str(toke))
                if keyed:
                    self.table.dealer("stake", seat=seat, spot=spot, amount=str(amount))

    def holdem(self, keyed):
        self.bet(ANTES, 1, "ante", "blind", "five_card_bonus", "pocket_aces_plus", keyed=keyed)
        self.check()
        self.table.draw("Ah Kh  9h 8h  Qs Qd  4d 5c  Jc Js  As Ad  7s 2c  Qc 7d")
        self.bet(range(1, 7), 4, "play", keyed=keyed)
        self.table.draw("Qh Jh Th 3d 3c" if keyed else "Jh Qh 3d Th 3c")

    def stud(self, keyed):
        self.bet(ANTES, 1, "ante", "bonus", keyed=keyed)
        self.check()
        self.table.draw("Ah Kh Qh Jh Th" if keyed else "Th Jh Qh Kh Ah")
        self.table.draw("9c 9d 4h 4s 2c  2d 6d 8d Jd Qc  Tc Td Ts 3c 8h  Qs Qd 7h 7d 3s")
        self.table.draw("5s 6s 7s 8s 9s  2s 2h 6h 6c Js  As Kd 7c 5d 3h")
        self.bet(range(1, 7), 2, "bet", keyed=keyed)
        self.bet((2, 3), 1, "exchange", keyed=keyed)
        self.table.draw("2c 9h 4d")

    def to_the_showdown(self, game, keyed):
        self.holdem(keyed) if game == HOLDEM else self.stud(keyed)
        self.table.chips(2, ante=0)
        self.check()
        self.table.press()
        self.check()

    def visit(self, *steps):
        for step in steps:
            self.display.steps(step)
            self.check()

    def look_at_the_dealer_s_sheets(self):
        paytables = self.page.get_by_text("Paytables")
        for control in self.display.seat(6), self.page.locator(".notices"), paytables:
            self.display.tap(control)
            self.check()
            self.display.touch("Close")
        self.display.footer("Recall")
        self.visit(re.compile("Round 1"), "Back", "First")
        self.display.touch("Live")

    def look_at_the_supervisor_s_sheets(self):
        self.display.supervise(SUPERVISOR, "Correct a stake")
        self.visit("Seat 6", "Ante", "#999999.75", "#1000000.25", "Keyboard", "Back")
        for ruling, *steps in [
            ("Enter a card", "Q of spades"),
            ("Missed card", re.compile(r"^1\s*Seat")),
        ]:
            self.visit(ruling, *steps)
            self.display.touch("Back")
        self.visit("Void the round", "Misdeal", "Confirm")
        self.display.supervise(SUPERVISOR)
        self.visit("Change limits", "Ante", "#1000000.50", "#2000000.50")


@pytest.mark.parametrize(
    ("game", "sensors"),
    [
        case(game, sensors, repeats=(game, sensors) not in EACH_ONCE)
        for game in (HOLDEM, STUD)
        for sensors in ("amounts", "presence")
    ],
)
def test_the_largest_stakes_fit_the_table_and_its_sheets(page, new_table, game, sensors):
    table = new_table(game, seats=7, sensors=sensors, rules=RULES, config={"table": "BJ-HIGH-12"})
    pit = HighRollers(page, table)
    display = pit.display
    pit.to_the_showdown(game, keyed=True)
    expect(page.locator(".seats")).to_contain_text("PAY 500,000,250")
    if game == STUD:
        expect(display.seat(1)).to_contain_text("table maximum")
        display.tap(display.seat(3))
        pit.visit("Q of clubs")
    table.supervisor("set_stake", seat=6, spot="ante", amount="1000000.25")
    table.supervisor("resume")
    expect(display.seat(6)).to_contain_text("Corrected")
    pit.check()
    table.press()
    table.clear()

    pit.to_the_showdown(game, keyed=False)  # on light sensors, every stake is now assumed
    pit.look_at_the_dealer_s_sheets()
    if (game, sensors) in EACH_ONCE:  # the others add nothing
        pit.look_at_the_supervisor_s_sheets()


@pytest.mark.parametrize("game", [tour.holdem, tour.stud])
def test_ordinary_stakes_are_large_at_every_step_and_no_face_shows_early(page, game):
    for i, (table, _) in enumerate(game()):
        display, view = Display(page) if i else Display.open(page, table), table.view
        display.at_step(view["step"])
        expect(page.locator(".prompt")).to_have_text(view["prompt"])
        assert (page.locator(".card.face").count() > 0) == (view["step"] == "showdown")
        assert misfits(page) == []
        assert smallest_text(page, ".spot b, .verdict > b") >= 15


def test_surveillance_sees_the_whole_of_a_corrected_stake(page, new_table, tmp_path):
    table = new_table(seats=7, rules={"deal": "packets"})
    for seat in ANTES:
        table.chips(seat, ante=MOST, blind=MOST)
    table.draw("Ah Kh  9h 8h  Qs Qd  4d 5c  Jc Js  As Ad  7s 2c  Qc 7d  Qh Jh Th 3d 3c")
    table.press()
    table.supervisor("set_stake", seat=1, spot="play", amount=str(MOST))
    table.press()
    with running_console(tmp_path, "console", "--state", table.state.root) as port:
        sign_in(page, port)
        page.get_by_role("link", name="Search").click()
        page.get_by_role("link", name="Round 1").click()
        expect(page.locator(".felt")).to_contain_text("PAY 500,000,250")
        expect(page.locator(".ruling")).to_contain_text("Seat 1 Play: was none, now $1,000,000.50")
        assert misfits(page) == []


def test_the_view_of_an_older_release_is_still_drawn(page, new_table):
    table = heads_up(new_table())
    Display.open(page, table)
    older = {
        key: value for key, value in table.view.items() if key not in ("notes", "quick_amounts")
    }
    draw = "async view => (await import('/static/table.js')).drawTable(view).textContent"
    drawn = page.evaluate(draw, older | {"notices": ["Time to count the stub"]})
    assert re.search("Time to count the stub.*PAY 7.50", drawn)
