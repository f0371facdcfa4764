import random

import pytest

from controller.poker.cards import DECK
from controller.table import inputs as i
from tests.pit import Pit, heads_up

ROYAL = "Ah Kc Kh Kd Qh Jh Th 3c 4s"


def dealt(cards="Ah Kc 9h Kd", **options):
    pit = Pit(**options)
    pit.chips(1, ante=5, blind=5)
    pit.draw(cards)
    return pit


def test_pushing_a_late_bet_back_is_not_a_second_incident():
    pit = dealt()
    for ante in 30, 20, 5:
        pit.chips(1, ante=ante)
    assert pit.incidents == ["late_bet"]


def test_a_cap_just_before_the_showdown_is_reported_even_if_the_round_closes_first():
    pit = dealt("Ah Kc 9h Kd 2h 7h Jh 3c 4s", grace_ms=3000)
    pit.chips(1, play=5, blind=50)
    pit.press()
    pit.chips(1, ante=0, blind=0)
    pit.press()
    assert [(each["kind"], each["spot"]) for each in pit.summary["incidents"]] == [
        ("late_bet", "blind")
    ]


@pytest.mark.parametrize(("presence", "incidents"), [(False, ["late_bet"]), (True, [])])
def test_at_the_showdown_only_a_folded_seat_s_play_is_watched(presence, incidents):
    pit = heads_up(Pit(presence=presence), play=0)
    pit.chips(1, ante=50, blind=0, five_card_bonus=5, play=5)
    assert pit.incidents == incidents


def test_hold_on_makes_other_kinds_hold():
    pit = dealt(rules={"hold_on": ["late_bet"]})
    pit.chips(1, ante=10)
    assert pit.holds == ["late_bet"]


def test_an_opening_wager_with_no_ante_is_returned():
    pit = Pit()
    pit.chips(2, five_card_bonus=5)
    heads_up(pit).supervisor("resume")
    pit.press()
    assert pit.summary["seats"][1]["wagers"] == {
        "five_card_bonus": {"stake": "5.00", "result": "returned", "odds": None, "net": "0.00"}
    }


def test_an_unread_card_holds_only_while_a_result_depends_on_it():
    assert heads_up(Pit(), "?? ?? 9h Kd 2h 7h ?? 3c 4s", play=0).net(1) == "-10.00"
    pit = Pit()
    pit.chips(1, pocket_aces_plus=1)
    heads_up(pit, "Ah ?? ?? Kd 2h 7h ?? 3c 4s", play=0).supervisor("resume")
    assert (pit.view["unread"], pit.holds) == (["1.2"], ["unread_card"])
    pit.supervisor("enter_card", card="As")
    assert pit.net(1) == "30.00"


def test_resume_cannot_lift_a_clash_but_parting_the_cards_does():
    pit = heads_up(Pit(), "Ah Kc 9h Kd 2h 7h Jh 3c Ah")
    pit.supervisor("resume")
    assert (pit.holds, pit.view["holds"][0]["rulings"]) == (
        ["duplicate_card"],
        ["burn_card", "enter_card", "void"],
    )
    pit.supervisor("enter_card", seat=1, index=1, card="Qh")
    assert (pit.holds, pit.net(1)) == ([], "17.50")


def test_a_duplicate_of_a_burn_card_can_be_resumed():
    pit = dealt("Ah Ah Kc", rules={"burn": ["deal"]})
    assert pit.holds == ["duplicate_card"]
    pit.supervisor("resume")
    assert pit.holds == []


@pytest.mark.parametrize(
    ("seconds", "press", "holds"), [(9, False, ["gap"]), (11, False, []), (1, True, [])]
)
def test_a_stray_card_counts_against_a_round_that_opens_soon_after(seconds, press, holds):
    pit = Pit()
    pit.draw("5c")
    assert pit.recorded("incident")[0]["round"] is None
    pit.wait(seconds)
    if press:
        pit.press()
    pit.chips(1, ante=5, blind=5)
    pit.draw("Ah")
    assert pit.holds == holds


@pytest.mark.parametrize(("ante", "holds"), [(5, ["gap"]), (0, [])])
def test_a_loss_in_betting_counts_only_with_an_ante_down(ante, holds):
    pit = Pit()
    pit.take(i.Lost, device="shoe", role="reader")
    pit.chips(1, ante=ante)
    pit.take(i.Found, device="shoe")
    pit.chips(1, ante=5, blind=5)
    pit.press()
    pit.draw("Ah")
    assert pit.holds == holds


def test_a_restart_at_the_showdown_is_no_gap_but_another_version_is_a_fault():
    pit = heads_up(Pit())
    pit.restart()
    assert pit.holds == []
    pit.restart(engine="99.0")
    assert (pit.holds, pit.net(1)) == (["fault"], "17.50")


