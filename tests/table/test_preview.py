import pytest

from controller import words
from controller.poker.money import Currency
from controller.stored import codec
from controller.table import inputs as i
from controller.table.state import Refusal
from controller.view.changes import in_a_line
from controller.view.preview import preview
from tests.jackpots import jackpot_pit
from tests.pit import MISSISSIPPI, STUD, Pit, heads_up


def previewed(pit, do, closed=None, **fields):
    ruling = {"do": do, "ms": 0, "by": "9", "reason": "story", **fields}
    try:
        return preview(pit.table, codec.decode(ruling, Currency()), closed)
    except Refusal as refusal:
        return str(refusal)


def lines(shown):
    return [in_a_line([change]) for change in shown["changes"]]


def dealt(cards, **options):
    pit = Pit(**options)
    pit.chips(1, ante=10, blind=10)
    pit.draw(cards)
    return pit


def test_before_the_showdown_it_gives_steps_places_stakes_and_holds_and_changes_nothing():
    pit = dealt("Ah Kc 5c 9h")
    pit.chips(1, play=20)
    pit.draw("Kd")
    before = pit.view
    assert lines(previewed(pit, "burn_card", at=3)) == [
        "Step: was deal flop, now preflop",
        "Seat 1 Play: was $20, now none",
        "Seat 1: was cards 1 and 3, now cards 1 and 4",
        "Board: was card 5, now none",
        "Dealer: was cards 2 and 4, now cards 2 and 5",
        "Burned: was none, now card 3",
        "Seat 1: Play must be 3 to 4 times the Ante: was held, now lifted",
    ]
    assert pit.view == before


def test_at_the_showdown_it_gives_faces_and_money():
    assert lines(previewed(heads_up(Pit()), "enter_card", seat=1, index=2, card="9d")) == [
        "Seat 1's result: was up $17.50 net, now down $15 net",
        "Seat 1, card 2: was 9h, now 9d",
    ]
    assert lines(previewed(heads_up(Pit()), "void")) == [
        "Round 1: was open, now void",
        "Seat 1: was up $17.50 net, now every wager returned",
    ]


@pytest.mark.parametrize(
    ("keyed", "was"),
    [(5, "up $17.50 net, assumed"), (0, "Play PAY 1:1, Ante PAY 1:1, Blind PAY 3:2")],
)
def test_on_light_sensors_it_gives_assumed_money_or_else_odds(keyed, was):
    pit = Pit(presence=True)
    pit.dealer("stake", seat=1, spot="ante", amount=keyed)  # it lapses as the chips come
    shown = previewed(heads_up(pit), "set_stake", seat=1, spot="ante", amount=10)
    assert f"Seat 1's result: was {was}, now up $35 net" in lines(shown)


def test_a_ruling_that_would_reach_the_showdown_shows_nothing_of_it():
    def shown(cards):
        pit = dealt(cards, rules={"confirm_payout": 100, "board": "after_hands"})
        pit.chips(1, play=40)
        pit.press()
        pit.press()
        pit.supervisor("set_seats", seats=[1, 2])  # so both presses found a card due
        pit.draw("5d 6d")
        pit.press()
        return previewed(pit, "set_seats", seats=[1])

    royal = shown("Ah Kc Kh Kd Qh Jh Th 3c 4s")
    assert "Step: was flop, now showdown" in lines(royal)
    assert royal == shown("2c Kc 7d Kd 2h 9h Jh 3c 4s")


@pytest.mark.parametrize(
    ("fields", "warnings"),
    [
        ({"spot": "play", "amount": 300}, ["Seat 1: Play must be 1, 2, 3 or 4 times the Ante"]),
        ({"spot": "play", "amount": 15}, []),
        (
            {"spot": "ante", "amount": 25},
            [
                "Seat 1: Ante is over the $20 maximum",
                "Seat 1: Blind must equal the Ante",
                "Seat 1: Play must equal the Ante",
            ],
        ),
    ],
)
def test_it_warns_of_a_size_or_limit_that_would_be_broken(fields, warnings):
    pit = heads_up(Pit(rules={"limits": {"ante": {"max": 20}}}))
    assert previewed(pit, "set_stake", seat=1, **fields)["warnings"] == warnings


def test_it_warns_of_slips_between_rounds():
    pit = heads_up(Pit())
    pit.supervisor("void")

    def warnings(do, **fields):
        return " ".join(previewed(pit, do, pit.summary, **fields)["warnings"])

    assert "more than the $15" in warnings("amend", round=1, seat=1, pay=999999999)
    assert "was void" in warnings("amend", round=1, seat=1, pay=5)
    assert "moves no money" in warnings("amend", round=1, seat=1, collect=0)
    assert "every Ante is over" in warnings("set_limits", spot="ante", max=0)
    assert "has chips down" in warnings("close_seat", seat=1)
    assert warnings("amend", round=1) == warnings("set_limits", spot="ante", max=5) == ""
    assert "only stray cards" in lines(previewed(pit, "void"))[0]


