import json
import re
from html import unescape

import pytest

from tests.logs import lines_of


@pytest.fixture
def audit(pit, tablectl):
    pit.count("open_table", 9000)
    pit.count("recount", 10_000)
    pit.does("buy_in", seat=1, amount=500)
    pit.deal()
    pit.does("fill", chips={25: 8}, slip="F-1001")
    pit.does("strike", entry=4, reason="<b>eighty</b>")
    pit.does("fill", chips={25: 80, "0.5": 3}, slip="F-1001")
    pit.does("amend", round=1, seat=1, pay=5, reason="short")
    pit.at("2026-03-01 16:00")
    pit.close(2001.5 - 500 - 22.5 - 25)
    pit.publish()
    return lambda command, *words: tablectl("audit", command, "--state", pit.state.root, *words)


def pages(done):
    texts = (re.sub("<[^>]*>", " ", page) for page in done.stdout.split("<article>")[1:])
    return [" ".join(unescape(text).split()) for text in texts]


def test_the_list_of_days_says_that_the_tray_is_short(audit):
    text = audit("days").stdout
    assert "T1, 2026-03-01, opening 1  TEST TABLE  TRAY SHORT BY $25.00" in text
    assert "Win -$47.50, hold -9.5%; by the hands -$22.50, difference -$25.00" in text
    assert json.loads(audit("days", "--json").stdout)["difference"] == "-25.00"
    heads, row = audit("days", "--csv").stdout.splitlines()
    assert dict(zip(heads.split(","), row.split(","), strict=True))["difference"] == "-25.00"
    assert audit("days", "--csv", "--day", "2026-01-01").stdout.splitlines() == [heads]


def test_the_day_s_sheet_shows_its_sums_and_its_corrections(audit):
    [sheet] = pages(audit("sheet"))
    for words in (
        "TEST TABLE",
        "Closer $11,454.00 plus credits $0.00 plus drop, by the buy-ins $500.00",
        "less opener $10,000.00 less fills $2,001.50 Win -$47.50",
        "Difference: the tray is short -$25.00",
        "Fill slip F-1001 (story), STRUCK by entry 5",
        "Entry 4 struck (<b>eighty</b>)",
        "Round 1 amended: paid to seat 1 (short) 9 $5.00",
    ):
        assert words in sheet
    assert len(pages(audit("sheet", "--day", "2026-03-01", "--with-slips"))) == 6


def test_a_slip_names_its_chips_its_signers_and_its_record(audit, pit):
    struck, slip = pages(audit("sheet", "--slip", "f 1001"))
    assert "STRUCK by entry 5: <b>eighty</b>" in struck
    assert "STRUCK" not in slip
    assert "$25.00 80 $2,000.00 $0.50 3 $1.50 Total $2,001.50" in slip
    assert "Supervisor 9 Dealer Test Dealer (1) Cage cashier Runner" in slip
    seq = int(re.search(r"Entry 6, record (\d+)", slip)[1])
    assert json.loads(lines_of(pit.state)[seq - 1])["data"]["amount"] == "2001.50"
    assert "REPLACED by entry 2" in pages(audit("sheet", "--entry", 1))[0]


def test_a_slip_that_is_not_there_is_refused(audit):
    done = audit("sheet", "--slip", "F-9")
    assert (done.returncode, done.stdout) == (2, "")
    assert "no slip or count matches" in done.stderr