def test_a_damaged_message_at_the_showdown_may_have_been_the_next_round_s_first_card():
    pit = heads_up(Pit())
    pit.take(i.Damaged, device="shoe")
    pit.draw("5c")
    assert (pit.summary["incidents"], pit.holds) == ([], ["gap"])


def test_cards_after_a_void_are_set_aside_until_ten_quiet_seconds():
    pit = dealt()
    pit.supervisor("void")
    for card in "2c", "3c":
        pit.wait(9)
        pit.draw(card)
    assert pit.step == "betting"
    pit.wait(10)
    pit.draw("4c")
    assert (pit.step, pit.holds) == ("deal", [])


@pytest.mark.parametrize("presence", [False, True])
def test_a_large_payout_shows_but_holds_the_close(presence):
    pit = heads_up(Pit(rules={"confirm_payout": 2510}, presence=presence), ROYAL)
    assert (pit.holds, pit.seat(1)["result"]["call_supervisor"]) == (["large_payout"], True)
    assert "held" in pit.press()
    pit.supervisor("resume")
    assert pit.press() is None


def test_a_dealer_can_t_lift_a_large_payout_by_keying_a_small_stake():
    pit = heads_up(Pit(rules={"confirm_payout": 1000}, presence=True), ROYAL)
    pit.dealer("stake", seat=1, spot="ante", amount=1)
    assert (pit.net(1), pit.holds) == ("502.00", ["large_payout"])


def test_a_confirmed_payout_is_asked_about_again_if_a_ruling_raises_it():
    pit = heads_up(Pit(rules={"confirm_payout": 1000}), ROYAL)
    pit.supervisor("resume")
    pit.supervisor("set_stake", seat=1, spot="blind", amount=10)
    assert pit.holds == ["large_payout"]


def suspicions(pit, cards):
    heads_up(pit, cards).press()
    return [each["text"] for each in pit.summary["incidents"]]


@pytest.mark.parametrize("cards", [DECK[9:18], DECK[30:21:-1], "5c 5d 5h 5s 6c 6d 6h 6s 7c"])
def test_a_sorted_deck_is_suspect(cards):
    assert suspicions(Pit(), cards) == ["The cards came in sorted order: check the deck"]


def test_a_missing_card_is_suspect_but_a_fair_deck_is_not():
    chance, fair, short = random.Random(1), Pit(), Pit()
    assert not any(suspicions(fair, chance.sample(DECK, 9)) for _ in range(400))
    found = [n for n in range(1, 150) if suspicions(short, chance.sample(DECK[1:], 9))]
    assert found == [94]  # the first n at which 52 * (43/52)**n is under one in a million


def test_counted_cards_start_no_round_and_a_right_count_ends_the_reminder():
    pit = heads_up(Pit(count_every=1))
    stub = [card for card in DECK if card not in pit.table.round.cards.values()]
    pit.press()
    assert pit.view["notices"] == ["Time to count the stub"]
    pit.dealer("count", what="stub")
    pit.draw([*stub[1:], "??"])
    pit.press()
    assert (pit.view["round"], pit.view["notices"]) == (2, ["The stub is right: 43 cards"])


def test_a_wrong_count_names_what_is_missing_and_none_starts_before_the_showdown():
    assert dealt().dealer("count", what="stub") == "Cards can be counted from the showdown on"
    pit = heads_up(Pit())
    pit.dealer("count", what="deck")
    pit.draw(DECK[1:])
    pit.press()
    assert (pit.step, pit.incidents) == ("showdown", ["suspect_deck"])
    assert pit.view["notices"] == ["The deck is wrong: 51 cards of 52. Missing 2c"]


@pytest.mark.parametrize("ended_by", ["resume", "count"])
def test_a_suspect_deck_stays_up_until_a_resume_or_a_right_count_of_a_whole_deck(ended_by):
    pit = Pit()
    suspicions(pit, DECK[9:18])
    pit.dealer("count", what="stub")
    pit.draw(DECK[:9] + DECK[18:])
    pit.press()
    heads_up(pit).supervisor("resume", incidents=[])
    pit.press()
    assert pit.view["notices"] == ["Change the deck: the cards came sorted"]
    if ended_by == "resume":
        pit.supervisor("resume", incidents=[pit.view["notes"][0]["number"]])
    else:
        pit.dealer("count", what="deck")
        pit.draw(DECK)
        pit.press()
    assert "Change the deck" not in str(pit.view["notices"])


def test_a_short_count_outlasts_next_and_shows_no_face_during_a_round():
    pit = Pit()
    pit.dealer("count", what="deck")
    pit.draw(DECK[1:])
    pit.press()
    pit.press()
    notes = [(note["code"], note.get("cards")) for note in pit.view["notes"]]
    assert notes == [("count_wrong", ["2c"]), ("suspect_deck", None)]
    pit.chips(1, ante=5, blind=5)
    pit.draw("Ah")
    assert ("is wrong" in str(pit.view), "2c" in str(pit.view)) == (True, False)
