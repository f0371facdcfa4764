"""Wrong clocks, floods of wrong sign-ins, and damaged lists."""

import asyncio
import json
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from controller import words
from controller.display.control import ask_daemon, call
from controller.staff import roster as rosters
from controller.staff.changes import StaffChange
from controller.staff.denials import LISTED_FAILURES, SPELL_SECONDS, Busy, Denied, Failures
from controller.staff.members import MAX_STAFF, new_member
from controller.staff.roster import LOCKED_SECONDS, MAX_CHOICES, MAX_FORMER, MAX_TRIES, Roster
from hardware_sim.bench import DEALER, SUPERVISOR
from hardware_sim.console import CONSOLE_USER
from tests import logs
from tests.console import Client, started_console
from tests.in_process import tablectl as in_process
from tests.pit import heads_up
from tests.staff.test_roster import tries
from tests.waiting import until

MEMBER = new_member("1", "Test Dealer", "dealer", "1111")
DAY = 24 * 60 * 60


@pytest.fixture
def hashed(monkeypatch):
    """The secrets that have been checked, in order."""
    seen, matches = [], rosters.matches
    monkeypatch.setattr(rosters, "matches", lambda *both: seen.append(both[0]) or matches(*both))
    return seen


@pytest.fixture
def roster(tmp_path, monkeypatch):
    monkeypatch.setattr(rosters, "REFUSAL_SECONDS", 0)
    roster = Roster(tmp_path / "staff.json")
    roster.change(StaffChange(by="test", add=[MEMBER.but(id=str(id)) for id in range(9)]), list)
    return roster


def is_locked(path, seconds):
    roster = Roster(path, lambda: seconds)
    return roster.is_locked(roster.members["1"])


@pytest.mark.parametrize("step", [-DAY, DAY])
def test_a_lock_out_takes_no_notice_of_the_wall_clock(roster, monkeypatch, step):
    tries(roster, "1", *["0000"] * MAX_TRIES)
    monkeypatch.setattr(time, "time", lambda wall=time.time: wall() + step)
    for each in roster, Roster(roster.path):
        assert str(tries(each, "1", "1111")[0]).endswith("locked for 15 minutes")
    assert not is_locked(roster.path, time.monotonic() + LOCKED_SECONDS)


def test_after_a_reboot_only_the_rest_of_a_lock_out_is_served(roster, monkeypatch):
    now = [DAY]
    before = Roster(roster.path, lambda: now[0])
    tries(before, "1", *["0000"] * MAX_TRIES)
    monkeypatch.setattr(rosters, "boot_id", lambda: "the next boot")
    now[0] += 600
    before.housekeep()
    assert (is_locked(roster.path, 299), is_locked(roster.path, 300)) == (True, False)
    now[0] += 300
    before.housekeep()
    assert not is_locked(roster.path, 0)


@pytest.mark.parametrize(("left", "served"), [(60, 60), (DAY, LOCKED_SECONDS)])
def test_a_lock_out_that_the_release_stored_ends_within_15_minutes(tmp_path, left, served):
    released = MEMBER.public | {"secret": MEMBER.secret, "locked_until": time.time() + left}
    (path := tmp_path / "staff.json").write_text(json.dumps({"format": 1, "staff": [released]}))
    Roster(path, lambda: 0).housekeep()
    assert (is_locked(path, served - 20), is_locked(path, served)) == (True, False)


def test_a_flood_costs_five_hashes_for_each_real_id_and_a_real_sign_in_goes_first(roster, hashed):
    async def flood():
        wrong = [roster.sign_in(id, "0000") for id in ("1", "2", "404") for _ in range(10)]
        wrong += [roster.choose_pin(id, "0000", "2468") for id in ("1", "3") for _ in range(10)]
        return await asyncio.gather(*wrong, roster.sign_in("8", "1111"), return_exceptions=True)

    assert asyncio.run(flood())[-1].id == "8"
    assert (len(hashed), hashed.index("1111")) == (3 * MAX_TRIES + 1, 1)


def test_a_sign_in_that_would_wait_too_long_is_turned_away_and_is_no_wrong_try(roster, monkeypatch):
    monkeypatch.setattr("controller.staff.turns.PATIENCE_SECONDS", 0)
    assert isinstance(tries(roster, "1", "1111", "0000")[1], Busy)
    assert (roster.members["1"].failures, tries(roster, "1", "1111")[0].id) == (0, "1")


def test_a_pin_cannot_be_changed_without_end(roster):
    for _ in range(MAX_CHOICES):
        asyncio.run(roster.choose_pin("1", "1111", "2468"))
    with pytest.raises(Denied, match="too often"):
        asyncio.run(roster.choose_pin("1", "1111", "2468"))