@pytest.mark.parametrize(("presence", "matters"), [(True, True), (False, False)])
def test_it_says_when_the_supervisor_must_pick_between_card_and_chips(presence, matters):
    pit = dealt("Ah Kc 9h Kd", presence=presence)
    pit.take(i.Lost, device="shoe", role="reader")
    pit.chips(1, play=20)
    assert pit.view["holds"][0]["rulings"][0] == "missed_card"
    assert previewed(pit, "missed_card", cards=3)["order_matters"] is matters


def test_no_preview_or_offered_ruling_tells_where_a_duplicate_s_twin_lies():
    def from_outside(twin):
        pit = dealt(f"5c Ah Kc 9h Kd 2h {twin} 7h", rules={"burn": ["deal"]})
        rulings = [("resume", {}), ("set_seats", {"seats": [1, 2]}), ("dead_hand", {"seat": 1})]
        rulings += [(do, {"at": n}) for do in ("burn_card", "missed_card") for n in range(1, 9)]
        shown = [pit.view, *(previewed(pit, do, **fields) for do, fields in rulings)]
        pit.supervisor("burn_card", at=7)
        return shown, pit.view

    first, *others = map(from_outside, ["5c", "Ah", "Kc", "2h"])
    assert (first[0][0]["held"], first[1]["held"]) == (True, False)
    assert others == [first] * 3


def offered_an_exchange():
    pit = Pit(STUD)
    pit.chips(1, ante=10)
    pit.draw("9c As 9d Kd 4h 7c 4s 5h 2c 3h")
    return pit


def test_a_fee_is_shown_and_judged_before_it_locks():
    shown = previewed(offered_an_exchange(), "set_stake", seat=1, spot="exchange", amount=100)
    assert lines(shown) == ["Seat 1's fee, not yet locked: was none, now $100"]
    assert shown["warnings"] == ["Seat 1: Exchange fee must equal the Ante"]


def test_no_preview_tells_which_of_its_cards_a_seat_discarded():
    def shown(discard):
        pit = offered_an_exchange()
        pit.chips(1, exchange=10)
        pit.draw(discard)
        return [previewed(pit, "missed_card", at=at) for at in range(1, 12)]

    assert shown("9c") == shown("4h") == shown("2c")


def test_a_gap_says_where_it_was_and_a_card_put_elsewhere_is_warned_of():
    pit = dealt("Ah Kc")
    pit.take(i.Lost, device="shoe", role="reader")
    pit.take(i.Found, device="shoe")
    pit.draw("Kd 2h")
    assert pit.view["holds"][0]["at"] == 3
    right, wrong = (previewed(pit, "missed_card", at=at) for at in (3, 5))
    assert ("Card 3: was unseen, now seat 1, card 2" in lines(right), right["warnings"]) == (
        True,
        [],
    )
    assert wrong["warnings"] == ["The controller was watching then. It could have missed card 3"]
    pit.supervisor("missed_card", at=3)
    assert pit.view["holds"][0]["rulings"][0] == "resume"


def test_it_warns_that_a_resumed_card_stays_aside_and_of_a_card_in_two_places():
    pit = dealt("Ah Kc 9h Kd 2h 7h Jh 3c 4s Ks")
    assert "Card 10 will stay aside" in previewed(pit, "resume")["warnings"][0]
    pit.supervisor("resume")
    assert [each["mended"] for each in pit.view["incidents"]] == [True]
    pit.press()
    shown = previewed(pit, "enter_card", seat=1, index=1, card="Kc")
    assert shown["warnings"] == ["That card would be in two places"]


def test_a_fee_that_locks_is_told_once():
    pit = offered_an_exchange()
    pit.draw("9h")
    pit.chips(1, exchange=10)
    shown = lines(previewed(pit, "set_stake", seat=1, spot="exchange", amount=10))
    assert [line for line in shown if "fee" in line] == ["Seat 1 Exchange fee: was none, now $10"]


def test_it_warns_when_a_missed_card_would_start_the_showdown():
    pit = Pit(MISSISSIPPI)
    pit.chips(1, ante=5, third_street=5, fourth_street=5, fifth_street=5)
    pit.draw("Jc Js 2d 7h")
    pit.restart()
    assert words.STARTS_THE_SHOWDOWN in previewed(pit, "missed_card")["warnings"]


def test_a_missed_first_card_warns_that_a_progressive_s_stake_may_have_been_collected():
    pit = jackpot_pit()
    pit.chips(1, ante=5, jackpot=1)
    pit.chips(2, ante=5, jackpot=1)
    pit.take(i.Damaged, device="shoe")
    pit.chips(2, jackpot=0)
    pit.draw("Ks Qs")
    [warning] = previewed(pit, "missed_card", at=1)["warnings"]
    assert warning == words.COLLECTED_UNSEEN.format(label="Progressive", seats="seat 2")
    assert warning not in previewed(pit, "missed_card", at=2)["warnings"]
    pit.supervisor("set_stake", seat=2, spot="jackpot", amount=1)
    assert previewed(pit, "missed_card", at=1)["warnings"] == []
