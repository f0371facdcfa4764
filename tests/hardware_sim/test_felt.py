"""The demo's felt and its autoplay, on the real daemon."""

from dataclasses import replace

import pytest

from controller.audit.telling.recall import recent_rounds
from controller.errors import BadInput
from controller.games.catalog import GAMES
from controller.table.values import Spot
from hardware_sim.bench import SUPERVISOR
from hardware_sim.demo import crew
from hardware_sim.demo.autoplay import Autoplay
from hardware_sim.demo.crew import open_seat
from hardware_sim.demo.mishaps import MISHAPS
from hardware_sim.demo.picture import picture
from tests.demo import demo_felt
from tests.waiting import until

pytestmark = pytest.mark.xdist_group("felt")


@pytest.fixture(scope="module")
def one_felt():
    with demo_felt() as felt:
        yield felt


@pytest.fixture
def felt(one_felt):
    """Hold'em, with bets down at seats 1 and 3."""
    crew.clear_table(one_felt, "test")
    for seat in 1, 3:
        open_seat(one_felt, seat, ante=10)
    return one_felt


def numbers(felt):
    """Each hand that has cards, and what lies aside, as the page numbers them."""
    seen = picture(felt, felt.bench.view)
    piles = {**seen["hands"], "aside": seen["aside"]}
    return {name: [card.get("number") for card in cards] for name, cards in piles.items() if cards}


def draw(felt, cards):
    for _ in range(cards):
        felt.draw()


def play_out(felt):
    """Let it play until the present round closes, and give that round's summary."""
    autoplay, bench, number = Autoplay(felt), felt.bench, felt.bench.view["round"]
    until(lambda: autoplay.move() and bench.view["round"] > number)
    return until(lambda: [r for r in recent_rounds(bench.state.sealed) if r["round"] == number])[0]


def test_the_stub_counts_right_as_often_as_it_is_counted(felt):
    play_out(felt)
    for _ in range(2):
        felt.bench.dealer("count", what="stub")
        felt.draw()
        felt.draw_all_due()
        assert f"{len(felt.deck)} of {len(felt.deck)}" in felt.bench.view["prompt"]
        with pytest.raises(BadInput, match="press NEXT"):
            felt.draw()
        felt.bench.press()
        assert [note["code"] for note in felt.bench.view["notes"]] == ["count_right"]


def test_cards_that_open_a_round_unseen_stay_on_the_felt(felt):
    felt.bench.unplug("shoe")
    draw(felt, 2)
    assert numbers(felt) == {"1": [1], "3": [2]}
    assert "missed 2 cards, starting at card 1. Draw on" in MISHAPS["Shoe cable"](felt)
    felt.draw_all_due()
    assert numbers(felt) == {"1": [1, 4], "3": [2, 5], "dealer": [3, 6]}
    assert not felt.matches(felt.bench.view)


def test_a_stray_card_lies_aside_until_next(felt):
    felt.sweep()
    felt.draw()
    assert numbers(felt) == {"aside": [None]}
    felt.bench.press()
    assert numbers(felt) == {}


def test_the_felt_follows_a_burn_a_change_of_seats_and_a_void(felt):
    draw(felt, 5)
    felt.bench.supervisor("burn_card", at=2)
    assert numbers(felt) == {"1": [1, 5], "3": [3], "dealer": [4], "aside": [2]}
    felt.bench.chips(2, ante=10, blind=10)
    felt.bench.supervisor("set_seats", seats=[1, 2, 3])
    assert numbers(felt) == {"1": [1], "2": [3], "3": [4], "dealer": [5], "aside": [2]}
    assert felt.matches(felt.bench.view)
    felt.bench.supervisor("void")
    assert numbers(felt) == {}


def test_burning_the_wrong_card_leaves_the_screen_unlike_the_felt(felt):
    felt.draw()
    MISHAPS["Exposed card"](felt)
    felt.draw()
    felt.bench.supervisor("burn_card")
    assert numbers(felt) == {"1": [1], "aside": [2, 3]}
    assert not felt.matches(felt.bench.view)


def test_a_card_at_the_showdown_opens_the_next_round_on_a_clear_felt(felt):
    for _ in range(3):
        felt.draw_all_due()
    felt.bench.press()
    felt.draw()
    assert numbers(felt) == {"1": [1]}
    assert felt.matches(felt.bench.view)


