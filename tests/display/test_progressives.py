"""A progressive on the dealer's screen, on the supervisor's sheet, and afterwards."""

import re
from decimal import Decimal

from playwright.sync_api import expect

from controller.table.inputs import FloorAward, FloorMeter
from hardware_sim.bench import SUPERVISOR
from tests.browser import QuickDisplay, loosely, misfits
from tests.console import running_console, sign_in
from tests.display.felts import MISSISSIPPI
from tests.display.stage import Stage
from tests.pit import STUD, Pit

HANDS = "5h 6h 7h 8h 9h  2d 6d 8d Jd Qd  2c 4d 7s 9c Js  As Kd 7c 5d 3s"


def rules(**progressive):
    jackpot = {"from": "stud-progressive", **progressive}
    return {"deal": "packets", "side_bets": {"jackpot": jackpot}}


def deal(table):
    """Seat 1 has a straight flush, seat 2 a flush, and seat 3 nothing."""
    for seat in 1, 2, 3:
        table.chips(seat, ante=10, jackpot=1)
    table.draw(HANDS)


def play_out(table):
    for seat in 1, 2, 3:
        table.chips(seat, jackpot=0, bet=20 * (seat < 3))
    table.press()


def row(display, seat, wager):
    return display.seat(seat).locator(f'[data-wager="{wager}"]')


def test_a_table_s_own_meter_is_corrected_fed_won_and_recalled(page, new_table):
    table = new_table(STUD, seats=3, rules=rules())
    display, meter = QuickDisplay.open(page, table), page.locator("#screen [data-meter]")
    display.supervise(SUPERVISOR, "Correct a meter", "#9000")
    expect(page.locator("#toast")).to_contain_text("$10,000")
    display.steps("#25000")
    expect(display.sheet.locator(".changes")).to_contain_text("Progressive meter$10,000 → $25,000")
    display.confirm()
    expect(meter).to_have_text("$25,000")

    deal(table)
    expect(meter).to_have_text("$25,000.60")
    expect(display.spot(1, "jackpot")).to_have_text(loosely("Prog collect 1"))
    table.chips(1, jackpot=0)
    expect(display.spot(1, "jackpot")).to_have_text(loosely("Prog collected 1"))
    play_out(table)
    expect(row(display, 1, "jackpot")).to_have_text(loosely("Prog 10% 2,500.06 Not from the tray"))
    expect(row(display, 2, "jackpot")).to_have_text(loosely("Prog 50 for 1 PAY 50"))
    display.pays(3, "Ante 10 TAKE", "Prog lost", "Envy PAY 300")
    display.rule(SUPERVISOR, "Resume")
    display.footer("NEXT")
    expect(meter).to_have_text("$22,500.54")

    display.footer("Recall")
    display.touch(re.compile("Round 1"))
    expect(display.sheet).to_contain_text(re.compile(r"\$25,000.60.*2,500.06.*PAY 50.*EnvyPAY 300"))


def test_a_large_win_is_reckoned_from_the_banner_s_gross_to_the_seat_s_net(page):
    pit = Pit(STUD, rules() | {"confirm_payout": 1000})
    deal(pit)
    play_out(pit)
    stage = Stage(page, pit)
    expect(page.locator(".hold")).to_contain_text("before losses")
    stage.supervise(SUPERVISOR, "Resume")
    expect(stage.sheet.locator(".reckoning")).to_have_text(
        "Seat 1: wins $1,010 and $1,000.06 from the meter, less $1 of stakes lost: net +2,009.06."
    )
    stage.confirm()
    expect(stage.seat(1).locator(".sum")).to_have_text("net+2,009.06")


def test_collected_stakes_go_back_to_a_dead_hand_and_after_a_void(page):
    stage = Stage(page, pit := Pit(STUD, rules()))
    deal(pit)
    stage.show()
    stage.rule(SUPERVISOR, "Dead hand", "Seat 2")
    expect(stage.spot(2, "jackpot")).not_to_contain_text("collect")
    play_out(pit)
    stage.show()
    expect(row(stage, 2, "jackpot")).to_have_text(loosely("Prog RETURN 1"))
    stage.rule(SUPERVISOR, "Void the round")
    expect(stage.spot(3, "jackpot")).to_have_text(loosely("Prog RETURN 1"))
    expect(page.locator("[data-meter]")).to_have_text("$10,000")
    stage.footer("NEXT")
    expect(page.locator(".spot.back")).to_have_count(0)


