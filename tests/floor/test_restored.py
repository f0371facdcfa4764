"""A dead table is restored from its backup, and the floor follows it to its new log."""

import json
import os
from contextlib import contextmanager
from decimal import Decimal
from unittest import mock

import pytest
from playwright.sync_api import expect

from controller.audit.proving.source import StateSource
from controller.audit.state_dir import StateDir
from controller.errors import CheckFailed
from controller.floor.admin import enroll
from controller.floor.database import Database, explained
from controller.floor.shipping import Refused
from controller.table import inputs as i
from tests import logs
from tests.books.keeping import LOSES, kept
from tests.console import running_console, sign_in
from tests.floor.linked import account, add, linked_pit, sql
from tests.floor.test_floor import enrolled, following, push
from tests.floor.test_pit import analyst, assert_the_days_agree
from tests.in_process import done, tablectl
from tests.pit import DEALER
from tests.waiting import until


def floor(dsn, *words):
    with naming(dsn):
        return done("floor", *words)


def naming(dsn):
    """A password in --dsn would have the command start this whole process again."""
    return mock.patch.dict(os.environ, TABLECTL_DSN=dsn)


def listed(dsn, *words):
    return [json.loads(line) for line in floor(dsn, *words, "--json").splitlines()]


def alarms(dsn):
    return {kind for (kind,) in sql(dsn, "SELECT kind FROM alarms")}


def back_up(pit):
    pit.publish()
    done("backup", "--state", pit.state.root, "--to", backup := pit.state.root.with_suffix(".zip"))
    return backup


def restore(backup, folder):
    done("restore", backup, "--state", folder)
    return StateDir(folder)


@contextmanager
def spare(backup, folder, time="2026-03-02 12:00"):
    with kept(restore(backup, folder).root) as pit:
        pit.at(time)
        pit.take(i.SignIn, dealer=DEALER)
        pit.wait(11)
        pit.take(i.Found, device=i.POWER)
        pit.press()
        yield pit
        pit.publish()


def follow(dsn, state, table="T1"):
    return floor(dsn, "enroll", table, "--key", logs.key_of(state), "--restored")


def replaced_in_mid_day(dsn, folder, false_start=False):
    """Both logs have a round 2, a day 1 and an entry 4. Gives the two states, and the old DSN."""
    with kept(folder / "dead") as dead:
        dead.open()
        dead.does("seat_player", seat=1, player="77")
        dead.does("buy_in", seat=1, amount=100)
        dead.does("buy_in", seat=1, amount=7)
        dead.deal()
        backup = back_up(dead)
        dead.close(-17.5 - 107)
        dead.at("2026-03-02 08:00")
        dead.open()
        dead.does("fill", chips={100: 5}, slip="F1")
        dead.does("seat_player", seat=1, player="77")
        dead.does("buy_in", seat=1, amount=40)
        dead.deal(LOSES)
        dead.deal(LOSES)
        dead.publish()
    push(own := enrolled(dsn, dead.state), StateSource(dead.state))
    if false_start:
        follow(dsn, restore(backup, folder / "discarded"))
    with spare(backup, folder / "spare") as pit:
        pit.tray = dead.tray
        pit.does("seat_player", seat=1, player="77")
        for amount in 1, 2, 3, 999:  # entries 4 to 7
            pit.does("buy_in", seat=1, amount=amount)
        pit.does("strike", entry=7)
        pit.deal()
        pit.does("amend", round=1, seat=1, pay=5)
        pit.does("amend", round=2, seat=1, collect=2)
        pit.close(500 - 46 + 30 - 17.5 - 3)
        pit.does("count_drop", amount=46)
    follow(dsn, pit.state)
    floor(own, "push", pit.state.root)
    return dead.state, pit.state, own


