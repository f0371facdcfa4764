"""Which decisions a sealed round is judged on, when things go as they do at a real table."""

import pytest

from controller.table import inputs as i
from tests.pit import STUD
from tests.protection.logs import case_of, last_round, recording

HANDS, FLOP, RIVER = "Ah 8d Kc 9h 3s Kd", "2h 7h Jh", "3c 4s"  # seats 1 and 2, and the dealer


def moves(played, seat):
    return " ".join(choice.move for choice in played.seats[seat].choices)


def ante_up(pit):
    for seat in 1, 2:
        pit.chips(seat, ante=5, blind=5)


def to_the_showdown(pit, early=20):
    """Seat 1 raises, and seat 2 checks twice and folds."""
    ante_up(pit)
    pit.draw(HANDS)
    pit.chips(1, play=early)
    pit.draw(f"{FLOP} {RIVER}")
    pit.press()


@pytest.mark.parametrize(("presence", "antes"), [(False, 2), (True, None)])
def test_the_step_at_which_the_play_went_down_is_the_decision(presence, antes, tmp_path):
    with recording(tmp_path, presence=presence) as pit:
        ante_up(pit)
        pit.draw(f"{HANDS} {FLOP}")
        pit.chips(1, play=10)
        pit.draw(RIVER)
        pit.press()
        pit.press()
    played = last_round(tmp_path)
    assert played.seats[1].choices == (("preflop", "check", None), ("flop", "bet", antes))
    assert moves(played, 2) == "check check fold"
    assert (played.hole, played.seats[1].cards) == (("Kc", "Kd"), ("Ah", "9h"))


def test_a_bet_that_is_allowed_once_the_cards_are_up_is_judged_as_the_fold_that_locked(tmp_path):
    with recording(tmp_path) as pit:
        to_the_showdown(pit)
        assert pit.supervisor("set_stake", seat=2, spot="play", amount=5) is None
        pit.press()
    assert not pit.summary["seats"][1]["folded"]
    assert moves(last_round(tmp_path), 2) == "check check fold"
    case = case_of(tmp_path, 2)
    assert (case["rounds_judged"], case["best_play"]) == (1, None)


def test_a_hand_that_is_killed_once_the_cards_are_up_still_counts(tmp_path):
    with recording(tmp_path) as pit:
        to_the_showdown(pit)
        assert pit.supervisor("dead_hand", seat=1) is None
        pit.press()
    assert moves(last_round(tmp_path), 1) == "bet"


@pytest.mark.parametrize(
    "ruling", [{"do": "dead_hand"}, {"do": "set_stake", "spot": "play", "amount": 20}]
)
def test_a_seat_makes_no_more_decisions_after_a_ruling_on_it(ruling, tmp_path):
    with recording(tmp_path) as pit:
        ante_up(pit)
        pit.draw(f"{HANDS} {FLOP}")
        assert pit.supervisor(**ruling, seat=2) is None
        pit.draw(RIVER)
        pit.press()
        pit.press()
    played = last_round(tmp_path)
    assert (moves(played, 1), moves(played, 2)) == ("check check fold", "check")
    assert {"8d", "3s"} <= {*played.others()}


def test_a_board_that_is_dealt_first_has_its_decisions_at_each_press(tmp_path):
    with recording(tmp_path, rules={"board": "first"}) as pit:
        ante_up(pit)
        pit.draw(f"{FLOP} {RIVER} {HANDS}")
        pit.press()
        pit.chips(1, play=10)
        for _ in range(3):
            pit.press()
    played = last_round(tmp_path)
    assert (moves(played, 1), played.board) == ("check bet", (*FLOP.split(), *RIVER.split()))


def test_burned_cards_are_known_not_to_be_the_dealers(tmp_path):
    with recording(tmp_path, rules={"burn": ["deal_flop", "deal_river"]}) as pit:
        ante_up(pit)
        pit.draw(f"{HANDS} Qs {FLOP} Qd {RIVER}")
        pit.press()
        pit.press()
    assert {"Qs", "Qd"} <= {*last_round(tmp_path).others()}


def a_void(pit):
    to_the_showdown(pit)
    pit.supervisor("void")


def an_unread_card(pit):
    ante_up(pit)
    pit.draw(f"{HANDS.replace('Kc', '??')} {FLOP} {RIVER}")
    pit.press()
    pit.supervisor("enter_card", card="Kc", hand="dealer", index=1)


def a_card_that_is_burned_by_a_ruling(pit):
    ante_up(pit)
    pit.draw(f"{HANDS} Qs")
    pit.supervisor("burn_card")
    pit.draw(f"{FLOP} {RIVER}")
    pit.press()


def a_gap(pit):
    ante_up(pit)
    pit.draw(HANDS)
    pit.take(i.Damaged, device="shoe")
    pit.supervisor("resume")
    pit.draw(f"{FLOP} {RIVER}")
    pit.press()


@pytest.mark.parametrize(
    "mishap", [a_void, an_unread_card, a_card_that_is_burned_by_a_ruling, a_gap]
)
def test_a_round_whose_cards_may_have_gone_astray_is_left_out(mishap, tmp_path):
    with recording(tmp_path) as pit:
        mishap(pit)
        pit.press()
    case = case_of(tmp_path, 1)
    assert (case["suspect"], case["rounds_judged"], case["decisions"]) == (None, 0, 0)
    assert "no decision" in case["why_not"]
    assert last_round(tmp_path) is None


@pytest.mark.parametrize(("up_card", "up"), [("last", "9d"), ("first", "Kc")])
@pytest.mark.parametrize("tapped", [True, False])
def test_a_stud_hand_is_as_first_dealt_whether_or_not_its_discard_is_known(
    tapped, up_card, up, tmp_path
):
    dealer = f"Kc {'Kd' if tapped else '2d'} 4s 7c 9d"
    with recording(tmp_path, STUD, {"deal": "packets", "up_card": up_card}) as pit:
        pit.chips(1, ante=5)
        pit.draw(f"Ah 9h 3s 2h 7h {dealer}")
        pit.chips(1, exchange=5)
        pit.draw("Jh")
        pit.chips(1, bet=10)
        pit.press()
        if tapped:
            pit.dealer("discard", seat=1, card="3s")
        pit.press()
    played = last_round(tmp_path)
    seat = played.seats[1]
    assert ({*seat.cards}, seat.draw) == ({"Ah", "9h", "3s", "2h", "7h"}, "Jh")
    assert (moves(played, 1), played.up, len(played.hole)) == ("exchange bet", (up,), 4)
    assert case_of(tmp_path, 1)["best_play_is_estimate"] is not tapped
