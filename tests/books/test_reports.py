import csv
import io
from importlib.util import find_spec

import pytest

from controller.audit.proving.source import Source
from controller.audit.searching.export import chosen_records
from controller.audit.searching.index import Index
from controller.audit.searching.query import Search
from controller.pit import solving
from controller.pit.reporting.report import report, report_csv
from controller.table import inputs as i
from controller.table.values import Person
from tests.books import coverage
from tests.books.keeping import LOSES, UNUSUAL, deal_three_card, kept
from tests.logs import save
from tests.pit import THREE_CARD, heads_up


def figures(pit, by, *keys, **search):
    return [tuple(row[key] for key in keys) for row in report(pit.index(), Search(**search), by)]


def work(pit, until, drop=100):
    """An opening in which the house wins 15, and sells its drop in chips."""
    pit.open()
    pit.clock += 1800
    pit.does("buy_in", amount=drop)
    pit.deal(LOSES)
    pit.at(until)
    pit.close(15 - drop)


def test_drop_win_and_hold_by_shift_day_month_and_year(pit):
    pit.at("2026-03-31 05:50")
    for until, drop in ("03-31 14:10", 100), ("03-31 22:00", 200), ("04-01 06:05", 300):
        work(pit, f"2026-{until}", drop)
    work(pit, "2026-04-01 14:00", 400)
    keys = "group", "drop", "win", "hold", "difference", "notes"
    assert figures(pit, "shift", *keys) == [
        ("2026-03-31 day", "100.00", "15.00", 0.15, "0.00", []),
        ("2026-03-31 swing", "200.00", "15.00", 0.075, "0.00", []),
        ("2026-03-31 grave", "300.00", "15.00", 0.05, "0.00", []),
        ("2026-04-01 day", "400.00", "15.00", 0.0375, "0.00", []),
    ]
    march, april = ("600.00", "45.00", 0.075), ("400.00", "15.00", 0.0375)
    assert figures(pit, "day", *keys[:4], day="2026-03-31") == [("2026-03-31", *march)]
    assert figures(pit, "month", *keys[:4]) == [("2026-03", *march), ("2026-04", *april)]
    assert figures(pit, "year", *keys[:4]) == [("2026", "1000.00", "60.00", 0.06)]


def test_a_shift_with_no_counts_has_buy_ins_and_no_win(pit):
    work(pit, "2026-03-01 23:30")
    [(buy_ins, drop, win, hands, notes)] = figures(
        pit, "shift", "buy_ins", "drop", "win", "house_win", "notes"
    )
    assert (buy_ins, drop, win, hands) == ("100.00", None, None, "15.00")
    assert "not counted at the change of shift" in notes[0]
    assert figures(pit, "day", "win") == [("15.00",)]


def test_an_opening_that_has_not_closed_is_left_out_and_said_to_be(pit):
    work(pit, "2026-03-01 12:00")
    pit.open()
    pit.does("buy_in", amount=900)
    note = "Drop, win and hold leave out 1 opening not yet closed."
    assert figures(pit, "day", "drop", "hold", "notes") == [("100.00", 0.15, [note])]


@pytest.fixture
def two_days(pit):
    for time in "01 08:00", "01 20:00", "02 08:00", "02 20:00":
        pit.at(f"2026-03-{time}")
        pit.deal()
    return pit


@pytest.mark.parametrize(
    ("by", "search", "partial"),
    [
        ("day", {}, [False, False]),
        ("day", {"day": "2026-03-02"}, [False]),
        ("day", {"since": "2026-03-01 12:00"}, [True, False]),
        ("day", {"since": "2026-03-01 06:00", "until": "2026-03-02 12:00"}, [False, True]),
        ("day", {"day": "2026-03-01", "since": "2026-03-01 12:00"}, [True]),
        ("month", {"day": "2026-03-02"}, [True]),
        ("shift", {"since": "2026-03-02 14:00"}, [False]),
        ("day", {"round": "2-3"}, [True, True]),
    ],
)
def test_a_row_that_is_only_part_of_its_period_is_marked(two_days, by, search, partial):
    assert figures(two_days, by, "partial", **search) == [(each,) for each in partial]


def test_an_export_s_cut_days_are_marked(two_days, tmp_path):
    records = chosen_records(two_days.index(), Search(round="2-3"))
    index = Index(Source(save(tmp_path / "part", [each.line for each in records]), "part"))
    index.refresh()
    assert [row["notes"] for row in report(index, Search(), "day")] == [
        [f"The export {end} here, so it may lack rounds."] for end in ("begins", "ends")
    ]


def test_one_seat_s_report_has_only_its_money(tmp_path):
    with kept(tmp_path, rules={"max_payout": 12}) as pit:
        pit.chips(3, ante=20, blind=20)
        heads_up(pit, "Ah 2c Kc 9h 7d Kd 2h 7h Jh 3c 4s").press()  # seat 3 folds
        pit.does("amend", round=1, seat=1, pay=2)
        keys = "wagered", "house_win", "over_cap", "amendments", "theoretical_win"
        assert figures(pit, "day", *keys, seat=3) == [("40.00", "40.00", "0.00", 0, "0.44")]
        assert figures(pit, "day", *keys, seat=1) == [("15.00", "-14.00", "5.50", 1, "0.11")]


