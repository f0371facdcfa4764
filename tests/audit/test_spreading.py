"""A log that is read in stretches, by several processes, reads just as it does in one."""

import gzip
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from controller.audit import sealed
from controller.audit.proving import spreading
from controller.audit.proving.salvage import BEGINNING, Break
from controller.audit.proving.source import Source, StateSource
from controller.audit.records import is_type
from controller.audit.searching.index import Index
from controller.workers import NICENESS
from tests import logs
from tests.in_process import tablectl
from tests.waiting import until


@pytest.fixture(scope="module")
def honest(tmp_path_factory):
    return logs.history(tmp_path_factory.mktemp("honest"), rounds=6, game="three-card-poker")


@pytest.fixture
def cut_small(monkeypatch):
    """From now on every seal ends a stretch. Gives what came of each that was handed out."""

    def cut(*, cores=1):
        def noting(self, work, jobs):
            for done in real(self, work, jobs):
                vouched.append(done is not None)
                yield done

        vouched, real = [], spreading.Workers.map
        monkeypatch.setattr(spreading.Workers, "map", noting)
        monkeypatch.setattr(spreading, "STRETCH_BYTES", 1)
        monkeypatch.setattr(spreading, "WORTH_WORKERS_BYTES", 0)
        monkeypatch.setattr("controller.audit.proving.source._BLOCK", 2000)
        monkeypatch.setattr(os, "cpu_count", lambda: cores)
        return vouched

    return cut


def places(lines, type):
    return [at for at, line in enumerate(lines) if is_type(line, type)]


def spoiled(state, how):
    lines, key = logs.lines_of(state), logs.own_key(state)
    seal, checkpoint = places(lines, "seal")[-4], places(lines, "checkpoint")[-4]

    def changed(at, old, new):
        assert old in lines[at]
        return [*lines[:at], lines[at].replace(old, new), *lines[at + 1 :]]

    following = places(lines, "round_opened")[-3]
    match how:
        case "a link across a seal":
            other = logs.rebuilt(changed(9, b'"time":"2', b'"time":"3'), key)
            return lines[: seal + 1] + other[seal + 1 :]
        case "a skip between seals":
            return lines[: seal + 1] + lines[places(lines, "seal")[-3] :]
        case "two places":
            return [line for at, line in enumerate(lines) if at not in (seal - 9, len(lines) - 9)]
        case "another key from a seal on":
            return logs.rebuilt(lines, logs.other_key(), signing_from=seal + 2)
        case "what a round takes over":
            return logs.rebuilt(changed(following, b'"strays":', b'"strays":1'), key)
        case "the same, with no checkpoint":
            forged = changed(following, b'"strays":', b'"strays":1')
            return logs.rebuilt(forged[:checkpoint] + forged[checkpoint + 1 :], key)
        case "a checkpoint":
            return logs.rebuilt(changed(checkpoint, b'"strays":', b'"strays":1'), key)


@pytest.mark.parametrize(
    ("how", "command", "says"),
    [
        ("a link across a seal", "verify", "link to it has"),
        ("a skip between seals", "verify", "add --parts"),
        ("a skip between seals", "replay", "in 2 parts"),
        ("two places", "verify", "damaged in 2 places. Elsewhere it has 4 good rounds"),
        ("two places", "rounds", "in 2 places"),
        ("another key from a seal on", "verify", "not the key of the seals before it"),
        ("what a round takes over", "replay", "round_opened.doubt"),
        ("the same, with no checkpoint", "replay", "round_opened.doubt"),
        ("a checkpoint", "replay", "differs 1 times"),
    ],
)
def test_a_fault_at_the_seam_of_two_stretches_is_found_and_worded_the_same(
    honest, tmp_path, cut_small, how, command, says
):
    path = logs.save(tmp_path / "export.jsonl", spoiled(honest, how))
    alone = tablectl("audit", command, path)
    assert says in alone.stderr
    Index(Source(path, str(path))).discard()
    vouched = cut_small()
    assert vars(tablectl("audit", command, path)) == vars(alone)
    assert any(vouched)


