"""One record has been altered. The other rounds can still be read, with a warning."""

import gzip
import json

import pytest

from controller.audit import sealed
from controller.audit.proving.source import BadLog, StateSource
from controller.audit.records import MAX_LINE_BYTES
from controller.audit.searching.index import Index
from controller.audit.searching.query import Search
from tests import logs
from tests.in_process import tablectl


@pytest.fixture
def state(eight_rounds):
    return eight_rounds


def alter(state, round, change, line_after=0):
    """Changes the record that closes a round, or one so many after it. Returns how to undo that."""
    for path in sealed.sealed_files(state.sealed):
        lines = (was := path.read_bytes()).splitlines()
        for at, line in enumerate(lines):
            if b'"round_closed"' in line and json.loads(line)["data"]["summary"]["round"] == round:
                lines[at + line_after] = change(lines[at + line_after])
                logs.save(path, lines)
                return lambda path=path, was=was: path.write_bytes(was)
    raise AssertionError


def one_letter(line):
    return line.replace(b"SIM", b"SIN", 1)


def readable(index):
    """The rounds that a search finds and can show, and what it says is lacking."""
    try:
        index.refresh()
    except BadLog:
        assert index.flaws()
    found = list(index.find(Search()))
    assert [index.summary(each)["round"] for each in found] == [each.round for each in found]
    return [each.round for each in found], [flaw.lacking for flaw in index.flaws()]


CHANGES = {
    "one letter": (one_letter, 0),
    "longer": (lambda line: line.replace(b'"net":"', b'"net":"9'), 0),
    "removed": (lambda line: b"", 0),
    "garbage": (lambda line: b"\xff" * 9, 0),
    "too long": (lambda line: b"x" * 3 * MAX_LINE_BYTES, 0),
    "its seal": (one_letter, 2),
}


@pytest.mark.parametrize("indexed_first", [False, True])
@pytest.mark.parametrize(("how", "round"), list(zip(CHANGES, [1, 7, 2, 3, 5, 4], strict=True)))
def test_only_the_altered_round_is_lost_until_it_is_put_back(state, how, round, indexed_first):
    if indexed_first:
        Index(StateSource(state)).refresh()
    undo = alter(state, round, *CHANGES[how])
    others = [number for number in range(1, 9) if number != round]
    for _ in range(2):
        assert readable(Index(StateSource(state))) == (others, [f"round {round} of table SIM"])
    undo()
    assert readable(Index(StateSource(state))) == (list(range(1, 9)), [])


def test_an_altered_last_round_does_not_hide_those_that_are_dealt_after_it(state):
    alter(state, 8, lambda line: line.replace(b'"round_closed"', b'"round_clozed"'))
    assert readable(Index(StateSource(state)))[1] == ["what follows round 7 of table SIM"]
    logs.history(state.root, rounds=2)
    found = readable(Index(StateSource(state)))
    assert found == ([1, 2, 3, 4, 5, 6, 7, 9, 10], ["round 8 of table SIM"])


@pytest.mark.parametrize("damage", ["deleted", "bad archive"])
def test_a_lost_file_loses_its_own_rounds_and_archiving_loses_none(state, damage):
    Index(StateSource(state)).refresh()
    path = next(
        path for path in sealed.sealed_files(state.sealed) if b'"round":3,' in path.read_bytes()
    )
    archive = path.with_name(f"{path.name}.gz")
    archive.write_bytes(gzip.compress(path.read_bytes()))
    path.unlink()
    assert readable(Index(StateSource(state))) == (list(range(1, 9)), [])
    archive.unlink() if damage == "deleted" else archive.write_bytes(archive.read_bytes()[:99])
    assert readable(Index(StateSource(state))) == (
        [1, 2, 5, 6, 7, 8],
        ["rounds 3 to 4 of table SIM"],
    )


def test_verify_names_a_good_file_that_a_damaged_archive_hides(state):
    path = sealed.sealed_files(state.sealed)[1]
    (archive := path.with_name(f"{path.name}.gz")).write_bytes(
        gzip.compress(path.read_bytes())[:99]
    )
    hidden = f"{path} isn't read while {archive.name} is beside it"
    before = sealed.sealed_files(state.sealed)[0]  # which is being archived, and is sound
    before.with_name(f"{before.name}.gz").write_bytes(gzip.compress(before.read_bytes()))
    said = tablectl("audit", "verify", "--state", state.root).stderr
    assert (hidden in said, said.count("beside it")) == (True, 1)
    path.unlink()
    assert "beside it" not in tablectl("audit", "verify", "--state", state.root).stderr


def test_rounds_that_a_forger_signed_are_never_shown(state, tmp_path):
    lines = logs.lines_of(state)
    fifth = next(i for i, line in enumerate(lines) if b'"round":5,' in line)
    for path in sealed.sealed_files(state.sealed):
        path.unlink()
    forged = logs.rebuilt(lines, logs.other_key(), signing_from=fifth)
    logs.save(state.sealed / "000000000001.jsonl", forged)
    found = readable(Index(StateSource(state)))
    assert found == ([1, 2, 3, 4], ["what follows round 4 of table SIM"])


def test_commands_give_the_rest_and_still_fail_while_verify_stays_strict(state):
    def audit(*words):
        return tablectl("audit", *words, "--state", state.root)

    assert audit("rounds").returncode == 0
    undo = alter(state, 3, one_letter)
    listed, totals, shown, exported = done = [
        audit("rounds", "--json"),
        audit("report", "--json"),
        audit("show", 4),
        audit("export", "--round", "2-5"),
    ]
    for each in done:
        assert each.returncode == 1
        assert "totals lack round 3 of table SIM" in each.stderr
        assert "INCOMPLETE" in each.stderr
    assert [json.loads(x)["round"] for x in listed.stdout.splitlines()] == [1, 2, 4, 5, 6, 7, 8]
    assert sum(json.loads(line)["rounds"] for line in totals.stdout.splitlines()) == 7
    assert "round 4" in shown.stdout
    for command in "report", "players", "events":
        text = audit(command)
        assert text.returncode == 1
        assert text.stdout.endswith("INCOMPLETE: this lacks round 3 of table SIM.\n")
    (file := state.root / "export.jsonl").write_text(exported.stdout)
    parts = tablectl("audit", "verify", file, "--parts", "--json")
    assert json.loads(parts.stdout)["rounds"] == 3
    for refused in audit("show", 3), audit("verify"):
        assert (refused.returncode, refused.stdout) == (1, "")
        assert "has been changed" in refused.stderr
    undo()
    assert (audit("verify").returncode, audit("report").returncode) == (0, 0)
