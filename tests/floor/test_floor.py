import json
import re
import signal
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path

import pytest
from playwright.sync_api import expect

from controller.audit.proving.source import BadLog, StateSource, open_export
from controller.audit.searching.query import Search
from controller.errors import BadInput, CheckFailed
from controller.floor.admin import enroll, migrate
from controller.floor.catalog import FloorCatalog
from controller.floor.database import Database
from controller.floor.shipping import Refused, Shipper
from controller.pit.reporting.report import report
from hardware_sim.process import Process, free_port
from tests import logs
from tests.console import running_console, sign_in
from tests.floor.linked import sql
from tests.pit import STUD, heads_up
from tests.waiting import until


def enrolled(dsn, state, table=None, replace=None):
    table = table or json.loads(logs.lines_of(state)[-1])["data"]["table"]
    return enroll(Database.at(dsn), table, logs.key_of(state), replace)


def push(dsn, source):
    with Database.at(dsn).connect() as db:
        return Shipper(source).push(db)


def stored(dsn):
    return [
        line.encode()
        for (text,) in sql(dsn, "SELECT lines FROM segments ORDER BY seq")
        for line in text.split("\n")
    ]


@contextmanager
def following(dsn, state, folder, port=None, *, on_the_command_line=False):
    words = [
        "floor",
        "push",
        "--follow",
        "--state",
        str(state.root),
        "--live-port",
        str(port or free_port()),
    ]
    given, environment = (
        (["--dsn", dsn], {}) if on_the_command_line else ([], {"TABLECTL_DSN": dsn})
    )
    shipper = Process([*words, *given], folder / "push.log", environment)
    shipper.start()
    try:
        yield shipper
    finally:
        shipper.stop(signal.SIGKILL)


def test_the_commands_from_init_to_search(dsn, tmp_path, tablectl):
    floor = lambda *words: tablectl("floor", *words, "--dsn", dsn)  # noqa: E731
    assert "already at version 4" in floor("init").stdout
    states = {
        name: logs.history(tmp_path / name, 5, name, game)
        for name, game in [("T1", "ultimate-holdem"), ("T2", STUD)]
    }
    assert "not enrolled" in floor("push", "--state", states["T1"].root).stderr
    for name, state in states.items():
        floor(
            "enroll", name, "--key", logs.key_of(state), "--save", own := tmp_path / f"{name}.dsn"
        )
        assert own.stat().st_mode & 0o777 == 0o600
        assert tablectl("floor", "push", "--state", state.root, "--dsn-file", own).returncode == 0
    assert "Sent 0 records" in floor("push", "--state", states["T1"].root).stdout
    assert floor("verify").stdout.count("5 rounds verified") == 2
    local = tablectl(
        "audit", "rounds", "--state", states["T2"].root, "--json", "--seat", 2, "--min-win", 1
    ).stdout
    assert (
        floor("rounds", "--json", "--table", "t2", "--seat", 2, "--min-win", 1).stdout
        == local
        != ""
    )
    assert (
        "newer tablectl"
        in (sql(dsn, "INSERT INTO migrations VALUES ('later')") or floor("init")).stderr
    )


@pytest.mark.parametrize("victim", ["server", "shipper"])
def test_a_kill_in_the_middle_of_shipping_leaves_every_record_there_exactly_once(
    server, dsn, tmp_path, victim
):
    state = logs.history(tmp_path / "state", 110)
    own, lines = enrolled(dsn, state), logs.lines_of(state)
    # The second transaction stops half done, on a row that another has inserted and not committed.
    last_round = json.loads(lines[-1])["seq"]
    blocker = Database.at(dsn).open()
    blocker.execute(f"BEGIN; INSERT INTO seats VALUES (1, {last_round}, 1)")
    with following(own, state, tmp_path, on_the_command_line=victim == "server") as shipper:
        until(lambda: sql(dsn, "SELECT 1 FROM pg_locks WHERE NOT granted"), 60)
        assert 0 < len(stored(dsn)) < len(lines)
        if victim == "server":
            server.signal_all(signal.SIGKILL)
            server.start()
        else:
            shipper.stop(signal.SIGKILL)
            shipper.start()
        blocker.close()
        until(lambda: len(stored(dsn)) >= len(lines), 60)
        secret = Database.at(own).settings["password"]
        if Path("/proc").exists():
            until(lambda: secret not in Path(f"/proc/{shipper.pid}/cmdline").read_text())
    assert stored(dsn) == lines
    assert (
        FloorCatalog(Database.at(dsn)).verify_log(1).rounds,
        sql(dsn, "SELECT * FROM alarms"),
    ) == (110, [])
    assert secret not in shipper.log.read_text() + (server.folder / "server.log").read_text()


