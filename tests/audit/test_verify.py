import gzip
import json
import re
import sqlite3
import subprocess
import sys
import threading
from datetime import timedelta
from pathlib import Path

import pytest

from controller.audit import playback, sealed
from controller.audit.proving.chain import read_segments
from controller.audit.proving.replay import Replay
from controller.audit.proving.source import BadLog, StateSource, open_export
from controller.audit.proving.verify import Head, verify
from controller.audit.records import is_type
from controller.audit.searching.index import Index
from controller.audit.state_dir import StateDir
from controller.audit.writing import archive
from controller.table.inputs import Lost
from controller.table.values import Spot
from tests import logs

DOCS = Path(__file__).parents[2] / "docs"


@pytest.fixture(scope="module")
def honest(tmp_path_factory):
    return logs.history(tmp_path_factory.mktemp("honest"))


@pytest.fixture
def check(tmp_path):
    def verified(content, head=None, **options):
        path = tmp_path / "export.jsonl"
        path.write_bytes(content) if isinstance(content, bytes) else logs.save(path, content)
        with open_export(path) as source:
            return verify(read_segments(source, **{"parts": False} | options), source.name, head)

    return verified


def seals(lines):
    return [i for i, line in enumerate(lines) if b'"type":"seal"' in line]


def forgeries(state):
    lines = logs.lines_of(state)
    (edited, at), cuts = logs.with_a_win_raised(lines), seals(lines)
    late = lines[-1].replace(b'"time":"2', b'"time":"3')
    return {
        "edit": (edited, f"line {at + 1}: record {at + 1} has been changed"),
        "delete": (lines[:50] + lines[51:], "line 51: record 52 stands where record 51 should"),
        "delete the first": (lines[1:], "line 1: record 2 comes first"),
        "delete a round": (lines[: cuts[2] + 1] + lines[cuts[3] :], "records are missing"),
        "repeat": (lines[:51] + lines[50:], "line 52: record 51 stands where"),
        "reorder": ([*lines[:50], lines[51], lines[50], *lines[52:]], "line 51: record 52 stands"),
        "rebuild the chain": (logs.rebuilt(edited), f"record {at + 3} has a wrong signature"),
        "another key": (logs.rebuilt(edited, logs.other_key()), "record 3 is signed by"),
        "cut inside a round": (lines[:-1], "is not a seal: the log has been cut"),
        "cut inside a line": ([*lines[:-1], lines[-1][:-9]], "is cut short"),
        "redate the last seal": ([*lines[:-1], late], "wrong signature"),
        "pad the last seal": (
            [*lines[:-1], lines[-1][:-2] + b',"x":1}}'],
            "not a well-formed seal",
        ),
        "empty": ([], "holds no records"),
        "foreign": ([b"date,amount"], "line 1: the first line is not an audit record"),
    }


def test_every_forgery_is_caught_and_named(honest, check):
    assert check(logs.lines_of(honest), key=logs.key_of(honest)).rounds == 12
    for lines, message in forgeries(honest).values():
        with pytest.raises(BadLog, match=message):
            check(lines, key=logs.key_of(honest))


def test_a_key_may_not_change_part_way_even_if_none_is_pinned(honest, check):
    with pytest.raises(BadLog, match="not the key of the seals before it"):
        check(logs.rebuilt(logs.lines_of(honest), logs.other_key(), signing_from=4))


def test_only_a_witness_shows_a_cut_tail_or_a_rewrite_by_the_key_s_holder(honest, check):
    lines = logs.lines_of(honest)
    head = Head.parse(check(lines).head)
    cut = lines[: seals(lines)[-2] + 1]
    rewritten = logs.rebuilt(logs.with_a_win_raised(lines)[0], logs.own_key(honest))
    for forged, message in (cut, "has been cut"), (rewritten, "has been rewritten"):
        assert check(forged, key=logs.key_of(honest)).parts[0][0] == 1
        with pytest.raises(BadLog, match=message):
            check(forged, head)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_export_that_passed_through_windows_still_verifies(honest, check, encoding):
    text = b"\r\n".join([*logs.lines_of(honest), b"", b""]).decode()
    assert check(text.encode(encoding)).rounds == 12


def test_an_endless_line_is_refused(check):
    with pytest.raises(BadLog, match="line 1: is over the limit of 1,048,576 bytes"):
        check(b"x" * 3_000_000)