def test_workers_give_the_same_index_from_archives_and_plain_files(eight_rounds, cut_small):
    def contents(workers):
        index = Index(StateSource(eight_rounds), workers=workers)
        index.discard()
        index.refresh()
        names = "logs", "segments", "rounds", "seats", "events", "notes", "setups", "files"
        return {name: list(index.select(f"SELECT * FROM {name}")) for name in names}

    if (path := sealed.sealed_files(eight_rounds.sealed)[1]).suffix != ".gz":
        Path(f"{path}.gz").write_bytes(gzip.compress(path.read_bytes()))
        path.unlink()
    alone, vouched = contents(workers=False), cut_small(cores=2)
    assert contents(workers=True) == alone
    assert len(vouched) > 5
    assert all(vouched)


def test_a_short_log_starts_no_workers(honest, monkeypatch):
    monkeypatch.setattr(spreading, "STRETCH_BYTES", 1)
    monkeypatch.delattr(spreading.Workers, "map")
    assert tablectl("audit", "verify", "--state", honest.root).returncode == 0


class Seals(spreading.Task):
    def __call__(self, segment):
        return segment.seal.seq


@pytest.mark.parametrize("read_first", [1, 4])
def test_a_log_that_is_swapped_for_another_while_it_is_read_fails(
    honest, tmp_path, cut_small, read_first
):
    lines = logs.lines_of(honest)
    other = logs.rebuilt(
        [lines[0].replace(b'"time":"2', b'"time":"3'), *lines[1:]], logs.own_key(honest)
    )
    path = logs.save(tmp_path / "export.jsonl", lines)
    cut_small()
    found = spreading.spread(Source(path, "export"), BEGINNING, Seals())
    for _ in range(read_first):
        next(found)
    logs.save(tmp_path / "other", other).rename(path)
    [fault] = [each for each in found if isinstance(each, Break)]
    assert "has changed since it was read" in fault.problem


BUSY = """
import os, signal, sys, time
from controller.workers import Workers
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits it ignored
os.cpu_count = lambda: 2
try:
    with Workers() as workers:
        for said in workers.map(eval, ["(o := __import__('os')).getpid(), o.nice(0)"] * 9):
            print(*said, flush=True)
            time.sleep(60)
except KeyboardInterrupt:
    sys.exit(3)
"""


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


@pytest.mark.parametrize("stop", ["Ctrl-C", "kill"])
def test_workers_give_way_to_the_daemon_and_end_with_their_parent(stop):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", BUSY], process_group=0, **pipes) as parent:
        worker, niceness = map(int, parent.stdout.readline().split())
        os.killpg(parent.pid, signal.SIGINT) if stop == "Ctrl-C" else parent.kill()
        _, errors = parent.communicate()
    assert parent.returncode == (3 if stop == "Ctrl-C" else -signal.SIGKILL)
    assert niceness == min(19, os.nice(0) + NICENESS)
    until(lambda: not is_running(worker))
    assert "Traceback" not in errors


ELSEWHERE = """
import os, sys
del sys.path[0]  # as in a console script, which has no -P to hand down
from controller.workers import Workers
os.cpu_count = lambda: 2
if sys.argv[1] == "gone":
    os.rmdir(os.getcwd())
with Workers() as workers:
    print(*workers.map(abs, [-1, -2]), os.environ.get("PYTHONSAFEPATH"))
"""


@pytest.mark.parametrize("folder", ["a stranger's", "gone"])
def test_workers_take_nothing_from_the_folder_that_the_command_is_run_in(tmp_path, folder):
    """An auditor's may be the very disk that the log came on."""
    if folder != "gone":
        (tmp_path / "multiprocessing.py").write_text("print('planted')")
    command = [sys.executable, "-c", ELSEWHERE, folder]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert (done.stdout, done.stderr) == ("1 2 None\n", "")
