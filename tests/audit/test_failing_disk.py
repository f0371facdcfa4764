"""Each file system call fails in turn. Nothing that was shown is lost or doubled."""

import asyncio
import re
import shutil
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from controller.audit import sealed
from controller.audit.playback import resume
from controller.audit.proving.chain import read_segments
from controller.audit.proving.replay import Replay
from controller.audit.proving.source import StateSource
from controller.audit.state_dir import StateDir
from controller.audit.telling.recall import recent_rounds
from controller.audit.writing.journal import Journal
from controller.audit.writing.recorder import Recorder
from controller.audit.writing.recovery import recover
from controller.daemon.config import load_config
from controller.daemon.loop import TableLoop
from controller.display.desk import Desk
from controller.errors import BadInput
from controller.staff.list_file import ListFile
from controller.staff.members import StaffList
from controller.staff.roster import TABLE_STAFF, Roster
from controller.table import inputs as i
from controller.table.values import Spot
from hardware_sim.bench import Layout, virtual_table
from tests import logs
from tests.failing_disk import FILE_CALLS, FailingDisk, calls_in, one_of_each_kind
from tests.in_process import tablectl
from tests.repeats import kinds_and_then_all
from tests.tools import tool
from tests.waiting import until

pytestmark = pytest.mark.timeout(900)

MEMORY = Path("/dev/shm")
CARDS = ["Ah", "Kc", "9h", "Kd", "2h", "7h", "Jh", "3c", "4s"]
SETTLED = i.Settled, {"covers": 2**60}


def chips(**amounts):
    return [
        (i.Chips, {"spot": Spot(1, name), "amount": amount, "since": 0})
        for name, amount in amounts.items()
    ]


def draw(cards):
    return [part for card in cards for part in ((i.Draw, {"card": card}), SETTLED)]


# What arrives together shares a sync.
ROUND = [
    chips(ante=500, blind=500) + draw(CARDS[:1]),
    draw(CARDS[1:]),
    [*chips(play=500), (i.Press, {}), SETTLED],
    [(i.Press, {}), SETTLED],
]


@pytest.fixture
def disk(tmp_path):
    """In memory where that can be had, since these tests make thousands of syncs."""
    with (
        tempfile.TemporaryDirectory(dir=MEMORY if MEMORY.exists() else None) as folder,
        closing(FailingDisk(Path(folder, "disk"), tmp_path / "trace")) as disk,
    ):
        yield disk


def each_failure(disk, template, trial, every):
    """`trial` is given the call to fail, on a fresh copy. At first that is none, to list them."""

    def afresh(call):
        shutil.rmtree(disk.folder, ignore_errors=True)
        shutil.copytree(template, disk.folder, symlinks=True)
        try:
            trial(call)
        except Exception as error:
            error.add_note(f"when this failed: {call}")
            raise

    afresh(None)  # which also imports all that is needed
    afresh(None)
    calls = disk.calls
    failed = calls if every else one_of_each_kind(calls, disk.folder)
    for call in failed:
        afresh(call)
    print(f"{len(failed)} of {len(calls)} calls were failed")
    return calls


def sound(state):
    """The lines of a log that verifies and replays."""
    segments = list(read_segments(StateSource(state)))
    assert list(Replay().differences(segments)) == []
    return [record.line for segment in segments for record in segment.records]


class Loop:
    """The daemon's loop, journal and desk, a batch of inputs or a second at a time."""

    def __init__(self, config):
        self.events, self.journal = asyncio.new_event_loop(), Journal(config.state)
        self.loop = TableLoop(config, Recorder(self.journal, config.setup))
        roster = Roster(config.state.private / TABLE_STAFF)
        self.desk = Desk(self.loop, roster, config.state.sealed)
        self.turn()

    def turn(self, inputs=()):
        async def turn():
            for kind, fields in inputs:
                self.loop.take(kind(ms=self.loop.clock.now(), **fields))
            if not inputs:
                self.desk.housekeep()
                self.loop.housekeep()
            for _ in "flush", "publish":
                await asyncio.sleep(0)

        self.events.run_until_complete(turn())

    def close(self):
        self.journal.close()
        self.events.close()


@pytest.fixture
def config(disk):
    layout, state = Layout(game="ultimate-holdem"), str(disk.folder)
    with virtual_table(layout, started=False, state=state) as bench:
        config = load_config(bench.write_config())
    with config.state.locked():
        ListFile(config.state.private / TABLE_STAFF).write(StaffList())
    return config


def round_trial(disk, config, cut):
    def after_a_kill(shown):
        """Here, with the failure fresh, a restart would find all that the screen has had."""
        shutil.rmtree(cut.root, ignore_errors=True)
        shutil.copytree(config.state.root, cut.root)
        assert resume(recover(cut).records).now >= shown.now
        with closing(Journal(cut)) as journal:
            journal.publish()
        sound(cut)

    def trial(call):
        table = disk.run(Loop, config)
        with disk.failing(call):
            for inputs in [*ROUND, ()]:
                table.loop.clock._offset += 1
                disk.run(table.turn, inputs)
                if table.loop.alerts:
                    after_a_kill(table.loop.shown)
        for _ in range(2):
            disk.run(table.turn)
        assert table.loop.feed.message["alerts"] == []
        assert sum(b'"data":{"do":"card"' in line for line in sound(config.state)) == len(CARDS)
        assert [each["seats"][0]["net"] for each in recent_rounds(config.state.sealed)] == ["17.50"]
        disk.run(table.close)
        with closing(Journal(config.state)) as journal:
            assert (resume(journal.records).rounds, journal.holes) == (1, [])

    return trial


