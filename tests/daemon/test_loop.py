"""The loop's own duties, with its clocks in the test's hands."""

import asyncio
import time

from controller.daemon.clock import TableClock
from controller.table import inputs as i
from controller.table.values import Spot


def after(loop, seconds, *inputs):
    """Take inputs, let time pass a second at a time, and give the types of the unsealed records."""

    async def run():
        for kind, fields in inputs:
            loop.take(kind(ms=loop.clock.now(), **fields))
        for _ in range(seconds):
            loop.clock._offset += 1
            loop.housekeep()
            await asyncio.sleep(0)

    asyncio.run(run())
    return [record.type for record in loop.recorder.journal.records[2:]]


def test_records_between_rounds_are_sealed_within_a_minute_even_under_a_run_of_strays(loop):
    stray = [(i.Draw, {"card": "As"}), (i.Settled, {"covers": 2**60})]
    unsealed = [bool(after(loop, 5, *stray)) for _ in range(12)]
    assert unsealed == [True] * 11 + [False]


def test_steady_work_between_rounds_is_not_sealed_every_second(loop):
    chips = ({"spot": Spot(1, "ante"), "amount": 500 + n, "since": 0} for n in range(45))
    assert [bool(after(loop, 1, (i.Chips, each))) for each in chips].count(False) == 1


def test_nothing_is_sealed_while_a_round_is_open(loop):
    ante = (i.Chips, {"spot": Spot(1, "ante"), "amount": 500, "since": 0})
    assert "seal" not in after(loop, 120, ante, (i.Draw, {"card": "As"}))
    assert "round_opened" in after(loop, 120, (i.Settled, {"covers": 2**60}))


def test_a_step_of_the_wall_clock_is_recorded_and_the_table_s_clock_goes_on(loop):
    step = [0]
    loop.clock = TableClock(0, wall=lambda: time.time() + step[0])
    before, step[0] = loop.clock.now(), -3600
    assert after(loop, 3) == ["clock_jump"]
    assert round(loop.recorder.journal.last.data["seconds"]) == -3600
    assert loop.clock.now() > before


def test_the_table_s_clock_starts_after_the_journal_s_last_input_whatever_the_date():
    assert TableClock(after_ms=10**13, wall=lambda: 0).now() >= 10**13
