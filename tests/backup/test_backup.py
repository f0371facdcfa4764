"""A dead table is replaced from its backup."""

import gzip
import json
import os
import shutil
import zipfile
from datetime import timedelta

import pytest
import yaml

from controller.audit import sealed
from controller.audit.state_dir import StateDir
from controller.audit.telling.recall import recent_rounds
from controller.audit.writing.archive import archive
from controller.audit.writing.journal import Journal
from controller.audit.writing.recorder import Recorder
from controller.errors import BadInput
from controller.staff.members import StaffList, new_member
from tests import jackpots, logs
from tests.in_process import done, tablectl
from tests.pit import STUD, Pit, new_setup
from tests.waiting import until


def refused(*words):
    result = tablectl(*words)
    assert result.returncode == 2, result.stdout
    return result.stderr


def rounds(state):
    listed = done("audit", "rounds", "--state", state.root, "--json")
    return [json.loads(line)["round"] for line in listed.splitlines()]


def members(file):
    with zipfile.ZipFile(file) as backup:
        return {name: backup.read(name) for name in backup.namelist()}


def repacked(file, change):
    contents = members(file)
    change(contents)
    with zipfile.ZipFile(file, "w") as backup:
        for name, content in contents.items():
            backup.writestr(name, content)


@pytest.fixture
def old(tmp_path, monkeypatch):
    monkeypatch.setattr(sealed, "FILE_BYTES", 1)
    for _ in range(4):
        state = logs.history(tmp_path / "old", rounds=1)
    return state


@pytest.fixture
def file(old, tmp_path):
    done("backup", "--state", old.root, "--to", tmp_path)
    return tmp_path / "SIM.backup"


@pytest.fixture
def spare(tmp_path):
    return StateDir(tmp_path / "spare")


def test_a_table_is_backed_up_in_a_round_and_a_spare_deals_on(new_table, tmp_path):
    def play(table):
        table.chips(1, ante=10, blind=10)
        table.draw("Ah Kc 9h Kd 2h 7h Jh 3c 4s")
        table.press()
        table.clear()
        table.press()

    table, file = new_table(reader="barcode"), tmp_path / "t.backup"
    play(table)
    table.supervisor("set_limits", spot="ante", min=10, max=50)
    table.chips(1, ante=10, blind=10)
    table.draw("Qs 5d")
    until(lambda: logs.records(table, "ruling"))
    done("backup", "--to", file, "--config", table.config_file)
    whole = b"".join(members(file).values())
    for secret in b'"card":"Qs"', b'"round":2', b"PRIVATE KEY":
        assert secret not in whole
    assert file.stat().st_mode & 0o777 == 0o600
    assert "is running" in refused("restore", file, "--state", table.state.root)

    key, seal = logs.key_of(table.state), json.loads(logs.lines_of(table.state)[-1])
    table.stop()
    shutil.rmtree(table.state.root)
    codes = (table.folder / "codes.yaml").read_bytes()
    (table.folder / "codes.yaml").unlink()
    done("restore", file, "--state", table.state.root, "--config", table.config_file)
    assert (table.folder / "codes.yaml").read_bytes() == codes
    table.lay(dict.fromkeys(table.bank.spots, 0), wait=False)
    table.start()
    table.sign_in()
    assert (table.view["held"], table.view["alerts"]) == (False, [])
    play(table)
    until(lambda: recent_rounds(table.state.sealed))

    [created] = logs.records(table, "created")
    assert (created["follows"]["key"], created["follows"]["seq"]) == (key, seal["seq"])
    assert logs.key_of(table.state) != key
    assert logs.records(table, "round_opened")[0]["state"]["limits"] == {"ante": ["10.00", "50.00"]}
    [earlier] = table.state.earlier()
    assert (rounds(earlier), rounds(table.state)) == ([1], [2])
    head = "{seq}:{hash}".format(**created["follows"])
    done("audit", "verify", "--state", earlier.root, "--key", key, "--head", head)
    assert f"the log of key {key}" in done("audit", "verify", "--state", table.state.root)
    assert "Restored from a backup" in done("audit", "events", "--state", table.state.root)
    done("audit", "replay", "--state", table.state.root)