@pytest.mark.parametrize("file_bytes", [1, sealed.FILE_BYTES], ids=["new file", "same file"])
@kinds_and_then_all
def test_a_round_and_its_seal(disk, config, tmp_path, monkeypatch, file_bytes, every):
    monkeypatch.setattr(sealed, "FILE_BYTES", file_bytes)
    shutil.copytree(disk.folder, tmp_path / "template")
    trial = round_trial(disk, config, StateDir(disk.folder.with_name("cut")))
    calls = each_failure(disk, tmp_path / "template", trial, every)
    assert {"pwrite64", "fdatasync", "write", "fsync", "openat"} <= {call.name for call in calls}


def test_the_real_daemon_makes_no_other_kind_of_call(disk, config, new_table, tmp_path):
    def kinds(calls, root):
        return {call.kind(root) for call in calls}

    round_trial(disk, config, None)(None)
    table, trace = new_table(), tmp_path / "daemon-trace"
    words = [tool("strace"), "-f", "-y", "-s", "0", "-e", f"trace={FILE_CALLS}", "-o", trace]
    with subprocess.Popen([*words, "-p", str(table.daemon.pid)], stderr=subprocess.PIPE) as strace:
        strace.stderr.readline()
        table.chips(1, ante=5, blind=5)
        table.draw(" ".join(CARDS))
        table.press()
        table.press()
        until(lambda: recent_rounds(table.state.sealed))
        strace.terminate()
    made = calls_in(re.sub(r"(?m)^\d+ +", "", trace.read_text()), table.state.root)
    assert set() < kinds(made, table.state.root) <= kinds(disk.calls, disk.folder)


@pytest.fixture
def template(tmp_path, monkeypatch):
    """A table of three files with its staff, a backup from a round earlier, and an empty disk."""
    monkeypatch.setattr(sealed, "FILE_BYTES", 1)
    folder = tmp_path / "template"
    for last in False, False, True:
        state = logs.history(folder / "table", rounds=1)
        (state.private / "staff.json").write_text(StaffList().text())
        if not last:
            assert tablectl("backup", "--state", state.root, "--to", folder / "b").returncode == 0
    (folder / "disk").mkdir()
    return folder


def command(disk, call, *words):
    with disk.failing(call):
        done = disk.run(tablectl, *words)
    assert (done.returncode == 0) == (done.stderr == ""), done.stderr
    return done.returncode == 0


def restored(file, spare):
    assert tablectl("restore", file, "--state", spare.root).returncode == 0
    assert (spare.private / "staff.json").read_text() == StaffList().text()
    return sound(spare.earlier()[0])


@kinds_and_then_all
def test_backup(disk, template, every):
    table, file = StateDir(disk.folder / "table"), disk.folder / "b"
    lines, old = sound(StateDir(template / "table")), (template / "b").read_bytes()

    def trial(call):
        succeeded = command(disk, call, "backup", "--state", table.root, "--to", file)
        assert sound(table) == lines
        if succeeded or old not in [each.read_bytes() for each in disk.folder.glob("b*")]:
            assert restored(file, StateDir(disk.folder / "spare")) == lines

    assert len(each_failure(disk, template, trial, every)) > 50


@kinds_and_then_all
def test_restore(disk, template, every):
    spare, file = StateDir(disk.folder / "spare"), disk.folder / "b"
    lines = restored(template / "b", StateDir(template.parent / "reference"))

    def trial(call):
        if not command(disk, call, "restore", file, "--state", spare.root):
            try:
                with spare.locked():
                    whole = bool(spare.earlier())  # only its last sync failed
            except BadInput:
                whole = False
            if not whole:
                restored(file, spare)
        assert (spare.private / "staff.json").read_text() == StaffList().text()
        assert [sound(each) for each in spare.earlier()] == [lines]
        assert [b'"follows"' in line for line in sound(spare)] == [True, False, False]
        with spare.locked(), closing(Journal(spare)) as journal:
            assert (journal.publish(), journal.holes) == ([], [])

    assert len(each_failure(disk, template, trial, every)) > 50


@pytest.mark.parametrize("moved", [False, True])
@kinds_and_then_all
def test_archive(disk, template, moved, every):
    table, lines = StateDir(disk.folder / "table"), sound(StateDir(template / "table"))
    words = "audit", "archive", "--state", table.root, *["--to", disk.folder / "disk"] * moved

    def trial(call):
        if not command(disk, call, *words):
            assert sound(table) == lines
            assert tablectl(*words).returncode == 0
        assert sound(table) == lines
        first = sealed.sealed_files(table.sealed)[0]
        assert (first.suffix, first.is_symlink()) == (".gz", moved)
        assert not first.with_suffix("").exists()

    assert len(each_failure(disk, template, trial, every)) > 20
