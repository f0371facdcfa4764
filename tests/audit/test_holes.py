"""The newest sealed file is harmed while the table is adding to it."""

import json
import os

import pytest

from controller import words
from controller.audit import sealed
from controller.audit.telling.recall import recent_records, recent_rounds
from tests import logs
from tests.in_process import tablectl
from tests.pit import heads_up
from tests.waiting import until

HARMS = {
    "cut": (lambda path: os.truncate(path, path.stat().st_size - 2000), [1]),
    "removed": (lambda path: path.unlink(), []),
    "emptied": (lambda path: path.write_bytes(b""), []),
    "zeroed": (lambda path: path.write_bytes(bytes(path.stat().st_size)), []),
    "saved by an editor": (lambda x: x.write_bytes(x.read_bytes().replace(b"\n", b"\r\n")), [1, 2]),
}


def listed(state):
    lines = tablectl("audit", "rounds", "--state", state.root, "--json").stdout.splitlines()
    return [json.loads(line)["round"] for line in lines]


def deal(pit):
    heads_up(pit).press()
    pit.journal.publish()


@pytest.mark.parametrize("stopped", [False, True], ids=["running", "stopped"])
@pytest.mark.parametrize("how", HARMS)
def test_nothing_more_is_lost_and_a_copy_makes_the_log_whole(state, open_pit, how, stopped):
    harm, left = HARMS[how]
    pit = open_pit(state)
    deal(pit)
    deal(pit)
    [path] = sealed.sealed_files(state.sealed)
    copy = path.read_bytes()
    harm(path)
    harmed = path.exists() and path.read_bytes()
    for _ in range(2):
        pit = open_pit(state) if stopped else pit
        deal(pit)
        assert [hole.file for hole in pit.journal.holes] == [path.name]
    assert (path.exists() and path.read_bytes()) == harmed
    assert listed(state) == [*left, 3, 4]

    path.write_bytes(copy)
    deal(pit)
    assert (pit.journal.holes, listed(state)) == ([], [1, 2, 3, 4, 5])
    verified = tablectl("audit", "verify", "--state", state.root)
    assert (verified.returncode, verified.stdout.count("cut, changed or gone")) == (0, 1)


def test_a_copy_put_back_after_a_crash_in_the_new_file_doubles_nothing(state, open_pit):
    pit = open_pit(state)
    deal(pit)
    [path] = sealed.sealed_files(state.sealed)
    copy = path.read_bytes()
    path.unlink()
    heads_up(pit).press()
    pit.journal._db.prune = lambda *_: 1 / 0
    with pytest.raises(ZeroDivisionError):
        pit.journal.publish()
    path.write_bytes(copy)
    deal(open_pit(state))
    assert tablectl("audit", "verify", "--state", state.root).returncode == 0
    assert listed(state) == [1, 2, 3]


def test_the_alert_outlasts_a_restart_and_ends_when_the_loss_is_accepted(new_table):
    def alerted():
        table.screen.wait("the alert", lambda view: view["alerts"] == [words.HISTORY_DAMAGED])

    table = new_table()
    [path] = until(lambda: sealed.sealed_files(table.state.sealed))
    path.unlink()
    alerted()
    table.cut_power()
    alerted()
    table.stop()
    done = tablectl("set-aside", "--config", table.config_file, "--reason", "no copy")
    assert (done.returncode, path.name in done.stdout) == (0, True), done.stderr
    table.start()
    table.chips(1, ante=5)
    assert table.view["alerts"] == []
    events = tablectl("audit", "events", "--state", table.state.root, "--json").stdout
    kinds = [json.loads(line)["kind"] for line in events.splitlines()]
    assert (kinds.count("sealed_damaged"), kinds.count("loss_accepted")) == (1, 1)


def changed(path):
    path.write_bytes(path.read_bytes().replace(b'"summary":{"round":2,', b'"summary":{"round":2;'))


def bad_archive(path):
    path.rename(f"{path}.gz")


def away(path):
    path.with_name(f"{path.name}.gz").symlink_to("/nowhere/at/all")
    path.unlink()


def cut_short(path):
    lines = path.read_bytes().splitlines()
    logs.save(path, lines[: next(i for i, x in enumerate(lines, 1) if b'"type":"seal"' in x) - 1])


@pytest.mark.parametrize("harm", [changed, bad_archive, away, cut_short])
def test_every_tool_names_a_damaged_file_and_goes_on(tmp_path, monkeypatch, harm):
    monkeypatch.setattr(sealed, "FILE_BYTES", 1)
    for _ in range(5):
        state = logs.history(tmp_path, rounds=1)
    path = sealed.sealed_files(state.sealed)[1]
    harm(path)

    def audit(command):
        done = tablectl("audit", command, "--state", state.root)
        named = path.name in done.stderr or "records are missing" in done.stderr
        assert (done.returncode, named) == (1, True), (command, done.stderr)
        return done

    assert "damaged in 1 place. Elsewhere it has 4 good rounds" in audit("verify").stderr
    assert "Replayed 4 good rounds" in audit("replay").stdout
    audit("meters")
    assert listed(state) == [1, 3, 4, 5]
    exported = tablectl("audit", "export", "--state", state.root)
    assert '"summary":{"round":5,' in exported.stdout
    assert exported.returncode == (harm in (bad_archive, away))
    assert [each["round"] for each in recent_rounds(state.sealed)] == [5, 4, 3, 1]
    assert (recent_records(state.sealed, 2), bool(recent_records(state.sealed, 1))) == ([], True)
    archived = tablectl("audit", "archive", "--state", state.root)
    assert (path.name in archived.stderr) == (harm in (changed, cut_short))
    assert [x.suffix for x in sealed.sealed_files(state.sealed)[0:3:2]] == [".gz", ".gz"]
