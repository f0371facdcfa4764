"""The real daemon, as its own process."""

import json
import os
import re
import resource
import signal
import subprocess
import sys
import time

import pytest

from controller.errors import BadInput
from controller.table.values import Spot
from hardware_sim.screen import Refused
from tests.logs import records
from tests.pit import heads_up
from tests.sign.felts import sent_to_sign
from tests.tools import tool
from tests.waiting import until


def net(table):
    return table.view["seats"][0].get("result", {}).get("net")


def test_sigterm_stops_it_cleanly_and_an_open_round_stays_private_and_resumes(new_table):
    table = new_table()
    table.chips(1, ante=5, blind=5)
    table.draw("Ah Kc")
    assert table.stop() == 0
    assert records(table, "input") == []
    table.start()
    assert (table.view["reads"], table.view["holds"][0]["kind"]) == (["1.1", "dealer.1"], "gap")
    until(lambda: table.lamp)
    table.supervisor("resume")
    until(lambda: not table.lamp)


def test_the_sync_comes_before_the_display_s_message(new_table, tmp_path):
    strace = tool("strace")
    table, trace = new_table(config={"started": False}), tmp_path / "trace"
    calls = "trace=pwrite64,fsync,fdatasync,sendto,sendmsg"
    table.daemon.command[:0] = [strace, "-D", "-y", "-s", "6000", "-e", calls, "-o", str(trace)]
    table.start()
    table.chips(1, ante=5, blind=5)
    table.draw("Ah Kc")
    table.stop()
    shown = r"\"reads\":[\"1.1\",\"dealer.1\"]"
    until(lambda: shown in trace.read_text())
    lines = trace.read_text().splitlines()
    written = next(
        n for n, line in enumerate(lines) if "-wal>" in line and r"\"card\":\"Kc\"" in line
    )
    synced = next(
        n
        for n, line in enumerate(lines)
        if n > written and re.match(r"f(data)?sync\(.*-wal>", line)
    )
    assert synced < next(n for n, line in enumerate(lines) if shown in line)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_a_full_disk_stops_results_and_loses_nothing(new_table):
    table = new_table()
    table.chips(1, ante=5, blind=5, play=20)
    table.draw("Ah Kc 9h Kd 2h 7h Jh 3c")
    table.sign_in()
    resource.prlimit(table.daemon.pid, resource.RLIMIT_FSIZE, (0, -1))
    table.shoe.draw("4s")
    view = table.screen.wait("the alert", lambda view: view["stopped"])
    assert (view["step"], view["alerts"]) == (
        "deal_river",
        ["The journal can't be written: stop dealing, and call a technician"],
    )
    with pytest.raises(Refused, match="journal can't be written: stop"):
        table.dealer("next")

    resource.prlimit(table.daemon.pid, resource.RLIMIT_FSIZE, (-1, -1))
    table.screen.wait(
        "the card that was kept", lambda view: view["step"] == "river" and not view["stopped"]
    )
    table.press()
    table.cut_power()
    assert net(table) == "32.50"


def test_low_space_is_shown_and_recorded(new_table):
    table = new_table(config={"warn_below_mb": 10**9})
    assert table.view["alerts"] == ["The disk is nearly full: call a technician"]
    table.stop()
    assert len(records(table, "disk_low")) == 1


def test_a_second_daemon_on_the_same_state_is_refused(new_table, tablectl):
    table = new_table()
    second = tablectl("run", "--config", table.config_file)
    assert (second.returncode, "a table is running on this state" in second.stderr) == (2, True)
    assert net(heads_up(table)) == "17.50"


def test_a_shortened_log_stops_the_start_until_it_is_set_aside(new_table, tablectl):
    table = heads_up(new_table())
    table.stop(signal.SIGKILL)
    log = table.state.private / "journal.db-wal"
    os.truncate(log, log.stat().st_size - 100)
    with pytest.raises(BadInput, match="is damaged: it ends at record"):
        table.start()
    done = tablectl("set-aside", "--config", table.config_file, "--reason", "SD card fault")
    assert "Round 1 was never sealed" in done.stdout
    table.start()
    assert (table.view["round"], records(table, "journal_set_aside")[0]["lost_round"]) == (2, 1)


def test_changed_rules_are_recorded_and_wait_for_the_round_to_close(new_table):
    table = new_table()
    table.chips(1, ante=5, blind=5)
    table.draw("Ah Kc 9h Kd")
    table.config["rules"] = {"max_payout": 10}
    table.cut_power()
    table.supervisor("resume")
    assert net(heads_up(table, "2h 7h Jh 3c 4s")) == "17.50"
    assert net(heads_up(table, "As Kc 9s Kd 2s 7s Js 3c 4h")) == "10.00"
    assert records(table, "config_changed")[-1] == {
        "changes": {"rules.max_payout": {"old": None, "new": "10"}}
    }


