"""A daemon or a driver that stands still, while cards and chips go on."""

import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from controller.daemon.stalls import Span, Stalls
from controller.display.control import call
from controller.table import inputs as i
from controller.table.values import Spot
from tests.in_process import tablectl
from tests.pit import MISSISSIPPI, Pit

PLAY = Spot(1, "play")
STALLED = "The controller stalled: a bet may have been made after its card"
ENOUGH = 1.4  # seconds. In this file a sleep is the stall itself


@contextmanager
def stopped(table, seconds=ENOUGH):
    table.daemon.signal(signal.SIGSTOP)
    os.waitid(os.P_PID, table.daemon.pid, os.WSTOPPED)
    ends = time.monotonic() + seconds
    try:
        yield
        time.sleep(max(0, ends - time.monotonic()))
    finally:
        table.daemon.signal(signal.SIGCONT)


def before_the_flop(table):
    table.chips(1, ante=5, blind=5)
    table.draw("Ah Kc 9h Kd")
    return table


def send(table, cards):
    for card in cards.split():
        table.shoe.draw(card)


def caught_up(table, cards):
    table.lay({})
    return table.screen.wait("the cards", lambda v: len(v["reads"]) == cards and not v["settling"])


def texts(view):
    return [hold["text"] for hold in view["holds"]]


def test_a_bet_made_after_the_flop_in_a_stall_is_held_and_can_be_taken_back(new_table):
    table = before_the_flop(new_table(config={"timing": {"poll": 0.05, "debounce": 0.3}}))
    with stopped(table, 5):
        send(table, "2h 7h Jh")
        time.sleep(2)
        table.lay({PLAY: 2000}, wait=False)
    (hold,) = caught_up(table, 7)["holds"]
    assert (hold["kind"], hold["text"]) == ("gap", STALLED)
    assert hold["rulings"] == ["set_stake", "resume", "void"]

    table.supervisor("set_stake", seat=1, spot="play", amount=0)
    table.chips(1, play=10)
    table.draw("3c 4s")
    table.press()
    assert "result" not in table.view["seats"][0]
    table.supervisor("resume")
    assert table.view["seats"][0]["result"]["wagers"]["play"]["net"] == "10.00"
    table.press()
    table.stop()
    assert tablectl("audit", "replay", "--state", table.state.root).returncode == 0
    assert "can't tell if" in tablectl("audit", "show", "--state", table.state.root, 1).stdout


def test_a_stall_with_nothing_to_put_out_of_order_holds_nothing(new_table):
    table = new_table()
    with stopped(table):
        pass
    before_the_flop(table)
    with stopped(table):
        table.lay({PLAY: 2000}, wait=False)
    table.lay({})
    table.draw("2h")
    with stopped(table):
        send(table, "7h Jh")
    assert caught_up(table, 7)["incidents"] == []


def test_antes_and_cards_that_came_in_one_stall_hold_the_round_that_they_open(new_table):
    table = new_table()
    with stopped(table):
        send(table, "Ah Kc")
        table.lay({Spot(1, "ante"): 500, Spot(1, "blind"): 500}, wait=False)
    assert texts(caught_up(table, 2)) == [STALLED]


def test_next_on_the_screen_that_waited_through_a_stall_shows_no_result(new_table):
    table = before_the_flop(new_table())
    table.draw("2h 7h Jh 3c 4s")
    token = table.sign_in()
    with ThreadPoolExecutor() as screen, stopped(table):
        screen.submit(call, table.screen.port, "/api/command", {"do": "next"}, token)
        table.lay({PLAY: 500}, wait=False)
    view = table.screen.wait("the showdown", lambda view: view["step"] == "showdown")
    assert (texts(view), "result" in view["seats"][0]) == ([STALLED], False)


def test_a_tag_that_waited_through_a_stall_may_have_had_others_behind_it(new_table):
    table = new_table(reader="pn532")
    table.chips(1, ante=5, blind=5)
    with stopped(table):
        table.shoe.wire.send(table.shoe.message_for("Ah"))
    (hold,) = table.screen.wait("the hold", lambda view: view["holds"])["holds"]
    assert hold["rulings"][0] == "missed_card"


def test_a_stall_holds_results_that_a_waiting_card_would_have_brought():
    pit = Pit(MISSISSIPPI)
    pit.chips(1, ante=5)
    for street, cards in ("third", "Ah Kc"), ("fourth", "Kd"), ("fifth", "2h"):
        pit.draw(cards)
        pit.chips(1, **{f"{street}_street": 5})
    pit.settles = False
    pit.draw("9s")
    pit.take(i.Stalled)
    pit.settle()
    assert (pit.step, pit.holds, pit.net(1)) == ("showdown", ["gap"], None)


@pytest.mark.parametrize(
    ("card", "chips", "hidden"),
    [
        ((0, 5), (2, 2.05), True),  # the reader's thread stood still
        ((2, 2.05), (0, 5), True),  # the sensors' did
        ((0, 0.9), (0, 0.9), False),
        ((0, 5), (0, 0.05), False),
        ((0, 5), (5, 5.05), False),
    ],
)
def test_the_order_is_hidden_only_for_what_came_inside_a_stall(card, chips, hidden):
    stalls, now = Stalls(), time.monotonic()
    assert not stalls.hide_order("deal", Span(now + card[0], now + card[1]))
    assert stalls.hide_order("chips", Span(now + chips[0], now + chips[1])) == hidden


def test_a_suspended_machine_has_stalled_though_its_own_clock_stood_still():
    asleep = [0]
    stalls, before = Stalls(wall=lambda: time.time() + asleep[0]), time.monotonic()
    asleep[0] = 60
    stalls.hide_order("deal", Span(before, time.monotonic()))
    assert stalls.hide_order("chips", Span(before, time.monotonic()))


@pytest.mark.skipif(not hasattr(time, "CLOCK_BOOTTIME"), reason="only Linux has that clock")
@pytest.mark.parametrize(("clock", "hidden"), [("time", False), ("clock_gettime", True)])
def test_a_clock_that_is_set_forward_is_no_suspension(monkeypatch, clock, hidden):
    stalls, before, real = Stalls(), time.monotonic(), getattr(time, clock)
    stalls.hide_order("chips", Span(before - 2.05, before - 2))
    monkeypatch.setattr(time, clock, lambda *which: real(*which) + 3600)
    assert stalls.hide_order("deal", Span(before, time.monotonic())) == hidden
