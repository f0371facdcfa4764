"""Finished sealed files are compressed with nobody asking."""

import asyncio
import os
from contextlib import closing
from itertools import count

import pytest
from structlog.testing import capture_logs

from controller.audit import sealed
from controller.audit.state_dir import StateDir
from controller.audit.writing.archive import pack_finished
from controller.audit.writing.journal import Journal
from controller.audit.writing.recovery import set_aside
from controller.daemon import packing
from tests import logs
from tests.in_process import tablectl
from tests.pit import heads_up
from tests.waiting import until


def packed(state):
    return [path.suffix == ".gz" for path in sorted(state.sealed.glob("0*"))]


def verifies(state):
    return tablectl("audit", "verify", "--state", state.root).returncode == 0


def deal(pit):
    heads_up(pit).press()
    pit.journal.publish()


@pytest.fixture
def three_files(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sealed, "FILE_BYTES", 1)
        return [logs.history(tmp_path / "state", rounds=1) for _ in range(3)][-1]


def test_a_six_seat_round_takes_at_most_8_kib(tmp_path):
    """The seventy-sixth round begins the second file."""
    tablectl("sim", "history", "ultimate-holdem", "--rounds", 76, "--seed", 1, "--state", tmp_path)
    state = StateDir(tmp_path)
    assert sum(path.stat().st_size for path in state.sealed.iterdir()) <= 76 * 8 * 1024
    assert verifies(state)


def test_a_table_packs_what_an_earlier_release_left(three_files, new_table):
    new_table(config={"state": str(three_files.root)})
    until(lambda: packed(three_files) == [True, True, False], 60)
    assert verifies(three_files)


async def logged(entries, event, times=1):
    async with asyncio.timeout(60):
        while [entry["event"] for entry in entries].count(event) < times:
            await asyncio.sleep(0.01)


def test_a_failure_is_logged_and_tried_again_and_so_is_each_new_file(three_files, monkeypatch):
    async def story(journal, entries):
        task = asyncio.create_task(packing.keep_packed(journal))
        await logged(entries, "not_packed")
        assert draft.name in entries[0]["cause"]
        assert packed(three_files) == [False, False, False]
        draft.rmdir()
        await logged(entries, "packed")
        journal.seal("SIM")
        journal.commit(3)
        journal.publish()
        await logged(entries, "packed", 2)
        task.cancel()

    monkeypatch.setattr(packing, "LOOK_SECONDS", 0.01)
    monkeypatch.setattr(sealed, "FILE_BYTES", 1)
    (draft := three_files.sealed / ".000000000001.jsonl.gz.new").mkdir()
    with closing(Journal(three_files)) as journal, capture_logs() as entries:
        asyncio.run(story(journal, entries))
    assert packed(three_files) == [True, True, True, False]


def test_a_file_stays_plain_until_the_journal_has_left_it(state, open_pit, monkeypatch):
    monkeypatch.setattr(sealed, "FILE_BYTES", 1)
    deal(pit := open_pit(state))
    heads_up(pit).press()
    pit.journal._db.prune = lambda *_: 1 / 0
    with pytest.raises(ZeroDivisionError):
        pit.journal.publish()
    list(pack_finished(state, pit.journal.current_file))
    assert packed(state)[-2:] == [False, False]


def test_a_file_with_a_hole_stays_plain_until_it_is_put_back(state, open_pit):
    deal(pit := open_pit(state))
    [path] = sealed.sealed_files(state.sealed)
    copy = path.read_bytes()
    for content, expected in (copy.replace(b"\n", b"\r\n"), False), (copy, True):
        path.write_bytes(content)
        deal(pit)
        list(pack_finished(state, pit.journal.current_file))
        assert packed(state) == [expected, False]


def test_a_journal_that_is_set_aside_goes_on_from_a_packed_file(three_files, tmp_path):
    *_, newest = sealed.sealed_files(three_files.sealed)
    list(pack_finished(three_files, sealed.first_seq(newest)))
    os.truncate(newest, 100)
    (three_files.private / "journal.db").write_bytes(b"rubbish" * 1000)
    set_aside(three_files)
    logs.history(three_files.root, rounds=1)
    assert (packed(three_files), verifies(three_files)) == ([True, True, False], True)


def test_a_file_that_is_packed_while_its_folder_is_listed_is_not_missed(three_files, monkeypatch):
    def scandir(folder):
        missed = files[0].name if next(calls) == 0 else None
        return [entry for entry in real(folder) if entry.name != missed]

    real, calls, files = os.scandir, count(), sealed.sealed_files(three_files.sealed)
    monkeypatch.setattr(os, "scandir", scandir)
    assert sealed.sealed_files(three_files.sealed) == files