def test_a_reader_may_ask_for_any_table_s_last_round_and_a_table_only_for_its_own(dsn, tmp_path):
    enrolled(dsn, state := logs.history(tmp_path / "one", rounds=2))
    push(dsn, StateSource(state))
    other = enroll(Database.at(dsn), "T2", "ab" * 32, None)
    sql(dsn, "CREATE ROLE night_shift LOGIN PASSWORD 'eye' IN ROLE tablectl_reader")
    reader = f"{dsn} user=night_shift password=eye"
    assert floor(reader, "last-round", "SIM") == "2\n"
    for asker, table in (reader, "T9"), (other, "SIM"):
        with naming(asker):
            assert "is not enrolled" in tablectl("floor", "last-round", table).stderr


def test_two_logs_rounds_stay_apart_and_count_once(dsn, tmp_path):
    *_, own = replaced_in_mid_day(dsn, tmp_path)
    assert (alarms(dsn), floor(own, "last-round", "T1")) == (set(), "3\n")
    assert "Restored from log 1 after round 1, and the floor's copy agrees" in floor(dsn, "verify")
    rounds = [
        (each["log"], each["round"], [x["adjustment"] for x in each["amendments"]])
        for each in listed(dsn, "rounds")
    ]
    assert rounds == [(1, 1, ["5.00"]), (1, 2, []), (1, 3, []), (2, 2, ["-2.00"])]
    in_sql = analyst(dsn, "SELECT log, round, adjustments FROM analysis.rounds ORDER BY 1, 2")
    assert in_sql == [(1, 1, 5), (1, 2, 0), (1, 3, 0), (2, 2, -2)]
    assert "T1 log 2 round 2" in floor(dsn, "rounds")
    assert "of log 2, not among" in floor(dsn, "show", 1)
    exported = tablectl("floor", "export", "--round", 1, "--amendments", "--dsn", dsn)
    assert "amended in log 2" in exported.stderr
    amended = listed(dsn, "events", "--kind", "amendment")
    assert [(x["log"], x["round_log"], x["round"]) for x in amended] == [(2, 1, 1), (2, 2, 2)]

    [totals], [player] = listed(dsn, "report", "--by", "table"), listed(dsn, "players")
    figures = "rounds", "house_win", "openings", "buy_ins", "win", "difference"
    assert [totals[name] for name in figures] == [4, "-8.00", 2, "153.00", "-8.00", "0.00"]
    assert (player["rounds"], player["buy_ins"]) == (4, "153.00")
    assert listed(dsn, "report", "--by", "table", "--log", 1)[0]["adjustments"] == "5.00"


def test_a_day_opens_in_the_old_log_and_closes_in_the_new(dsn, tmp_path):
    replaced_in_mid_day(dsn, tmp_path)
    figures = "log", "day", "rounds", "fills", "buy_ins", "counted_drop", "win", "difference"
    assert [[day[name] for name in figures] for day in listed(dsn, "days")] == [
        [1, 1, 1, "0.00", "107.00", None, "-17.50", "0.00"],
        [1, 2, 3, "500.00", "46.00", "46.00", "9.50", "0.00"],
    ]
    assert_the_days_agree(dsn)
    assert listed(dsn, "events", "--kind", "drop_differs") == []
    sheet = floor(dsn, "sheet")
    assert (sheet.count("STRUCK"), "from logs 1 and 2" in sheet) == (1, True)
    assert "3, numbered 2 to 3 in log 1 and 2 to 2 in log 2" in sheet
    assert "Closing count" in floor(dsn, "sheet", "--entry", 9, "--log", 2)


def test_a_key_that_was_enrolled_and_never_used_parts_no_day(dsn, tmp_path):
    replaced_in_mid_day(dsn, tmp_path, false_start=True)
    days = [(day["rounds"], day["win"], day["difference"]) for day in listed(dsn, "days")]
    assert days == [(1, "-17.50", "0.00"), (3, "9.50", "0.00")]
    assert_the_days_agree(dsn)


