"""A linked meter at the table, with the floor's part played by inputs."""

from decimal import Decimal

import pytest

from controller import words
from controller.poker.money import Currency
from controller.table import inputs as i
from controller.table.meters.shares import open_claims
from tests.jackpots import (
    FLUSH,
    NOTHING,
    OTHER_ROYAL,
    ROYAL,
    STRAIGHT_FLUSH,
    deal,
    jackpot_rules,
    meter,
    show_down,
)
from tests.pit import STUD, Pit, new_setup

RULES = jackpot_rules(meter={"linked": "Mega"})


@pytest.fixture
def pit():
    return link(Pit(STUD, RULES), "50000.005")


def link(pit, amount):
    heard = {"amount": amount and Decimal(amount), "contribution": Decimal("0.2")}
    assert not pit.take(i.FloorMeter, wager="jackpot", **heard)
    return pit


def confirmed(pit, *hands):
    assert not show_down(pit, *hands).supervisor("resume")
    return pit


def award(pit, shares, claim=1, round=1):
    minor = {seat: 100 * amount for seat, amount in shares.items()}
    return pit.take(i.FloorAward, wager="jackpot", round=round, claim=claim, shares=minor)


def asking(pit):
    return [(claim["claim"], claim["shares"]) for claim in open_claims(pit.table)]


def remedies(pit):
    return [(hold["seat"], *hold["rulings"][:1]) for hold in pit.view["holds"]]


def booked(pit):
    """Close the round, and say what the floor is told of it."""
    assert not (pit.table.open_round and pit.press())
    [record] = pit.recorded("meter")
    paid = [(entry["seat"], entry["amount"], entry["keyed"]) for entry in record["entries"]]
    return record["stakes"], record.get("claim"), paid


def test_the_meter_shows_the_round_s_own_stakes_on_top_of_the_floor_s_value(pit):
    assert meter(deal(pit, NOTHING, FLUSH)) == "50000.40"
    assert meter(link(pit, 50010)) == "50010.40"
    pit.press()
    assert (booked(pit), meter(pit)) == ((2, None, []), "50010.40")


def test_a_share_is_claimed_once_it_is_confirmed_and_holds_the_close_until_its_award(pit):
    show_down(pit, ROYAL, NOTHING)
    assert (asking(pit), award(pit, {1: 1})) == ([], words.NO_SUCH_CLAIM)
    for _ in "12":
        pit.supervisor("resume")
        assert (asking(pit), pit.press()) == ([(1, {"1": "100%"})], words.HELD)
    assert not award(pit, {1: 50000})
    assert (asking(pit), pit.holds, pit.net(1)) == ([], [], "49994.00")
    assert booked(pit) == (2, 1, [(1, "50000.00", False)])
    assert (len(pit.recorded("claim")), len(pit.recorded("incident"))) == (1, 1)
    assert not any(seat.get("corrected") for seat in pit.summary["seats"])


def test_only_the_award_that_was_asked_for_is_taken_and_only_once(pit):
    confirmed(pit, ROYAL, NOTHING)
    wrong = award(pit, {1: 9}, claim=2), award(pit, {1: 9}, round=2), award(pit, {2: 9})
    assert not award(pit, {1: 50000})
    assert {*wrong, award(pit, {1: 9})} == {words.NO_SUCH_CLAIM}
    assert booked(pit)[2] == [(1, "50000.00", False)]


def test_nothing_is_claimed_while_a_hold_keeps_the_results_back(pit):
    deal(pit, ROYAL, NOTHING)
    pit.take(i.Damaged, device="shoe")
    pit.press()
    link(pit, None)
    refusals = {pit.supervisor("key_share", seat=seat, amount=5) for seat in (1, 2)}
    assert refusals == {words.NO_SHARE.format(seat=seat, label="Progressive") for seat in (1, 2)}
    pit.supervisor("resume")
    assert (asking(pit), remedies(pit)) == ([], [(1, "resume")])


def test_shares_are_claimed_together_once_each_has_been_confirmed(pit):
    first, second = show_down(pit, ROYAL, STRAIGHT_FLUSH).view["holds"]
    pit.supervisor("resume", incidents=[first["number"]])
    assert asking(pit) == []
    pit.supervisor("resume", incidents=[second["number"]])
    assert asking(pit) == [(1, {"1": "100%", "2": "10%"})]


def test_a_round_that_began_with_the_link_is_played_out_and_the_next_is_closed(pit):
    link(deal(pit, FLUSH), None)
    assert pit.view["notices"] == [words.LINK_DOWN_NEXT.format(label="Progressive")]
    pit.press()
    assert (pit.net(1), booked(pit)) == ("44.00", (1, None, []))
    assert (pit.view["notices"], meter(pit)) == (
        [words.LINK_DOWN.format(label="Progressive")],
        None,
    )


