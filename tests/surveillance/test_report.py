import csv
import io
from decimal import Decimal
from fractions import Fraction

import pytest

from controller.audit.proving.source import StateSource
from controller.audit.searching.index import Index
from controller.audit.searching.query import Search
from controller.audit.state_dir import StateDir
from controller.audit.writing.journal import Journal
from controller.audit.writing.recorder import Recorder
from controller.games.defaults import house_game
from controller.odds import store
from controller.odds.figures import MainGame
from controller.pit.reporting.report import report
from controller.pit.spreadsheet import as_csv
from controller.surveillance.evidence import evidence, printable_page
from controller.table import inputs as i
from controller.table.setup import GamingDay
from controller.table.values import Person
from tests.pit import STUD, THREE_CARD, Pit, heads_up, new_setup

FIVE_TO_SIX = 1772427300  # 2026-03-02 05:55 in Malta


@pytest.fixture
def index(tmp_path):
    """Three rounds before the gaming day turns, and one after."""
    state, now = StateDir(tmp_path), [FIVE_TO_SIX]
    with state.locked():
        setup = new_setup(rules={"max_payout": 20}, gaming_day=GamingDay(zone="Europe/Malta"))
        pit = Pit(recorder=Recorder(Journal(state, lambda: now[0]), setup))
        pit.chips(1, five_card_bonus=1)
        heads_up(pit)  # wins 5 + 5 + 7.50 + 7, capped at 20
        now[0] += 60
        pit.press()
        pit.supervisor("amend", round=1, seat=1, pay=2, reason="<script>underpaid</script>")
        heads_up(pit, "As Kc 9s Kd 2s 7s Js 3c 4h")
        now[0] += 60
        pit.supervisor("void")
        pit.press()
        pit.presence = True
        pit.chips(1, five_card_bonus=1)
        heads_up(pit, "2c Kc 7d Kd 2h 9h Jh 3c 4s")
        now[0] += 60
        pit.press()
        pit.take(i.SignIn, dealer=Person("2", 'Zoë;=HYPERLINK("x")'))
        now[0] += 3600
        pit.presence = False
        pit.chips(1, five_card_bonus=0)
        heads_up(pit, play=0).press()
        pit.recorder.commit()
        pit.recorder.journal.publish()
    index = Index(StateSource(state))
    index.refresh()
    return index


def test_a_gaming_day_s_totals(index):
    night, morning = report(index, Search(), "day")
    wagers = {wager["wager"]: wager for wager in night.pop("wagers")}
    expected = {
        "group": "2026-03-01",
        "currency": "$",
        "rounds": 3,
        "rounds_an_hour": 60.0,
        "voids": 1,
        "wagered": "16.00",
        "house_win": None,
        "estimated_house_win": "-6.00",
        "theoretical_win": None,
        "estimated_theoretical_win": "0.29",  # twice 5 * 2.185% + 1 * 3.498%
        "unknown_stakes": 4,
        "assumed_stakes": 4,  # 5 on each of three spots and 1 on the Bonus, all lost
        "assumed_wagered": "16.00",
        "assumed_house_win": "16.00",
        "tokes": 0,
        "tokes_wagered": "0.00",
        "tokes_house_win": "0.00",
        "over_cap": "4.50",
        "shares": 0,
        "shares_paid": "0.00",
        "awards": [],
        "amendments": 1,
        "adjustments": "2.00",
        "rulings": {"9": 2},
        "incidents": {},
    }
    assert {key: night[key] for key in expected} == expected
    bonus = wagers["five_card_bonus"]
    assert (bonus["bets"], bonus["unknown_stakes"], bonus["hits"], bonus["expected_hits"]) == (
        2,
        1,
        1,
        0.31,
    )
    assert (morning["group"], morning["house_win"]) == ("2026-03-02", "10.00")
    assert [each["group"] for each in report(index, Search(), "shift")] == [
        "2026-03-01 grave",
        "2026-03-02 day",
    ]


def test_the_theoretical_win_needs_nobody_to_have_run_the_odds(index):
    assert report(index, Search(), "day")[1]["theoretical_win"] == "0.11"  # 5 * 2.185%


def theoretical(folder, game, rules, story):
    with (state := StateDir(folder)).locked():
        story(pit := Pit(recorder=Recorder(Journal(state), new_setup(game, rules))))
        pit.recorder.commit()
        pit.recorder.journal.publish()
    index = Index(StateSource(state))
    index.refresh()
    [totals] = report(index, Search(), "table")
    assert totals["rounds"] == 1
    return totals["theoretical_win"]


