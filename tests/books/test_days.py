from decimal import Decimal

import pytest

from controller.audit.proving.source import BadLog, Source
from controller.audit.searching.index import Index
from controller.audit.searching.query import Search
from controller.audit.writing.journal_db import Mark
from controller.pit.tray.days import days
from controller.poker.money import Currency
from controller.table import inputs as i
from tests.books.keeping import LOSES, deal_a_share_and_envy, deal_a_toke_an_award_and_a_cap, kept
from tests.logs import lines_of, save
from tests.pit import STUD, THREE_CARD, heads_up


def figures(pit, *keys, **search):
    return [tuple(day[key] for key in keys) for day in days(pit.index(), Search(**search))]


def test_a_day_that_balances(pit):
    pit.does("open_table", tray={100: 60, 25: 200, 5: 300, "0.5": 40})
    pit.does("buy_in", seat=1, amount=500)
    heads_up(pit, play=5).press()
    pit.does("fill", chips={25: 80}, slip="F-1001")
    pit.does("credit", chips={100: 10}, slip="C-2001")
    pit.at("2026-03-01 16:00")
    pit.does("close_table", tray={100: 45, 25: 280, 5: 297, "0.5": 35})
    assert days(pit.index(), Search()) == [
        {
            **{"log": 1, "table": "T1", "test": True, "day": 1, "gaming_day": "2026-03-01"},
            **{"opened": "2026-03-01T08:00:00.000Z", "closed": "2026-03-01T16:00:00.000Z"},
            **{"currency": "$", "opener": "12520.00", "fills": "2000.00", "credits": "1000.00"},
            **{"drop": "500.00", "closer": "13002.50", "win": "-17.50", "hold": -0.035},
            **{"computed_win": "-17.50", "estimated_win": "-17.50", "difference": "0.00"},
            **{"buy_ins": "500.00", "counted_drop": None, "rounds": 1, "unknown_stakes": 0},
            **{"rounds_after_close": 0, "notes": []},
        }
    ]


def test_an_open_day_has_no_win_yet(pit):
    pit.open()
    pit.deal(LOSES)
    keys = "closed", "closer", "win", "hold", "difference", "computed_win"
    assert figures(pit, *keys) == [(None, None, None, None, None, "15.00")]


def test_corrections_replace_what_was_keyed_wrongly(pit):
    pit.open(1000)
    pit.count("recount", 10_000)
    pit.does("buy_in", amount=5000)
    pit.does("strike", entry=3)
    pit.does("buy_in", amount=500)
    pit.does("fill", chips={100: 1}, slip="F1")
    pit.does("strike", entry=6)
    pit.close()
    pit.count("recount", 9500)
    pit.does("count_drop", amount=50)
    pit.open(9500)
    pit.does("count_drop", amount=480)
    keys = "opener", "fills", "buy_ins", "counted_drop", "drop", "closer", "difference"
    first = "10000.00", "0.00", "500.00", "480.00", "480.00", "9500.00", "-20.00"
    assert figures(pit, *keys)[0] == first
    assert "found $480.00 in the drop box" in figures(pit, "notes")[0][0][0]


def test_an_amendment_moves_the_tray_of_the_day_on_which_it_is_made(pit):
    pit.open()
    pit.deal()
    pit.close(-17.5)
    pit.does("amend", round=1, seat=1, collect=1)
    pit.deal()
    pit.open()
    pit.does("amend", round=1, seat=1, pay=100)
    pit.close(-100)
    first, second = days(pit.index(), Search())
    assert [day["difference"] for day in (first, second)] == ["0.00", "0.00"]
    assert (first["rounds"], first["rounds_after_close"], second["rounds"]) == (1, 1, 0)
    assert first["notes"] == [
        "The closed table then dealt 1 round, which no day counts.",
        "The closed table then made 1 amendment, which no day counts.",
    ]


def test_tokes_awards_and_caps_count(tmp_path):
    with kept(tmp_path, THREE_CARD, {"max_payout": 50}) as pit:
        pit.open()
        deal_a_toke_an_award_and_a_cap(pit)
        # 10 on each of Ante and Play, and a bonus of 40, capped at 50; and the toke's 1.
        assert figures(pit, "computed_win") == [("-51.00",)]


def test_the_cage_pays_a_share_and_the_tray_keeps_its_stake_and_pays_envy(tmp_path):
    bet = {"from": "stud-progressive", "stake": 1, "envy": {"royal_flush": 1000}}
    bet["meter"] = {"seed": 10_000, "contribution": "20%"}
    with kept(tmp_path, STUD, {"side_bets": {"jackpot": bet}}) as pit:
        pit.open()
        deal_a_share_and_envy(pit)
        assert Decimal(pit.summary["seats"][0]["wagers"]["jackpot"]["net"]) > 9000
        assert figures(pit, "computed_win") == [("-988.00",)]  # both folded: 12 less the envy


