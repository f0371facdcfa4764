"""The demo, in Chromium."""

import re
from http import HTTPStatus

import pytest
import yaml
from playwright.sync_api import expect

from hardware_sim.bench import DEALER, SUPERVISOR
from hardware_sim.process import free_port
from tests.browser import Display
from tests.demo import generous_felt, running_demo
from tests.screenshots import save_clean_showdown
from tests.waiting import until


@pytest.fixture
def demo(page):
    """Found in the middle of its own round: it deals on however long the page takes to open."""
    page.set_viewport_size({"width": 1500, "height": 850})
    page.emulate_media(reduced_motion="reduce")
    with running_demo("--port", str(free_port())) as address:
        page.goto(address)
        expect(page.locator(".cloth .nth")).not_to_have_count(0)
        yield Display(page.frame_locator("#display"))


def click(page, *labels, works=True):
    for label in labels:
        with page.expect_response("**/api/click") as response:
            page.get_by_role("button", name=label, exact=True).click()
        assert response.value.ok == works, (label, response.value.text())


def sign(page):
    return page.frame_locator("#sign").locator("body")


def test_a_person_plays_a_round_of_each_game_by_clicking(page, demo):
    click(page, "Take over", "Fresh round", "Sweep", "Seat 3 Ante", "Seat 3 Blind")
    click(page, "Draw a card", "Deal the step")
    demo.at_step("preflop")
    click(page, *["Seat 3 Play"] * 4, "Deal the step", "Deal the step", "NEXT")
    demo.at_step("showdown")
    expect(demo.seat(3)).to_contain_text(re.compile("Play 20.*(PAY|TAKE|PUSH)"))
    click(page, "Draw a card", works=False)
    expect(page.get_by_role("alert")).to_contain_text("Payouts are checked here")

    click(page, "Caribbean Stud")
    expect(sign(page)).to_contain_text("Caribbean Stud")
    click(page, "Seat 7 Ante", "Deal the step", "Seat 7 Exchange fee")
    expect(demo.seat(7)).to_contain_text("Exchange")
    with page.expect_response("**/api/click"):
        page.locator(".place").nth(6).locator(".cards .card").first.click()
    click(page, "Draw a card", "Seat 7 Bet", "Seat 7 Bet", "NEXT")
    expect(demo.seat(7)).to_contain_text(re.compile("Bet 10.*(PAY|TAKE|PUSH).*Fee 5.*TAKE"))
    click(page, "Pay")
    expect(demo.seat(7).locator(".verdict.right")).to_have_count(3)

    def closed():  # a press straight after the last is ignored
        with page.expect_response("**/api/command") as response:
            demo.footer("NEXT")
        return response.value.ok

    until(closed)
    demo.at_step("betting")


def test_it_opens_playing_by_itself_signed_in_and_gives_way_to_a_fresh_round(page, demo):
    expect(page.locator(".logins")).to_contain_text("Supervisor: id 9, PIN 9999")
    expect(demo.scope.locator(".who")).to_have_text("Test Dealer")
    expect(page.locator(".place:has(.nth)")).to_have_count(7)
    expect(demo.scope.locator("#screen .table")).not_to_have_attribute("data-step", "betting")

    click(page, "Fresh round")
    demo.at_step("betting")
    expect(page.locator(".cloth .nth")).to_have_count(0)
    expect(demo.seat(3)).to_contain_text("25")


def test_a_failed_click_says_why_a_hint_stays_up_and_the_table_can_be_handed_back(page, demo):
    click(page, "Fresh round")
    click(page, "Late bet", works=False)
    expect(page.get_by_role("alert")).to_contain_text("deal a card first")
    page.route("**/api/click", lambda route: route.abort(), times=1)
    page.get_by_role("button", name="Sweep").click()
    expect(page.get_by_role("alert")).to_contain_text("No connection")

    click(page, "Draw a card", "Exposed card", "Draw a card")
    expect(page.get_by_role("alert")).to_have_count(0)
    expect(page.locator(".aside-area")).to_contain_text("2exposed")
    expect(page.locator(".place").nth(1).locator(".nth")).to_have_text("3")
    expect(page.get_by_role("status")).to_contain_text("Burn a card, with number 2")

    click(page, "Let it play")
    expect(page.get_by_role("status")).to_contain_text("playing by itself")
    expect(page.locator(".aside-area")).to_have_count(0)


def test_a_hand_over_outlasts_a_reload_and_doesnt_stop_a_change_of_game(page, demo):
    click(page, "Fresh round")
    demo.footer("Test Dealer")
    demo.touch(re.compile("Hand over"))
    demo.sign_in(SUPERVISOR)
    who = demo.scope.locator(".who")
    expect(who).to_have_text("Test Supervisor")
    click(page, "Deal the step")
    page.reload()
    with page.expect_response("**/api/command") as response:
        demo.footer("NEXT")
    assert response.value.status != HTTPStatus.UNAUTHORIZED
    expect(who).to_have_text("Test Supervisor")

    click(page, "Caribbean Stud")
    expect(sign(page)).to_contain_text("Caribbean Stud")


def test_a_wrong_payout_is_shown_and_put_right(page, demo):
    click(page, "Push paid")
    expect(demo.scope.locator(".hold")).to_contain_text("is overpaid. It should hold $25, not $50")
    expect(page.get_by_role("status")).to_contain_text("which pushed")
    expect(page.get_by_role("status")).to_be_in_viewport(ratio=1)
    click(page, "Put it right")
    expect(demo.scope.locator(".hold, .verdict:not(.right)")).to_have_count(0)
    click(page, "Put it right", works=False)
    click(page, "Light sensors")
    expect(page.get_by_role("button", name="Overpaid")).to_have_count(0)
    expect(page.get_by_role("button", name="Amount sensors")).to_be_visible()