def test_a_late_bet_reaches_the_room_at_once_and_a_stalled_database_delays_no_round(
    server, dsn, new_table, page, tmp_path
):
    table = new_table()
    with (
        following(enrolled(dsn, table.state), table.state, tmp_path, table.screen.port),
        running_console(tmp_path, "floor", "serve", "--dsn", dsn) as port,
    ):
        enrolled(dsn, logs.history(tmp_path / "away", 1, "T9"), "T9")
        sign_in(page, port)
        table.chips(1, ante=5, blind=5)
        table.draw("Ah Kc")
        table.chips(2, ante=5)
        expect(page.locator(".feed")).to_contain_text("SIM · Round 1, still open")
        expect(page.locator(".pit")).to_contain_text(
            re.compile("T9.*Silent.*SIM.*Deal.*Test Dealer")
        )
        assert '"Ah"' not in str(
            [
                sql(dsn, f"SELECT t::text FROM {name} t")
                for name in ("segments", "heard", "heartbeats")
            ]
        ).replace('""', '"')

        with server.hung():
            heads_up(table, "9h Kd 2h 7h Jh 3c 4s").press()
            assert table.view["round"] == 2
        page.locator(".feed").get_by_role("link", name="Round 1").click()
        expect(page.locator(".felt")).to_contain_text("PAY 7.50")


def test_a_table_s_role_can_only_append_its_own_records(dsn, tmp_path):
    mine, theirs = (
        logs.history(tmp_path / "mine", 2, "T1"),
        logs.history(tmp_path / "theirs", 2, "T2"),
    )
    own = enrolled(dsn, mine, "T1")
    enrolled(dsn, theirs, "T2")
    push(own, StateSource(mine))
    for query in [
        "SELECT * FROM segments",
        "SELECT * FROM rounds",
        "SELECT * FROM analysis.wagers",
        "UPDATE segments SET lines = ''",
        "UPDATE logs SET seq = 0",
        "DELETE FROM segments",
        "DELETE FROM alarms",
        "TRUNCATE segments",
        "INSERT INTO segments VALUES (1, 1, '', now(), '')",
        "SELECT own_log('T2')",
        "SELECT beat('T2', '{}', '[]')",
    ]:
        with pytest.raises(CheckFailed, match=r"permission denied|not for this role"):
            sql(own, query)
    with pytest.raises(CheckFailed, match="not for this role"):
        push(own, StateSource(theirs))
    assert stored(dsn) == logs.lines_of(mine)


def test_a_gap_a_fork_a_wrong_key_and_a_shorter_log_are_refused_and_raise_alarms(dsn, tmp_path):
    state = logs.history(tmp_path / "state", 6)
    own, lines = enrolled(dsn, state), logs.lines_of(state)
    seals = [i for i, line in enumerate(lines) if b'"type":"seal"' in line]
    held, edited = lines[: seals[3] + 1], logs.with_a_win_raised(lines)[0]

    def send(these):
        with open_export(logs.save(tmp_path / "export.jsonl", these)) as source:
            return push(own, source)

    send(held)
    forgeries = {
        "gap": lines[seals[4] :],
        "fork": logs.rebuilt(edited, logs.own_key(state)),
        "wrong_key": logs.rebuilt(lines, logs.other_key()),
        "shorter": lines[: seals[2] + 1],
    }
    for kind, forged in forgeries.items():
        with pytest.raises(Refused, match=f"raised an alarm: {kind}"):
            send(forged)
    assert {kind for (kind,) in sql(dsn, "SELECT kind FROM alarms")} == set(forgeries)

    # The database checks for itself, whatever a shipper would have noticed.
    for kind in "fork", "wrong_key":
        segment = b"\n".join(forgeries[kind][seals[3] + 1 : seals[4] + 1]).decode()
        assert sql(own, "SELECT append('SIM', %s, '{}')", [segment])[0][0].startswith(kind)
    assert stored(dsn) == held
    assert send(lines) == len(lines) - len(held)


