"""The dealer's screen, in Chromium."""

import re
import signal

import pytest
from playwright.sync_api import expect

from controller.display.control import ask_daemon
from controller.poker.cards import DECK
from controller.staff.members import new_member
from hardware_sim.bench import DEALER, SUPERVISOR
from hardware_sim.screen import Badge
from tests.browser import Display, QuickDisplay, misfits
from tests.pit import STUD, heads_up

COUNT_SOUNDS = """
const start = OscillatorNode.prototype.start;
window.sounds = 0;
OscillatorNode.prototype.start = function () { window.sounds += 1; start.call(this); };
"""


def test_a_supervisor_clears_a_hold(page, new_table):
    table = new_table()
    page.add_init_script(COUNT_SOUNDS)
    display = Display.open(page, table)
    heads_up(table, "Ah ?? 9h Kd 2h 7h Jh 3c 4s")
    expect(page.locator(".hold")).to_contain_text("Card 2 wasn't read (dealer, card 1)")
    expect(page.locator(".hold")).to_contain_text("Enter a card")
    expect(display.seat(1)).to_contain_text("don't pay")
    table.chips(2, ante=5)

    display.footer("Supervisor")
    display.sign_in(SUPERVISOR)
    display.touch("Enter a card", "unread card", "K of clubs", "Read from the felt", "Confirm")
    expect(page.locator(".hold")).to_be_hidden()
    expect(display.seat(1)).to_contain_text(re.compile("Blind 5.*3:2.*PAY 7.50"))
    assert page.evaluate("sounds") == 1


def test_every_other_ruling_can_be_given_on_the_screen(page, new_table):
    table = new_table(STUD, seats=3, rules={"deal": "packets"})
    display = QuickDisplay.open(page, table)

    def rule(*steps):
        display.supervise(SUPERVISOR, *steps)
        display.confirm()
        expect(page.locator("#toast")).to_contain_text("Recorded")
        expect(display.sheet).to_be_hidden()
        return table.screen.catch_up()

    assert rule("Close or open a seat", "Seat 3")["seats"][2]["state"] == "closed"
    assert rule("Key a spot by hand", "Seat 2", re.compile("^Bonus"))["seats"][1]["spots"]["bonus"][
        "by_hand"
    ]
    rule("Change limits", "Ante", "#5", "#50")
    table.chips(1, ante=10)
    table.draw("9c 9d 4h 4s 2c Ks")
    assert rule("Burn a card", re.compile("^6"))["reads"][-1] == "burn"
    assert rule("Missed card", "After the last")["reads"][-1] == "dealer.1"
    assert rule("Seats dealt", "Seat 2", "Done")["reads"][-1] == "2.1"
    table.draw("2d 6d 8d Jd As Kd 7c 5d 3h")
    table.chips(1, exchange=10)
    table.draw("9h")
    table.press()
    assert rule("Correct a stake", "Seat 1", re.compile("^Bet"), "#20")["seats"][0]["needs_discard"]
    assert (
        rule("Correct a discard", "Seat 1", "2 of clubs")["seats"][0]["result"]["net"] == "140.00"
    )
    assert rule("Dead hand", "Seat 1")["seats"][0]["result"]["net"] == "0.00"
    assert rule("Void the round")["step"] == "betting"
    rule("Amend a round", "#1", "Pay a seat", "Seat 1", "#2.50")
    display.footer("Paytables")
    expect(display.sheet).to_contain_text(
        re.compile(r"Ace and King\s*1 to 1.*Ante from \$5 up to \$50")
    )


def test_a_stake_takes_two_touches_and_the_next_round_s_take_one(page, new_table):
    table = new_table(sensors="presence")
    display = QuickDisplay.open(page, table)
    table.chips(1, ante=1, blind=1)
    expect(display.seat(1)).to_contain_text("●")
    display.seat(1).click()
    display.sheet.locator(".quick").get_by_text("25", exact=True).click()
    expect(display.sheet).to_be_hidden()
    heads_up(table).press()
    display.footer("Same as last round")
    expect(display.seat(1).locator('[data-spot="blind"] b')).to_have_text("25")

    table.draw("2c")
    display.at_step("deal")
    display.seat(1).click()
    display.touch("Fold this seat", "Fold")
    expect(display.seat(1)).to_contain_text("Folded")