def test_a_visitor_is_walked_through_the_day_and_the_table_plays_on_after_it(page, demo):
    def count(entry, hundreds):
        demo.footer("Supervisor")
        demo.sign_in(SUPERVISOR)
        demo.touch(entry, "Next", *hundreds, "Next", *"200", "Done")
        demo.key(DEALER.pin)
        demo.touch("Confirm")

    hint = page.get_by_role("status")
    click(page, "Table's day")
    expect(hint).to_contain_text("touch Open the table")
    count("Open the table", "60")
    expect(hint).to_contain_text("The table is open")
    demo.tap(demo.scope.get_by_role("button", name="Buy-in"))
    demo.touch("$500", "Book $500")
    count("Close the table", "55")
    expect(hint).to_contain_text("The table is closed")
    expect(demo.scope.locator(".closed-sign")).to_be_visible()

    click(page, "Let it play")
    expect(demo.scope.locator("#screen .table")).not_to_have_attribute("data-step", "betting")
    expect(demo.scope.locator(".notices")).to_have_count(0)


def test_no_picture_is_saved_with_a_warning_on_it(page, new_table, tmp_path):
    table = new_table()
    table.chips(1, ante=5, blind=5)
    table.draw("Ah 7c Qs 4d Jc 8s Kh Qd 9h")
    table.spoil("noise")
    table.press()
    with pytest.raises(AssertionError, match="was damaged"):
        save_clean_showdown(page, Display.open(page, table), tmp_path / "showdown.png")
    assert not (tmp_path / "showdown.png").exists()


def test_each_mishap_reaches_the_display(page, demo):
    screen = demo.scope.locator("#screen")

    def shows(mishaps, text):
        click(page, *mishaps)
        if text.islower():
            demo.scope.locator(".notices").click()
            expect(demo.sheet).to_contain_text(text)
            demo.touch("Close")
        else:
            expect(screen).to_contain_text(text)

    shows(["Fresh round", "Sweep", "Wrong bet"], "Bonus needs an Ante")
    shows(["Over the limit"], "Ante is over the $500 maximum")
    shows(
        [
            "Big win",
            "Deal the step",
            *["Seat 1 Play"] * 15,
            "Deal the step",
            "Deal the step",
            "NEXT",
        ],
        "Seat 1 wins $",
    )
    shows(
        [
            "Light sensors",
            "Seat 1 Ante",
            "Seat 1 Blind",
            "Unshuffled deck",
            "Exposed card",
            "Late bet",
        ],
        "Seat 1: chips added",
    )
    shows(["Pinched bet"], "Seat 1: chips taken")
    shows(["Unread card"], "wasn't read")
    shows(["Duplicate card"], "come out twice")
    shows(["Noisy cable"], "was damaged")
    shows(["Shoe cable", "Shoe cable"], "shoe was not answering")
    shows(["Sensor cable", "Sensor cable"], "bank was not answering")
    shows(["Deal the step", "Deal the step", "Deal the step", "Extra card"], "none was due")
    click(page, "Power cut")
    expect(demo.scope.locator(".who")).to_have_text("Test Dealer")
    shows([], "controller was off")
    shows(["Software fault"], "another version")


def test_a_house_s_own_felt_is_dealt_and_its_jackpot_shows_on_the_sign(page, tmp_path):
    game = "three-card-poker"
    (file := tmp_path / "felt.yaml").write_text(
        yaml.safe_dump({"game": game, **generous_felt(game)})
    )
    page.set_viewport_size({"width": 1366, "height": 768})
    with running_demo("--port", str(free_port()), "--rules", str(file)) as address:
        page.goto(address)
        expect(page.get_by_role("button", name="Seat 1 Mini <b>")).to_be_visible()
        expect(sign(page)).to_contain_text("Three Card Poker")
        click(page, "Hit the jackpot")
        expect(page.get_by_role("status")).to_contain_text("seat 4 will hit the Jackpot")
        click(page, "Deal the step", "NEXT")
        expect(page.locator(".circle.collected")).to_have_count(14)
        expect(page.locator(".cloth")).to_be_in_viewport(ratio=1)
        meter = sign(page).locator('.meter[data-wager="jackpot"] .amount')
        expect(meter).to_have_text(re.compile(r"\$[2-5]\d\d\.\d\d"))

        display = Display(page.frame_locator("#display"))
        expect(display.scope.locator(".hold")).to_contain_text("of the Jackpot")
        click(page, "Let it play")
        expect(meter).to_have_text(re.compile(r"\$10\d\.\d\d"), timeout=60_000)


def test_its_own_panel_is_written_in_the_table_s_locale(page):
    with running_demo("--port", str(free_port()), "--locale", "de-DE", cold=True) as address:
        page.goto(address)
        click(page, "Fresh round", "Over the limit")
        expect(page.get_by_role("status")).to_contain_text("Seat 1 bets 1.000 $, over")
        stack = page.get_by_role("button", name="Seat 1 Ante").locator("b")
        expect(stack).to_have_text("1.000")
        assert stack.evaluate("each => each.scrollWidth <= each.clientWidth")
        expect(Display(page.frame_locator("#display")).spot(1, "ante")).to_contain_text("1.000")
