"""A game with no dealer's hand, several raises, three cards, awards, or a seat with no Ante."""

import json
from dataclasses import replace
from fractions import Fraction

import pytest

from controller.errors import BadInput
from controller.games import defaults
from controller.games.calculator import settle_line
from controller.games.catalog import GAMES
from controller.games.game import LOSE, Game
from controller.games.layout import Deal, Decision, Role, Wager, board_cards, times
from controller.games.mississippi import MississippiStud
from controller.games.shipped import game_defaults
from controller.games.three_card import ThreeCardPoker
from controller.games.wording import money_rows
from controller.odds.side_bets import side_bet_odds
from controller.poker.hands import FIVE_CARD
from controller.poker.money import Currency
from tests.pit import Pit

THREE, MISSISSIPPI = ThreeCardPoker.name, MississippiStud.name
PACKETS = {"deal": "packets"}
OWN_HAND = {"cards": ("seat", "board"), "ranking": FIVE_CARD}


def three_card_showdown(rules=None, **options):
    """Seat 1's straight loses to a higher one, seat 2 has no Ante, and seat 3 folds a pair."""
    pit = Pit(THREE, PACKETS | (rules or {}), **options)
    pit.chips(1, ante=10, pair_plus=5)
    pit.chips(2, pair_plus=5)
    pit.chips(3, ante=10, pair_plus=5)
    pit.draw("Ac 2d 3h  Kh 9h 2h  4c 4d 9s  5c 6d 7s")
    assert [pit.seat(n)["state"] for n in (1, 2, 3)] == ["deciding", "in", "deciding"]
    assert "it has no Ante" in pit.dealer("fold", seat=2)
    pit.chips(1, play=10)
    pit.press()
    return pit


def test_an_award_is_paid_on_a_losing_hand_and_a_side_bet_plays_alone():
    pit = three_card_showdown()
    assert ([pit.net(n) for n in (1, 2, 3)], pit.incidents) == (["20.00", "15.00", "-15.00"], [])
    pit.press()
    first, alone, _ = pit.summary["seats"]
    assert (first["call"], alone["folded"]) == ("Straight, three high", False)
    assert first["awards"] == {"ante_bonus": {"odds": "1:1", "net": "10.00"}}
    assert ("ante_bonus", "", "PAY 1:1", "10.00") in money_rows(first, {})


def test_an_award_counts_toward_the_cap_and_is_only_odds_on_a_light_sensor():
    assert three_card_showdown(rules={"max_payout": 35}).net(1) == "15.00"
    result = three_card_showdown(presence=True).seat(1)["result"]
    assert result["awards"] == {"ante_bonus": {"odds": "1:1", "net": None}}


def test_a_play_left_with_no_ante_is_returned_while_the_side_bet_stays_in():
    pit = three_card_showdown()
    pit.supervisor("set_stake", seat=1, spot="ante", amount=0)
    assert (pit.seat(1)["result"]["wagers"]["play"]["result"], pit.net(1)) == ("returned", "30.00")


def fourth_street():
    pit = Pit(MISSISSIPPI, PACKETS)
    pit.chips(1, ante=10)
    pit.chips(2, ante=5, three_card_bonus=5)
    pit.draw("Kc Kd  4s 6c")
    pit.chips(1, third_street=30)
    pit.chips(2, third_street=5)
    pit.draw("8h")
    pit.chips(1, fourth_street=30)
    return pit


def to_the_end(pit):
    pit.chips(1, fifth_street=30)
    pit.draw("Kh")
    return pit


def test_every_raise_is_paid_and_a_fold_loses_all_that_was_bet():
    pit = fourth_street()
    pit.draw("Qh")
    assert (to_the_end(pit).step, pit.net(1), pit.net(2)) == ("showdown", "300.00", "5.00")
    pit.press()
    dealer = pit.summary["dealer"]
    assert (dealer["cards"], dealer["hand"], dealer["qualifies"]) == ([], None, None)
    assert [seat["folded"] for seat in pit.summary["seats"]] == [False, True]


def test_each_raise_has_its_own_size_and_its_own_lock():
    pit = fourth_street()
    pit.chips(1, third_street=35)
    pit.chips(2, fourth_street=20)
    assert pit.view["prompt"] == "Seat 2: 4th Street must be 1 to 3 times the Ante"
    pit.draw("Qh")
    assert pit.incidents == ["late_bet", "invalid_bet"]


def test_a_raise_that_a_ruling_adds_lets_the_seat_make_the_next():
    pit = fourth_street()
    pit.draw("6h")
    pit.supervisor("set_stake", seat=2, spot="fourth_street", amount=5)
    pit.chips(2, fifth_street=15)
    assert pit.seat(2)["state"] == "deciding"
    assert (to_the_end(pit).net(2), pit.incidents) == ("15.00", [])


