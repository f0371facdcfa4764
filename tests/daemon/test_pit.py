"""The table's day and the payout check, on the real daemon."""

from datetime import UTC, date, datetime

import pytest

from controller.display.control import call
from controller.table.values import Spot
from hardware_sim.bench import DEALER
from hardware_sim.screen import Refused
from tests.logs import records
from tests.waiting import until

TRAY = {"100": 60, "25": 200}
AS_INSTALLED = {"poll": 0.05, "debounce": 0.3, "grace": 3, "chatter": 8}


def test_a_dealer_can_t_book_a_fill_and_closing_ends_the_dealer_s_session(new_table):
    table = new_table()
    token = table.sign_in()
    table.supervisor("open_table", tray=TRAY)
    with pytest.raises(Refused, match="takes a supervisor"):
        table.screen.command(DEALER, {"do": "fill", "chips": TRAY, "slip": "1"})
    table.supervisor("close_table", tray=TRAY)
    assert call(table.screen.port, "/api/session", token=token)[0] == 401


def test_an_entry_is_sealed_at_once_survives_a_power_cut_and_replays(new_table, tablectl):
    table = new_table(rules={"report_cash": 100}, config={"chips": [25, 100]})
    table.supervisor("open_table", tray=TRAY)
    table.supervisor("fill", chips={"25": 4}, slip="F-1")
    table.dealer("buy_in", seat=1, amount=60, gaming_day="typed by a client")
    until(lambda: len(records(table, "tray")) == 3)
    stamped = date.fromisoformat(records(table, "tray")[2]["gaming_day"])
    assert abs((datetime.now(UTC).date() - stamped).days) <= 2
    table.cut_power()
    with pytest.raises(Refused, match="taken already"):
        table.supervisor("fill", chips={"25": 4}, slip="F-1")
    with pytest.raises(Refused, match=r"no \$5 chip"):
        table.supervisor("fill", chips={"5": 4}, slip="F-2")
    table.dealer("buy_in", seat=1, amount=60)
    assert [each["kind"] for each in table.view["recent"]] == ["reportable_cash"]
    table.stop()
    assert tablectl("audit", "replay", "--state", table.state.root).returncode == 0


def test_paying_chip_by_chip_and_a_quick_next_raise_nothing_at_real_timing(new_table, tablectl):
    table = new_table(rules={"check_payouts": True}, config={"timing": AS_INSTALLED})
    table.lay({Spot(seat, name): 10_00 for seat in (1, 2) for name in ("ante", "blind")})
    table.draw("Ah 2c Kc As 8d Kd Qh 7d 9h 3c 4s")
    table.lay({Spot(seat, "play"): 10_00 for seat in (1, 2)})
    table.press()
    for dollars in range(11, 21):
        table.chips(1, ante=dollars, play=dollars)
    table.lay({Spot(2, name): 0 for name in ("ante", "blind", "play")}, wait=False)
    table.press()
    assert (table.view["step"], table.view["recent"]) == ("betting", [])
    table.stop()
    assert tablectl("audit", "replay", "--state", table.state.root).returncode == 0
