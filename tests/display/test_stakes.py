"""Keying stakes and tokes, in Chromium."""

import re

from playwright.sync_api import expect

from tests.browser import QuickDisplay
from tests.pit import heads_up

ROYAL = "Ah 2c Kh 2d Qh Jh Th 3c 4s"


def after_a_round_of_ten(table):
    table.chips(1, ante=1, blind=1, five_card_bonus=1)
    table.dealer("stake", seat=1, spot="ante", amount=10)
    table.dealer("stake", seat=1, spot="five_card_bonus", amount=5)
    heads_up(table, "Kh Ac 9h Ad 2h 7h Jh 3c 4s")
    table.chips(1, play=0)
    return table


def test_assumed_money_stands_beside_the_odds_until_one_touch_confirms_it(page, new_table):
    table = heads_up(after_a_round_of_ten(new_table(sensors="presence")))
    display = QuickDisplay.open(page, table)
    blind = display.seat(1).locator(".verdict", has_text="Blind")
    expect(blind.locator("b")).to_have_text("PAY 3:2")
    expect(blind.locator(".assumed")).to_have_text(["10?", "15?"])
    display.tap(display.seat(1))
    display.touch("Confirm these stakes")
    expect(blind.locator("b")).to_have_text("PAY 15")
    expect(page.locator(".assumed")).to_have_count(0)


def test_one_touch_changes_an_assumed_ante_and_the_blind_follows(page, new_table):
    table = after_a_round_of_ten(new_table(sensors="presence", rules={"quick_amounts": [10, 35]}))
    table.press()
    display = QuickDisplay.open(page, table)
    expect(display.spot(1, "ante").locator(".assumed")).to_have_text("10?")
    display.tap(display.seat(1))
    expect(display.sheet.locator(".quick button")).to_have_text(["10", "35"])
    display.touch("35")
    expect(display.sheet).to_be_hidden()
    expect(display.spot(1, "blind").locator("b")).to_have_text("35")
    expect(display.spot(1, "five_card_bonus").locator("b")).to_have_text("5?")


def test_same_as_last_round_has_a_place_of_its_own_and_a_new_ante_may_follow(page, new_table):
    table = after_a_round_of_ten(new_table(sensors="presence"))
    display = QuickDisplay.open(page, table)
    place = page.get_by_role("button", name="NEXT").bounding_box()
    display.footer("NEXT")
    display.at_step("betting")
    assert page.get_by_role("button", name="NEXT").bounding_box() == place
    display.footer("Same as last round")
    expect(display.spot(1, "blind").locator("b")).to_have_text("10")
    display.tap(display.seat(1))
    display.touch("25")
    expect(display.spot(1, "blind").locator("b")).to_have_text("25")
    expect(page.locator(".spot.alarm")).to_have_count(0)


def test_bets_laid_at_the_showdown_are_checked_for_the_next_round(page, new_table):
    table = heads_up(new_table())
    QuickDisplay.open(page, table)
    table.chips(2, ante=10, blind=5)
    expect(page.locator(".notices")).to_contain_text(re.compile("eat 2: Blind must equal"))


def test_a_play_is_offered_only_in_its_legal_sizes(page, new_table):
    table = new_table(sensors="presence")
    table.chips(1, ante=1, blind=1)
    table.dealer("stake", seat=1, spot="ante", amount=10)
    table.draw("Ah Kc 9h Kd")
    display = QuickDisplay.open(page, table)
    display.tap(display.seat(1))
    expect(display.sheet.locator(".quick button")).to_have_text(
        [re.compile("^30"), re.compile("^40")]
    )
    table.draw("2h 7h Jh")
    expect(display.sheet.locator(".quick button")).to_have_text([re.compile("^20")])


def test_a_toke_is_keyed_shown_and_paid_apart(page, new_table):
    table = new_table()
    table.chips(1, ante=5, blind=6)
    display = QuickDisplay.open(page, table)
    display.tap(display.seat(1))
    display.touch(re.compile("^Blind"), "Toke")
    display.quick(1)
    expect(display.spot(1, "blind")).to_have_text(re.compile("5Toke 1$"))
    table.draw("Ah Kc 9h Kd 2h 7h Jh 3c 4s")
    table.chips(1, play=5)
    table.press()
    expect(display.seat(1)).to_contain_text(re.compile("Blind 5.*PAY 7.50Toke 1PAY 1.50"))


def test_a_refused_amount_leaves_the_pad_open_and_a_point_needs_no_zero(page, new_table):
    table = new_table(sensors="presence")
    table.chips(1, ante=1, blind=1)
    display, toast = QuickDisplay.open(page, table), page.locator("#toast")
    display.tap(display.seat(1))
    display.key(".125")
    expect(toast).to_contain_text("decimal places")
    message, sheet = toast.bounding_box(), display.sheet.bounding_box()
    assert message["y"] + message["height"] <= sheet["y"]
    display.key(".5")
    expect(display.spot(1, "ante").locator("b")).to_have_text("0.50")
    expect(toast).to_be_hidden()


def test_the_pad_closes_with_its_round(page, new_table):
    table = heads_up(new_table(sensors="presence"))
    display = QuickDisplay.open(page, table)
    display.tap(display.seat(1))
    expect(display.sheet).to_be_visible()
    table.press()
    expect(page.locator("#toast")).to_contain_text("Round 1 has closed")
    expect(display.sheet).to_be_hidden()


def test_a_win_that_may_be_capped_asks_for_its_stake(page, new_table):
    table = heads_up(new_table(sensors="presence", rules={"max_payout": 1000}), ROYAL)
    display = QuickDisplay.open(page, table)
    expect(display.seat(1)).to_contain_text("Key the stake")
    display.tap(display.seat(1))
    display.touch("10")
    expect(display.seat(1)).to_contain_text(re.compile("PAY 1,000.*table maximum"))


def test_next_reminds_the_dealer_of_a_play_that_must_be_keyed(page, new_table):
    table = new_table()
    table.supervisor("key_by_hand", seat=1, spot="play")
    table.chips(1, ante=5, blind=5)
    table.draw("Ah Kc 9h Kd 2h 7h Jh 3c 4s")
    display = QuickDisplay.open(page, table)
    expect(display.spot(1, "play")).to_contain_text("key it")
    display.footer("NEXT")
    expect(page.locator("#toast")).to_contain_text(re.compile("Seat 1.*Play"))
    display.tap(display.seat(1))
    display.quick(5)
    display.footer("NEXT")
    expect(display.seat(1)).to_contain_text(re.compile("Play 5.*PAY 5"))