def test_a_meter_and_the_open_day_go_on_and_the_meter_still_balances(tmp_path, spare):
    def a_round(state, *, opening):
        with state.locked():
            recorder = Recorder(Journal(state), new_setup(STUD, jackpots.jackpot_rules()))
            pit = Pit(recorder=recorder)
            if opening:
                assert pit.supervisor("open_table", tray={"25": 40}) is None
            jackpots.confirm_and_close(jackpots.show_down(pit, jackpots.NOTHING))
            recorder.commit()
            recorder.journal.publish()
            return pit.table

    before = a_round(StateDir(tmp_path / "old"), opening=True)
    done("backup", "--state", tmp_path / "old", "--to", tmp_path / "b")
    assert "check each meter" in done("restore", tmp_path / "b", "--state", spare.root)
    after = a_round(spare, opening=False)
    assert after.meters["jackpot"].contributions == 2 * before.meters["jackpot"].contributions > 0
    assert (after.day.is_open, after.day.number) == (True, 1)
    assert json.loads(done("audit", "meters", "--state", spare.root, "--json"))["balances"]


def test_round_numbers_go_on_from_the_backup_or_from_later(file, spare):
    assert "in it: SIM.backup" in refused("restore", file.parent, "--state", spare.root)
    assert "has round 4" in refused("restore", file, "--state", spare.root, "--after-round", 3)
    assert "next round is 31" in done("restore", file, "--state", spare.root, "--after-round", 30)
    assert rounds(logs.history(spare.root, rounds=1)) == [31]


def test_only_a_restore_that_was_not_told_the_last_round_asks_for_it(file, tmp_path):
    assert "--after-round" in done("restore", file, "--state", tmp_path / "untold")
    told = done("restore", file, "--state", tmp_path / "told", "--after-round", 4)
    assert "--after-round" not in told


def test_every_earlier_log_and_every_archive_comes_through_a_second_restore(old, spare, tmp_path):
    (disk := tmp_path / "disk").mkdir()
    assert list(archive(old.sealed, timedelta(0), disk))
    third = StateDir(tmp_path / "third")
    for dead, new in (old, spare), (spare, third):
        assert "is now" not in done("backup", "--state", dead.root, "--to", tmp_path)
        done("restore", tmp_path / "SIM.backup", "--state", new.root)
        logs.history(new.root, rounds=1)
    shutil.rmtree(disk)
    assert sorted(map(rounds, [*third.earlier(), third])) == [[1, 2, 3, 4], [5], [6]]
    for folder in (each.sealed for each in third.earlier()):
        assert {path.stat().st_mode & 0o777 for path in [folder, *folder.iterdir()]} == {
            0o750,
            0o640,
        }


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a folder any group")
def test_surveillance_s_group_can_read_what_is_moved_or_restored(old, file, spare, tmp_path):
    (disk := tmp_path / "disk").mkdir()
    spare.sealed.mkdir(parents=True)
    for state in old, spare:
        os.chown(state.sealed, -1, 4321)
    assert list(archive(old.sealed, timedelta(0), disk))
    done("restore", file, "--state", spare.root)
    for path in *disk.rglob("*"), *(spare.root / "earlier").rglob("*"):
        # The units may not set the set-group bit.
        assert (path.stat().st_gid, path.stat().st_mode & 0o2040) == (4321, 0o40)


def test_a_directory_with_a_log_is_refused_and_left_alone(file, old):
    before = {path: path.read_bytes() for path in old.root.rglob("*") if path.is_file()}
    assert "holds a table's log already" in refused("restore", file, "--state", old.root)
    assert {path: path.read_bytes() for path in old.root.rglob("*") if path.is_file()} == before


def test_a_backup_that_holds_more_is_never_written_over(file, old, tmp_path):
    good = file.read_bytes()
    fresh = logs.history(tmp_path / "fresh", rounds=1)
    assert "is now" in done("backup", "--state", fresh.root, "--to", file)
    [kept] = tmp_path.glob("SIM-*.backup")
    assert kept.read_bytes() == good


def test_an_archive_that_was_edited_and_compressed_again_leaves_the_good_copy(old, tmp_path):
    assert list(archive(old.sealed, timedelta(0), None))
    (disk := tmp_path / "disk").mkdir()
    for _ in range(2):
        done("backup", "--state", old.root, "--to", disk)
    path = sealed.sealed_files(old.sealed)[1]
    good = path.read_bytes()
    path.write_bytes(gzip.compress(gzip.decompress(good).replace(b'"lose"', b'"push"')))
    done("backup", "--state", old.root, "--to", disk)
    assert sorted(good in members(each).values() for each in disk.iterdir()) == [False, True]


