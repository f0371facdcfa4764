"""From a table's sealed log to the case for reviewing a player's video."""

import json
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from math import log10

import pytest

from controller.audit.proving.source import Source
from controller.audit.searching.index import Index
from controller.audit.searching.query import Search
from controller.audit.state_dir import StateDir
from controller.files.cache import cache_folder
from controller.protection import docket
from controller.protection.cases import Cases
from tests.in_process import tablectl
from tests.logs import lines_of, own_key, rebuilt, save
from tests.pit import HOLDEM, STUD, THREE_CARD
from tests.protection.logs import case_of, dealt, indexed
from tests.releases.frozen import STATES, name_of, thaw


@pytest.fixture(scope="module")
def short_log(tmp_path_factory):
    return dealt(tmp_path_factory.mktemp("log"), 12, "5=sees-both")


def rounds_read(index, monkeypatch):
    read, segment = [], index.segment
    monkeypatch.setattr(index, "segment", lambda log, seq: read.append(seq) or segment(log, seq))
    return read


def test_the_player_who_sees_the_dealers_card_is_a_suspect_and_the_lucky_one_is_not(tmp_path):
    words = "ultimate-holdem", "--rounds", 70, "--player", "5=sees-second", "--player", "2=lucky"
    assert tablectl("sim", "history", *words, "--state", tmp_path).returncode == 0
    case, lucky = case_of(tmp_path, 5), case_of(tmp_path, 2)
    assert (case["suspect"], case["guess"]) == (True, "the dealer's second card")
    assert (lucky["suspect"], lucky["flagged_at"], lucky["guess"]) == (False, None, None)
    assert lucky["best_play"] > 0.95 > case["best_play"]

    trail = {point["round"]: point["log10"] for point in case["trail"]}
    assert len(trail) == case["rounds_judged"] == sum(each["rounds"] for each in case["dealers"])
    assert case["flagged_at"]["round"] == min(n for n in trail if trail[n] >= log10(case["bound"]))
    assert log10(case["evidence"]) == pytest.approx(max(trail.values()), abs=0.001)
    assert sum(d["log10"] for d in case["dealers"]) == pytest.approx(trail[max(trail)], abs=0.001)

    index, _ = indexed(tmp_path)
    heaviest, *others = case["weightiest"]
    assert heaviest["factor"] >= max(each["factor"] for each in others) > 1
    summary = index.summary(index.one(heaviest["round"]))
    assert heaviest["text"].startswith(f"Held {' '.join(summary['seats'][4]['cards'])}: ")
    assert heaviest["text"].endswith(f"second card was {summary['dealer']['cards'][1]}.")
    json.dumps(case, allow_nan=False)


def test_a_player_on_two_seats_has_one_trial_a_round_however_the_seats_are_listed(short_log):
    index, rounds = indexed(short_log)
    both, one, other = (case_of(short_log, *seats) for seats in ((4, 5), (4,), (5,)))
    assert both["rounds_judged"] == one["rounds_judged"]
    assert both["decisions"] == one["decisions"] + other["decisions"]
    first = [10 ** case["trail"][0]["log10"] for case in (both, one, other)]
    assert first[0] == pytest.approx((first[1] + first[2]) / 2, rel=0.003)
    assert Cases(index).case([(found, (seat,)) for found in rounds for seat in (4, 5)]) == both


def test_a_player_who_changes_games_has_one_case(tmp_path):
    dealt(tmp_path, 3, game=THREE_CARD)
    case = case_of(tmp_path, 5)
    assert (case["suspect"], case["decisions"]) == (None, 3)
    assert "only hold'em and Caribbean Stud" in case["why_not"]
    dealt(tmp_path, 5, seed=2)
    dealt(tmp_path, 70, "5=sees-three", game=STUD, rules={"burn": ["deal"], "up_card": "first"})
    case = case_of(tmp_path, 5)
    assert (case["suspect"], case["trail"][0]["round"]) == (True, 4)
    assert case["guess"] == "the dealer's first, second and third hole cards"


def test_a_second_run_judges_only_the_new_rounds(short_log, tmp_path, monkeypatch):
    folder = shutil.copytree(short_log, tmp_path / "log")
    index, old = indexed(folder)
    Cases(index).judge(old, lambda _: None)
    index, rounds = indexed(dealt(folder, 3, seed=2))
    read, progress = rounds_read(index, monkeypatch), []
    cases = Cases(index)
    cases.judge(rounds, progress.append)
    cases.case([(found, (1,)) for found in rounds])
    # The last of the old is read too, to see that the log is still the same one.
    assert (read, progress) == ([found.seq for found in rounds[len(old) - 1 :]], [1])


def test_a_log_that_is_replaced_by_one_with_other_cards_is_judged_afresh(short_log, tmp_path):
    def case(lines):
        index = Index(Source(save(tmp_path / "export", lines), "export"))
        index.refresh()
        cases, rounds = Cases(index), list(index.find(Search(tests=True)))
        cases.judge(rounds, lambda _: None)
        return cases.case([(found, (5,)) for found in rounds])

    state = StateDir(short_log)
    before, records = case(lines_of(state)), list(map(json.loads, lines_of(state)))
    first = next(each for each in records if each["type"] == "round_closed")["data"]["summary"]
    first["dealer"]["cards"], first["seats"][0]["cards"] = (
        first["seats"][0]["cards"],
        first["dealer"]["cards"],
    )
    after = case(rebuilt(map(json.dumps, records), own_key(state)))
    assert after["trail"][0]["log10"] != before["trail"][0]["log10"]


def test_other_processes_and_a_second_reader_find_the_same(short_log, monkeypatch, tmp_path):
    alone = case_of(short_log, 5)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(docket, "MANY", 12)
    monkeypatch.setattr(docket, "BATCH", 1)
    indexed(short_log)
    with ThreadPoolExecutor() as readers:
        assert list(readers.map(case_of, [short_log] * 2, [5] * 2)) == [alone] * 2


def test_a_damaged_cache_or_none_at_all_changes_nothing(short_log, monkeypatch):
    case = case_of(short_log, 5)
    [file] = cache_folder().glob("verdicts-*")
    file.write_bytes(b"not a database" * 100)
    assert case_of(short_log, 5) == case
    monkeypatch.setenv("XDG_CACHE_HOME", str(file))
    assert (cache_folder(), case_of(short_log, 5)) == (None, case)


def test_without_numpy_a_case_says_what_to_install(short_log):
    program = f"""
import pathlib, sys
sys.modules["numpy"] = None
from tests.protection.logs import case_of
case = case_of(pathlib.Path({str(short_log)!r}), 5)
print(case["suspect"], case["why_not"])"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout.startswith("None judging decisions needs NumPy"), done.stderr


@pytest.mark.parametrize(
    "path", [path for path in STATES if path.name.startswith((HOLDEM, STUD))], ids=name_of
)
def test_an_earlier_releases_log_is_judged(path, tmp_path):
    case = case_of(thaw(path, tmp_path).folder / "state", *range(1, 8))
    assert case["suspect"] is False
    assert case["decisions"] > case["rounds_judged"] > 0
