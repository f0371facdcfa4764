import pytest

from controller.errors import BadInput
from controller.files.schema import under
from controller.stored import codec
from controller.table import inputs as i
from controller.view.day import day_view
from controller.view.shapes import View
from tests.pit import DEALER, Pit, heads_up
from tests.table.test_layout import checker

TRAY = {"100": 60, "25": 200, "5": 300, "0.5": 40}


def opened(**options):
    pit = Pit(**options)
    assert pit.supervisor("open_table", tray=TRAY) is None
    return pit


def closed(**options):
    pit = opened(**options)
    assert pit.supervisor("close_table", tray=TRAY) is None
    return pit


def warnings(pit):
    return [note["text"] for note in pit.view["notes"] if "number" in note]


def play(pit):
    heads_up(pit).chips(1, ante=0, blind=0, play=0)
    assert pit.press() is None


def test_a_count_is_recorded_with_its_chips_and_both_signatures():
    [entry] = opened().recorded("tray")
    assert (entry["amount"], entry["by"], entry["dealer"]["id"]) == ("12520.00", "9", DEALER.id)
    assert entry["chips"] == {"100.00": 60, "25.00": 200, "5.00": 300, "0.50": 40}


@pytest.mark.parametrize(
    ("do", "fields"),
    [
        ("close_table", {"tray": TRAY}),
        ("recount", {"tray": TRAY}),
        ("fill", {"chips": TRAY, "slip": "1"}),
        ("credit", {"chips": TRAY, "slip": "1"}),
    ],
)
def test_a_count_or_slip_takes_two_people_between_rounds(do, fields):
    pit = opened()
    assert "another supervisor must sign" in pit.supervisor(do, by=DEALER.id, **fields)
    pit.take(i.SignOut, by=DEALER.id)
    assert "a dealer must be signed in" in pit.supervisor(do, **fields)
    pit.take(i.SignIn, dealer=DEALER)
    heads_up(pit)
    assert pit.supervisor(do, **fields) == "That is done between rounds"
    assert len(pit.recorded("tray")) == 1


def test_the_day_goes_in_order():
    pit = Pit()
    assert "hasn't been opened" in pit.supervisor("fill", chips=TRAY, slip="1")
    assert "hasn't been opened" in pit.supervisor("close_table", tray=TRAY)
    assert pit.supervisor("open_table", tray=TRAY) is None
    assert "open already" in pit.supervisor("open_table", tray=TRAY)
    assert "No day has closed" in pit.supervisor("count_drop", amount=5)
    assert pit.supervisor("close_table", tray=TRAY) is None
    assert pit.dealer("buy_in", amount=5) == "The table is closed"
    pit.take(i.SignIn, dealer=DEALER)
    pit.supervisor("open_table", tray=TRAY)
    pit.supervisor("count_drop", amount=5)
    assert [entry["day"] for entry in pit.recorded("tray")] == [1, 1, 2, 1]


def test_a_slip_is_taken_once_however_it_is_typed_unless_it_was_struck():
    pit = opened()
    assert pit.supervisor("fill", chips={25: 8}, slip="F-1001") is None
    assert "taken already" in pit.supervisor("credit", chips={25: 80}, slip=" f 1001")
    assert pit.supervisor("strike", entry=2) is None
    assert "isn't among" in pit.supervisor("strike", entry=2)
    assert pit.supervisor("fill", chips={25: 80}, slip="F-1001") is None
    pit.supervisor("close_table", tray=TRAY)
    pit.take(i.SignIn, dealer=DEALER)
    pit.supervisor("open_table", tray=TRAY)
    assert "taken already" in pit.supervisor("fill", chips={25: 80}, slip="F-1001")


def test_only_the_house_s_chips_are_counted_once_it_lists_them():
    pit = Pit(chips=("5", "25"))
    assert day_view(pit.table)["chips"] == ["25.00", "5.00"]
    refusal = pit.supervisor("open_table", tray={25: 1, 50: 1})
    assert refusal == "The house has no $50 chip: it has $25 and $5"
    assert "day" not in pit.view


