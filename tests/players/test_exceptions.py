"""What an auditor reads each morning."""

import csv
import json
from collections import Counter

import pytest

from controller.audit.proving.source import StateSource
from controller.audit.searching.query import Search
from controller.audit.writing.journal_db import Mark
from controller.pit.exceptions.listing import exceptions, newest
from controller.table import inputs as i
from controller.table.day.book import SLIPS_REMEMBERED
from controller.table.values import Person
from tests.books.keeping import kept
from tests.players.dealing import close, columns, deal, json_lines, listed, show_down
from tests.releases.frozen import STATES, name_of, thaw

SIGNED = "Signed with Test Dealer (1). Reason: story"


def start(pit, digest, changed=False):
    pit.recorder.note("started", version="0.2.0", digest=digest, digest_changed=changed)


def test_an_ordinary_day_has_none(pit):
    start(pit, "aa")
    pit.open()
    pit.does("seat_player", seat=1, player="8")
    pit.does("buy_in", seat=1, amount=500)
    deal(pit, 1)
    pit.close()
    start(pit, "aa")
    pit.open()
    pit.does("buy_in", amount=20)
    pit.does("count_drop", amount=500)
    assert listed(pit) == []


@pytest.fixture
def eventful(pit):
    """Round 1 is Test Dealer's, with a ruling. Ann's round 2 is void, and round 3 is next day."""
    pit.open()
    pit.chips(2, five_card_bonus=5)
    show_down(pit, 1, 2)
    pit.does("set_stake", seat=2, spot="five_card_bonus", amount=10, reason="Bet accepted")
    close(pit)
    pit.take(i.SignIn, dealer=Person("2", "Ann Lee"))
    pit.at("2026-03-01 09:00")
    pit.chips(3, ante=5, blind=5)
    pit.draw("Ah")
    pit.chips(3, five_card_bonus=5)
    pit.wait(5)
    pit.does("void", reason="Misdeal")
    pit.wait(60)
    pit.chips(3, ante=0, blind=0, five_card_bonus=0)
    pit.does("fill", chips={25: 80, "0.5": 4}, slip="F-1")
    pit.at("2026-03-02 09:00")
    deal(pit, 1)
    pit.does("amend", round=1, seat=1, collect=2.5, reason="Overpaid")
    return pit


def test_rulings_give_their_before_and_after_in_the_pit_s_words(eventful):
    assert columns(listed(eventful), "kind", "round", "by", "text") == [
        (
            *("set_stake", 1, "9"),
            "Correct a stake: Seat 2 5-Card Bonus: was $5, now $10. Reason: Bet accepted",
        ),
        ("late_bet", 2, None, "Seat 3: chips added to 5-Card Bonus after it locked"),
        (
            *("void", 2, "9"),
            "Void the round: the round is void, and every wager is returned: "
            "Seat 3 Ante $5 and Blind $5. Reason: Misdeal",
        ),
        (
            *("fill", None, "9"),
            "Took fill slip F-1 for $2,002.00, as 80 x $25 and 4 x $0.50. "
            "Signed with Ann Lee (2). Reason: story",
        ),
        ("amendment", 1, "9", "Round 1 amended: $2.50 collected from seat 1. Reason: Overpaid"),
    ]


def test_every_filter_narrows_the_list(eventful):
    def kinds(*wanted, **search):
        return " ".join(columns(listed(eventful, *wanted, **search), "kind"))

    assert kinds("incident") == "late_bet"
    assert kinds("ruling") == "set_stake void amendment"
    assert kinds("Void, late bet", "fill") == "late_bet void fill"
    assert kinds(day="2026-03-02") == "amendment"
    assert kinds(at="2026-03-01 09:05") == "late_bet void fill"
    assert kinds(round=1) == kinds(dealer="1") == "set_stake amendment"
    assert kinds(dealer="lee") == "late_bet void fill"
    assert kinds(dealer="1", day="2026-03-02") == kinds(seat=1) == "amendment"
    assert kinds(seat=3) == kinds(incident="late_bet") == "late_bet void"
    assert kinds(hand="flush") == "set_stake amendment"
    assert kinds(table="T2") == ""


