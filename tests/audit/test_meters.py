import json

import pytest

from controller.audit.proving.source import StateSource
from controller.audit.searching.index import Index
from controller.audit.searching.query import Search
from controller.audit.state_dir import StateDir
from controller.audit.writing.journal import Journal
from controller.audit.writing.recorder import Recorder
from controller.pit.reporting.report import report
from controller.pit.spreadsheet import as_csv
from tests.jackpots import NOTHING, ROYAL, confirm_and_close, jackpot_rules, meter, show_down
from tests.logs import lines_of, own_key, rebuilt, save
from tests.pit import STUD, Pit, new_setup


def switched_on(state):
    return Pit(recorder=Recorder(Journal(state), new_setup(STUD, jackpot_rules())))


@pytest.fixture
def state(tmp_path):
    """A correction, a lost round, and a royal flush with a power cut before its close."""
    with (state := StateDir(tmp_path / "state")).locked():
        pit = switched_on(state)
        pit.supervisor("set_meter", wager="jackpot", amount=12000, reason="moved")
        confirm_and_close(show_down(pit, NOTHING))
        show_down(pit, ROYAL, NOTHING).recorder.commit()
        pit.recorder.journal.close()
        pit = switched_on(state)
        pit.restart()
        assert meter(pit) == "12000.60"
        confirm_and_close(pit).recorder.commit()
        pit.recorder.journal.publish()
    return state


def test_the_account_lists_each_share_and_correction_and_the_log_replays(state, tablectl):
    statement = json.loads(tablectl("audit", "meters", "--state", state.root, "--json").stdout)
    assert (statement["stakes"], statement["balances"]) == (3, True)
    assert statement["account"] == {
        "seeds": "20000.00",
        "contributions": "0.75",
        "top_ups": "0.00",
        "corrections": "2000.00",
        "shares": "12000.60",
        "meter": "10000.15",
        "reserve": "0.00",
    }
    printed = " ".join(tablectl("audit", "meters", "--state", state.root).stdout.split())
    assert statement["movements"][1]["note"] == "supervisor 9: moved"
    assert "100% to seat 1 12,000.60" in printed
    shown = " ".join(tablectl("audit", "show", 2, "--state", state.root).stdout.split())
    assert "Progressive 1.00 PAY 12000.60 (100%) 11999.60" in shown
    assert tablectl("audit", "replay", "--state", state.root).returncode == 0


def test_a_meter_raised_in_a_signed_log_neither_balances_nor_replays(state, tablectl, tmp_path):
    lines = [line.replace(b'"meter":"10000.15"', b'"meter":"19000.15"') for line in lines_of(state)]
    forged = save(tmp_path / "forged.jsonl", rebuilt(lines, own_key(state)))
    done = tablectl("audit", "meters", forged)
    assert (done.returncode, "jackpot doesn't balance" in done.stderr) == (1, True)
    assert tablectl("audit", "replay", forged).returncode == 1


def test_a_report_s_house_win_is_its_wagers_less_its_awards(state, tablectl):
    index = Index(StateSource(state))
    index.refresh()
    (day,) = report(index, Search(), "table")
    assert [each["house_win"] for each in day["wagers"]] == ["15.00", "-11997.60"]
    assert day["awards"] == [
        {"award": "jackpot_envy", "label": "Progressive envy", "hits": 1, "paid": "1000.00"}
    ]
    assert (day["house_win"], day["shares"], day["shares_paid"]) == ("-12982.60", 1, "12000.60")
    assert b"jackpot_envy paid" in as_csv([day])
    printed = " ".join(tablectl("audit", "report", "--state", state.root).stdout.split())
    assert "after $12,000.60 from meters, in 1 share" in printed
    assert "Progressive envy 1 $1,000.00" in printed