def test_a_raise_that_a_ruling_removes_folds_the_seat():
    pit = fourth_street()
    pit.supervisor("set_stake", seat=1, spot="third_street", amount=0)
    assert pit.seat(1)["state"] == "folded"


def test_the_calculator_and_the_side_bets_odds_follow_the_game():
    hand = {"game": THREE, "player": "2h Ks 2s", "dealer": "Ah Qd Ac", "bets": {"pair_plus": 5}}
    assert settle_line(json.dumps(hand), 1)["seats"][0]["net"] == "5.00"
    for name in THREE, MISSISSIPPI:
        [odds] = side_bet_odds(defaults.house_game(name)).values()
        assert odds.house_edge == Fraction(1608, 22100)  # the published 7.2760%


def replanned(change):
    return {"plan": lambda self: change(list(MississippiStud.plan(self)))}


def with_wager(wager):
    return {"all_wagers": (*MississippiStud.all_wagers, wager)}


def side_bet(*cards):
    paid = {"cards": cards, "ranking": FIVE_CARD, "paytable": "three_card_bonus"}
    return with_wager(Wager("x", "", Role.SIDE, **paid))


@pytest.mark.parametrize(
    ("changes", "problem"),
    [
        (replanned(lambda s: s[1:]), "its first step isn't a deal"),
        (replanned(lambda s: s[::2]), "it has no decision"),
        (replanned(lambda s: s[:-1]), "don't give the board just cards 1 to 3"),
        (replanned(lambda s: [*s, Deal("more", "", lambda _: board_cards(3, 3))]), "the board"),
        (replanned(lambda s: [*s, s[-2]]), "two steps are called fifth"),
        (replanned(lambda s: [*s, Decision("x", "", times(1))]), "x must name its spot"),
        (replanned(lambda s: [*s[:5], replace(s[5], folds=False), s[6]]), "fifth_street or fold"),
        (with_wager(Wager("sixth", "", Role.STAY)), "bet on sixth or fold"),
        (with_wager(Wager("fee", "", Role.FEE)), "an exchange is one fee"),
        (with_wager(Wager("blind", "", Role.OPENING)), "nothing judges blind"),
        (with_wager(Wager("blind", "", Role.OPENING, alone=True)), "only a side bet can be"),
        ({"dealer_plays": True}, "nothing judges fifth_street"),
        (replanned(lambda s: [*s, Deal("more", "", lambda _: [])]), "more has no cards"),
        ({"hands_of": lambda game, _: Game.hands_of(game, [1])}, "don't give each seat"),
        (with_wager(Wager("ante", "", Role.SIDE, **OWN_HAND)), "no opening Ante"),
        (with_wager(MississippiStud.all_wagers[0]), "fifth_street needs a name of its own"),
        (with_wager(Wager("sixCard", "", Role.SIDE)), "in lower case"),
        (with_wager(Wager("x", "", Role.SIDE, lines=("pair",))), "x has no paytable"),
        (side_bet(), "must name its cards"),
        (side_bet("bord"), "must name its cards"),
        (side_bet("seat"), "can't judge its 2 cards"),
        (side_bet("flop", "board"), "can't judge its 6 cards"),
        (side_bet("seat", "board"), "needs the same ranking"),
        ({"ranking": ThreeCardPoker.ranking}, "can't judge a hand of 5 cards"),
    ],
)
def test_a_game_that_the_machine_can_t_follow_is_refused_when_it_is_loaded(changes, problem):
    with pytest.raises(BadInput, match=problem):
        type("Changed", (MississippiStud,), changes)(game_defaults(MISSISSIPPI), Currency())


def test_a_game_that_does_all_its_own_judging_is_still_dealt(monkeypatch):
    """As games were written before wagers could name their cards."""

    class OwnJudge(ThreeCardPoker):
        name = "own-judge"
        all_wagers = (
            Wager("play", "Play", Role.STAY),
            Wager("ante", "Ante", Role.OPENING),
            Wager("pair_plus", "Pair Plus", Role.SIDE, None, FIVE_CARD.lines[-2:], 3),
        )
        against_dealer, awards = Game.against_dealer, ()

        def __init__(self, rules, currency):
            super().__init__(rules, currency)

        def plan(self):
            return super().plan()[0], Decision("decide", "Play or fold", times(1), True)

        def judge(self, wager, showing):
            return self.pay_by_table("pair_plus", self.seat_hand(showing).category.key, LOSE)

    monkeypatch.setitem(GAMES, OwnJudge.name, OwnJudge)
    rules = game_defaults(THREE) | PACKETS | {"paytables": {"pair_plus": {"pair": 2}}}
    monkeypatch.setattr(defaults, "game_defaults", lambda _: rules)
    pit = Pit(OwnJudge.name)
    pit.chips(1, ante=5, pair_plus=1, play=5)
    pit.draw("4c 4d 9s  5c 6d 7s")
    pit.press()
    assert pit.net(1) == "22.00"