def test_the_newest_are_found_however_far_back_they_lie(eventful):
    eventful.at("2026-06-01 09:00")
    deal(eventful, 1)
    index = eventful.index()
    for count in 1, 3, 9:
        assert newest(index, Search(), None, count) == exceptions(index, Search())[::-1][:count]


def test_a_wrong_payout_says_how_it_ended(tmp_path):
    with kept(tmp_path, rules={"check_payouts": True}) as pit:
        show_down(pit, 1)
        for level in 15, 10, 20, 25:
            pit.chips(1, ante=level)
        pit.chips(1, blind=12.5, play=10)
        close(pit)
        overpaid = "Seat 1: Ante is overpaid. It should hold $10, not"
        assert columns(listed(pit, "wrong_payout"), "text") == [
            f"{overpaid} $15. It was put right",
            f"{overpaid} $20. It came to hold $25. It was not seen put right",
        ]


def test_the_tray_s_corrections_and_a_drop_that_differs(pit):
    pit.open(1000)
    pit.count("recount", 10_000)
    pit.does("buy_in", seat=2, amount=5000)
    pit.does("strike", entry=3)
    pit.does("buy_in", amount=500)
    pit.close()
    pit.open(999)
    pit.does("buy_in", amount=77)
    pit.does("count_drop", amount=480)
    assert columns(listed(pit), "kind", "text") == [
        (
            "recount",
            f"The opener was recounted: was $1,000.00, now $10,000.00, as 20,000 x $0.50. {SIGNED}",
        ),
        ("strike", f"Entry 3 was struck: a buy-in of $5,000.00 at seat 2. {SIGNED}"),
        ("tray_differs", "The tray opened with $999, but last closed with $1,000"),
        (
            "drop_differs",
            "The drop of opening 1 was counted as $480.00, and its buy-ins came to $500.00: "
            "$20.00 short. Reason: story",
        ),
    ]
    assert columns(listed(pit, seat=2), "kind") == ["strike"]


def test_a_slip_that_the_table_has_forgotten_is_still_taken_twice(pit):
    pit.open()
    pit.does("fill", chips={5: 2}, slip="F-0")
    pit.does("strike", entry=2)
    for number in range(SLIPS_REMEMBERED + 1):
        pit.does("fill", chips={5: 1}, slip=f"F-{number}")
    pit.at("2026-03-09 08:00")
    pit.does("credit", chips={5: 9}, slip="f 0")
    taken = f"Slip f 0 was already taken at T1 on 2026-03-01 08:00:00, for $5.00. {SIGNED}"
    assert columns(listed(pit, "slip_twice"), "text") == [taken]
    assert columns(listed(pit, day="2026-03-09"), "kind") == ["credit", "slip_twice"]
    assert listed(pit, "fill")[0]["text"].endswith("It was struck later")


def test_a_stake_keyed_after_the_showdown_and_a_round_on_a_closed_table(pit):
    pit.open()
    pit.close()
    pit.take(i.SignIn, dealer=Person("1", "Test Dealer"))
    pit.presence = True
    show_down(pit, 1)
    pit.does("stake", seat=1, spot="ante", amount=25)
    close(pit)
    assert columns(listed(pit), "kind", "round", "by", "text") == [
        ("keyed_late", 1, "1", "Seat 1 Ante was keyed as $25 after the showdown"),
        ("table_closed", 1, "1", "The round was dealt while the table was closed"),
    ]