def test_a_dealer_signs_in_and_a_name_stays_text(page, new_table):
    table, name = new_table(), "<img src=x onerror=alert(1)>"
    ask_daemon(
        table.state,
        "/api/staff",
        {"by": "test", "add": [new_member("5", name, "dealer", "5555").model_dump()]},
    )
    display = QuickDisplay.open(page, table, signed_in=False)
    display.footer("Sign in")
    display.sign_in(Badge(DEALER.id, "0000", "dealer"))
    expect(page.locator("#toast")).to_contain_text("don't match")
    display.sign_in(Badge("5", "5555", "dealer"))
    expect(page.locator(".who")).to_have_text(name)
    assert page.locator("img").count() == 0


def test_recall_steps_through_a_round_and_says_that_it_is_not_live(page, new_table):
    table = heads_up(new_table())
    table.press()
    display = QuickDisplay.open(page, table)
    display.footer("Recall")
    display.touch(re.compile("Round 1"))
    expect(display.sheet).to_contain_text(re.compile("PAY 7.50.*NOT LIVE"))
    display.touch("First", "On")
    expect(display.sheet).to_contain_text("Card Kc to dealer, card 1")
    display.touch("Live")
    expect(display.sheet).to_be_hidden()


def test_a_refused_key_says_why_and_a_count_shows_its_progress(page, new_table):
    table = heads_up(new_table(), play=7)
    display = QuickDisplay.open(page, table)
    table.press()
    expect(page.locator("#toast")).to_have_text("Seat 1: Play must equal the Ante")
    heads_up(table, cards=[])
    display.footer("Count")
    display.touch("The stub")
    expect(display.sheet).to_be_hidden()
    table.draw("5c 6c")
    expect(page.locator(".prompt")).to_contain_text("Counting the stub: 2 of 43")


def test_a_hold_shows_over_every_sheet(page, new_table):
    table = heads_up(new_table())
    table.press()
    table.chips(1, play=0)
    table.draw("2c")
    display, hold = QuickDisplay.open(page, table), page.locator("#screen .hold")

    def is_in_sight():
        box = hold.bounding_box()
        return box["y"] + box["height"] <= display.sheet.bounding_box()["y"] and page.evaluate(
            "document.elementFromPoint(400, 20).closest('#screen .hold') !== null"
        )

    display.footer("Paytables")
    table.spoil("noise")
    expect(hold).to_be_visible()
    assert is_in_sight()
    display.touch("Close")
    display.footer("Recall")
    display.touch(re.compile("Round 1"))
    expect(display.sheet).to_contain_text("NOT LIVE")
    assert is_in_sight()
    assert misfits(page) == []


def test_a_refusal_goes_when_the_table_moves_on(page, new_table):
    table = heads_up(new_table(), play=7)
    QuickDisplay.open(page, table)
    table.press()
    expect(page.locator("#toast")).to_be_visible()
    table.chips(1, play=5)
    expect(page.locator(".prompt")).to_contain_text("press NEXT")
    assert page.locator("#toast").is_hidden()


def test_a_wrong_count_looks_unlike_a_right_one_and_says_what_to_do(page, new_table):
    table = heads_up(new_table())
    QuickDisplay.open(page, table)
    stub = [card for card in DECK if card not in "Ah Kc 9h Kd 2h 7h Jh 3c 4s"]

    def count(cards):
        table.dealer("count", what="stub")
        table.draw(cards)
        table.press()

    count(stub)
    expect(page.locator(".notices.good")).to_contain_text("The stub is right")
    count([card for card in stub if card not in ("9s", "Ts", "Qs")])
    wrong = page.locator(".notices.bad")
    expect(wrong).to_contain_text("Count again")
    expect(wrong.get_by_role("img", name="of spades")).to_have_count(3)
    assert misfits(page) == []
    table.press()
    table.press()
    expect(page.locator(".prompt")).to_contain_text("bets")
    expect(wrong).to_contain_text("The stub is wrong")


