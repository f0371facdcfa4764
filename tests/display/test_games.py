"""Three Card Poker and Mississippi Stud, dealt from the screen of a real daemon."""

import re

from playwright.sync_api import expect

from hardware_sim.bench import SUPERVISOR
from tests.browser import QuickDisplay, misfits
from tests.display.felts import MISSISSIPPI, THREE_CARD

PACKETS = {"deal": "packets"}


def test_three_card_poker_pays_pair_plus_alone_and_the_ante_bonus(page, new_table):
    table = new_table(THREE_CARD, seats=3, rules=PACKETS)
    display = QuickDisplay.open(page, table)
    table.chips(1, ante=10)
    table.chips(2, pair_plus=5)
    table.chips(3, ante=10, pair_plus=5)
    table.draw("4c 5d 6s  Jh Jd 2c  9c 9d 3s  ?? Ks Qs")
    expect(page.locator(".state")).to_have_text(["To act", "No Ante", "To act"])
    display.tap(display.seat(2))
    expect(display.button("Fold this seat")).to_have_count(0)
    display.touch("Close")
    display.tap(display.seat(3))
    display.touch("Fold this seat", "Fold")
    expect(display.seat(3)).to_contain_text("Folded")
    expect(display.seat(3)).not_to_contain_text("stays in")
    table.chips(1, play=10)
    display.footer("NEXT")

    display.rule(SUPERVISOR, "Enter a card", "unread card", "A of spades")
    expect(page.locator(".dealer")).to_contain_text(re.compile("Qualifies.*Straight flush"))
    display.pays(1, "Play 10 TAKE", "Ante 10 TAKE", "Bonus 1:1 PAY 10")
    display.pays(2, "Pair+ 5 1:1 PAY 5")
    display.pays(3, "Ante 10 TAKE", "Pair+ 5 TAKE")
    assert misfits(page) == []

    display.rule(SUPERVISOR, "Correct a stake", "Seat 3", "Play", "#10")
    display.pays(3, "Play 10 TAKE", "Ante 10 TAKE", "Pair+ 5 1:1 PAY 5")
    display.rule(SUPERVISOR, "Dead hand", "Seat 2")
    display.pays(2, "Pair+ 5 RETURN")
    table.press()
    display.at_step("betting")


def test_mississippi_stud_on_light_sensors_takes_one_touch_for_each_street(page, new_table):
    table = new_table(MISSISSIPPI, seats=2, sensors="presence", rules=PACKETS)
    display = QuickDisplay.open(page, table)
    table.chips(1, ante=1)
    table.chips(2, ante=1, three_card_bonus=1)
    display.tap(display.seat(1))
    display.quick(10)
    table.draw("Jc Js  7d 2c")
    expect(page.locator(".dealer")).to_have_count(0)
    for street, card in ("third_street", "4h"), ("fourth_street", "4d"), ("fifth_street", "9s"):
        table.chips(1, **{street: 1})
        table.draw(card)
        if street == "third_street":
            expect(display.spot(2, "three_card_bonus")).to_contain_text("stays in")
    display.at_step("showdown")
    display.pays(2, "Ante TAKE", "Bonus PAY 1 to 1")
    expect(display.seat(1)).to_contain_text("PAY 2:160?")
    expect(page.get_by_role("button", name="Same as last round")).to_have_count(0)

    display.tap(page.get_by_role("button", name="Key the bets"))
    for street, size in ("third_street", "1"), ("fourth_street", "2"), ("fifth_street", "3"):
        sizes = display.sheet.locator(f'[data-seat="1"] [data-spot="{street}"]')
        display.tap(sizes.get_by_role("button", name=size))
    expect(display.sheet).to_be_hidden()
    display.pays(
        1, "5th 30 2:1 PAY 60", "4th 20 2:1 PAY 40", "3rd 10 2:1 PAY 20", "Ante 10 2:1 PAY 20"
    )


def test_mississippi_stud_takes_every_ruling_from_the_screen(page, new_table):
    table = new_table(MISSISSIPPI, seats=2, rules=PACKETS)
    display = QuickDisplay.open(page, table)

    def rule(*steps):
        display.rule(SUPERVISOR, *steps)
        return table.screen.catch_up()["reads"]

    table.chips(1, ante=10)
    table.draw("Jc Js")
    assert rule("Seats dealt", "Seat 2", "Done") == ["1.1", "1.2"]
    table.draw("7d 2c")
    table.chips(1, third_street=10)
    table.draw("Kd")
    assert rule("Burn a card", re.compile("^5"))[-1] == "burn"
    assert rule("Missed card", "After the last")[-1] == "board.1"
    table.chips(1, fourth_street=40)
    expect(page.locator(".prompt")).to_contain_text("Seat 1: 4th Street must be")
    table.draw("4d")
    rule("Correct a stake", "Seat 1", "4th Street", "#30")
    rule("Resume")
    table.chips(1, fifth_street=10)
    table.draw("9s")
    rule("Enter a card", "unread card", "J of hearts")
    expect(display.seat(1).locator(".total b")).to_have_text("+180")
    rule("Dead hand", "Seat 1")
    display.pays(1, "5th 10 RETURN", "4th 30 RETURN", "3rd 10 RETURN", "Ante 10 RETURN")
    rule("Void the round")
    display.at_step("betting")
