"""Stakes that leave the felt before they are settled, and what a void does about them."""

from controller.stored import codec
from controller.view.public import public_view
from tests.jackpots import FLUSH, NOTHING, deal, jackpot_pit, show_down
from tests.pit import STUD, Pit
from tests.table.test_preview import lines, previewed

RULES = {"deal": "packets", "side_bets": {"jackpot": "stud-progressive"}}


def dealt(first="5h 6h 7h 8h 9h"):
    """Seat 2 has paid to exchange. The dealer has taken that fee and both progressive stakes."""
    pit = Pit(STUD, RULES)
    pit.chips(1, ante=10, jackpot=1)
    pit.chips(2, ante=5, jackpot=1)
    pit.draw(f"{first}  2c 4d 7s 9c Jd  As Kd 7c 5d 3s")
    pit.chips(1, jackpot=0, bet=20)
    pit.chips(2, jackpot=0, exchange=5)
    pit.chips(2, exchange=0)
    return pit


def to_give_back(view):
    spots = ((seat["seat"], *each) for seat in view["seats"] for each in seat["spots"].items())
    return {(seat, name): spot["give_back"] for seat, name, spot in spots if "give_back" in spot}


def test_after_a_void_collected_stakes_stay_on_the_screen_until_next():
    pit = dealt()
    pit.supervisor("void")
    pit.wait(60)
    due = {(1, "jackpot"): "1.00", (2, "jackpot"): "1.00", (2, "exchange"): "5.00"}
    assert to_give_back(pit.view) == due
    assert to_give_back(public_view(codec.restore(codec.snapshot(pit.table)))) == due
    assert pit.view["notices"] == [
        "Give back the collected stakes of seats 1 and 2, then press NEXT"
    ]
    assert pit.view["next_key_code"] == "clear"
    pit.press()
    assert (to_give_back(pit.view), pit.view["notices"]) == ({}, [])


def test_a_void_s_preview_names_collected_stakes_and_warns_of_a_share():
    pit = dealt()
    assert previewed(pit, "void")["warnings"] == []
    pit.draw("Qs")
    pit.press()
    shown = previewed(pit, "void")
    assert "Seat 2 Exchange fee: was collected, now give back $5" in lines(shown)
    assert "Seat 1 Progressive: was collected, now give back $1" in lines(shown)
    assert shown["warnings"] == [
        "Seat 1 has won 10% of the Progressive, and a void takes that away"
    ]


def test_an_award_on_an_assumed_ante_has_assumed_money():
    pit = Pit("three-card-poker", {"deal": "packets"}, presence=True)
    pit.dealer("stake", seat=1, spot="ante", amount=10)  # it lapses as the chips come
    pit.chips(1, ante=1)
    pit.draw("4c 4d 4s  5c 6d 9s")
    pit.chips(1, play=1)
    pit.press()
    assert pit.seat(1)["result"]["awards"]["ante_bonus"] == {
        "odds": "4:1",
        "net": None,
        "assumed": {"stake": "10.00", "net": "40.00"},
    }


def test_a_stake_on_a_closed_progressive_was_never_collected():
    pit = Pit(STUD, RULES | {"limits": {"jackpot": {"max": 0}}})
    pit.chips(1, ante=10, jackpot=1)
    pit.draw("5h")
    pit.supervisor("void")
    assert to_give_back(pit.view) == {}


def test_a_void_gives_back_what_left_the_felt_from_seats_that_were_dealt_in():
    pit = Pit(STUD, RULES)
    pit.chips(1, ante=10, jackpot=1)
    pit.chips(2, ante=10, jackpot=25)
    pit.chips(3, jackpot=1)
    pit.draw("5h")
    pit.chips(2, jackpot=0)
    pit.chips(3, jackpot=0)
    pit.supervisor("void")
    assert to_give_back(pit.view) == {(2, "jackpot"): "25.00"}
    assert "problem" not in pit.seat(1)["spots"]["jackpot"]


def test_a_stake_that_was_never_collected_is_pointed_out_until_it_moves():
    pit = deal(jackpot_pit(), NOTHING, FLUSH)
    pit.chips(1, jackpot=0)
    pit.press()
    pit.chips(1, jackpot=1)  # the next round's
    assert pit.view["notices"] == ["Collect the progressive stake of seat 2 before you pay"]
    pit.press()
    pit.table = codec.restore(codec.snapshot(pit.table))
    assert pit.view["prompt"] == "Seat 2: collect last round's Progressive"
    pit.chips(2, jackpot=0)
    pit.chips(2, jackpot=1)
    assert pit.view["prompt_code"] == "bets_down"


def test_a_seat_that_a_ruling_puts_back_keeps_the_stake_that_was_collected():
    pit = deal(jackpot_pit(), NOTHING, FLUSH)
    pit.chips(2, jackpot=0)
    for seats in [1], [1, 2]:
        pit.supervisor("set_seats", seats=seats)
    pit.press()
    assert pit.seat(2)["result"]["hand_over"] == {"jackpot": "50.00"}


def test_a_posted_prize_that_includes_its_stake_is_rounded_as_it_is_handed_over():
    pit = show_down(jackpot_pit({"smallest_chip": 5}), FLUSH)
    assert pit.seat(1)["result"]["hand_over"] == {"jackpot": "50.00"}