def test_a_discard_gives_a_sign_and_a_folded_seat_keeps_its_place(page, new_table):
    table = new_table(STUD, rules={"deal": "packets"})
    table.chips(1, ante=5)
    table.chips(2, ante=5, bonus=5)
    table.draw("9c 9d 4h 4s 2c  Th Td Ts 3c 8h  As Kd 7c 5d 3h")
    display = Display.open(page, table)
    table.chips(1, exchange=5)
    expect(display.seat(1)).not_to_contain_text("Discard read")
    table.draw("2c")
    expect(display.seat(1)).to_contain_text("Discard read")
    table.draw("9h")
    table.press()
    expect(display.seat(2)).to_contain_text(re.compile("PAY 15.*1st Folded"))


def test_a_hand_over_in_a_round_is_refused_before_the_pin(page, new_table):
    table = heads_up(new_table())
    display, toast = QuickDisplay.open(page, table, signed_in=False), page.locator("#toast")
    display.footer("Sign in")
    display.type(SUPERVISOR.id)
    expect(toast).to_have_text("Dealers hand over between rounds")
    expect(display.sheet).to_contain_text("your id")
    display.type(DEALER.id, DEALER.pin)
    expect(toast).to_be_hidden()
    display.footer("Test Dealer")
    expect(toast).to_be_visible()
    expect(display.sheet).to_be_hidden()


@pytest.mark.parametrize("loss", ["killed", "hung"])
def test_a_lost_connection_blanks_the_results_and_mends_itself(page, new_table, loss):
    table = heads_up(new_table())
    Display.open(page, table)
    expect(page.locator("body")).to_contain_text("PAY")
    table.stop(signal.SIGKILL) if loss == "killed" else table.daemon.signal(signal.SIGSTOP)
    expect(page.locator("body")).to_contain_text("No connection to the table")
    assert "PAY" not in page.locator("body").inner_text()
    table.start() if loss == "killed" else table.daemon.signal(signal.SIGCONT)
    expect(page.locator("body")).to_contain_text("PAY 7.50")


def test_a_round_that_can_t_be_drawn_after_a_restart_can_be_voided(page, new_table, tmp_path):
    table = heads_up(new_table())
    table.stop()
    bug = "from controller.view import prompts\nprompts._showdown = None"
    (tmp_path / "sitecustomize.py").write_text(bug)
    table.daemon.environment["PYTHONPATH"] += f":{tmp_path}"
    table.daemon.start()
    table.screen.wait("the stop", lambda view: view["stopped"])
    page.goto(f"http://127.0.0.1:{table.screen.port}/")
    display = Display(page)
    display.footer("Supervisor")
    display.sign_in(SUPERVISOR)
    display.touch("Void the round", "Misdeal")
    expect(display.sheet).not_to_contain_text("Nothing would change")
    display.touch("Confirm")
    display.at_step("betting")


def test_so_can_one_whose_screen_stopped_at_the_betting_before_it(page, new_table, tmp_path):
    table = new_table(config={"started": False})
    bug = """from controller.view import prompts
sound = prompts.next_card
prompts.next_card = lambda table: 1 / 0 if table.open_round else sound(table)"""
    (tmp_path / "sitecustomize.py").write_text(bug)
    table.daemon.environment["PYTHONPATH"] += f":{tmp_path}"
    table.start()
    table.hire_staff()
    display = QuickDisplay.open(page, table)
    table.chips(1, ante=5, blind=5)
    table.shoe.draw("Ah")
    expect(page.locator(".veil")).to_contain_text("can't show this round")
    display.void_as_the_only_choice(SUPERVISOR)
