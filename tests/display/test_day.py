"""The table's day, keyed on the dealer's screen."""

import re

import pytest
from playwright.sync_api import expect

from controller.display.control import call
from controller.display.two_lines import pages
from hardware_sim.bench import DEALER, SUPERVISOR
from hardware_sim.screen import Badge
from tests.browser import SIZES, QuickDisplay, misfits, resize
from tests.display.books import tray_entries

CHIPS = {"chips": [100, 25, 5, "0.50"]}


class Pit(QuickDisplay):
    def main(self, label):
        self.tap(self.scope.locator("#screen").get_by_role("button", name=label, exact=True))

    def line(self, value):
        return self.sheet.locator(f'[data-value="{value}"]')

    def count(self, *counts):
        """Down the pad, from the line that it is on."""
        for count in counts:
            self.touch(*str(count), "Next")

    def totals(self, amount):
        expect(self.sheet.locator(".tally-total b")).to_have_text(amount)

    def sign(self):
        self.key(DEALER.pin)
        self.touch("Confirm")

    def says(self, words):
        expect(self.scope.locator("#toast")).to_be_visible()
        expect(self.scope.locator("#toast")).to_contain_text(words)

    def fits(self):
        self.scope.locator("body:not([aria-busy])").wait_for()
        for size in "1024x600", "800x480":
            resize(self.scope, SIZES[size])
            assert misfits(self.scope) == [], size


@pytest.fixture
def table(new_table):
    table = new_table(seats=7, config=CHIPS, rules={"report_cash": 10_000})
    table.supervisor("open_table", tray={100: 60})
    return table


@pytest.fixture
def pit(page, table):
    return Pit.open(page, table)


def test_a_closer_is_counted_blind_corrected_and_signed_and_the_table_opens_again(page, table, pit):
    pit.supervise(SUPERVISOR, "Close the table")
    pit.totals("$0")
    expect(pit.button("Another value")).to_have_count(0)
    pit.count(55, 2000)
    pit.touch(*"301", "⌫", "0", "Next", *"41")
    expect(pit.line("0.50")).to_contain_text("20.50")
    pit.touch("Done")
    pit.totals("$57,020.50")
    pit.touch("Back")
    pit.tap(pit.line("25.00"))
    pit.touch(*"200", "Done")
    pit.totals("$12,020.50")
    pit.key("1112")
    pit.says("That id and PIN don't match")
    expect(pit.button("Confirm")).to_have_count(0)
    pit.sign()
    expect(page.locator(".table")).to_contain_text(re.compile("supervisor opens it.*TABLE CLOSED"))
    expect(page.locator(".who")).to_have_text("Sign in")
    expect(page.get_by_role("button", name="Buy-in")).to_have_count(0)
    assert pages(table.screen.catch_up(), 20) == [("TABLE CLOSED", "")]
    closer = tray_entries(table, 2)[-1]
    assert closer["chips"] == {"100.00": 55, "25.00": 200, "5.00": 300, "0.50": 41}
    assert (closer["by"], closer["dealer"]["id"]) == (SUPERVISOR.id, DEALER.id)

    pit.supervise(SUPERVISOR, "Key the drop", "#5000", "Back", "#500", "Confirm")
    pit.says("The drop for opening 1 is $500")
    pit.supervise(SUPERVISOR, "Open the table", "#54", "#200", "#300", "#41", "Done")
    pit.key(SUPERVISOR.id)
    pit.says("the dealer must be someone else")
    pit.key(DEALER.id)
    pit.sign()
    expect(page.locator(".who")).to_have_text("Test Dealer")
    expect(page.locator(".notices")).to_contain_text("opened with $11,920.50, but last closed")

    pit.supervise(SUPERVISOR, "Recount", "#55", "#200", "#300", "#41", "Done", "Miscounted")
    pit.sign()
    pit.says("recounted as $12,020.50")
    expect(page.locator(".notices")).to_have_count(0)
    assert [each["amount"] for each in tray_entries(table, 5)[2:]] == [
        "500.00",
        "11920.50",
        "12020.50",
    ]


