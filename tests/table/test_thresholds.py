import pytest

from controller.errors import BadInput
from controller.files.schema import under
from controller.table.inputs import SignIn
from tests.jackpots import NOTHING, ROYAL, jackpot_pit, show_down
from tests.pit import DEALER, Pit, heads_up

REPORT_WIN = {"report_win": {"from": 2000, "times": 300}}
ROYAL_FLUSH, QUADS = "Ah 2c Kh 2d Qh Jh Th 3c 4s", "Ah 2c As 2d Ad Ac Th 3c 4s"


def showdown(cards, ante, rules=REPORT_WIN, **options):
    pit = Pit(rules=rules, **options)
    pit.chips(1, ante=ante, blind=ante)
    pit.draw(cards)
    pit.chips(1, play=ante)
    pit.press()
    return pit


@pytest.mark.parametrize(
    ("cards", "ante", "rules", "reported"),
    [
        (ROYAL_FLUSH, 4, REPORT_WIN, True),
        (ROYAL_FLUSH, 3, REPORT_WIN, False),
        (QUADS, 500, REPORT_WIN, False),
        (QUADS, 200, {"report_win": {"from": "2,000", "times": 10}}, True),
        (ROYAL_FLUSH, 4, REPORT_WIN | {"max_payout": 1000}, False),
        (ROYAL_FLUSH, 400, {}, False),
    ],
)
def test_a_win_is_reportable_only_past_both_thresholds(cards, ante, rules, reported):
    pit = showdown(cards, ante, rules)
    assert pit.holds == ["reportable_win"] * reported
    assert pit.net(1) is not None
    assert (pit.press() is not None) == reported


def test_a_long_shot_of_unknown_stake_is_held_and_a_small_keyed_stake_does_not_lift_that():
    pit = showdown(ROYAL_FLUSH, 5, presence=True)
    assert [hold["text"] for hold in pit.view["holds"]] == [
        "Seat 1 wins 500:1 on Blind: a supervisor may have to report it"
    ]
    pit.dealer("stake", seat=1, spot="ante", amount=1)
    assert pit.holds == ["reportable_win"]
    pit.supervisor("resume")
    assert pit.press() is None


def test_a_corrected_stake_is_judged_again():
    pit = showdown(ROYAL_FLUSH, 5)
    pit.supervisor("set_stake", seat=1, spot="blind", amount=1)
    assert "reportable_win" not in pit.holds


def test_a_share_of_a_meter_is_reportable():
    pit = show_down(jackpot_pit(REPORT_WIN), ROYAL, NOTHING)
    assert sorted(pit.holds) == ["large_payout", "reportable_win"]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"from": 2000}, "report_win.times: is missing"),
        ({"from": 2000, "times": 300, "upto": 5}, "report_win.upto"),
        ({"from": "0.001", "times": 300}, "report_win.from"),
    ],
)
def test_a_badly_typed_threshold_names_its_key(typed, cause):
    with pytest.raises(BadInput, match=cause), under():
        Pit(rules={"report_win": typed})


class Cash(Pit):
    def __init__(self):
        super().__init__(rules={"report_cash": 10_000})
        self.supervisor("open_table", tray={})

    def buy(self, amount, seat=None, day="2026-03-01"):
        """Whether that raised anything."""
        before = len(self.recorded("incident"))
        assert self.dealer("buy_in", amount=amount, seat=seat, gaming_day=day) is None
        return [each["kind"] for each in self.recorded("incident")[before:]] == ["reportable_cash"]


def test_a_card_s_cash_is_added_up_across_seats_and_reported_once_it_passes():
    pit = Cash()
    pit.dealer("seat_player", seat=1, player=7)
    assert not pit.buy(6000, seat=1)
    pit.dealer("seat_player", seat=1, player=8)
    pit.dealer("seat_player", seat=5, player=7)
    raised = [pit.buy(6000, seat=1), pit.buy(4000, seat=5), pit.buy(1, seat=5), pit.buy(1, seat=5)]
    assert raised == [False, False, True, False]


def test_cash_goes_by_the_gaming_day_and_not_by_the_table_s():
    pit = Cash()
    pit.dealer("seat_player", seat=1, player=7)
    pit.buy(6000, seat=1)
    pit.supervisor("close_table", tray={})
    pit.take(SignIn, dealer=DEALER)
    pit.supervisor("open_table", tray={})
    pit.dealer("seat_player", seat=2, player=7)
    assert pit.buy(6000, seat=2)
    assert [pit.buy(6000, seat=2, day="2026-03-02") for _ in range(2)] == [False, True]


@pytest.mark.parametrize(("rounds_away", "reported"), [(2, True), (3, False)])
def test_a_player_with_no_card_is_known_by_the_seat_until_it_has_sat_out(rounds_away, reported):
    pit = Cash()
    pit.buy(6000, seat=2)
    for _ in range(rounds_away):
        heads_up(pit).press()
    assert pit.buy(6000, seat=2) == reported


@pytest.mark.parametrize(
    ("between", "reported"),
    [
        (lambda pit: None, True),
        (lambda pit: heads_up(pit).press(), False),
        (lambda pit: pit.dealer("seat_player", seat=2, player="none"), False),
        (lambda pit: pit.supervisor("strike", entry=2), False),
    ],
    ids=["nothing", "a round", "the seat is freed", "the buy-in is struck"],
)
def test_a_card_takes_the_cash_that_was_keyed_just_before_it(between, reported):
    pit = Cash()
    pit.buy(6000, seat=2)
    between(pit)
    pit.dealer("seat_player", seat=2, player=7)
    assert pit.buy(6000, seat=2) == reported


@pytest.mark.parametrize(("first", "second"), [(6000, 6000), (1, 10_001)])
def test_cash_that_passes_the_limit_before_its_card_is_keyed_is_reported_once(first, second):
    pit = Cash()
    pit.dealer("seat_player", seat=1, player=7)
    pit.buy(first, seat=1)
    pit.buy(second, seat=2)
    pit.dealer("seat_player", seat=2, player=7)
    assert [each["kind"] for each in pit.recorded("incident")] == ["reportable_cash"]


def test_cash_that_a_card_took_is_struck_off_that_card():
    pit = Cash()
    pit.buy(9000, seat=1)
    pit.dealer("seat_player", seat=1, player=7)
    pit.supervisor("strike", entry=2)
    assert [pit.buy(9000, seat=1), pit.buy(2000, seat=1)] == [False, True]


def test_cash_with_no_seat_is_judged_alone():
    pit = Cash()
    assert [pit.buy(6000), pit.buy(6000), pit.buy(10_001)] == [False, False, True]


def test_a_struck_buy_in_comes_off_its_own_buyer_and_nobody_else():
    pit = Cash()
    pit.buy(9000, seat=1)
    pit.supervisor("strike", entry=2)
    assert not pit.buy(9000, seat=1)
    pit.dealer("seat_player", seat=1, player="none")
    assert not pit.buy(9000, seat=1)
    pit.supervisor("strike", entry=4)
    assert pit.buy(2000, seat=1)


def test_a_small_assumed_stake_does_not_let_a_long_shot_pass():
    pit = Pit(rules=REPORT_WIN, presence=True)
    pit.dealer("stake", seat=1, spot="ante", amount=3)
    heads_up(pit, ROYAL_FLUSH)
    assert pit.seat(1)["result"]["wagers"]["blind"]["assumed"]["net"] == "1500.00"
    assert pit.holds == ["reportable_win"]
