import json
import sqlite3

import pytest

from controller import __version__
from controller.audit.proving.chain import read_segments
from controller.audit.proving.source import Source
from controller.audit.proving.verify import verify
from controller.audit.records import parse_record
from controller.audit.writing.journal import Journal
from controller.audit.writing.recovery import set_aside
from controller.games.errata import ERRATA, REVISIONS
from controller.poker.money import Currency
from controller.stored import codec
from controller.stored.upgrades import UPGRADES, FromNewerRelease
from controller.view.public import public_view
from tests import logs
from tests.pit import Pit
from tests.releases.frozen import RELEASES


def in_form_1(doubt=None, verdict=None):
    stored = codec.snapshot(Pit().table)
    state, deck = stored["state"], stored["state"]["deck"]
    del state["form"], deck["last_count"]
    state["doubt"], deck["verdict"] = doubt, verdict
    return stored


@pytest.mark.parametrize(
    "doubt",
    [
        "The controller was off, and may have missed cards or chips",
        "The controller failed on an input, and may have missed a card or chips",
        "A message from the discard reader was damaged, and may have been a card",
        "The shoe was not answering: cards may have gone unseen",
        "The shoe was chattering: cards may have gone unseen",
        "The spots was not answering: chips may have gone unseen",
        "The seat 2 Ante sensor was chattering: chips may have gone unseen",
    ],
)
def test_a_doubt_that_was_stored_as_a_sentence_is_kept(doubt):
    table = codec.restore(in_form_1(doubt=doubt))
    assert public_view(table)["notices"] == [f"The next round will be held. {doubt}"]


@pytest.mark.parametrize(
    "verdict",
    [
        "The stub is right: 43 cards",
        "The stub is wrong: 4 cards of 43",
        "The deck is wrong: 52 cards of 52, 2 seen twice. Missing 9s and Td",
    ],
)
def test_a_count_that_was_stored_as_a_sentence_is_kept(verdict):
    assert public_view(codec.restore(in_form_1(verdict=verdict)))["notices"] == [verdict]


def test_a_renamed_field_of_an_input_is_upgraded_once(tmp_path, monkeypatch):
    line = next(x for x in logs.lines_of(logs.history(tmp_path, 1)) if b'"do":"card"' in x)
    old = parse_record(line.replace(b'"card":', b'"face":'))
    step = [lambda data: {"card" if name == "face" else name: data[name] for name in data}]
    monkeypatch.setitem(UPGRADES, "card input", step)
    draw = codec.decode(old.data, Currency())
    assert codec.encode(draw, Currency()) == json.loads(line)["data"] | {"form": 2}


@pytest.mark.parametrize("command", [["replay"], ["show", 1], ["report"]])
@pytest.mark.parametrize(
    ("old", "new"), [(b'"revision":', b'"revision":9'), (b'"form":', b'"form":9')]
)
def test_a_newer_release_s_log_verifies_and_is_otherwise_refused(
    tmp_path, tablectl, old, new, command
):
    state = logs.history(tmp_path / "state", 1)
    lines = [line.replace(old, new) for line in logs.lines_of(state)]
    path = logs.save(tmp_path / "newer.jsonl", logs.rebuilt(lines, logs.own_key(state)))
    assert verify(read_segments(Source(path, "newer")), "newer").rounds == 1
    done = tablectl("audit", command[0], path, *command[1:])
    assert (done.returncode, "is from a newer tablectl" in done.stderr) == (2, True)


@pytest.mark.parametrize("path", ["state", "state.felt", "state.deck", "setup", "setup.rules"])
def test_an_unknown_field_is_refused_by_name_and_its_value_is_not_quoted(path):
    stored = part = codec.snapshot(Pit().table)
    for key in path.split("."):
        part = part[key]
    part["hole"] = "Kd"
    with pytest.raises(codec.Unreadable, match=r"at [\w.]*hole\. If a newer") as refusal:
        codec.restore(stored)
    assert "Kd" not in str(refusal.value)


def test_a_newer_release_s_journal_is_not_taken_for_a_damaged_one(tmp_path):
    state = logs.history(tmp_path, 1)
    with sqlite3.connect(state.private / "journal.db") as db:
        db.execute("PRAGMA user_version = 99")
    db.close()
    for open_it in Journal, set_aside:
        with pytest.raises(FromNewerRelease, match="in format 99"):
            open_it(state)


def number(version):
    return tuple(map(int, version.split(".")))


def test_the_version_changes_whenever_the_rules_do():
    versions = [number(REVISIONS[n + 1]) for n in range(len(REVISIONS))]
    assert versions == sorted(set(versions))
    assert versions[-1] <= number(__version__)
    assert {erratum.revision for erratum in ERRATA} == set(REVISIONS) - {1}


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_no_erratum_is_added_to_rules_that_have_been_released(release):
    lines = (release / "interface.txt").read_text().splitlines()
    released = {line.removeprefix("erratum ") for line in lines if line.startswith("erratum ")}
    assert released == {
        each.name for each in ERRATA if number(REVISIONS[each.revision]) <= number(release.name)
    }