def test_changes_of_staff_config_software_and_clock(pit):
    note, ann = pit.recorder.note, {"id": "2", "name": "Ann", "role": "dealer"}
    start(pit, "aa")
    pit.at("2026-03-02 08:00")
    start(pit, "bb")  # its own note of the last start was lost
    note("config_changed", changes={"rules.hold_on": {"old": None, "new": ["late_bet"]}})
    note("clock_jump", seconds=-3600.2, synchronised=False)
    note("sign_in_failed", id="2", role="supervisor", locked=True)
    promoted = ann | {"role": "supervisor"}
    note("staff_changed", by="root", old=ann, new=promoted, new_secret=True, unlocked=False)
    pit.recorder.go_on_after_loss(Mark(seq=99, round=1), "damaged-1", "root", "Bad card")
    assert columns(listed(pit, day="2026-03-02"), "by", "text") == [
        (None, "The software changed: was 0.2.0 (digest aa), now 0.2.0 (digest bb)"),
        (None, 'rules.hold_on: was not set, now ["late_bet"]'),
        (None, "The clock jumped back by 1:00:00, and is not synchronised"),
        ("2", "Id 2 failed to sign in as a supervisor, and is locked out"),
        ("root", "Changed dealer Ann (2): now supervisor Ann (2) and a new PIN"),
        (
            "root",
            "A damaged journal was set aside, in damaged-1. Round 1 was lost. Reason: Bad card",
        ),
    ]
    assert columns(listed(pit, dealer="2"), "kind") == ["sign_in_failed", "staff_changed"]


def test_text_from_the_log_stays_text(pit, tablectl):
    change = {"old": "a", "new": "\x1b[2J\nforged line \u202e[bold]"}
    pit.recorder.note("config_changed", changes={"=cmd()": change})
    member = {"id": "2", "name": "Zoë", "role": "dealer"}
    pit.recorder.note("staff_changed", by="@SUM(1)", old=member, new=None)
    pit.publish()
    run = lambda *words: tablectl("audit", "events", "--state", pit.state.root, *words)  # noqa: E731
    config, staff = run().stdout.splitlines()
    assert config.endswith(r"=cmd(): was a, now \x1b[2J\nforged line \u202e[bold]")
    assert staff.endswith("Removed dealer Zoë (2)")
    config, staff = csv.DictReader(run("--csv").stdout.splitlines())
    assert (config["text"][:2], staff["by"]) == ("'=", "'@SUM(1)")
    mistyped = run("--kind", "viod")
    assert (mistyped.returncode, mistyped.stdout) == (2, "")
    assert "--kind: 'viod' is not a kind of exception; did you mean void?" in mistyped.stderr


@pytest.mark.parametrize("path", STATES, ids=name_of)
def test_a_released_log_has_a_line_for_each_of_its_exceptions(path, tmp_path, tablectl):
    state = thaw(path, tmp_path).state
    lines = (line for _, line in StateSource(state).lines())
    records = [json.loads(line) for line in lines]
    recorded = Counter(
        each["data"].get("kind") or each["data"].get("do") or each["type"]
        for each in records
        if each["type"] in ("incident", "ruling", "amendment", "staff_changed", "config_changed")
    )
    del recorded["amend"]
    lines = json_lines(tablectl("audit", "events", "--state", state.root, "--json"))
    found = Counter(columns(lines, "kind"))
    assert recorded["void"]
    assert {kind: found[kind] for kind in recorded} == recorded
    worded = (x for x in lines if x["kind"] not in ("config_changed", "software_changed"))
    assert not [x for x in worded if "_" in x["text"]]


def test_a_test_table_is_marked_among_the_exceptions_and_the_players(pit, tablectl):
    show_down(pit, 1)
    pit.does("void")
    pit.index()
    for command in "events", "players":
        assert "TEST" in tablectl("audit", command, "--state", pit.state.root).stdout


def test_a_drop_that_is_counted_again_is_listed_even_if_it_then_agrees(pit):
    pit.open()
    pit.does("buy_in", amount=100)
    pit.close(-100)
    pit.does("count_drop", amount=60)
    pit.does("count_drop", amount=100)
    lines = exceptions(pit.index(), Search())
    assert [line["kind"] for line in lines] == ["drop_differs", "recount"]
    assert "was $60.00, now $100.00" in lines[1]["text"]
