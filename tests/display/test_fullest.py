"""The most spots that a felt may have, at seven seats and at every size of screen."""

import re

import pytest
from playwright.sync_api import expect

from hardware_sim.bench import SUPERVISOR
from tests.browser import smallest_text
from tests.display.felts import FULLEST, MISSISSIPPI, close, fullest, pay, play
from tests.display.stage import Stage
from tests.pit import HOLDEM, STUD, Pit
from tests.repeats import case

MARKUP = "<img src=x onerror=alert(1)>"


def reads_well(stage):
    stage.fits()
    assert smallest_text(stage.page, ".spot b, .verdict:not(.gone) > b") >= 13
    assert smallest_text(stage.page, ".spot .label, .verdict .terms") >= 11


@pytest.mark.parametrize("game", FULLEST)
def test_every_step_of_the_fullest_felt_reads_well(page, game):
    stage = Stage(page, fullest(game))
    for _ in play(stage.pit):
        reads_well(stage)
    for tag in "Gold", "Ruby", "Prog", "Envy":
        expect(stage.seat(3).get_by_text(tag)).to_be_visible()
    stage.footer("Paytables")
    expect(stage.sheet).to_contain_text(re.compile(r"Bet Ruby.*Envy.*Royal flush\$1,000"))
    stage.fits()
    assert smallest_text(page, ".paytables td") >= 11


@pytest.mark.parametrize("game", [MISSISSIPPI, HOLDEM])
def test_so_does_its_showdown_with_every_stake_assumed(page, game):
    pit = fullest(game, presence=True)
    list(play(pit))
    close(pit)
    list(play(pit, keyed=False))
    stage = Stage(page, pit)
    expect(stage.seat(1).locator('[data-wager="ruby"]')).to_contain_text(re.compile(r"200:1.*0\?"))
    reads_well(stage)


@pytest.mark.parametrize("game", [case(game, repeats=game != MISSISSIPPI) for game in FULLEST])
def test_so_does_its_showdown_with_every_payout_wrong_and_then_right(page, game):
    pit = fullest(game, check_payouts=True)
    list(play(pit))
    pit.supervisor("resume")
    pit.press()
    stage = Stage(page, pit)
    expect(page.locator(".verdict.wrong")).to_have_count(len(pit.holds))
    assert len(pit.holds) > 20
    reads_well(stage)
    pay(pit)
    reads_well(stage)
    expect(page.locator(".verdict.wrong, .hold")).to_have_count(0)
    expect(stage.seat(2).locator('[data-wager="gold"]')).to_contain_text("✓")


def test_the_sheets_of_the_fullest_felt_fit(page):
    stage = Stage(page, fullest(MISSISSIPPI, presence=True))
    list(play(stage.pit, keyed=False))
    stage.show()
    for control in stage.seat(6), page.get_by_role("button", name="Key the bets"):
        stage.tap(control)
        stage.fits()
        stage.touch("Close")
    stage.supervise(SUPERVISOR)
    for step in "Correct a stake", "Seat 6", "Back", "Enter a card", "Back", "Void the round":
        stage.touch(step)
        stage.fits()


def test_a_cap_is_one_amount_that_names_its_wagers_and_leaves_a_share_alone(page):
    stage = Stage(page, fullest(MISSISSIPPI, max_payout=20_000))
    list(play(stage.pit))
    stage.fits()
    stage.pays(
        1,
        "PAY 20,000 table maximum 5th, 4th, 3rd, Ante, Bonus, Gold, Ruby",
        "Prog 10% 1,000.14 Not from the tray",
    )


def test_four_progressives_with_the_longest_short_names_each_have_a_meter_and_envy(page):
    shorts = "Wheel of Wow", "Mega Million", "Major Jackpt", "Minor Jackpt"
    bets = {
        f"p{n}": {"from": "stud-progressive", "label": f"{short} Bet", "short": short}
        for n, short in enumerate(shorts)
    }
    stage = Stage(page, Pit(STUD, {"deal": "packets", "side_bets": {"bonus": "none", **bets}}))
    for _ in play(stage.pit):
        stage.fits()
    expect(page.locator(".meters span")).to_have_text(shorts)
    expect(stage.seat(2).locator('[data-wager="p1_envy"]')).to_contain_text("Mega Million Envy")


def test_a_label_with_markup_stays_text(page):
    bet = {"from": "stud-progressive", "label": MARKUP, "short": "<b>&amp;</b>"}
    stage = Stage(page, Pit(STUD, {"deal": "packets", "side_bets": {"jackpot": bet}}))

    def shows(text, place):
        expect(place).to_contain_text(text)
        assert page.locator("img").count() == 0

    shows(bet["short"], stage.spot(1, "jackpot"))
    shows(bet["short"], page.locator(".meters"))
    for open in lambda: stage.footer("Paytables"), lambda: stage.tap(stage.seat(1)):
        open()
        shows(MARKUP, stage.sheet)
        stage.touch("Close")
    list(play(stage.pit))
    stage.show()
    shows(bet["short"], stage.seat(1))
    shows(MARKUP, page.locator(".hold"))
    stage.supervise(SUPERVISOR, "Void the round")
    shows(MARKUP, stage.sheet.locator(".warning"))
