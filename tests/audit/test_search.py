import json
import shutil
from decimal import Decimal

import pytest

from controller.audit.proving.source import StateSource, open_export
from controller.audit.searching.index import Index
from controller.audit.searching.query import Search
from tests import logs


@pytest.fixture(scope="module")
def state(tmp_path_factory):
    return logs.history(tmp_path_factory.mktemp("state"), rounds=100)


def closings(state):
    records = (json.loads(line) for line in logs.lines_of(state) if b'"round_closed"' in line)
    return [record["data"]["summary"] | {"closed": record["time"]} for record in records]


def won(seat):
    return sum(
        Decimal(wager["net"]) for wager in seat["wagers"].values() if wager["result"] == "win"
    )


def test_each_filter_finds_what_reading_every_round_finds(state):
    index, rounds = Index(StateSource(state)), closings(state)
    index.refresh()
    middle = rounds[50]["closed"]
    for typed, wanted in [
        ({"round": "7-9"}, lambda r: 7 <= r["round"] <= 9),
        ({"dealer": "102"}, lambda r: r["dealt_by"]["id"] == "102"),
        ({"dealer": "dealer 3"}, lambda r: r["dealt_by"]["id"] == "103"),
        ({"hand": "Full House"}, lambda r: any(s["hand"] == "full_house" for s in r["seats"])),
        ({"seat": 3, "hand": "two pair"}, lambda r: r["seats"][2]["hand"] == "two_pair"),
        ({"seat": 2, "min_win": "$100"}, lambda r: won(r["seats"][1]) >= 100),
        ({"incident": "any"}, lambda r: r["incidents"]),
        ({"incident": "GAP"}, lambda r: any(i["kind"] == "gap" for i in r["incidents"])),
        ({"since": middle}, lambda r: r["closed"] >= middle),
        ({"at": middle}, lambda r: abs(r["round"] - 51) <= 6),
    ]:
        expected = [each["round"] for each in rounds if wanted(each)]
        assert 0 < len(expected) < 100, typed
        assert [found.round for found in index.find(Search(**typed))] == expected, typed
    assert list(index.find(Search(dealer="%' OR 1=1 --"))) == []


def test_one_round_s_records_verify_and_replay_alone(state, tablectl):
    alone = tablectl("audit", "export", "--state", state.root, "--round", 40).stdout
    verified = tablectl("audit", "verify", "-", "--key", logs.key_of(state), input=alone)
    assert "PART of the log" in verified.stdout
    assert "with 1 round." in verified.stdout
    assert "Replayed 1 round:" in tablectl("audit", "replay", "-", input=alone).stdout
    assert (
        json.loads(tablectl("audit", "show", "-", 40, "--json", input=alone).stdout)["round"] == 40
    )


def test_a_stretch_exports_unbroken_and_a_scattered_choice_says_that_it_has_gaps(state, tablectl):
    stretch = tablectl("audit", "export", "--state", state.root, "--round", "60-80").stdout
    assert (
        json.loads(tablectl("audit", "verify", "-", "--json", input=stretch).stdout)["rounds"] == 21
    )
    scattered = tablectl("audit", "export", "--state", state.root, "--hand", "flush")
    assert "--parts" in scattered.stderr
    assert "--parts" in tablectl("audit", "verify", "-", input=scattered.stdout).stderr
    assert tablectl("audit", "verify", "-", "--parts", input=scattered.stdout).returncode == 0
    for reader in "replay", "report":
        assert "skips" in tablectl("audit", reader, "-", input=scattered.stdout).stderr
        assert tablectl("audit", reader, "-", input=stretch).stderr == ""


def test_the_tools_need_only_sealed_and_no_cache(state, tablectl, tmp_path, monkeypatch):
    shutil.copytree(state.sealed, tmp_path / "sealed")
    monkeypatch.setenv("XDG_CACHE_HOME", "/dev/null/none")
    done = tablectl("audit", "rounds", "--state", tmp_path, "--last", 2, "--json")
    assert [json.loads(line)["round"] for line in done.stdout.splitlines()] == [99, 100]
    assert [path.name for path in tmp_path.iterdir()] == ["sealed"]


def test_an_index_follows_a_file_that_has_been_replaced(state, tmp_path):
    for lines, rounds in (
        (logs.lines_of(state), 100),
        (logs.lines_of(logs.history(tmp_path / "other", 3)), 3),
    ):
        with open_export(logs.save(tmp_path / "export.jsonl", lines)) as source:
            index = Index(source)
            index.refresh()
            assert len(list(index.find(Search()))) == rounds


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["rounds", "--hand", "flsh"], "--hand: 'flsh' is unknown; did you mean flush?"),
        (["rounds", "--since", "03/04/2026"], "could be two dates"),
        (["report", "--zone", "Mars/Olympus"], "is not a time zone"),
        (["rounds", "--last", 10**20], "not in the range"),
        (["rounds", "--round", "5-3"], "runs backwards: write 3-5"),
        (["show", "999"], "there is no closed round 999"),
        (["verify", "--head", "5:abc"], "at least 20 hex digits"),
    ],
)
def test_a_mistyped_search_says_why(state, tablectl, words, message):
    done = tablectl("audit", *words, "--state", state.root)
    assert (done.returncode, message in done.stderr) == (2, True)