def test_opening_a_spare_that_was_backed_up_closed_resumes_the_dead_table_s_day(dsn, tmp_path):
    with kept(tmp_path / "dead") as dead:
        dead.open()
        dead.close()
        backup = back_up(dead)
        dead.at("2026-03-02 08:00")
        dead.open()
        dead.does("buy_in", amount=100)
        dead.deal(LOSES)
        dead.publish()
    push(enrolled(dsn, dead.state), StateSource(dead.state))
    with spare(backup, tmp_path / "spare") as pit:
        pit.open(1)
        pit.count("recount", 9915)
        pit.does("buy_in", amount=20)
        pit.deal(LOSES)
        pit.count("close_table", 9910)
        pit.does("count_drop", amount=120)
        pit.at("2026-03-03 08:00")
        pit.open(9910)
    follow(dsn, pit.state)
    floor(dsn, "push", pit.state.root)
    [day] = listed(dsn, "days", "--since", "2026-03-02 11:00", "--until", "2026-03-02 23:00")
    figures = "log", "opener", "rounds", "drop", "win", "difference"
    assert [day[name] for name in figures] == [1, "10000.00", 2, "120.00", "30.00", "0.00"]
    assert len(assert_the_days_agree(dsn)) == 3
    assert listed(dsn, "events", "--kind", "drop_differs") == []


def test_a_spare_strikes_an_old_entry_and_closes_a_day_that_was_closed(dsn, tmp_path):
    with kept(tmp_path / "dead") as dead:
        dead.open()
        dead.does("buy_in", amount=100)
        backup = back_up(dead)
    with spare(backup, tmp_path / "first", "2026-03-01 12:00") as first:
        first.does("strike", entry=2)
        first.close()
    with spare(backup, tmp_path / "second") as second:
        second.does("fill", chips={100: 5}, slip="F1")
        second.close(500)
    for pit in dead, first, second:
        follow(dsn, pit.state)
        floor(dsn, "push", pit.state.root)
    [day] = listed(dsn, "days")
    assert [day[name] for name in ("buy_ins", "fills", "win")] == ["0.00"] * 3
    assert_the_days_agree(dsn)
    assert analyst(dsn, "SELECT * FROM analysis.buy_ins") == []
    assert listed(dsn, "report", "--by", "table", "--log", 1)[0]["buy_ins"] is None


def test_the_shipper_waits_for_the_admin_and_then_sends_the_rest_of_the_old_log(dsn, tmp_path):
    with kept(tmp_path / "dead") as dead:
        dead.deal()
        dead.publish()
        push(own := enrolled(dsn, dead.state), StateSource(dead.state))
        dead.deal()
        state = restore(back_up(dead), tmp_path / "spare")
    command = f"tablectl floor enroll T1 --key {logs.key_of(state)} --restored"
    with following(own, state, tmp_path) as shipper:
        until(lambda: command in shipper.log.read_text(), 60)
        assert alarms(dsn) == {"not_enrolled"}
        floor(dsn, *command.split()[2:])
        until(lambda: [x["follows"] for x in listed(dsn, "logs")] == [None, "agrees"], 60)
        until(lambda: sql(dsn, "SELECT log FROM heartbeats") == [(2,)])
    assert floor(dsn, "export", "--log", 1).encode().splitlines() == logs.lines_of(dead.state)
    assert alarms(dsn) == set()


def test_a_log_that_the_floor_never_saw_is_enrolled_between_the_others(dsn, tmp_path):
    with kept(tmp_path / "dead") as dead:
        dead.deal()
        backup = back_up(dead)
    own = enrolled(dsn, dead.state)
    with spare(backup, tmp_path / "between") as between:
        between.deal()
        last = restore(back_up(between), tmp_path / "last")
    follow(dsn, last)
    with naming(own):
        waiting = tablectl("floor", "push", last.root)
    assert f"--key {logs.key_of(between.state)} --restored" in waiting.stderr
    follow(dsn, between.state)
    floor(own, "push", last.root)
    found = [(x["log"], x["last_round"], x["follows"]) for x in listed(dsn, "logs")]
    assert found == [(1, 1, None), (3, 2, "agrees"), (2, None, "agrees")]