def test_a_stake_on_the_closed_wager_is_returned_though_the_link_comes_back(pit):
    link(deal(link(pit, None), ROYAL, NOTHING), 60000)
    while pit.table.round.progress.step or pit.holds:
        assert not (pit.supervisor("resume") if pit.holds else pit.press())
    assert (pit.net(1), pit.net(2), meter(pit)) == ("-5.00", "-5.00", "60000.00")
    assert not pit.press()
    assert pit.recorded("meter") == pit.recorded("claim") == []
    assert meter(deal(pit, NOTHING)) == "60000.20"


def test_a_share_is_keyed_only_while_the_link_is_down_and_may_be_keyed_again(pit):
    confirmed(pit, ROYAL, NOTHING)
    assert pit.supervisor("key_share", seat=1, amount=50000) == words.LINK_IS_UP
    assert remedies(link(pit, None)) == [(1, "key_share")]
    assert pit.supervisor("key_share", seat=1, amount=0) == words.SHARE_OF_NOTHING
    assert not pit.supervisor("key_share", seat=1, amount=5000)
    assert not link(pit, 50000).supervisor("key_share", seat=1, amount=50000)
    assert pit.recorded("ruling")[-1]["before"] == {"share 1.jackpot": "5000.00"}
    assert booked(pit) == (2, 1, [(1, "50000.00", True)])


def test_a_keyed_share_stands_when_the_floor_answers_and_the_other_takes_its_award(pit):
    link(show_down(pit, ROYAL, STRAIGHT_FLUSH), None)
    assert not pit.supervisor("key_share", seat=1, amount=45000)
    assert not award(link(pit, 10000), {1: 45900, 2: 5100})
    assert (remedies(pit), pit.press()) == ([(2, "resume")], words.HELD)
    assert link(pit, None).supervisor("key_share", seat=2, amount=1) == words.SHARE_IS_KNOWN.format(
        seat=2
    )
    pit.supervisor("resume")
    assert booked(pit) == (2, 1, [(1, "45000.00", True), (2, "5100.00", False)])


def test_a_ruling_that_changes_the_winners_needs_a_new_confirmation_and_a_new_claim(pit):
    award(confirmed(pit, ROYAL, OTHER_ROYAL), {1: 25000, 2: 25000})
    pit.supervisor("dead_hand", seat=2)
    assert (asking(pit), remedies(pit), pit.net(1)) == ([], [(1, "resume")], None)
    pit.supervisor("resume")
    assert asking(pit) == [(2, {"1": "100%"})]
    assert award(pit, {1: 25000}) == words.NO_SUCH_CLAIM
    award(pit, {1: 50000}, claim=2)
    assert booked(pit) == (1, 2, [(1, "50000.00", False)])


def test_a_share_that_is_ruled_away_and_back_keeps_its_award(pit):
    award(confirmed(pit, ROYAL, NOTHING), {1: 50000})
    pit.supervisor("set_stake", seat=1, spot="jackpot", amount=0)
    assert pit.net(1) == "-5.00"
    pit.supervisor("set_stake", seat=1, spot="jackpot", amount=1)
    assert booked(pit) == (2, 1, [(1, "50000.00", False)])


@pytest.mark.parametrize(("ruling", "stakes"), [({"do": "void"}, 0), ({"do": "dead_hand"}, 1)])
def test_the_floor_is_told_when_a_claimed_share_was_not_paid(pit, ruling, stakes):
    award(confirmed(pit, ROYAL, NOTHING), {1: 50000})
    assert not pit.supervisor(**ruling, **({"seat": 1} if stakes else {}))
    assert booked(pit) == (stakes, None, [])


def test_a_restart_drops_the_link_and_keeps_the_claim(pit):
    confirmed(pit, ROYAL, NOTHING).restart()
    assert (meter(pit), asking(pit)) == (None, [(1, {"1": "100%"})])
    assert not award(pit, {1: 50000})
    pit.supervisor("resume")
    assert booked(pit) == (2, 1, [(1, "50000.00", False)])


@pytest.mark.parametrize(
    ("change", "is_open"),
    [
        ({"rules": jackpot_rules(meter={"linked": "Mega"}, stake=2)}, False),
        ({"rules": RULES, "currency": Currency(symbol="€")}, False),
        ({"rules": RULES, "seats": 5}, True),
    ],
)
def test_new_terms_close_the_wager_until_the_floor_has_taken_them(pit, change, is_open):
    assert not pit.take(i.Configure, setup=new_setup(STUD, **change))
    assert bool(meter(pit)) == is_open


def test_a_linked_meter_is_not_set_at_the_table(pit):
    refusal = pit.supervisor("set_meter", amount=70000)
    assert refusal == words.METER_IS_THE_FLOOR_S.format(label="Progressive")
