"""Searching while the index is still being built. No part is ever passed off as the whole."""

import json
import sqlite3

import pytest
from playwright.sync_api import expect

from controller.audit import sealed
from controller.audit.proving.source import StateSource
from controller.audit.searching import indexing, newest
from controller.audit.searching.index import Index
from controller.audit.searching.query import Search
from tests import logs
from tests.console import Client, running_console, sign_in
from tests.in_process import tablectl


@pytest.fixture
def state(eight_rounds, monkeypatch):
    monkeypatch.setattr(indexing, "BATCH", 4)
    return eight_rounds


@pytest.fixture
def far_behind(monkeypatch):
    monkeypatch.setattr(newest, "NEWEST_FILES", 2)
    monkeypatch.setattr(newest, "FAR_BEHIND_FILES", 3)


def rounds_in(index):
    return [found.round for found in index.find(Search())]


def listed(state, *words):
    done = tablectl("audit", "rounds", "--state", state.root, "--json", *words)
    return [json.loads(line)["round"] for line in done.stdout.splitlines()], done


def begun(state):
    index = Index(StateSource(state))
    batches = index.refreshing()
    next(batches)
    return index, batches


def test_an_index_says_what_it_lacks_until_it_has_read_everything(state):
    index, batches = begun(state)
    [flaw] = index.flaws()
    assert flaw.lacking == f"what follows round {rounds_in(index)[-1]} of table SIM"
    assert "still being read" in flaw.problem
    list(batches)
    assert (rounds_in(index), index.flaws()) == ([*range(1, 9)], [])


def test_a_second_search_answers_in_full_while_the_first_stands_still(state):
    index, batches = begun(state)
    rounds, done = listed(state)
    assert (rounds, done.returncode, done.stderr) == ([*range(1, 9)], 0, "")
    head = index.indexer.head()
    next(batches)
    assert index.indexer.head() == head  # the slower one hasn't taken the index back
    list(batches)
    assert tablectl("audit", "verify", "--state", state.root).returncode == 0


def test_an_index_that_is_emptied_while_it_is_built_is_built_again(state):
    index, batches = begun(state)
    with sqlite3.connect(index.path) as db:  # as another process does, if it finds the log changed
        db.executescript("DELETE FROM logs; DELETE FROM rounds")
    db.close()
    list(batches)
    assert rounds_in(index) == [*range(1, 9)]


def test_a_file_that_is_altered_before_its_fingerprint_is_finished_is_read_again(
    state, monkeypatch
):
    def altering_first(path, status):
        with sealed.open_sealed(path) as file:
            content = file.read()
        if sealed.first_seq(path) == 1:
            path.unlink()
            logs.save(
                state.sealed / "000000000001.jsonl",
                content.replace(b'"round":2,', b'"round":9,').splitlines(),
            )
        return real(path, status)

    real, index = indexing.filled_in, Index(StateSource(state))
    monkeypatch.setattr(indexing, "BATCH", 100)
    with monkeypatch.context() as patch:
        patch.setattr(indexing, "filled_in", altering_first)
        index.refresh()
    assert listed(state, "--round", 5)[1].returncode == 1


@pytest.mark.parametrize(
    ("words", "rounds", "at_once"),
    [
        (["--last", 3], [6, 7, 8], True),
        (["--last", 4], [5, 6, 7, 8], False),
        (["--round", "6-7"], [6, 7], True),
        (["--round", "5-7"], [5, 6, 7], False),
        (["--since", "2999-01-01"], [], True),
        (["--since", "2001-01-01"], [*range(1, 9)], False),
    ],
)
def test_the_latest_rounds_are_found_before_the_rest_is_indexed(
    state, far_behind, words, rounds, at_once
):
    found, done = listed(state, *words)
    assert (found, done.returncode) == (rounds, 0)
    assert ("only the rounds after 5 were read" in done.stderr) == at_once
    assert bool(Index(StateSource(state)).unread_files()) == at_once


def test_a_late_round_is_shown_at_once_as_the_whole_index_shows_it(state, far_behind):
    at_once = tablectl("audit", "show", "--state", state.root, 7)
    assert "hasn't been indexed yet" in at_once.stderr
    Index(StateSource(state)).refresh()
    later = tablectl("audit", "show", "--state", state.root, 7)
    assert (later.stdout, later.stderr) == (at_once.stdout, "")


def test_the_latest_rounds_must_be_signed_by_the_key_that_the_log_begins_with(state, far_behind):
    files = sealed.sealed_files(state.sealed)
    lines = [line for _, line in StateSource(state).lines()]
    first = sealed.first_seq(files[-2])
    for path in files[-2:]:
        path.unlink()
    forged = logs.rebuilt(lines, logs.other_key(), signing_from=first)
    last = sealed.first_seq(files[-1])
    logs.save(state.sealed / f"{first:012d}.jsonl", forged[first - 1 : last - 1])
    logs.save(state.sealed / f"{last:012d}.jsonl", forged[last - 1 :])
    rounds, done = listed(state, "--last", 1)
    assert (rounds, done.returncode) == ([4], 1)


# For the console's process: a log of eight rounds is long, and its reading stops at a gate.
SLOW_READING = """
import pathlib, time
from controller.audit.searching import indexing
from controller.cli import console

def held(self, real=indexing.Indexer.catching_up):
    while self.head() and not pathlib.Path(__file__).with_name("gate").exists():
        time.sleep(0.02)
    yield from real(self)

indexing.BATCH, console.PATIENCE_SECONDS, indexing.Indexer.catching_up = 4, 0, held
"""


def test_the_console_answers_from_what_it_has_and_says_that_it_is_still_reading(
    state, page, tmp_path, monkeypatch
):
    (tmp_path / "sitecustomize.py").write_text(SLOW_READING)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=":")
    with running_console(tmp_path, "console", "--state", state.root) as port:
        sign_in(page, port)
        page.get_by_role("link", name="Search").click()
        expect(page.locator("tbody tr")).to_have_count(3)
        lacking = "lack what follows round 3 of table SIM: the log is still being read"
        expect(page.get_by_role("alert")).to_contain_text(lacking)
        ask = Client(port).sign_in()
        assert "Tablectl-Incomplete" in ask("rounds")[2]
        for path in "round/1/7", "round/1/1/page", "round/1/1/records", "report?format=csv":
            status, content, _ = ask(path)
            assert (status, b"still being read" in content) == (409, True)

        (tmp_path / "gate").touch()
        expect(page.locator("tbody tr")).to_have_count(8)
        expect(page.get_by_role("alert")).to_be_empty()
        assert "Tablectl-Incomplete" not in ask("rounds")[2]
        assert ask("round/1/1/records")[0] == 200
