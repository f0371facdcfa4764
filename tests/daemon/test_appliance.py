import socket
import sqlite3
import urllib.error
import urllib.request

import pytest
from prometheus_client.parser import text_string_to_metric_families

from controller.audit.writing.recovery import recover
from controller.display.control import call
from hardware_sim.devices.modbus import ModbusUnit
from hardware_sim.devices.pole import PoleDisplay
from hardware_sim.devices.readers import Scanner
from hardware_sim.process import free_port
from tests.logs import history, records
from tests.pit import STUD, heads_up
from tests.waiting import until


def test_systemd_hears_ready_then_the_watchdog_then_stopping(new_table):
    table = new_table(config={"started": False})
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(address := str(table.folder / "notify"))
        systemd.settimeout(20)
        table.daemon.environment["NOTIFY_SOCKET"] = address
        table.start()
        heard = (said for said in iter(lambda: systemd.recv(99), b"") if b"STATUS=" not in said)
        assert [next(heard) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]
        table.stop()
        until(lambda: systemd.recv(99) == b"STOPPING=1")


def test_monitoring_follows_the_table_and_its_own_port_serves_nothing_else(new_table, tablectl):
    port = free_port()
    table = new_table(config={"monitor": f"127.0.0.1:{port}"})
    table.chips(1, ante=5, blind=5)
    table.draw("Ah Kc")
    assert call(port, "/healthz")[0] == 200
    assert tablectl("status", "--config", table.config_file).stdout.endswith(
        "round 1, deal, Test Dealer\nHealthy.\n"
    )
    table.unplug("shoe")
    status, health = call(port, "/healthz")
    assert (status, health["troubles"]) == (503, ["The shoe is not answering"])
    assert tablectl("status", "--port", table.screen.port).returncode == 1

    text = urllib.request.urlopen(f"http://127.0.0.1:{port}/metrics").read().decode()
    samples = [
        sample for family in text_string_to_metric_families(text) for sample in family.samples
    ]
    values = {(sample.name, sample.labels.get("kind")): sample.value for sample in samples}
    assert (values["tablectl_cards_total", None], values["tablectl_incidents_total", "gap"]) == (
        2,
        1,
    )
    with pytest.raises(urllib.error.HTTPError, match="404"):
        urllib.request.urlopen(f"http://127.0.0.1:{port}/api/view")


def test_the_table_deals_until_its_addresses_can_be_had_and_then_listens(new_table):
    with socket.create_server(("127.0.0.1", 0)) as a, socket.create_server(("127.0.0.1", 0)) as b:
        port, cctv = a.getsockname()[1], [{"listen": f"127.0.0.1:{b.getsockname()[1]}"}]
        table = new_table(config={"monitor": f"127.0.0.1:{port}", "cctv": cctv})
        alerts = table.screen.wait("two alerts", lambda view: len(view["alerts"]) == 2)["alerts"]
        assert f"Monitoring can't listen on 127.0.0.1:{port} yet" in alerts
        assert heads_up(table).view["step"] == "showdown"
    table.screen.wait("both to listen", lambda view: not view["alerts"])
    assert call(port, "/healthz")[0] == 200


def test_a_table_mixes_readers_banks_and_the_small_display(new_table):
    table = new_table(STUD, seats=2, rules={"deal": "packets"}, config={"started": False})
    scanner, rail, pole = (
        Scanner(table.wire("scanner")),
        ModbusUnit(table.wire("rail"), 4),
        PoleDisplay(table.wire("pole")),
    )
    (table.folder / "codes.yaml").write_text(
        "".join(f"{code}: {card}\n" for code, card in scanner.codes.items())
    )
    wagers = table.config["sensors"][0]["wagers"]
    table.config["sensors"][0]["seats"] = [1]
    table.config["sensors"] += [
        {
            "driver": "modbus",
            "name": "rail",
            "port": str(rail.wire.path),
            "reads": "presence",
            "seats": [2],
            "wagers": wagers,
        }
    ]
    table.config["readers"] += [
        {
            "driver": "barcode",
            "name": "discard reader",
            "port": str(scanner.wire.path),
            "codes": "codes.yaml",
        }
    ]
    table.config["small_display"] = {"port": str(pole.wire.path)}
    table.start()
    rail.set(wagers.index("ante"), 1)
    table.chips(1, ante=10, exchange=10)
    table.draw("9c 9d 4h 4s 2c 2d 6d")
    until(lambda: pole.lines == ("DEAL", "> Seat 2"))
    table.draw("8d Jd Qc As Kd 7c 5d 3h 9h")
    scanner.draw("2c")
    table.screen.wait("the discard", lambda view: view["seats"][0]["discard_known"])
    table.chips(1, bet=20)
    table.press()
    until(lambda: pole.lines == ("S1 Bet", "PAY 140"))
    table.stop()
    until(lambda: pole.lines == ("TABLE OFF", ""))


def test_changed_software_is_flagged(new_table, tablectl):
    table = heads_up(new_table())
    table.press()
    table.upgrade()
    table.stop()
    assert [start["digest_changed"] for start in records(table, "started")] == [False, True]
    assert "the software changed" in tablectl("audit", "verify", "--state", table.state.root).stdout


def test_a_disk_that_fails_sqlite_is_not_taken_for_a_damaged_journal(tmp_path, monkeypatch):
    state, connect = history(tmp_path / "state", rounds=1), sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", lambda _: connect(tmp_path / "gone/journal.db"))
    with pytest.raises(OSError, match="unable to open"):
        recover(state)