def test_a_slip_that_is_taken_is_changed_without_counting_again(table, pit):
    table.supervisor("fill", chips={5: 1}, slip="1001")
    table.hire({"Relief": Badge("2", "2222", "dealer")})
    pit.supervise(SUPERVISOR, "Credit")
    expect(pit.button("Done")).to_be_disabled()
    pit.steps("#10", "Done", "#1001")
    pit.sign()
    pit.says("Slip 1001 has been taken already")
    pit.totals("$1,000")
    pit.touch("Back", "ABC", "-", "c", "OK", "Another dealer")
    pit.type("2", "2222")
    pit.touch("Confirm")
    pit.says("Credit of $1,000 on slip 1001-C")
    assert tray_entries(table, 3)[-1]["dealer"]["name"] == "Relief"


def test_a_dealer_who_is_signed_out_after_signing_signs_again(table, pit):
    pit.supervise(SUPERVISOR, "Fill", "#1", "Done", "#7", f"#{DEALER.pin}")
    expect(pit.button("Confirm")).to_be_visible()
    call(table.screen.port, "/api/sign-out", {}, table.sign_in())
    pit.touch("Confirm")
    pit.says("must sign again")
    expect(pit.scope.locator("#screen")).to_contain_text("Sign in to deal")
    pit.steps(f"#{DEALER.id}", f"#{DEALER.pin}", "Confirm")
    pit.says("Fill of $100")


def test_a_count_outlasts_a_round_a_timeout_a_power_cut_and_a_slip_of_the_hand(page, table, pit):
    def goes_on(title, total):
        pit.supervise(SUPERVISOR, "Close the table")
        expect(pit.sheet.locator("h2")).to_contain_text(title)
        pit.touch("Go on with it")
        pit.totals(total)

    pit.supervise(SUPERVISOR, "Close the table")
    pit.touch(*"55", "Next", "2")
    table.chips(1, ante=5, blind=5)
    table.draw("Ah")
    pit.says("Round 1 has begun, so the sheet was put away. What you counted is kept")
    table.supervisor("void")
    table.clear()
    pit.at_step("betting")
    goes_on("1 round ago: the chips may have changed", "$5,550")

    table.cut_power()
    pit.says("What you counted is kept")
    page.reload()
    goes_on("You began this count", "$5,550")
    pit.walk_away()
    pit.says("session timed out. Sign in again. What you counted is kept")
    goes_on("You began this count", "$5,550")
    with page.expect_response("**/api/session"):  # which is what keeps it alive in the daemon
        pit.touch("6")
    pit.touch("Close")
    pit.says("What you counted is kept")

    table.hire({"Relief": (other := Badge("8", "8888", "supervisor"))})
    pit.supervise(other, "Close the table")
    pit.totals("$0")
    pit.touch("Close")
    goes_on("You began this count", "$650")
    pit.touch("Done")
    pit.sign()
    pit.says("The table is closed, with $650")


def test_a_booked_fill_is_not_offered_again_and_a_quick_hand_loses_no_touch(page, table, pit):
    pit.supervise(SUPERVISOR, "Fill", "#1", "Done", "#7", f"#{DEALER.pin}", "Confirm")
    pit.supervise(SUPERVISOR, "Fill")
    pit.totals("$0")
    page.evaluate("clock.stop(), clock.skip(1000)")
    for label in "1", "Next", "2", "Next", "3", "Next", "Next", "4":
        box = pit.button(label).bounding_box()
        page.mouse.click(box["x"] + 9, box["y"] + 9)
        page.evaluate("clock.skip(150)")
    pit.totals("$167")