def test_keyed_winners_give_no_house_win(tmp_path, tablectl):
    with kept(tmp_path, rules={"assume_stakes": False}) as pit:
        pit.deal()
        pit.presence = True
        pit.deal(LOSES)
        [row] = report(pit.index(), Search(), "day")
    assert (row["house_win"], row["estimated_house_win"], row["theoretical_win"]) == (None,) * 3
    assert {wager["house_win"] for wager in row["wagers"]} == {None}
    text = tablectl("audit", "report", "--state", tmp_path).stdout
    assert "Wagered $15.00 in known stakes, house win unknown" in text
    assert "With 3 of 6 stakes unknown, there is no house win" in text
    assert "17.50" not in text


def test_wrong_payouts_by_dealer_and_by_dealer_and_player(tmp_path, tablectl):
    def pays(pit, ante, put_right):
        heads_up(pit).chips(1, ante=ante, blind=12.5, play=10)
        if put_right:
            pit.chips(1, ante=10)
        else:
            pit.does("resume")
        pit.press()
        pit.chips(1, ante=0, blind=0, play=0)

    with kept(tmp_path, rules={"check_payouts": True}) as pit:
        pays(pit, 11, put_right=True)
        pit.does("seat_player", seat=1, player="4711")
        pays(pit, 35, put_right=False)
        pit.take(i.SignIn, dealer=Person("2", "Zoë"))
        pays(pit, 15, put_right=False)
        keys = "group", "wrong_payouts", "overpaid", "left_overpaid"
        assert figures(pit, "dealer", *keys) == [
            ("1 Test Dealer", 2, "26.00", "25.00"),
            ("2 Zoë", 1, "5.00", "5.00"),
        ]
        assert figures(pit, "dealer-and-player", *keys) == [
            ("1 Test Dealer, card 4711", 1, "25.00", "25.00"),
            ("1 Test Dealer, seat 1", 1, "1.00", "0.00"),
            ("2 Zoë, card 4711", 1, "5.00", "5.00"),
        ]
    text = " ".join(tablectl("audit", "report", "--state", tmp_path).stdout.split())
    assert "1 Test Dealer 2 $26.00 $0.00 1 to card 4711 1 $25.00 $0.00 1 to seat 1 1 $1.00" in text


def test_the_text_marks_a_test_table_and_says_which_way_money_moved(pit, tablectl):
    pit.deal()
    pit.does("amend", round=1, seat=1, collect=1100)
    pit.publish()
    text = tablectl("audit", "report", "--state", pit.state.root).stdout
    assert "2026-03-01  TEST TABLE" in text
    assert "1 amendment, collecting $1,100.00 from players" in text
    assert "house win $1,082.50" in text
    assert "-$7.50" in text


def test_the_csv_s_columns_keep_their_order_whatever_the_data(pit):
    def columns(rows):
        return next(csv.reader(io.StringIO(report_csv(rows).decode("utf-8-sig"))))

    pit.deal()
    pit.at("2026-03-02 12:00")
    pit.chips(1, five_card_bonus=1)
    pit.deal()
    pit.does("amend", round=2)
    rows, fixed = report(pit.index(), Search(), "day"), columns([])
    assert columns(rows) == columns(rows[::-1])
    assert columns(rows)[: len(fixed)] == columns(rows[:1])[: len(fixed)] == fixed
    assert ",".join(fixed[:7]) == "group,currency,rounds,rounds_an_hour,voids,wagered,house_win"


def test_unusual_rules_are_worked_out_when_asked(tmp_path, tablectl):
    with kept(tmp_path, THREE_CARD, UNUSUAL) as pit:
        deal_three_card(pit)
        pit.publish()
    command = "audit", "report", "--state", tmp_path
    assert "There is no theoretical win: the odds" in tablectl(*command, "--quick").stdout
    # 3.373%, and the 1,120 antes in 22,100 hands that this bonus no longer pays.
    assert "Theoretical win $8.44" in tablectl(*command).stdout


def test_without_numpy_the_report_says_why_there_is_no_theoretical_win(tmp_path, monkeypatch):
    monkeypatch.setattr(solving, "find_spec", lambda name: name != "numpy" and find_spec(name))
    with kept(tmp_path, THREE_CARD, UNUSUAL) as pit:
        deal_three_card(pit)
        [row] = report(pit.index(), Search(), "day", solving.Background().figures)
    assert row["theoretical_win"] is None
    assert "needs NumPy" in row["notes"][0]


def test_a_table_that_always_loses_falls_below_the_range(pit):
    for _ in range(20):
        pit.deal()
    [(won, low, high)] = figures(pit, "day", "house_win", "range_low", "range_high")
    assert float(won) < float(low) < 0 < float(high)
    assert figures(pit, "day", "range_low", hand="flush") == [(None,)]
    assert figures(pit, "day", "range_low", round="1-19") == [(None,)]


def test_the_range_holds_the_win_about_95_times_in_100():
    terms, rounds = coverage.pool("three card", seats=5, size=2000)
    _, inside, _ = coverage.coverage(terms, rounds, length=50, trials=300)
    assert 0.92 < inside < 0.985


def test_buy_ins_count_at_a_table_that_nobody_has_opened(pit):
    pit.does("buy_in", amount=500)
    pit.deal()
    pit.open()
    pit.does("buy_in", amount=100)
    assert [row["buy_ins"] for row in report(pit.index(), Search(), "day")] == ["600.00"]
