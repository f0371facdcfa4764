"""The promise that an honest player is flagged at most once in 1,000, and what it still catches."""

from itertools import combinations, product
from statistics import fmean

import pytest

from controller.games.defaults import house_game
from controller.games.layout import DEALER
from controller.poker.cards import DECK, rank_of
from controller.protection.evidence import Trial, weigh
from controller.protection.guesses import GUESSES, Fit
from controller.protection.judging import FITS
from hardware_sim.patrons.regulars import regular_named
from tests.pit import HOLDEM, STUD
from tests.protection import measure
from tests.protection.dealing import deal, flags_by_seat


def nearly_the_whole_deck(game, seed):
    """A round of random play, with all but three cards of the stub burned face up."""
    [played] = deal(game, measure.table_of(game, ["random"] * 6), 1, seed)
    out = {*played.up, *played.hole, *played.board, *played.others()}
    stub = sorted((card for card in DECK if card not in out), key=rank_of)[::5]
    return played._replace(
        set_aside=tuple(card for card in DECK if card not in out and card not in stub[:3])
    )


def with_other_cards(played, guess):
    """The same round for every set of cards that could have lain in the guess's places."""
    field = "hole" if guess.hand == DEALER else "board"
    out = {*played.up, *played.board, *played.others()} - {
        getattr(played, field)[n] for n in guess.cards
    }
    for cards in combinations((card for card in DECK if card not in out), len(guess.cards)):
        hand = list(getattr(played, field))
        for place, card in zip(guess.cards, cards, strict=True):
            hand[place] = card
        yield played._replace(**{field: tuple(hand)})


@pytest.mark.parametrize(("name", "rules"), [(HOLDEM, {}), (STUD, {}), (STUD, {"exchange": False})])
def test_each_factor_has_mean_one_even_for_a_player_who_sees_all_the_other_seats(name, rules):
    game = house_game(name, rules)
    for n, guess in enumerate(GUESSES[name]):
        rounds = [
            FITS[name](game, each)
            for each in with_other_cards(nearly_the_whole_deck(game, n), guess)
        ]
        by_seat = [[fits[seat][n].factor for fits in rounds] for seat in range(1, 7)]
        assert list(map(fmean, by_seat)) == pytest.approx([1] * 6), guess.words
        assert any(max(factors) > 1.001 for factors in by_seat), guess.words
        for seat in range(1, 7):
            oddness = [fits[seat][n].oddness for fits in rounds]
            assert min(oddness) == pytest.approx(max(oddness)), guess.words


def test_a_decision_that_is_made_once_a_board_card_is_up_says_nothing_of_seeing_it():
    game = house_game(HOLDEM)
    [played] = deal(game, measure.table_of(game, ["timid"]), 1, seed=1)
    preflop, flop, river = played.seats[1].choices

    def factors(*choices):
        seats = {1: played.seats[1]._replace(choices=choices)}
        return FITS[HOLDEM](game, played._replace(seats=seats))[1]

    all_three = factors(preflop, flop, river)
    assert all_three[3:6] == factors(preflop)[3:6]
    assert all_three[6:] == factors(preflop, flop)[6:] != factors(preflop)[6:]


def test_a_stud_discard_changes_no_factor():
    game = house_game(STUD)
    [played] = deal(game, measure.table_of(game, ["wild"] * 6), 1, seed=1)
    assert any(seat.discard for seat in played.seats.values())
    untold = {n: s._replace(discard=None, cards=s.cards[::-1]) for n, s in played.seats.items()}
    assert FITS[STUD](game, played) == FITS[STUD](game, played._replace(seats=untold))


def test_the_evidence_is_a_fair_game_across_games_and_dealers():
    tables = [(HOLDEM, "1"), (HOLDEM, "1"), (STUD, "2"), (HOLDEM, "3"), (STUD, "2"), (HOLDEM, "1")]
    ends = []
    for luck in product([0.1, 1.9], repeat=len(tables)):
        trials = [
            Trial(g, d, [[Fit(f, 2)] * len(GUESSES[g])] * 2)
            for (g, d), f in zip(tables, luck, strict=True)
        ]
        trail = weigh(trials).trail
        assert weigh(trials[:2]).trail == pytest.approx(trail[:2]), "later rounds change nothing"
        ends.append(10 ** trail[-1])
    assert fmean(ends) == pytest.approx(1)
    assert max(ends) > 2


@pytest.mark.parametrize(
    ("name", "kind", "rounds"),
    [
        (HOLDEM, "sees-first", 100),
        (HOLDEM, "sees-second:50%", 300),
        (HOLDEM, "sees-river", 100),
        (STUD, "sees-three", 100),
    ],
)
def test_a_player_who_sees_cards_is_flagged(name, kind, rounds):
    game = house_game(name)
    assert measure.peeker(game, regular_named(kind, game), rounds, seed=1)


def test_a_player_who_begins_after_hundreds_of_honest_rounds_is_flagged():
    game = house_game(HOLDEM)
    assert measure.peeker(game, regular_named("sees-first", game), 120, 1, honest_first=500) > 0


def test_a_card_that_only_one_dealer_shows_is_found_in_short_spells():
    guesses = len(GUESSES[HOLDEM])
    careless, careful = (
        [Trial(HOLDEM, 0, [[Fit(1.3, 1)] * guesses])],
        [Trial(HOLDEM, 1, [[Fit(0.6, 1)] * guesses])],
    )
    assert max(weigh((careful * 40 + careless * 10) * 8).trail) > 3


@pytest.mark.parametrize("name", [HOLDEM, STUD])
def test_honest_players_of_every_habit_are_not_flagged(name):
    game = house_game(name)
    rounds = deal(game, measure.table_of(game, measure.HONEST), 150, seed=1)
    assert flags_by_seat(game, rounds) == dict.fromkeys(range(1, len(measure.HONEST) + 1))