def test_a_long_line_that_the_first_release_signed_is_read(honest, tmp_path, tablectl):
    lines = logs.lines_of(honest)
    at = next(n for n, line in enumerate(lines) if is_type(line, "checkpoint") and n > 2)
    spot = "x" * 1_200_000
    data = {"do": "stake", "ms": 1, "by": "1", "seat": 1, "spot": spot, "amount": "5.00"}
    long = json.loads(lines[at]) | {"type": "input", "data": data | {"refused": spot}}
    state = StateDir(tmp_path)
    state.sealed.mkdir()
    lines = logs.rebuilt([*lines[:at], json.dumps(long), *lines[at:]], logs.own_key(honest))
    logs.save(state.sealed / "000000000001.jsonl", lines)
    for words in ["verify"], ["replay"], ["rounds"], ["show", 1], ["export"]:
        done = tablectl("audit", *words, "--state", state.root)
        assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.encode().splitlines() == lines


def test_the_verifier_in_the_docs_agrees_and_uses_no_project_code(honest, tmp_path):
    [script] = re.findall(r"```python\n(.*?)```", (DOCS / "audit-format.md").read_text(), re.S)
    assert "controller" not in script

    def passes(lines):
        words = [
            sys.executable,
            "-c",
            script,
            logs.save(tmp_path / "log", lines),
            logs.key_of(honest),
        ]
        return subprocess.run(words, capture_output=True).returncode == 0

    assert passes(logs.lines_of(honest))
    assert [name for name, (lines, _) in forgeries(honest).items() if passes(lines)] == []


def test_the_docs_describe_every_record_type():
    source = "".join(path.read_text() for path in (DOCS.parent / "controller").rglob("*.py"))
    written = set(
        re.findall(r'(?:emit|note|journal\.append|Event|_record)\(\s*\[?\(?"(\w+)"', source)
    )
    text = (DOCS / "audit-format.md").read_text()
    assert len(written) > 15
    assert {type for type in written if f"| `{type}` |" not in text} == set()


def replayed(tmp_path, lines):
    with open_export(logs.save(tmp_path / "signed.jsonl", lines)) as source:
        return list(Replay().differences(read_segments(source)))


def test_replay_fails_on_a_wrong_result_that_is_properly_signed(honest, tmp_path):
    lines, key = logs.lines_of(honest), logs.own_key(honest)
    assert replayed(tmp_path, lines) == []
    wrong, at = logs.with_a_win_raised(lines)
    [difference] = replayed(tmp_path, logs.rebuilt(wrong, key))
    assert re.fullmatch(
        rf"round \d+, record {at + 1}: .*net is '9.*' in the log, and .* on replay\.", difference
    )

    older = [line.replace(b'"engine":"', b'"engine":"0.0.1+') for line in wrong]
    [difference] = replayed(tmp_path, logs.rebuilt(older, key))
    assert "the difference may come from that" in difference
    assert (
        "no input causes"
        in replayed(tmp_path, logs.rebuilt([*lines[: at + 1], *lines[at:]], key))[0]
    )


def test_signed_nonsense_is_a_message_and_not_a_traceback(honest, tmp_path, tablectl):
    lines = [line.replace(b'"summary"', b'"other"') for line in logs.lines_of(honest)]
    done = tablectl(
        "audit", "rounds", logs.save(tmp_path / "log", logs.rebuilt(lines, logs.other_key()))
    )
    assert (done.returncode, "aren't what a table writes" in done.stderr) == (1, True)


def test_verify_checks_the_search_index_too(honest, tablectl):
    index = Index(StateSource(honest))
    index.refresh()
    assert tablectl("audit", "verify", "--state", honest.root).returncode == 0
    with sqlite3.connect(index.path) as db:
        db.execute("UPDATE seats SET won = 0 WHERE seat = 3")
    db.close()
    done = tablectl("audit", "verify", "--state", honest.root)
    assert (done.returncode, "search index" in done.stderr) == (1, True)
    assert tablectl("audit", "verify", "--state", honest.root).returncode == 0


def test_a_reader_waits_for_an_append_that_is_under_way(tmp_path):
    state = logs.history(tmp_path, rounds=1)
    [path] = sealed.sealed_files(state.sealed)
    whole = path.read_bytes()
    path.write_bytes(whole[:-1000])

    def finish():
        with path.open("ab") as file:
            file.write(whole[-1000:])

    segments = read_segments(StateSource(state))
    next(segments)
    threading.Timer(0.05, finish).start()
    assert list(segments)[-1].seal.line == whole.splitlines()[-1]


@pytest.fixture
def many_files(tmp_path, monkeypatch):
    monkeypatch.setattr(sealed, "FILE_BYTES", 1)
    for _ in range(5):
        state = logs.history(tmp_path / "state", rounds=2)
    return state


