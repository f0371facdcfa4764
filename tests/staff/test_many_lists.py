"""One list from HR, the office's list, and the tables' own."""

import asyncio
import csv
import json
import re
import time

import pytest

from controller.staff.changes import StaffChange
from controller.staff.denials import Denied, MustChoose
from controller.staff.members import new_member
from controller.staff.roster import Roster
from tests.in_process import tablectl

PEOPLE = ["1041,Dealer One,dealer", "2001,Pit Boss,supervisor"]


@pytest.fixture(autouse=True)
def in_the_office(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("controller.staff.roster.REFUSAL_SECONDS", 0)


@pytest.fixture
def lists(tmp_path):
    class List:
        def __init__(self, name):
            self.path = tmp_path / f"{name}.json"

        def staff(self, *words):
            return tablectl("staff", *words, "--list", self.path)

        def from_hr(self, rows, *words):
            (tmp_path / "hr.csv").write_text("\n".join(["id,name,role", *rows]))
            return self.staff("import", "hr.csv", *words)

        def takes(self, other, *words):
            done = self.staff("import", other.path, *words)
            assert done.returncode == 0, done.stderr
            return done.stdout

        def choose(self, id, pin, new_pin):
            roster = Roster(self.path)
            chosen = asyncio.run(roster.choose_pin(id, pin, new_pin))
            roster.change(StaffChange(by=id, merge=[chosen]), list)

        def says(self, id, pin):
            try:
                asyncio.run(Roster(self.path).sign_in(id, pin))
            except Denied as denied:
                return "choose" if isinstance(denied, MustChoose) else "no"
            return "yes"

    return List("office"), List("one"), List("two")


def pins(done):
    return dict(re.findall(r"^(\d+) .* (\d{8}) *$", done.stdout, re.MULTILINE))


def test_one_slip_serves_every_table_and_no_import_undoes_a_choice_or_revives_the_slip(lists):
    office, one, two = lists
    slip = pins(office.from_hr(PEOPLE))["1041"]
    one.takes(office), two.takes(office)
    assert [each.says("1041", slip) for each in (one, two)] == ["choose", "choose"]
    one.choose("1041", slip, "2468")

    again = office.from_hr(["1041,Dealer Renamed,dealer", PEOPLE[1], "7,New,dealer"], "--replace")
    assert list(pins(again)) == ["7"]
    assert "Kept 1 PIN newer than the file's" in one.takes(office, "--replace")
    assert Roster(one.path).members["1041"].name == "Dealer Renamed"
    one.staff("remove", "1041")
    one.takes(office)
    assert (one.says("1041", slip), one.says("1041", "2468")) == ("no", "yes")

    office.takes(one), two.takes(office)
    assert (two.says("1041", slip), two.says("1041", "2468")) == ("no", "yes")


def test_a_reset_outranks_a_choice_at_a_table_whose_clock_is_years_ahead(lists, monkeypatch):
    office, one, _ = lists
    slip = pins(office.from_hr(PEOPLE[:1]))["1041"]
    one.takes(office)
    with monkeypatch.context() as ahead:
        ahead.setattr(time, "time_ns", lambda: 4 * 10**18)
        one.choose("1041", slip, "2468")
    second = pins(office.staff("reset", "1041"))["1041"]
    one.takes(office)
    assert (one.says("1041", "2468"), one.says("1041", second)) == ("no", "choose")


def test_an_id_that_is_given_again_loses_its_old_pin_at_a_table_that_missed_the_removal(lists):
    office, one, _ = lists
    slip = pins(office.from_hr(PEOPLE[:1]))["1041"]
    one.takes(office)
    one.choose("1041", slip, "2468")
    office.staff("remove", "1041")
    second = pins(office.from_hr(["1041,Somebody Else,dealer"]))["1041"]
    one.takes(office)
    assert (one.says("1041", "2468"), one.says("1041", second)) == ("no", "choose")


def test_a_released_export_still_sets_pins_and_a_first_slip_replaces_none(lists):
    office, one, two = lists
    for each, pin in (one, "1111"), (two, "2222"):
        member = new_member("1041", "Dealer One", "dealer", pin)
        released = {"format": 1, "staff": [member.public | {"secret": member.secret}]}
        each.path.write_text(json.dumps(released))
    assert json.loads(two.staff("export").stdout) == released
    one.takes(two)
    office.from_hr(PEOPLE[:1])
    one.takes(office)
    assert one.says("1041", "2222") == "yes"


def test_only_replace_removes_and_a_dry_run_says_the_same_and_changes_nothing(lists):
    office, *_ = lists
    office.from_hr(PEOPLE)
    rows = ["2001,Pit Chief,supervisor", "7,New,dealer"]
    before, dry = office.path.read_bytes(), office.from_hr(rows, "--replace", "--dry-run")
    assert (office.path.read_bytes(), pins(dry)) == (before, {})
    said = [
        "Removed dealer Dealer One (1041)",
        "Changed supervisor Pit Boss (2001): now supervisor Pit Chief (2001)",
        "Added dealer New (7)",
        "1 added, 1 changed, 1 removed, 0 unchanged.",
    ]
    assert dry.stdout.splitlines()[:4] == said
    assert "0 removed, 2 unchanged" in office.from_hr(PEOPLE[1:]).stdout
    assert office.from_hr(rows, "--replace").stdout.splitlines()[:5] == [
        *said,
        "1 one-time PIN, shown only this once",
    ]
    assert list(Roster(office.path).members) == ["2001", "7"]


def test_a_file_that_is_empty_or_only_a_part_replaces_the_list_only_by_force(lists):
    office, *_ = lists
    dealers = [f"{id},Dealer,dealer" for id in range(1, 6)]
    office.from_hr([*dealers, PEOPLE[1]])
    before = office.path.read_bytes()
    for rows, why in [
        ([], "it lists nobody"),
        ([dealers[0], PEOPLE[1]], "it would remove 4 of 5 dealers"),
        (dealers, "it would leave no supervisor"),
    ]:
        done = office.from_hr(rows, "--replace")
        assert (done.returncode, why in done.stderr, office.path.read_bytes()) == (2, True, before)
    assert "1 removed" in office.from_hr(dealers, "--replace", "--force").stdout


def test_slips_are_private_safe_in_a_spreadsheet_and_never_written_over(lists, tmp_path):
    office, *_ = lists
    done, slips = office.from_hr(["007,=1+1,dealer"], "--slips", "s.csv"), tmp_path / "s.csv"
    [row] = csv.DictReader(slips.read_text("utf-8-sig").splitlines())
    pin = row["one_time_pin"]
    assert (row["name"], f"id 007 and the PIN {pin}" in row["slip"]) == ("'=1+1", True)
    assert (slips.stat().st_mode & 0o777, office.says("007", pin)) == (0o600, "choose")
    assert pin not in done.stdout + office.path.read_text()
    for file in "s.csv", "no-folder/s.csv":
        assert office.from_hr(PEOPLE, "--slips", file).returncode == 2
    assert list(Roster(office.path).members) == ["007"]


def test_a_file_that_was_named_by_mistake_is_not_taken_for_a_damaged_list(lists, tmp_path):
    lists[0].from_hr(PEOPLE[:1])
    for mistake in "hr.csv", ".":
        assert tablectl("staff", "import", "office.json", "--list", mistake).returncode == 2
    assert (tmp_path / "hr.csv").exists()