def test_the_dealers_cards_lie_face_down_until_the_showdown(felt):
    def faces():
        return [card["card"] for card in picture(felt, felt.bench.view)["hands"]["dealer"]]

    for _ in range(3):
        felt.draw_all_due()
    assert faces() == [None, None]
    felt.bench.press()
    assert faces() == felt.bench.view["dealer"]["cards"]


@pytest.mark.parametrize(
    ("mishap", "outcome"),
    [
        ("Late bet", "settled"),
        ("Pinched bet", "settled"),
        ("Noisy cable", "settled"),
        ("Sensor cable", "settled"),
        ("Shoe cable", "settled"),
        ("Exposed card", "void"),
        ("Duplicate card", "void"),
    ],
)
def test_autoplay_goes_on_from_a_mishap_and_never_pays_a_misdeal(felt, mishap, outcome):
    felt.next_deck = sorted(felt.shuffled(), key=lambda card: card[0] != "A")  # so both will bet
    draw(felt, 10)  # all but the river
    MISHAPS[mishap](felt)
    summary = play_out(felt)
    assert summary["outcome"] == outcome
    assert "invalid_bet" not in [incident["kind"] for incident in summary["incidents"]]


def test_an_unshuffled_deck_is_reported_at_the_close_and_cleared_by_a_count(felt):
    MISHAPS["Unshuffled deck"](felt)
    play_out(felt)
    assert [note["code"] for note in felt.bench.view["notes"]] == ["suspect_deck"]
    felt.bench.dealer("count", what="deck")
    felt.draw_all_due()
    felt.bench.press()
    assert [note["code"] for note in felt.bench.view["notes"]] == ["count_right"]


def test_a_hint_says_whether_a_gap_holds_and_a_fresh_round_starts_with_no_hold(felt):
    MISHAPS["Sensor cable"](felt)
    assert "first card will hold" in MISHAPS["Sensor cable"](felt)
    crew.clear_table(felt, "test")
    assert "nothing is held" in MISHAPS["Noisy cable"](felt)
    open_seat(felt, 1, ante=10)
    felt.draw()
    assert not felt.bench.view["held"]


def test_autoplay_keys_a_fold_at_a_seat_that_is_keyed_by_hand(felt):
    felt.bench.supervisor("key_by_hand", seat=1, spot="play")
    felt.next_deck = ["2c", "Ac", "Kc", "3d", "Ad", "Kd", "7h", "8s", "9c", "Jd", "Qh"]
    draw(felt, 11)
    seats = play_out(felt)["seats"]
    felt.bench.supervisor("key_by_hand", seat=1, spot="play", by_hand=False)
    assert {s["seat"]: s["wagers"]["ante"]["result"] for s in seats} == {1: "lose", 3: "win"}


def test_autoplay_goes_on_from_a_wrongly_keyed_bet_under_another_dealer(felt):
    bench = felt.bench
    bench.screen.token(replace(SUPERVISOR, role="dealer"))
    bench.screen.catch_up()
    for _ in range(3):
        felt.draw_all_due()
    crew.join_dealer(bench)
    bench.dealer("stake", seat=1, spot="play", amount=7)
    bench.spoil("noise")
    summary = play_out(felt)
    assert (summary["outcome"], summary["dealt_by"]["id"]) == ("settled", SUPERVISOR.id)


@pytest.mark.parametrize("game", GAMES)
def test_on_light_sensors_autoplay_has_the_display_show_the_money_on_the_felt(game):
    with demo_felt(game, "presence") as felt:
        autoplay, bench = Autoplay(felt), felt.bench
        for _ in range(2):  # in the second, the first's stakes are assumed
            until(lambda: autoplay.move() and bench.view["next_key_code"] == "close")
            shown = {
                Spot(seat["seat"], name): wager["stake"] or wager["assumed"]["stake"]
                for seat in bench.view["seats"]
                for name, wager in seat["result"]["wagers"].items()
            }
            bet = bench.felt | {spot: felt.staked(spot) for spot in felt.collected()}
            assert shown == {s: bench.currency.text(n) for s, n in bet.items() if n}
            assert play_out(felt)["outcome"] == "settled"