def test_a_replaced_key_is_a_recorded_step_that_keeps_the_old_history(dsn, tmp_path):
    old, new = logs.history(tmp_path / "old", 2), logs.history(tmp_path / "new", 3)
    push(retired := enrolled(dsn, old), StateSource(old))
    with pytest.raises(BadInput, match="add --replace"):
        enrolled(dsn, new)
    push(enrolled(dsn, new, replace="SD card failed"), StateSource(new))
    with pytest.raises(CheckFailed, match="not permitted to log in"):
        push(retired, StateSource(old))
    assert [found.round for found in FloorCatalog(Database.at(dsn)).find(Search(table="SIM"))] == [
        1,
        2,
        1,
        2,
        3,
    ]
    assert sql(dsn, "SELECT retired_why FROM logs ORDER BY log") == [("SD card failed",), (None,)]


@pytest.mark.parametrize(
    "tampering",
    [
        """UPDATE segments SET lines = replace(lines, '"lose"', '"push"')""",
        "DELETE FROM segments WHERE seq = (SELECT max(seq) FROM segments)",
        "UPDATE seats SET won = 0",
    ],
)
def test_verify_finds_tampering_with_the_floor_s_own_copy(dsn, tmp_path, tampering):
    state = logs.history(tmp_path, 3)
    push(enrolled(dsn, state), StateSource(state))
    sql(dsn, tampering)
    with pytest.raises(BadLog):
        FloorCatalog(Database.at(dsn)).verify_log(1)
    assert sql(dsn, "SELECT kind FROM alarms") == [("bad_copy",)]


def test_test_tables_stay_out_of_live_figures_and_the_views_agree_with_the_report(dsn, tmp_path):
    state, catalog = logs.history(tmp_path, 60), FloorCatalog(Database.at(dsn))
    push(enrolled(dsn, state), StateSource(state))
    assert (report(catalog, Search(), "table"), sql(dsn, "SELECT * FROM analysis.rounds")) == (
        [],
        [],
    )
    [totals] = report(catalog, Search(tests=True), "table")
    analyst = f"{dsn} options='-c floor.tests=on -c role=tablectl_reader'"
    assert sql(analyst, "SELECT count(*) FROM analysis.rounds") == [(60,)]
    assert sql(analyst, "SELECT count(*) FROM analysis.incidents") == [
        (sum(totals["incidents"].values()),)
    ]
    won = Decimal(totals["house_win"]) + Decimal(totals["adjustments"])
    assert sql(analyst, "SELECT -sum(net) FROM analysis.wagers") == [(won,)]


def test_a_wrong_password_is_told_from_a_server_that_is_away(dsn, tmp_path):
    own = enroll(Database.at(dsn), "T1", "cd" * 32, None)
    with pytest.raises(CheckFailed, match=r"refused the connection: .*password authentication"):
        Database.at(f"{own} password=wrong").open()
    with pytest.raises(CheckFailed, match="can't be reached"):
        Database.at(f"{own} host={tmp_path}").open()


def test_a_bad_dsn_is_never_quoted():
    with pytest.raises(BadInput) as refused:
        migrate(Database.at("password=hunter 2secret"))
    assert "2secret" not in str(refused.value)


@pytest.mark.parametrize("command", ["init", "rounds", "verify"])
def test_a_floor_that_a_newer_release_migrated_is_refused(dsn, tablectl, command):
    sql(dsn, "INSERT INTO migrations VALUES ('99-later.sql')")
    done = tablectl("floor", command, "--dsn", dsn)
    assert (done.returncode, "is from a newer tablectl" in done.stderr) == (2, True)


def test_records_are_compressed_by_the_quickest_method_that_the_server_has(dsn, tmp_path):
    state = logs.history(tmp_path, rounds=1)
    push(enrolled(dsn, state), StateSource(state))
    [(methods,)] = sql(dsn, "SELECT enumvals FROM pg_settings WHERE name ~ 'toast_compression'")
    used = sql(dsn, "SELECT pg_column_compression(lines) FROM segments WHERE length(lines) > 9999")
    assert used == [("lz4" if "lz4" in methods else "pglz",)]
