"""The payout check, as the dealer and the supervisor see it."""

from playwright.sync_api import expect

from controller.display.two_lines import pages
from hardware_sim.bench import SUPERVISOR
from tests.browser import QuickDisplay, misfits
from tests.pit import heads_up


def test_each_spot_gets_its_tick_and_a_wrong_one_is_named_until_it_is_put_right(page, new_table):
    table = heads_up(new_table(seats=7, rules={"check_payouts": True}))
    display, hold = QuickDisplay.open(page, table), page.locator(".hold")
    table.chips(1, play=10, blind=10)
    display.pays(1, "Play 5 1:1 ✓ PAY 5", "Ante 5 1:1 PAY 5", "Blind 5 3:2 PAY 7.50")

    table.chips(1, ante=15, blind="12.50")
    display.pays(
        1, "Play 5 1:1 ✓ PAY 5", "Ante 5 1:1 ✕ PAY 5 due 10 found 15", "Blind 5 3:2 ✓ PAY 7.50"
    )
    expect(hold).to_contain_text("Seat 1: Ante is overpaid. It should hold $10, not $15")
    expect(hold).to_contain_text("Put seat 1 right")
    assert misfits(page) == []
    assert pages(table.screen.catch_up(), 20)[0] == ("** HOLD **", "Put seat 1 right")

    table.chips(1, ante=10)
    expect(display.seat(1).locator(".right")).to_have_count(3)
    expect(hold).to_be_hidden()
    display.footer("NEXT")
    display.at_step("betting")


def test_a_supervisor_resumes_from_a_short_payout_and_reports_a_win(page, new_table):
    rules = {"check_payouts": True, "report_win": {"from": 7, "times": 1}}
    table = heads_up(new_table(rules=rules))
    display, hold = QuickDisplay.open(page, table), page.locator(".hold")
    expect(hold).to_contain_text("Seat 1 wins $7.50 on Blind")
    expect(hold).not_to_contain_text("Void")
    assert pages(table.screen.catch_up(), 20)[0] == ("** HOLD **", "Call a supervisor")
    display.supervise(SUPERVISOR, "Resume", "Form filled in", "Confirm")
    expect(hold).to_be_hidden()

    table.chips(1, play=10, ante=10, blind=12)
    table.clear()
    expect(hold).to_contain_text("It should hold $12.50, not $12")
    display.supervise(SUPERVISOR)
    expect(display.sheet.locator(".rulings :is(.primary, .suggested)")).to_have_text(
        ["Resume", "Correct a stake"]
    )
    display.touch("Resume", "Put right by hand", "Confirm")
    display.footer("NEXT")
    display.at_step("betting")
