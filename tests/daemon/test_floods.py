"""Devices and people that never stop."""

import asyncio
import json
import time
from decimal import Decimal

import pytest

from controller import words
from controller.daemon import ration, temper
from controller.daemon.intake import Intake
from controller.daemon.losses import Losses
from controller.daemon.stalls import Span
from controller.daemon.temper import Temper
from controller.daemon.wiring import Wired
from controller.display.control import call
from controller.display.health import troubles
from controller.table import inputs as i
from controller.table import lifecycle
from controller.table.day.entries import BuyIn, SeatPlayer
from controller.table.values import Spot
from drivers import readings
from drivers.debounce import CALM_SECONDS
from hardware_sim.screen import Refused
from tests.in_process import tablectl
from tests.logs import lines_of, records
from tests.pit import heads_up

STUCK = {
    "unread": b" [Game]<Game> \r\n",
    "card": b" [Game]<Card:2S> \r\n",
    "damage": b" [Game]<Ca?d> \r\n",
    "alarm": b" [GameAlarm]<Alarm:E1> \r\n",
}


def in_a_round(table):
    table.chips(1, ante=5, blind=5)
    table.draw("Ah Kc")
    return table


def flood(table, message, until):
    for _ in range(2000):
        table.shoe.wire.send(message * 20)
        if until(table.screen.catch_up()):
            return table.screen.view
    raise AssertionError("it was never set aside")


def is_sound(table):
    table.stop()
    checks = [("verify",), ("replay",), ("show", 1)]
    done = [tablectl("audit", *check, "--state", table.state.root) for check in checks]
    return [each.returncode for each in done] == [0] * 3


@pytest.mark.parametrize("kind", STUCK)
def test_a_stuck_shoe_is_set_aside_and_its_round_is_held_and_can_be_voided(new_table, kind):
    table = in_a_round(new_table())
    view = flood(table, STUCK[kind], lambda view: view["lost"])
    assert view["notices"][0] == "The shoe is chattering"
    assert troubles(view) == ["The shoe is chattering"]
    assert view["holds"][-1]["text"] == "The shoe was chattering: cards may have gone unseen"
    table.shoe.wire.send(STUCK[kind] * 100)
    table.supervisor("void")
    assert is_sound(table)
    assert len(json.dumps(view)) < 40_000
    assert len(records(table, "input")) < 100
    assert len(records(table, "incident")) < ration.FULL["incident"]


def test_a_shoe_that_has_calmed_down_deals_again(new_table):
    table = new_table()
    flood(table, STUCK["unread"], lambda view: view["lost"])
    table.screen.wait("calm", lambda view: not view["lost"])
    table.press()
    assert heads_up(table).view["seats"][0]["result"]["net"] == "17.50"


@pytest.mark.parametrize("seconds", [0.02, 2, 5, 60, 250])
def test_however_slowly_it_repeats_only_so_much_is_heard(seconds):
    shoe, heard = Temper(), 0
    for now in (n * seconds for n in range(5000)):
        if shoe.is_aside and now >= shoe.calm_at:
            shoe.come_back()
        shoe.card(now, unread=True)
        heard += not shoe.is_aside
    assert temper.MOST_IN_A_ROW <= heard <= 45


def test_troubles_that_are_spread_over_a_quiet_night_don_t_add_up():
    shoe = Temper()
    for now in range(0, 12 * 3600, 600):  # a serial server that drops an idle connection
        shoe.trouble(now)
        assert not shoe.is_aside


def test_bets_don_t_keep_a_mended_bank_of_sensors_aside(loop):
    bank = Wired("bank", "sensors", None, (Spot(1, "ante"),), scale=100)
    flaps = [readings.Disconnected("gone"), readings.Connected()] * (temper.MOST_IN_A_ROW + 1)

    async def run():
        intake, now = Intake(loop, [bank]), time.monotonic()
        for reading in flaps:
            intake._take(bank, reading, Span(now, now))
        intake._take(bank, readings.InputChanged(0, 5, now + 2), Span(now + 2, now + 2))
        return intake._losses.tempers[bank].calm_at - now

    assert asyncio.run(run()) == pytest.approx(CALM_SECONDS)
    assert loop.table.felt.lost["bank"].chattering


def test_a_full_round_hears_no_device_and_then_takes_only_a_void(new_table):
    table = in_a_round(new_table())
    for _ in range(2):
        table.supervisor("missed_card", cards=42)
    view = table.screen.wait("the devices to be set aside", lambda view: len(view["lost"]) == 3)
    assert view["alerts"] == [words.ROUND_FULL]
    table.lay({Spot(1, "ante"): 0, Spot(1, "blind"): 0, Spot(2, "ante"): 700}, wait=False)
    table.supervisor("missed_card", cards=30)
    with pytest.raises(Refused, match="a supervisor must void it"):
        table.supervisor("resume")
    incidents = table.view["incidents"]
    table.cut_power()
    assert (table.view["alerts"], table.view["incidents"]) == ([words.ONLY_A_VOID], incidents)

    table.supervisor("void")
    table.lay({})
    table.screen.wait("every device", lambda view: not (view["lost"] or view["alerts"]))
    assert is_sound(table)
    assert [each["do"] for each in records(table, "input")].count("restart") == 2
    assert max(map(len, lines_of(table.state))) < 50_000