def test_a_backup_of_another_history_raises_an_alarm(dsn, tmp_path):
    with kept(tmp_path / "dead") as dead:
        dead.deal()
        state = restore(back_up(dead), tmp_path / "spare")
    lines = [line.replace(b'"time":"2', b'"time":"1', 1) for line in logs.lines_of(dead.state)]
    other = logs.save(tmp_path / "other.jsonl", logs.rebuilt(lines, logs.own_key(dead.state)))
    floor(enrolled(dsn, dead.state), "push", other)
    follow(dsn, state)
    assert "fork" in tablectl("floor", "push", state.root, "--dsn", dsn).stderr
    verified = tablectl("floor", "verify", "--dsn", dsn)
    assert (verified.returncode, "holds another record" in verified.stdout) == (1, True)
    assert alarms(dsn) == {"bad_follows", "fork"}


def test_an_old_pi_that_wakes_is_noticed_and_can_claim_nothing(dsn, tmp_path):
    add(dsn)
    with linked_pit(dsn, tmp_path, "T1") as dead:
        dead.exchange()
        dead.play(None)
        done("backup", "--state", dead.state.root, "--to", backup := tmp_path / "T1.zip")
        dead.play(None)
        dead.deal("10%")
        dead.exchange()  # it dies with the share awarded, and the round open
        assert floor(dead.dsn, "last-round", "T1") == "3\n"
        state = restore(backup, tmp_path / "spare")
        with linked_pit(dsn, tmp_path, "T1", state=state) as pit:
            pit.exchange()
            pit.play(None)
            pit.play("10%")
        assert "awarded 100.06 in round 3, whose seal has not come" in floor(dsn, "logs")
        assert alarms(dsn) == set()

        sql(dead.dsn, "SELECT beat('T1', '{}', '[]')")  # by name, as the release's shipper does
        assert (alarms(dsn), sql(dsn, "SELECT log FROM heartbeats")) == ({"came_back"}, [(1,)])
        dead.press()
        with pytest.raises(CheckFailed, match="has been retired"), explained():
            dead.exchange()
    claims = sql(dsn, "SELECT log, round, state FROM claims ORDER BY log")
    assert claims == [(1, 3, "paid"), (2, 3, "paid")]
    assert account(dsn)["contributions"] == 5 * Decimal("0.255")
    floor(dsn, "meters")

    enroll(Database.at(dsn), "T1", logs.key_of(state), None)
    with pytest.raises(CheckFailed, match="not permitted to log in"):
        push(dead.dsn, StateSource(dead.state))


def test_a_key_that_was_only_replaced_takes_no_more_records(dsn, tmp_path):
    old, new = logs.history(tmp_path / "old", 1), logs.history(tmp_path / "new", 1)
    enrolled(dsn, old)
    with pytest.raises(Refused, match="retired key"):
        push(enrolled(dsn, new, replace="It was stolen"), StateSource(old))


def test_the_console_shows_both_logs_and_which_a_round_is_from(dsn, page, tmp_path):
    replaced_in_mid_day(dsn, tmp_path)
    with running_console(tmp_path, "floor", "serve", "--dsn", dsn) as port:
        sign_in(page, port)
        page.get_by_role("link", name="Search").click()
        twins = page.get_by_role("link", name="Round 2")
        expect(twins).to_have_text(["Round 2, log 2", "Round 2, log 1"])
        page.get_by_role("link", name="Logs").click()
        expect(page.locator(".grid")).to_contain_text("the floor's copy agrees")
        page.get_by_role("link", name="2 to 2").click()
        expect(twins).to_have_count(1)
        twins.click()
        expect(page.locator(".round-head")).to_contain_text("Table T1, log 2, round 2")
        with page.expect_download() as download:
            page.get_by_role("link", name="Signed records").click()
        assert download.value.suggested_filename == "T1-log-2-round-2.jsonl"