def test_with_no_chips_listed_other_values_are_added_and_the_longest_count_fits(page, new_table):
    table = new_table(seats=7)
    pit = Pit.open(page, table)
    pit.supervise(SUPERVISOR)
    pit.fits()
    pit.steps("Open the table", "Another value", "#0.125")
    pit.says("No chip is worth 0.125")
    pit.steps("Back", "Another value", "#25", "#4")
    pit.totals("$100")
    for value in ".25", 2, 10, 20, 50, 5000, 25_000, 100_000:
        pit.steps("Another value", f"#{value}", "#999")
    expect(pit.button("Another value")).to_be_disabled()
    pit.tap(pit.line("100000.00"))
    pit.type(*["999"] * 16)
    pit.totals("$131,584,533.75")
    for step in "Done", f"#{DEALER.pin}", "Confirm":
        pit.fits()
        pit.steps(step)
    assert len(tray_entries(table, 1)[0]["chips"]) == 16


def test_a_player_is_seated_buys_in_too_much_and_leaves(page, table, pit):
    pit.main("Player's card")
    pit.steps("Seat 3", "#jones")
    pit.says("write the card's number")
    pit.type("6011004711")
    expect(pit.seat(3)).to_contain_text("…4711")
    assert "6011" not in page.locator("body").inner_text()

    pit.main("Buy-in")
    pit.touch(*"500", "Seat 3", *"00")
    pit.fits()
    pit.touch("OK")
    expect(pit.sheet.locator("h2")).to_have_text("Book a buy-in of $50,000 at seat 3?")
    pit.touch("Book $50,000")
    expect(page.locator(".notices")).to_contain_text("Seat 3 has bought in for $50,000")
    pit.fits()
    pit.supervise(SUPERVISOR, "Strike an entry", "Buy-in $50,000", "Wrong amount")
    pit.sign()
    pit.rule(SUPERVISOR, "Cash reported")
    expect(page.locator(".notices")).to_have_count(0)

    pit.main("Buy-in")
    pit.touch("$500", "Back", "$100", "Book $100")
    pit.main("Player's card")
    pit.touch("Seat 3", "Free the seat")
    expect(pit.seat(3)).not_to_contain_text("4711")
    wrong, struck, right = tray_entries(table, 4)[1:]
    assert (wrong["player"], struck["strikes"]) == ("6011004711", wrong["entry"])
    assert (right["amount"], right["seat"]) == ("100.00", None)


def test_a_buy_in_is_confirmed_only_as_the_table_would_book_it(page, table, pit):
    pit.main("Buy-in")
    pit.type("7,50")  # the table would book 7.50, for what the page would call 750
    pit.says("“7,50” is not an amount")
    pit.type("1,250.5")
    page.route("**/api/command", lambda route: route.fulfill(body='{"o'), times=1)
    pit.touch("Book $1,250.50")
    pit.says("may have been booked")


def test_a_buy_in_that_gets_no_answer_or_is_overtaken_by_a_card_says_so(page, table, pit):
    def answer_is_lost(route):
        route.fetch()
        route.abort()

    page.route("**/api/command", answer_is_lost, times=1)
    pit.main("Buy-in")
    pit.touch("Seat 2", "$200", "Book $200")
    pit.says("may have been booked")
    pit.main("Buy-in")
    expect(pit.sheet.locator("h2")).to_contain_text("The last buy-in was $200 at seat 2")
    pit.touch("$50")
    table.chips(1, ante=5, blind=5)
    table.draw("Ah")
    pit.says("Round 1 has begun, so the sheet was put away. No buy-in was booked")
    assert len(tray_entries(table, 2)) == 2


def test_a_standing_warning_hides_no_late_bet_and_is_cleared_in_mid_round(page, table, pit):
    table.supervisor("close_table", tray={100: 60})
    table.supervisor("open_table", tray={100: 59})
    table.chips(1, ante=5, blind=5)
    table.draw("Ah")
    table.chips(1, ante=10)
    expect(page.locator(".notices")).to_contain_text("chips added")
    pit.rule(SUPERVISOR, "Tray checked")
    assert table.screen.catch_up()["notes"] == []