def test_a_damaged_staff_list_is_named_and_never_takes_the_good_one_s_place(old, spare, tmp_path):
    staff, file = old.private / "staff.json", tmp_path / "SIM.backup"
    staff.write_text(good := StaffList(staff=(new_member("1", "Ann", "dealer", "1234"),)).text())
    done("backup", "--state", old.root, "--to", file)
    staff.write_bytes(bytes(len(good)))
    for _ in range(2):
        result = tablectl("backup", "--state", old.root, "--to", file)
        assert (result.returncode, "staff.json" in result.stderr) == (1, True)
    [kept] = tmp_path.glob("SIM-*.backup")
    assert members(kept)["staff.json"].decode() == good
    assert "Add the staff" in done("restore", file, "--state", spare.root)


@pytest.mark.parametrize(("which", "left"), [(1, [1, 3, 4]), (-1, [1, 2, 3])])
def test_a_damaged_file_is_named_and_costs_only_its_rounds(file, old, spare, tmp_path, which, left):
    path = sealed.sealed_files(old.sealed)[which]
    path.write_bytes(path.read_bytes().replace(b'"net":"', b'"net":"9', 1))
    for _ in range(2):
        result = tablectl("backup", "--state", old.root, "--to", file)
        assert (result.returncode, path.name in result.stderr) == (1, True)
    assert len(list(tmp_path.glob("SIM-*.backup"))) == 1
    assert "was damaged" in done("restore", file, "--state", spare.root)
    listed = tablectl("audit", "rounds", "--state", spare.earlier()[0].root, "--json").stdout
    assert [json.loads(line)["round"] for line in listed.splitlines()] == left


def in_manifest(**changes):
    def change(contents):
        contents["backup.json"] = json.dumps(json.loads(contents["backup.json"]) | changes)

    return lambda file: repacked(file, change)


def flip(file):
    content = bytearray(file.read_bytes())
    content[500] ^= 0xFF
    file.write_bytes(content)


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda file: os.truncate(file, 3000), "is damaged"),
        (lambda file: file.write_text("id,name\n"), "is not a table's backup"),
        (flip, "is damaged"),
        (in_manifest(format=2), "newer tablectl"),
        (in_manifest(files={"logs/../../x": 1}), "is damaged"),
        (in_manifest(config={"config/a": "a", "config/../x": "x"}), "is damaged"),
        (in_manifest(round=2), "has been changed"),
        (lambda file: file.unlink(), "No such file"),
    ],
)
def test_a_bad_backup_starts_no_table_and_a_good_one_then_restores(file, spare, harm, cause):
    good = file.read_bytes()
    harm(file)
    result = tablectl("restore", file, "--state", spare.root)
    assert (result.returncode > 0, cause in result.stderr) == (True, True), result.stderr
    if spare.earlier():
        with pytest.raises(BadInput, match="restore was cut short"), spare.locked():
            pass
    file.write_bytes(good)
    done("restore", file, "--state", spare.root)
    assert rounds(spare.earlier()[0]) == [1, 2, 3, 4]


def test_a_config_comes_with_its_rules_and_a_bad_one_doesn_t_stop_the_backup(old, spare, tmp_path):
    (etc := tmp_path / "etc").mkdir()
    config, rules, file = etc / "table.yaml", tmp_path / "rules.yaml", tmp_path / "b"
    done("init", config, "--table", "SIM")
    keys = yaml.safe_load(config.read_text()) | {"rules": "../rules.yaml", "test": True}
    config.write_text(yaml.safe_dump(keys))
    rules.write_text("burn: []\n")
    done("backup", "--state", old.root, "--to", file, "--config", config)
    said = done("restore", file, "--state", spare.root)
    assert f"sudo cp -r {spare.root}/config/." in said
    assert f"to {rules}, where the config looks for it" in said
    assert (spare.root / "config" / "table.yaml").read_bytes() == config.read_bytes()

    config.write_text("table: [")
    assert "move it away" in refused("restore", file, "--state", tmp_path / "x", "--config", config)
    result = tablectl("backup", "--state", old.root, "--to", file, "--config", config)
    assert (result.returncode, members(file)["config/table.yaml"]) == (1, b"table: [")
    [kept] = tmp_path.glob("b-*")  # the only copy of the files that the config names
    assert rules.read_bytes() in members(kept).values()
