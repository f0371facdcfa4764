"""Rulings, assumed stakes and tokes, as people read them afterwards."""

import pytest

from controller.audit.proving.source import StateSource
from controller.audit.searching.index import Index
from controller.audit.searching.query import Search
from controller.audit.state_dir import StateDir
from controller.audit.telling import recall
from controller.audit.telling.narration import narrate, ruled
from controller.audit.writing.journal import Journal
from controller.audit.writing.recorder import Recorder
from controller.display.two_lines import pages
from controller.pit.reporting.report import report
from controller.surveillance.cctv import Commentary
from controller.surveillance.evidence import evidence, printable_page
from tests.books.keeping import kept
from tests.pit import STUD, Pit, heads_up, new_setup

CORRECTED = "Seat 1 Bet: was none, now $20"


@pytest.fixture(scope="module")
def dealt(tmp_path_factory):
    """A corrected and amended round, one on assumed stakes with a toke, and a void."""
    state = StateDir(tmp_path_factory.mktemp("state"))
    with state.locked():
        pit = Pit(recorder=Recorder(Journal(state), new_setup(STUD, {"deal": "packets"})))
        pit.chips(1, ante=10, exchange=10)
        pit.draw("9c 9d 4h 4s 2c As Kd 7c 5d 3h 9h")
        pit.press()
        pit.supervisor("set_stake", seat=1, spot="bet", amount=20, reason="Bet accepted")
        pit.dealer("discard", seat=1, index=4)
        pit.supervisor("set_discard", seat=1, index=5)
        pit.press()
        pit.supervisor("amend", round=1, seat=1, pay=2, reason="Underpaid")
        pit.presence = True
        pit.chips(1, ante=1, exchange=0, bet=1)
        pit.dealer("toke", seat=1, spot="ante", amount=1)
        pit.draw("Qc Qd 8h 6s 2d Ah Kc 7d 5s 3c")
        pit.press()
        showdown = pit.view | {"stopped": False}
        pit.press()
        pit.draw("5c")
        pit.supervisor("void", reason="Misdeal")
        pit.recorder.commit()
        pit.recorder.journal.publish()
        pit.recorder.journal.close()
    return state, showdown


def indexed(state):
    index = Index(StateSource(state))
    index.refresh()
    return index


def recalled(state, round):
    frames = recall.told_whole(state.sealed, recall.recent_records(state.sealed, round))
    return "\n".join(line for frame in frames for line in frame["what"])


def test_a_ruling_reads_in_the_pit_s_words_with_its_values_before_and_after(dealt, tablectl):
    state, index = dealt[0], indexed(dealt[0])
    shown = tablectl("audit", "show", "--state", state.root, 1).stdout
    for text in shown, recalled(state, 1):
        assert "Supervisor 9, Correct a stake (seat 1 Bet to $20): Bet accepted" in text
        assert f"Folded: was seat 1, now none; {CORRECTED}" in text
        assert "Dealer 1 named seat 1's discard: 4s" in text
        assert "Seat 1's discard: was 4s, now 2c" in text
        assert "supervisor 9: pay 2.00 to seat 1, Underpaid" in text
    page = printable_page(evidence(index, next(iter(index.find(Search(round=1))))))
    assert "Correct a stake, by supervisor 9 (Bet accepted): Folded" in page


def test_a_void_says_what_was_returned(dealt, tablectl):
    shown = tablectl("audit", "show", "--state", dealt[0].root, 3).stdout
    assert "every wager is returned: Seat 1 Ante unknown" in shown
    assert recalled(dealt[0], 3).endswith("VOIDED by supervisor 9: Misdeal")


def test_assumed_money_and_tokes_are_in_no_other_total(dealt, tablectl):
    [totals] = report(indexed(dealt[0]), Search(), "table")
    assert (totals["wagered"], totals["house_win"], totals["unknown_stakes"]) == (
        "40.00",
        None,
        2,
    )
    assert totals["estimated_house_win"] == "-172.00"
    assumed = [totals[f"assumed_{name}"] for name in ("stakes", "wagered", "house_win")]
    tokes = [totals[name] for name in ("tokes", "tokes_wagered", "tokes_house_win")]
    assert (assumed, tokes) == ([2, "30.00", "-30.00"], [1, "1.00", "-1.00"])
    shown = " ".join(tablectl("audit", "show", "--state", dealt[0].root, 2).stdout.split())
    assert "Ante unknown PAY 1:1 assumed 10.00 PAY 1:1 10.00 toke 1.00 PAY 1:1 1.00" in shown


def test_the_video_and_the_small_display_have_the_toke_and_no_assumed_money(dealt):
    assert ("S1 Ante toke", "PAY 1") in pages(dealt[1], 20)
    assert list(Commentary().on_view(dealt[1]))[-1].endswith("BET PAY 1:1 ANTE PAY 1:1 TOKE PAY 1")


def test_a_timeline_tells_of_seatings_the_day_s_entries_and_wrong_payouts(tmp_path):
    with kept(tmp_path, rules={"check_payouts": True}) as pit:
        pit.does("seat_player", seat=1, player="004711")
        pit.does("seat_player", seat=2, player="none")
        pit.supervisor("fill", chips={25: 80}, slip="F-1", reason=None)
        pit.supervisor("count_drop", amount=500)
        heads_up(pit)
        pit.dealer("buy_in", seat=1, amount=500)
        pit.supervisor("open_table", tray={"0.5": 3})
        for level in 15, 10:
            pit.chips(1, ante=level)
        pit.chips(1, blind=12.5, play=10)
        pit.press()
        index = pit.index()
    told = "\n".join(each["what"] for each in evidence(index, index.one(1))["timeline"])
    for words in (
        "Dealer 1 seated card 004711 at seat 1\nDealer 1 freed seat 2",
        "Supervisor 9 signed fill slip F-1 for $2,000 (80 x $25) (refused: ",
        "Supervisor 9 keyed a counted drop of $500: story (refused: ",
        "Dealer 1 took a buy-in of $500 at seat 1 (refused: ",
        "Supervisor 9 opened the table with $1.50 (3 x $0.50): story (refused: ",
        "Round closed: settled. Seat 1 Ante held $15, with $10 due. It was put right",
    ):
        assert words in told


def test_a_refused_input_can_t_command_the_reader_s_terminal():
    keyed = {"do": "stake", "by": "1", "seat": 1, "spot": "\x1b[2J", "amount": "5.00"}
    told = narrate(keyed | {"refused": "No\nsuch spot"}, new_setup().house, None)
    assert told == r"Dealer 1 keyed seat 1 \x1b[2J: $5 (refused: No\nsuch spot)"


def test_a_void_says_if_the_cards_had_been_shown():
    pit = Pit()
    pit.chips(1, ante=6)
    pit.dealer("toke", seat=1, spot="ante", amount=1)
    pit.chips(1, blind=5)
    pit.draw("Ah Kc 9h Kd 2h 7h Jh 3c 4s")
    pit.chips(1, play=5)
    pit.press()
    pit.supervisor("void")
    assert ruled(pit.recorded("ruling")[0], pit.table.game) == (
        "the round is void after the showdown, and every wager is returned: "
        "Seat 1 Ante $5, Ante toke $1, Blind $5 and Play $5"
    )