def test_the_theoretical_win_of_three_card_poker_follows_its_felt(tmp_path):
    def story(pit):
        pit.chips(1, ante=100, pair_plus=100, six=100)
        pit.draw("Ah Kc 9h Kd 2h 7c")
        pit.chips(1, play=100)
        pit.press()
        pit.press()

    odds = MainGame(house_edge=Fraction(1, 8), hit_rate=Fraction(0), plays={}, side_bets={})
    store.save(house_game(THREE_CARD), odds)
    rules = {"side_bets": {"six": "six-card-bonus"}}
    assert theoretical(tmp_path, THREE_CARD, rules, story) == "28.34"  # 12.50 + 7.276 + 8.561


@pytest.mark.parametrize("meter", [{"seed": 10_000, "contribution": "20%"}, {"linked": "house"}])
def test_a_progressive_s_theoretical_win_is_at_the_round_s_meter_less_envy(tmp_path, meter):
    def story(pit):
        if "linked" in meter:
            pit.take(i.FloorMeter, wager="jackpot", amount=Decimal(21_804_737))
        else:
            pit.supervisor("set_meter", wager="jackpot", amount=21_804_737)
        for seat in 1, 2:
            pit.chips(seat, ante=5, jackpot=100)
        pit.draw("2c 3c 4c 5d 6d 8d Kh Ks Kd 9h Js Qs 2d 3d Th")
        pit.press()
        pit.press()

    odds = MainGame(house_edge=Fraction(0), hit_rate=Fraction(0), plays={}, side_bets={})
    store.save(house_game(STUD), odds)
    bet = {"from": "stud-progressive", "stake": 100, "meter": meter, "envy": {"flush": 1000}}
    # At the break-even meter all that is left is each seat's envy of the other's 5,108 flushes.
    assert theoretical(tmp_path, STUD, {"side_bets": {"jackpot": bet}}, story) == "-3.93"


def test_csv_keeps_accents_and_numbers_and_never_makes_a_formula(index):
    groups = report(index, Search(), "dealer")
    content = as_csv([*groups, groups[0] | {"group": "=1+1"}])
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    assert content.startswith(b"\xef\xbb\xbf")
    assert [row["group"] for row in rows] == ["1 Test Dealer", '2 Zoë;\'=HYPERLINK("x")', "'=1+1"]
    assert (rows[0]["house_win"], rows[0]["estimated_house_win"]) == ("", "-6.00")


def test_csv_takes_any_flat_rows_and_makes_every_text_safe():
    rows = [{"by": "@me", "text": "x\t=1", "net": "-7.50", "notes": ["-1+2", "b"], "seat": -1}]
    assert as_csv(rows).decode("utf-8-sig").splitlines() == [
        "by,text,net,notes,seat",
        "'@me,x\t'=1,-7.50,'-1+2 | b,-1",
    ]


def test_the_printable_page_has_the_amendment_as_text(index):
    page = printable_page(evidence(index, index.one(1)))
    assert "pay 2.00 to seat 1, &lt;script&gt;underpaid" in page
    assert "2026-03-02 05:56:00 CET" in page


def test_the_timeline_and_its_frames_say_where_every_card_went(index):
    round = evidence(index, index.one(1))
    timeline = [entry["what"] for entry in round["timeline"]]
    for lines in timeline, [words for frame in round["frames"] for words in frame["what"]]:
        cards = [line for line in lines if line.startswith("Card ")]
        assert cards[0] == "Card Ah to seat 1, card 1"
        assert [" to " in line for line in cards] == [True] * 9


def test_the_deviation_of_hits_allows_for_seats_that_hit_together(tmp_path):
    with (state := StateDir(tmp_path)).locked():
        pit = Pit(recorder=Recorder(Journal(state), new_setup()))
        for seat in 1, 2:
            pit.chips(seat, ante=5, blind=5, five_card_bonus=1)
        heads_up(pit, "2c 3c 4c 5d 6d 8d Kh Ks Kd 9h Js").press()  # three kings on the board
        pit.recorder.commit()
        pit.recorder.journal.publish()
    index = Index(StateSource(state))
    index.refresh()
    bonus = report(index, Search(), "day")[0]["wagers"][-1]
    # Two hits less 2 * 15.27%. Independent bets would give 0.51.
    assert (bonus["hits"], bonus["hits_deviation"]) == (2, 1.69)