def test_noise_is_a_gap_and_never_a_card(new_table):
    table = new_table()
    table.chips(1, ante=5, blind=5)
    table.draw("Ah")
    table.shoe.wire.send(bytes(range(256)) * 10 + b"<W0x01>" * 50)
    table.draw("Kc")
    assert (table.view["reads"], [hold["kind"] for hold in table.view["holds"]]) == (
        ["1.1", "dealer.1"],
        ["gap"],
    )
    table.supervisor("void")
    table.stop()
    assert [input["do"] for input in records(table, "input")].count("damaged") == 1
    assert len(records(table, "reader_alarm")) == 1


def test_noise_before_the_ante_doesn_t_hide_a_damaged_card_just_after_it(new_table):
    table = new_table()
    table.spoil("noise")
    table.chips(1, ante=5, blind=5)
    table.shoe.wire.send(b"[Game]<Card:H>")
    table.draw("Kc")
    assert [hold["kind"] for hold in table.view["holds"]] == ["gap"]


def test_a_reading_too_large_to_be_money_is_unknown_and_the_table_starts_again(new_table):
    table = new_table("caribbean-stud", config={"started": False}, seats=1)
    table.config["sensors"][0]["scale"] = "1000"
    table.start()
    table.bank.device.set(0, 0xFFFFFFFF)
    table.screen.wait("the reading", lambda view: view["seats"][0]["state"] == "betting")
    table.stop()
    table.start()
    assert "?" in [spot["sensed"] for spot in table.view["seats"][0]["spots"].values()]


def test_a_chattering_sensor_is_set_aside_and_floods_nothing(new_table):
    table = new_table(config={"timing": {"chatter": 4}})
    while not table.view["lost"]:
        before, spot = table.view, Spot(2, "ante")
        table.lay({spot: 500 - table.felt.get(spot, 0)}, wait=False)
        table.screen.wait("a change", lambda view, before=before: view != before)
    assert table.view["notices"][0] == "The seat 2 Ante sensor is chattering"
    for amount in [1, 0] * 10:
        table.bank.device.set(table.bank.spots.index(spot), amount)
        time.sleep(0.03)  # the chatter's own pace
    table.screen.wait("calm", lambda view: not view["lost"])
    table.stop()
    assert [input["do"] for input in records(table, "input")].count("chips") <= 6


def test_chips_that_are_still_being_debounced_count_when_the_card_comes(new_table):
    table = new_table(config={"timing": {"poll": 0.05, "debounce": 0.4}})
    table.lay({Spot(1, "ante"): 500, Spot(1, "blind"): 500}, wait=False)
    table.draw("Ah")
    assert (table.view["reads"], table.view["incidents"]) == (["1.1"], [])


def test_a_key_that_is_stuck_down_at_start_up_is_no_press(new_table):
    table = heads_up(new_table())
    table.header.ground(table.config["next_key"]["pin"], True)
    table.cut_power()
    assert (table.view["wire"]["key_down"], table.view["step"]) == (True, "showdown")


def test_twin_rounds_look_the_same_on_every_way_out(new_table):
    def outside(cards):
        rules = {"side_bets": {"jackpot": {"from": "stud-progressive", "cards": ["seat", "flop"]}}}
        table, views = new_table(config={"log_level": "debug"}, rules=rules), []
        table.chips(1, ante=5, blind=5, pocket_aces_plus=1, jackpot=1)
        before = {path: path.read_bytes() for path in table.state.sealed.iterdir()}
        for card in cards.split():
            table.draw(card)
            view = table.view
            recent = [each | {"time": None} for each in view["recent"]]  # twins come in turn
            views.append((view | {"recent": recent}, sent_to_sign(table)))
        assert b'"meters":{"jackpot":"10000.20"}' in views[-1][1]
        table.stop()
        assert {path: path.read_bytes() for path in table.state.sealed.iterdir()} == before
        log = [json.loads(line) for line in table.daemon.log.read_text().splitlines()]
        kept = [
            {k: v for k, v in line.items() if k not in ("timestamp", "port", "key")} for line in log
        ]
        return views, sorted(map(str, kept))

    royal_on_the_flop = outside("Ah Kc Kh ?? Qh Jh Th 3c Ah")
    assert royal_on_the_flop == outside("Td 2c 5s ?? Tc 4h 8s 9d Td")


def test_a_crash_is_logged_without_its_traceback():
    script = """
import asyncio, threading
from controller import logs
logs.configure("debug")
def fail(card): raise KeyError(card)
async def main():
    asyncio.get_running_loop().call_soon(fail, "Kd")
    await asyncio.to_thread(threading.Thread(target=fail, args=["Kd"]).start)
asyncio.run(main())
fail("Kd")
"""
    log = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr
    assert [json.loads(line)["error"] for line in log.splitlines()] == ["KeyError"] * 3
    assert "Kd" not in log