def test_archives_verify_as_one_chain_in_place_and_moved(many_files, tablectl, tmp_path):
    state = ("--state", many_files.root)
    before, shown = (
        tablectl("audit", "export", *state).stdout,
        tablectl("audit", "show", *state, 1).stdout,
    )
    assert "Archived 0 files" in tablectl("audit", "archive", *state, "--older-than", 30).stdout
    (disk := tmp_path / "disk").mkdir()
    for more in [], ["--to", disk]:
        assert "Archived 3 files" in tablectl("audit", "archive", *state, *more).stdout
        assert tablectl("audit", "export", *state).stdout == before
    assert tablectl("audit", "show", *state, 1).stdout == shown
    logs.history(many_files.root, rounds=1)
    assert "with 11 rounds" in tablectl("audit", "verify", *state).stdout
    disk.rename(tmp_path / "unmounted")
    assert "it was moved to" in tablectl("audit", "verify", *state).stderr


def test_nothing_is_removed_until_its_archive_has_been_read_back(many_files, monkeypatch):
    before = sorted(many_files.sealed.glob("*.jsonl"))
    compress = gzip.compress
    monkeypatch.setattr(gzip, "compress", lambda data, *_, **__: compress(data[:-1]))
    with pytest.raises(BadLog, match="doesn't read back"):
        list(archive.archive(many_files.sealed, timedelta(0), None))
    assert sorted(many_files.sealed.iterdir()) == before


@pytest.mark.parametrize(
    ("type", "old", "new", "fact"),
    [
        ("round_opened", b'"limits":{},"last', b'"limits":{"ante":[null,"5"]},"last', "limits"),
        ("round_opened", b'"straight":"1:1"', b'"straight":"3:2"', "setup"),
        ("checkpoint", b'"rounds":', b'"rounds":1', "rounds"),
        ("result", b'"folded":false,', b"", "folded"),
        ("result", b'"folded":false,', b'"folded":false,"over_cap":"5.00",', "over_cap"),
        ("result", b'"wagers":{', b'"wagers":{"call":{"net":"500.00"},', "wagers.call"),
        ("result", b'"wagers":{', b'"wagers":{"form":{"net":"500.00"},', "wagers.form"),
        ("checkpoint", b'"strays":', b'"strays":1', "doubt"),
        ("round_closed", b',"1.1"]', b',"2.1"]', "arrivals"),
    ],
)
def test_replay_fails_on_any_fact_that_is_changed_added_or_left_out(
    honest, tmp_path, type, old, new, fact
):
    lines = logs.lines_of(honest)
    at = max(n for n, line in enumerate(lines) if is_type(line, type) and old in line)
    lines[at] = lines[at].replace(old, new)
    [difference] = replayed(tmp_path, logs.rebuilt(lines, logs.own_key(honest)))
    assert f"record {at + 1}: {type}.{fact}" in difference


def test_a_fact_that_an_earlier_release_left_out_is_no_difference(honest, tmp_path, monkeypatch):
    lines = [
        line.replace(b',"odds":null', b"").replace(b',"odds":"1:1"', b"")
        for line in logs.lines_of(honest)
    ]
    older = logs.rebuilt(lines, logs.own_key(honest))
    assert replayed(tmp_path, older)
    monkeypatch.setattr(playback, "NOT_ALWAYS_RECORDED", ("*.wagers.*.odds",))
    assert replayed(tmp_path, older) == []


@pytest.mark.parametrize(("type", "differences"), [("tip", 0), ("input", 1)])
def test_a_later_release_s_record_or_input_leaves_its_round_readable(
    honest, tmp_path, tablectl, type, differences
):
    lines = logs.lines_of(honest)
    at = next(n for n, line in enumerate(lines) if is_type(line, "step"))  # just after `locked`
    news = json.loads(lines[at]) | {"type": type, "data": {"do": "tip", "ms": 1}}
    lines = logs.rebuilt([*lines[:at], json.dumps(news), *lines[at:]], logs.own_key(honest))
    assert len(replayed(tmp_path, lines)) == differences
    assert tablectl("audit", "show", tmp_path / "signed.jsonl", 1).returncode == 0


def test_replay_fails_if_a_checkpoint_changes_what_a_lost_device_hid(state, open_pit, tmp_path):
    pit = open_pit(state)
    pit.take(Lost, device="bank", role="sensors", spots=(Spot(3, "ante"),))
    pit.recorder.seal()
    pit.recorder.commit()
    pit.journal.publish()
    *before, checkpoint, seal = logs.lines_of(state)
    lines = [*before, checkpoint.replace(b'"3.ante"', b'"4.ante"'), seal]
    [difference] = replayed(tmp_path, logs.rebuilt(lines, logs.own_key(state)))
    assert "checkpoint.lost" in difference