def test_unknown_stakes_leave_only_an_estimate_and_then_not_that(pit):
    pit.open()
    pit.deal()
    pit.presence = True
    pit.deal(LOSES)
    pit.close(-2.5)
    pit.open()
    heads_up(pit)
    pit.does("void")
    pit.press()
    assert figures(pit, "computed_win")[1] == ("0.00",)
    pit.deal(LOSES)
    keys = "computed_win", "estimated_win", "difference", "unknown_stakes"
    assert figures(pit, *keys) == [(None, "-2.50", None, 3), (None, None, None, 3)]


@pytest.fixture
def three_days(pit):
    """Round the clock, with counts a little before or after six."""
    pit.at("2026-03-01 05:55")
    for count in "2026-03-02 06:05", "2026-03-03 05:50", "2026-03-04 06:00":
        pit.open()
        pit.does("buy_in", amount=100)
        pit.deal()
        pit.deal(LOSES)
        pit.at(count)
        pit.close(-102.5)
    return pit


@pytest.mark.parametrize(
    ("search", "numbers"),
    [
        ({"day": "2026-03-02"}, [2]),
        ({"at": "2026-03-02 06:00"}, [1, 2]),
        ({"since": "2026-03-03 12:00"}, [3]),
        ({"until": "2026-03-01 12:00"}, [1]),
        ({"round": "2-3"}, [1, 2]),
        ({"seat": 2}, []),
    ],
)
def test_a_search_picks_whole_days(three_days, search, numbers):
    expected = [(number, f"2026-03-0{number}", 2, "0.00") for number in numbers]
    assert figures(three_days, "day", "gaming_day", "rounds", "difference", **search) == expected


@pytest.mark.parametrize(
    ("cut", "win"), [(b'"type":"round_closed"', "-2.50"), (b'"do":"buy_in"', None)]
)
def test_an_export_that_skips_records_gives_no_false_figure(three_days, tmp_path, cut, win):
    three_days.publish()
    lines = lines_of(three_days.state)
    at = next(n for n, line in enumerate(lines) if cut in line)
    seals = [n for n, line in enumerate(lines) if b'"type":"seal"' in line]
    before, after = max(n for n in seals if n < at), min(n for n in seals if n > at)
    index = Index(Source(save(tmp_path / "part", lines[: before + 1] + lines[after:]), "part"))
    index.refresh()
    first, *others = days(index, Search())
    assert (first["win"], first["computed_win"], first["difference"]) == (win, None, None)
    assert "missing from this log" in first["notes"][0]
    assert [day["difference"] for day in others] == ["0.00", "0.00"]


def test_an_altered_amendment_leaves_its_day_with_no_difference(pit, tmp_path):
    pit.open()
    pit.deal()
    pit.does("amend", round=1, seat=1, pay=100)
    pit.publish()
    pit.close(-117.5)
    pit.publish()
    lines = [
        line.replace(b'"adjustment":"100', b'"adjustment":"900') for line in lines_of(pit.state)
    ]
    index = Index(Source(save(tmp_path / "altered", lines), "altered"))
    with pytest.raises(BadLog):
        index.refresh()
    assert [(day["win"], day["difference"]) for day in days(index, Search())] == [("-117.50", None)]


def test_a_lost_round_spoils_only_its_own_day(pit):
    pit.open()
    pit.deal()
    pit.recorder.go_on_after_loss(Mark(seq=0, round=2), "set-aside", "9", "the card failed")
    pit.table = pit.recorder.table
    pit.close(-2.5)
    pit.open()
    pit.deal()
    pit.close(-17.5)
    assert figures(pit, "win", "difference") == [("-2.50", None), ("-17.50", "0.00")]


def test_two_currencies_are_never_added(pit):
    pit.open()
    pit.take(
        i.Configure, setup=pit.table.setup.model_copy(update={"currency": Currency(symbol="€")})
    )
    pit.deal()
    pit.close()
    [day] = days(pit.index(), Search())
    assert [day[key] for key in ("opener", "closer", "win", "computed_win")] == [
        "10000.00",
        *[None] * 3,
    ]


def test_an_opening_that_ran_long_is_listed_under_one_gaming_day(pit):
    pit.at("2026-03-02 17:00")
    pit.open()
    pit.at("2026-03-03 20:00")
    pit.close()
    assert [len(figures(pit, "day", day=f"2026-03-0{n}")) for n in (2, 3)] == [0, 1]


def test_a_day_says_when_a_wrong_payout_may_explain_its_difference(tmp_path):
    with kept(tmp_path, rules={"check_payouts": True}) as pit:
        pit.open()
        heads_up(pit)
        pit.chips(1, ante=10, blind=17.5, play=10)
        pit.does("resume")
        pit.press()
        pit.close(-22.5)
        [(difference, [note])] = figures(pit, "difference", "notes")
    assert (difference, note[:28]) == ("-5.00", "1 wrong payout was not seen ")
