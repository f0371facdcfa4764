"""The supervisor's sheet, in Chromium."""

import re

from playwright.sync_api import expect

from controller.display.control import call
from controller.poker.cards import DECK
from hardware_sim.bench import SUPERVISOR
from tests.browser import QuickDisplay
from tests.pit import heads_up


def dealt(table, cards="Ah Kc 9h Kd"):
    table.chips(1, ante=5, blind=5)
    table.draw(cards)
    return table


def test_the_sheet_names_its_round_and_closes_with_it(page, new_table):
    table = heads_up(new_table())
    display, toast = QuickDisplay.open(page, table), page.locator("#toast")
    display.supervise(SUPERVISOR, "Correct a stake", "Seat 1", "Play", "#30", "Bet accepted")
    expect(display.sheet.locator("h2")).to_contain_text("Round 1")
    expect(display.sheet.locator(".warning")).to_contain_text("Play must")
    expect(display.sheet.locator(".changes")).to_contain_text(re.compile(r"Play\$5 → \$30"))
    table.chips(1, play=0)
    table.draw("2c")
    table.draw("3c 4c 5c")
    display.at_step("preflop")
    expect(toast).to_be_visible()
    expect(toast).to_contain_text("Round 1 has closed")
    expect(display.sheet).to_be_hidden()

    table.supervisor("void")
    table.press()
    display.at_step("betting")
    display.supervise(SUPERVISOR)
    expect(display.sheet.locator("h2")).to_contain_text("Between rounds")
    expect(display.button("Clear stray cards")).to_be_visible()
    table.draw("6c")
    expect(toast).to_contain_text("Round 3 has begun")
    expect(display.sheet).to_be_hidden()


def test_resume_lifts_only_the_hold_that_was_seen(page, new_table):
    table = dealt(new_table())
    display = QuickDisplay.open(page, table)
    table.spoil("noise")
    display.supervise(SUPERVISOR, "Resume", "Stakes stand")
    table.unplug("shoe")
    table.plug("shoe")
    expect(page.locator(".hold")).to_contain_text("1 of 2")
    display.touch("Confirm")
    expect(page.locator("#toast")).to_contain_text(re.compile("Recorded.*Still held"))
    expect(page.locator(".hold")).to_contain_text("was not answering")


def test_the_remedy_that_fits_comes_first_and_its_card_is_suggested(page, new_table):
    table = dealt(new_table(), "Ah Kc Ah Kd")
    display = QuickDisplay.open(page, table)
    display.supervise(SUPERVISOR)
    expect(display.sheet.locator(".rulings button").first).to_have_text("Burn a card")
    display.touch("Burn a card")
    expect(display.sheet.locator(".suggested b")).to_have_text("3")


def test_the_preview_follows_the_table_and_confirm_rests_when_it_changes(page, new_table):
    table = dealt(new_table(), "Ah Kc 9h")
    display = QuickDisplay.open(page, table)
    display.supervise(SUPERVISOR, "Burn a card", re.compile("^1"), "Card exposed")
    page.evaluate("clock.stop(), clock.skip(1000)")
    expect(display.button("Confirm")).to_be_enabled()
    table.draw("Kd")
    expect(page.locator("#toast")).to_contain_text("The table has changed")
    expect(display.button("Confirm")).to_be_disabled()
    display.touch("Confirm")
    expect(page.locator("#toast")).to_have_text("Recorded. Burn card 1 (Seat 1, card 1)")
    assert table.screen.catch_up()["reads"] == ["burn", "1.1", "dealer.1", "1.2"]


def test_missed_cards_are_counted_and_ordered_with_the_outcome_in_sight(page, new_table):
    table = dealt(new_table(sensors="presence"))
    display = QuickDisplay.open(page, table)
    table.unplug("shoe")
    table.chips(1, play=1)
    table.plug("shoe")
    display.supervise(SUPERVISOR, "Missed card", "After the last", "3", "Card first")
    display.confirm()
    expect(page.locator("#toast")).to_contain_text("3 cards passed unseen")
    view = table.screen.catch_up()
    assert view["step"] == "flop"
    assert "locked" not in view["seats"][0]["spots"]["play"]