def linked_share():
    pit = Pit(STUD, rules(meter={"linked": "house"}))
    pit.take(FloorMeter, wager="jackpot", amount=Decimal(80_000))
    deal(pit)
    play_out(pit)
    return pit


def test_a_linked_share_waits_for_the_floor_s_amount(page):
    stage = Stage(page, pit := linked_share())
    expect(row(stage, 1, "jackpot")).to_contain_text("Amount to come")
    stage.rule(SUPERVISOR, "Resume")
    expect(page.locator(".hold")).to_contain_text("this clears by itself")
    pit.take(FloorAward, wager="jackpot", round=1, claim=1, shares={1: 8000_00})
    stage.show()
    expect(row(stage, 1, "jackpot")).to_have_text(loosely("Prog 10% 8,000 Not from the tray"))
    expect(page.locator(".hold")).to_be_hidden()


def test_with_the_link_down_a_share_is_keyed_and_the_wager_then_closes(page):
    pit = linked_share()
    pit.supervisor("resume")
    pit.take(FloorMeter, wager="jackpot", amount=None)
    stage = Stage(page, pit)
    expect(page.locator(".hold")).to_contain_text("Key a share")
    stage.supervise(SUPERVISOR, "Key a share", "#8000.25")
    expect(stage.sheet.locator(".warning")).to_contain_text("The floor will book this amount")
    stage.confirm()
    expect(row(stage, 1, "jackpot")).to_contain_text("8,000.25")

    stage.footer("NEXT")
    expect(page.locator("[data-meter]")).to_have_text("no link")
    expect(page.locator(".notices")).to_contain_text("Progressive is closed: no link to the floor")
    expect(stage.spot(1, "jackpot")).to_contain_text("closed")
    stage.supervise(SUPERVISOR)
    expect(stage.button("Change limits")).to_be_visible()
    expect(stage.button("Correct a meter")).to_have_count(0)
    stage.touch("Close")
    deal(pit)
    play_out(pit)
    stage.show()
    stage.pays(3, "Ante 10 TAKE", "Prog 1 RETURN")


def test_the_console_shows_shares_and_awards_in_a_game_with_no_dealer_s_hand(
    page, new_table, tmp_path
):
    label = "<i>Mega</i> & Co"
    table = new_table(MISSISSIPPI, seats=2, rules=rules(cards=["seat", "board"], label=label))
    for seat in 1, 2:
        table.chips(seat, ante=10, three_card_bonus=5, jackpot=1)
    table.draw("5h 6h  2c Kd")
    for street, card in ("third_street", "7h"), ("fourth_street", "8h"), ("fifth_street", "9h"):
        table.chips(1, **{street: 10})
        table.draw(card)
    table.supervisor("resume")
    table.press()
    with running_console(tmp_path, "console", "--state", table.state.root) as port:
        sign_in(page, port)
        page.get_by_role("link", name="Round 1").first.click()
        felt = page.locator(".felt")
        expect(felt).to_contain_text(re.compile("10%1,000.04.*40:1PAY 200.*EnvyPAY 300"))
        expect(felt.locator('[data-wager="ante"]').first.get_by_text("100:1")).to_be_visible()
        expect(felt.locator(".dealer")).to_have_count(0)
        expect(page.locator(".timeline")).to_contain_text(f"Booked on the {label} meter")
        expect(page.locator(".timeline")).to_contain_text("share 1000.04 (10% to seat 1)")
        assert misfits(page) == []
        page.keyboard.press("ArrowLeft")
        expect(felt.locator(".hold")).to_contain_text(f"Seat 1 wins 10% of the {label}")
        with page.expect_popup() as printable:
            page.get_by_role("link", name="Printable page").click()
        expect(printable.value.locator("body")).to_contain_text(
            re.compile(r"PAY 40:1.*Co envy.*PAY 1000\.04 \(10%\)", re.I)
        )