def test_failures_are_listed_again_in_the_next_spell():
    now = [0]
    failures, denied = Failures(lambda: now[0]), Denied("", "1")
    for _ in range(2):
        assert sum(failures.is_listed(denied) for _ in range(100)) == LISTED_FAILURES
        assert not failures.are_due()
        now[0] += SPELL_SECONDS
        assert (failures.are_due(), failures.take_unlisted()) == (True, (80, ["1"]))


def test_a_table_records_few_of_a_flood_and_counts_the_rest(new_table):
    table = new_table()
    wrong = [("/api/sign-in", {"id": "404", "pin": "0000", "role": "dealer"})] * 30
    wrong += [("/api/pin", {"id": DEALER.id, "pin": "0000", "new_pin": "2468"})] * 20
    with ThreadPoolExecutor(10) as pool:
        assert set(pool.map(lambda each: call(table.screen.port, *each)[0], wrong)) == {401}
    table.stop()
    *listed, lock, rest = logs.records(table, "sign_in_failed")
    assert (len(listed), lock) == (LISTED_FAILURES, {"id": "1", "role": None, "locked": True})
    assert (rest["more"], rest["ids"]) == (29, ["1"])
    exceptions = in_process("audit", "events", "--state", table.state.root, "--json").stdout
    assert "Id 1 failed to change a PIN, and is locked out" in exceptions
    assert "29 more" in exceptions


def test_the_longest_list_reaches_a_running_table_and_opens_again(new_table):
    table = new_table()
    full = MEMBER.but(name='"' * 60, role="supervisor", reset_at=10**13, chosen_at=10**13)
    ids = [str(10**9 + n) for n in range(MAX_STAFF + MAX_FORMER + 1)]
    staff = [full.but(id=id).model_dump(exclude_defaults=True) for id in ids]
    path, old = table.state.private / "staff.json", MAX_FORMER + 1
    ask_daemon(table.state, "/api/staff", {"by": "test", "merge": staff[:old]})
    change = {"by": "test", "merge": staff[old:], "remove": ["1", "9", *ids[:old]]}
    ask_daemon(table.state, "/api/staff", change)
    assert (len(Roster(path).members), len(Roster(path).former)) == (MAX_STAFF, MAX_FORMER)


def test_a_table_deals_on_with_a_damaged_list_which_is_kept_and_replaced(new_table, tmp_path):
    table, export = new_table(), tmp_path / "export.json"
    path = table.state.private / "staff.json"
    staff = lambda *words: in_process("staff", *words, "--config", table.config_file)  # noqa: E731
    staff("export", export)

    path.write_bytes(b"\0" * 1)  # while it runs, it still has the list
    until(lambda: Roster(path).members)
    table.screen.token(SUPERVISOR)

    table.stop()
    path.write_bytes(b"\0" * 2)
    assert "tablectl staff import" in staff("list").stderr
    assert "staff.json.damaged-2" in staff("import", export).stdout

    path.write_bytes(b"\0" * 3)
    table.start()
    table.screen.wait("the alert", lambda view: view["alerts"] == [words.STAFF_DAMAGED])
    assert "list is damaged" in call(table.screen.port, "/api/sign-in", vars(DEALER))[1]["error"]
    heads_up(table).press()
    table.screen.wait("the round to close", lambda view: view["round"] == 2)
    assert staff("import", export).returncode == 0
    table.screen.wait("the alert to end", lambda view: not view["alerts"])
    table.sign_in()
    table.stop()
    kept = [path.with_name(each["kept_in"]) for each in logs.records(table, "staff_set_aside")]
    assert [each.read_bytes() for each in kept] == [b"\0" * n for n in (1, 2, 3)]


def test_a_console_outlasts_a_damaged_file_of_users_and_a_flood(tmp_path, tablectl):
    users, state = tmp_path / "users.json", logs.history(tmp_path / "state", 1)
    with started_console(tmp_path, "console", "--state", state.root) as (console, port):
        inside = Client(port).sign_in()
        users.write_text("")
        assert inside("session")[0] == 200
        console.stop()
        console.start()
        until(lambda: "The console is at" in console.log.read_text().partition("console is at")[2])
        assert b"list is damaged" in Client(port)("sign-in", CONSOLE_USER)[1]
        add = "staff", "add", CONSOLE_USER["id"], "Eye", "--role", "surveillance", "--users", users
        assert "users.json.damaged-1" in tablectl(*add, input=CONSOLE_USER["password"]).stdout
        with ThreadPoolExecutor(10) as pool:
            list(pool.map(Client(port), ["sign-in"] * 30, [{"id": "x", "password": "x"}] * 30))
        Client(port).sign_in()
    lines = map(json.loads, (tmp_path / "access.jsonl").read_text().splitlines())
    failed = [line["what"] for line in lines if line["did"] == "sign_in_failed"]
    assert (len(failed), failed[-1]) == (LISTED_FAILURES + 1, "11 more")