@pytest.mark.parametrize(
    ("do", "fields", "cause"),
    [
        ("fill", {"chips": {"5": 1, "5.00": 2}, "slip": "1"}, "chips: lists a chip value twice"),
        ("fill", {"chips": {"0": 1}, "slip": "1"}, "worth nothing"),
        ("fill", {"chips": {"5": -1}, "slip": "1"}, "greater than or equal to 0"),
        ("fill", {"chips": {"5": 1.5}, "slip": "1"}, "chips.5"),
        ("fill", {"chips": {"5": 10**14}, "slip": "1"}, "more than any tray holds"),
        ("fill", {"chips": {"0.001": 1}, "slip": "1"}, "decimal places"),
        ("fill", {"chips": dict.fromkeys(range(1, 99), 1), "slip": "1"}, "more than 16"),
        ("fill", {"chips": {"5": 1}, "slip": "\x1b[2J"}, "printable"),
        ("fill", {"chips": {"5": 1}, "slip": "--"}, "the slip's number"),
        ("fill", {"chips": {"5": 1}}, "slip: is missing"),
        ("open_table", {"tray": 12000}, "tray: should hold keys and values"),
    ],
)
def test_a_badly_typed_entry_is_refused_with_its_cause(do, fields, cause):
    with pytest.raises(BadInput, match=cause), under():
        opened().supervisor(do, **fields)


@pytest.mark.parametrize(
    ("opener", "warned"),
    [
        (TRAY | {"1": 0}, []),
        (TRAY | {"25": 199}, ["The tray opened with $12,495, but last closed with $12,520"]),
        (
            TRAY | {"100": 59, "25": 204},
            ["The tray opened with $12,520, as it last closed, but in other chips"],
        ),
    ],
)
def test_an_opener_is_compared_with_the_last_closer(opener, warned):
    pit = closed()
    pit.take(i.SignIn, dealer=DEALER)
    assert pit.supervisor("open_table", tray=opener) is None
    assert [each["text"] for each in pit.recorded("incident")] == warned
    play(pit)
    assert warnings(pit) == warned
    pit.supervisor("resume")
    assert warnings(pit) == []


def test_a_recount_that_agrees_takes_the_warning_down():
    pit = closed()
    pit.take(i.SignIn, dealer=DEALER)
    pit.supervisor("open_table", tray={"5": 1})
    pit.supervisor("recount", tray=TRAY)
    assert (warnings(pit), pit.recorded("tray")[-1]["of"]) == ([], "opener")


def test_closing_signs_the_dealer_out_and_a_round_is_then_followed_and_flagged():
    pit = closed()
    assert (pit.view["dealt_by"], pit.view["day"]) == (None, "closed")
    pit.take(i.SignIn, dealer=DEALER)
    assert pit.view["prompt_code"] == "closed"
    heads_up(pit)
    assert (pit.net(1), pit.view["notices"]) == (
        "17.50",
        ["This round was dealt on a closed table"],
    )
    pit.press()
    assert pit.summary["flags"] == ["table_closed"]


def test_a_card_s_number_goes_with_its_seat_s_rounds_until_the_seat_is_freed():
    pit = opened()
    pit.dealer("seat_player", seat=1, player="0047 11")
    assert checker(View)(pit.view)
    play(pit)
    assert pit.summary["seats"][0]["player"] == "004711"
    pit.dealer("seat_player", seat=1, player="None")
    play(pit)
    assert "player" not in pit.summary["seats"][0]


def test_a_name_is_never_stored():
    with pytest.raises(BadInput, match="the card's number"), under():
        Pit().dealer("seat_player", seat=1, player="the tall man")


@pytest.mark.parametrize(("next_card", "assumed"), [("1", "25.00"), ("2", None), ("none", None)])
def test_a_new_player_is_not_assumed_to_bet_what_the_last_one_did(next_card, assumed):
    pit = Pit(presence=True)
    pit.dealer("seat_player", seat=1, player="1")
    pit.dealer("stake", seat=1, spot="ante", amount=25)
    pit.dealer("seat_player", seat=1, player=next_card)
    pit.chips(1, ante=1)
    assert pit.seat(1)["spots"]["ante"].get("assumed") == assumed


def test_the_day_survives_a_checkpoint():
    pit = closed(rules={"report_cash": 10})
    pit.take(i.SignIn, dealer=DEALER)
    pit.supervisor("open_table", tray={"5": 1})
    pit.dealer("seat_player", seat=2, player=7)
    for seat in 1, 2:
        pit.dealer("buy_in", seat=seat, amount=20)
    pit.supervisor("fill", chips=TRAY, slip=1001)
    restored = codec.restore(codec.snapshot(pit.table))
    assert (restored.day, restored.players) == (pit.table.day, pit.table.players)
    assert len(warnings(pit)) == 3