def test_a_gap_is_outlined_another_place_is_warned_of_and_the_mend_is_noted(page, new_table):
    table = dealt(new_table(), "Ah")
    table.unplug("shoe")
    table.draw("Kc")
    table.plug("shoe")
    table.draw("9h ??")
    display, warning = QuickDisplay.open(page, table), page.locator("#sheet .warning")
    display.supervise(SUPERVISOR, "Missed card")
    expect(display.sheet.locator(".suggested b")).to_have_text(["2"])
    display.touch("After the last")
    expect(warning).to_contain_text("It could have missed card 2")
    display.touch("Back", "Missed card", re.compile("^2"))
    expect(display.sheet.locator("h2")).to_contain_text("unseen as card 2")
    expect(warning).to_have_count(0)
    display.confirm()
    display.touch("Resume")
    display.confirm()
    display.tap(page.locator(".notices"))
    expect(display.sheet).to_contain_text(re.compile("Dealt with: .*shoe was not answering"))


def test_a_dead_hand_can_be_undone_and_an_idle_ruling_says_so(page, new_table):
    table = heads_up(new_table())
    display = QuickDisplay.open(page, table)
    table.supervisor("dead_hand", seat=1)
    expect(display.seat(1)).to_contain_text("RETURN")
    display.supervise(SUPERVISOR, "Resume")
    expect(display.sheet).to_contain_text("Nothing would change")
    display.touch("Back", "Dead hand", "Seat 1")
    display.confirm()
    expect(display.seat(1)).to_contain_text("PAY 7.50")


def test_a_session_that_ends_closes_the_sheet_and_says_why(page, new_table):
    table = new_table()
    display, toast = QuickDisplay.open(page, table), page.locator("#toast")
    display.supervise(SUPERVISOR, "Close or open a seat")
    display.walk_away()
    expect(toast).to_contain_text("session timed out")
    expect(display.sheet).to_be_hidden()

    with page.expect_response("**/api/sign-in") as signed_in:
        display.supervise(SUPERVISOR, "Close or open a seat")
    call(table.screen.port, "/api/sign-out", {}, signed_in.value.json()["token"])
    # Not on the sheet, which has gone already if the daemon heard of the last touch late.
    page.dispatch_event("body", "pointerdown")
    expect(toast).to_contain_text("session has ended")
    expect(display.sheet).to_be_hidden()


def test_between_rounds_each_question_shows_how_things_stand(page, new_table):
    table = heads_up(new_table(rules={"limits": {"ante": {"min": 5, "max": 100}}}))
    table.press()
    table.supervisor("close_seat", seat=3)
    display, toast = QuickDisplay.open(page, table), page.locator("#toast")
    display.supervise(SUPERVISOR, "Close or open a seat")
    expect(display.sheet.locator("button", has_text="Closed")).to_contain_text(["Seat 3"])
    display.touch("Back", "Change limits")
    expect(display.button("Ante")).to_contain_text("from $5 up to $100")
    display.steps("Ante", "#50", "#20")
    expect(toast).to_have_text("The minimum is above the maximum")
    expect(display.sheet.locator("h2")).to_contain_text("Ante maximum")
    display.steps("Back", "Amend a round", "#7")
    expect(toast).to_have_text("There is no closed round 7")
    display.steps("#1", "Pay a seat")
    expect(display.sheet.locator(".seat-row button")).to_have_text(["Seat 1"])


def test_change_the_deck_stays_up_until_a_supervisor_says_that_it_is_changed(page, new_table):
    table = heads_up(new_table(), [card for card in DECK if card[1] == "s"][:9])
    table.press()
    display = QuickDisplay.open(page, table)
    expect(page.locator(".notices.bad")).to_contain_text("Change the deck")
    display.supervise(SUPERVISOR, "Deck changed")
    display.confirm()
    expect(page.locator("#toast")).to_have_text("Recorded. Deck changed")
    expect(page.locator(".notices")).to_be_hidden()


def test_a_round_that_can_record_no_more_is_offered_only_a_void(page, new_table):
    table = dealt(new_table(), "Ah Kc")
    for cards in 42, 42, 30:
        table.supervisor("missed_card", cards=cards)
    display = QuickDisplay.open(page, table)
    expect(page.locator(".hold-text span")).to_have_text("Void the round")
    display.void_as_the_only_choice(SUPERVISOR)