def test_refused_commands_are_still_answered_when_they_are_only_counted(new_table):
    table = in_a_round(new_table())
    token, wrong = table.sign_in(), {"do": "stake", "seat": 9, "spot": "ante", "amount": 5}
    answers = [call(table.screen.port, "/api/command", wrong, token) for _ in range(230)]
    assert answers == [(409, {"error": words.NO_SUCH_SEAT.format(seat=9)})] * 230
    table.dealer("fold", seat=1)
    table.supervisor("void")
    assert is_sound(table)
    assert sum("refused" in each for each in records(table, "input")) == ration.MOST_ASIDES
    assert records(table, "left_out") == [{"counts": {"refused_input": 30}}]


def given(loop, inputs):
    """The refusal of each."""

    async def run():
        return [loop.take(kind(ms=loop.clock.now(), **fields)) for kind, fields in inputs]

    return asyncio.run(run())


def chips(amount):
    return i.Chips, {"spot": Spot(1, "ante"), "amount": amount, "since": 0}


OPENING = [chips(500), (i.Draw, {"card": "As"}), (i.Settled, {"covers": 2**60})]


@pytest.mark.parametrize("role", ["reader", "sensors"])
def test_a_device_that_comes_and_goes_is_set_aside(loop, role):
    device = Wired("device", role, None, (Spot(1, "ante"),))
    given(loop, OPENING)

    async def flap():
        losses = Losses(loop, [device], lambda: None)
        for _ in range(100):
            losses.disconnected(device, "gone", time.monotonic())
            losses.connected(device)

    asyncio.run(flap())
    assert loop.table.felt.lost["device"].chattering
    assert len(loop.table.round.incidents) == temper.MOST_IN_A_ROW + 2  # one is for the Blind


def test_a_round_takes_only_so_many_inputs_and_notes(loop):
    refusals = given(loop, [*OPENING, *[(i.Tick, {})] * 3000])
    assert refusals.index(words.ONLY_A_VOID) == 2 + ration.SPENT["input"]

    async def notes():
        for _ in range(500):
            loop.note("clock_jump", seconds=1)

    asyncio.run(notes())
    assert loop.recorder.left_out == {"clock_jump": 300}


def test_between_rounds_a_flood_is_sealed_and_nothing_is_refused(loop):
    assert not any(given(loop, [(i.Tick, {})] * 3000))
    types = [record.type for record in reversed(loop.recorder.journal.records)]
    assert types.index("seal") == 3000 - ration.SPENT["input"]


def test_a_count_that_never_ends_has_the_devices_set_aside(loop):
    given(loop, [(i.StartCount, {"by": "1", "what": "deck"}), *[(i.Draw, {"card": "As"})] * 155])
    assert loop.ration.trouble is None
    given(loop, [(i.Draw, {"card": "As"})])
    assert loop.ration.trouble == words.COUNT_FULL


def test_the_checkpoint_holds_the_cash_of_only_so_many_players(loop):
    players = loop.table.players
    players.gaming_day, players.cash = "today", dict.fromkeys(map(str, range(1000)), 5)
    seated = SeatPlayer, {"by": "1", "seat": 1, "player": "5555"}
    buys = [(BuyIn, {"by": "1", "seat": 1, "amount": 5, "gaming_day": d}) for d in ("today", "x")]
    assert given(loop, [seated, *buys]) == [None, words.TOO_MANY_BUYERS, None]


def test_a_round_that_is_left_open_stops_recording_a_meter_s_rises_but_not_its_loss(loop):
    rises = [(i.FloorMeter, {"wager": "jackpot", "amount": Decimal(n + 1)}) for n in range(2100)]
    refusals = given(loop, [*OPENING, *rises, (i.FloorMeter, {"wager": "jackpot", "amount": None})])
    assert (sum(map(bool, refusals)), refusals[-1], loop.ration.trouble) == (100, None, None)


def test_a_flooded_round_that_the_last_release_left_open_is_voided_in_a_short_record(
    loop, monkeypatch
):
    monkeypatch.setattr(lifecycle, "MOST_INHERITED", 210)
    given(loop, OPENING)
    for _ in range(250):
        loop.recorder.take(i.Damaged(ms=loop.clock.now(), device="shoe"))
    restart, void = (i.Restart, {"engine": "next"}), (i.Void, {"by": "9", "reason": "Stuck"})
    assert given(loop, [restart, restart, void]) == [None, words.ONLY_A_VOID, None]
    loop.recorder.commit()
    loop.recorder.journal.publish()
    (closed,) = records(loop.config, "round_closed")
    assert len(closed["summary"]["incidents"]) == 210
