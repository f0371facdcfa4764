"""Side bets that folds and exchanges change, against dealing out the hands that are played."""

from collections import Counter
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest

from controller.games.defaults import house_game
from controller.games.game import LOSE
from controller.games.showing import Showing
from controller.odds.played import followed, odds_of
from controller.odds.side_bets import side_bet_odds
from controller.odds.solving import holdem, mississippi, stud, three_card
from controller.odds.solving.boards import FLOPS, HOLES, Texture, hands_on, outcomes
from controller.odds.solving.hands import level_of, named, ranked, row_of, subsets, up_to_suit
from controller.odds.solving.holdem_sides import Tally
from controller.odds.solving.levels import row_levels
from controller.odds.solving.showdowns import qualifying_level
from controller.odds.solving.stud_sides import NO_DISCARD, Play
from controller.poker.cards import DECK, parse_cards
from controller.poker.hands import FIVE_CARD
from controller.poker.hands import THREE_CARD as THREES
from tests.odds.marks import slow, together
from tests.pit import HOLDEM, MISSISSIPPI, STUD, THREE_CARD

pytestmark = [together, pytest.mark.timeout(1800)]

HANDS = {"flush": 9, "straight": 7, "pair J+": 5, "pair": 3, "high_card A": 2, "high_card K": 1}
EVERY_HAND = dict.fromkeys(FIVE_CARD.lines, 1)
POCKETS = {"22+": 5, "AK AQ AJ AT A9": 3, "KQs KJs 32 43 54 65": 1}


def felt(game, **bets):
    dropped = dict.fromkeys(house_game(game).rules.side_bets)
    own = {name: {"on_fold": "loses", **bet} for name, bet in bets.items()}
    return house_game(game, {"side_bets": dropped | own})


def bet(*cards, pays=HANDS, **keys):
    return {"cards": cards, "pays": pays, **keys}


def numbered(text):
    return np.array([DECK.index(card) for card in parse_cards(text)])


@pytest.mark.parametrize(
    ("cards", "pays"),
    [
        (["seat"], POCKETS),
        (["dealer"], POCKETS),
        (["flop"], HANDS),
        (["board"], HANDS),
        (["seat", "flop"], HANDS),
        (["dealer", "flop"], HANDS),
        (["seat", "board"], HANDS),
        (["board", "dealer"], HANDS),
        (["beaten"], HANDS),
    ],
)
def test_a_holdem_texture_s_tally_is_that_of_settling_each_deal(cards, pays):
    game, weights = felt(HOLDEM, own=bet(*cards, pays=pays)), np.array([1, 2])
    boards = np.array([numbered("4h 9h Jh Kc 4s"), numbered("4h 9h Jh Kd 4d")])
    (holes, levels), (other_holes, _) = map(hands_on, boards.tolist())
    holes, flops = np.array([holes, other_holes]), boards[:, FLOPS]
    stays = np.zeros((len(boards), len(FLOPS), len(levels)), bool)
    suited, jack = (holes[0].tolist().index(row_of(numbered(h))) for h in ("Qh Ah", "Jc Ah"))
    stays[[0, 1, 0], [0, 6, 9], [suited, suited, jack]] = True
    tally, counts = Tally(game.wagers["own"]), outcomes(levels, qualifying_level(game))
    tally.add(Texture(boards, weights, row_of(flops), holes, levels, counts), stays)

    verdicts, places = Counter(), game.places_of(("seat", "board", "dealer"))
    for n, flop, hand in zip(*np.nonzero(stays), strict=True):
        seen = [*HOLES[holes[n, hand]], *flops[n, flop], *np.setdiff1d(boards[n], flops[n, flop])]
        for dealer in combinations({*range(52)} - {*seen}, 2):
            dealt = dict(zip(places, named([*seen, *dealer]), strict=True))
            verdicts[game.judge("own", Showing(dealt, 1))] += int(weights[n])
    wins = {v.odds: Fraction(n, 10_000) for v, n in verdicts.items() if v != LOSE}
    assert odds_of(game, "own", tally.ended(10_000)).chances == wins != {}


@slow
def test_a_holdem_bet_that_pays_every_hand_is_lost_in_just_the_deals_that_are_folded():
    main = holdem.solve(felt(HOLDEM, own=bet("board", pays=EVERY_HAND)), lambda _: None)
    assert main.side_bets["own"].hit_rate == 1 - main.plays["Fold"]


def by_line(game, hands_and_counts):
    lines = Counter()
    for hand, count in hands_and_counts:
        lines[game.ranking.line_of(hand)] += int(count)
    return +lines


@pytest.mark.parametrize(
    "cards",
    [
        ["seat"],
        ["final", "up_card"],
        *(
            pytest.param(c, marks=slow)
            for c in (["seat", "up_card"], ["final"], ["dealer"], ["beaten"])
        ),
    ],
)
def test_stud_s_play_is_followed_as_if_every_new_card_were_dealt(cards):
    """One seat stands, and one draws and bets only if the up card is in the discard's suit."""
    game, (rows, weights, hand_of) = felt(STUD, own=bet(*cards)), up_to_suit(5)
    stands, draws = (
        hand_of[row_of(numbered(text))] for text in ("Jc Jd 4h 7s 9s", "2c 9h Th Jh Kh")
    )
    standing, drawing = (subsets(5)[rows[n]].tolist() for n in (stands, draws))
    suits = np.arange(52) // 13
    [gone] = (n for n in range(5) if [*suits[drawing]].count(suits[drawing[n]]) == 1)
    ups = [drawing[gone] + 8, drawing[gone] + 12, (drawing[gone] + 14) % 52]
    play, shown = Play(exchange=True), standing[0] + 1
    play.bets[stands, NO_DISCARD, shown], play.discards[draws, ups] = True, gone + 1
    play.bets[:, :NO_DISCARD] = suits[:, None] == suits

    # A standing seat is counted once for each of 46 new cards, and 42 times for each dealer's hand.
    against_dealer = cards in (["dealer"], ["beaten"])
    deals = [(standing, standing, shown, weights[stands] * (42 if against_dealer else 46))]
    for up in ups[:2]:
        for new in {*range(52)} - {*drawing, up}:
            deals.append((drawing, [*np.delete(drawing, gone), new], up, weights[draws]))
    counts = np.zeros(len(ranked()), np.int64)
    for first, final, up, weight in deals:
        held = {"seat": first, "final": final, "up_card": [up]}
        if not against_dealer:
            counts[level_of(named([card for name in cards for card in held[name]]))] += weight
            continue
        hidden = np.array(list(combinations({*range(52)} - {*first, *final, up}, 4)))
        levels = row_levels()[row_of(np.column_stack([hidden, np.full(len(hidden), up)]))]
        if cards == ["beaten"]:
            own = level_of(named(final))
            levels = np.minimum(levels, own)[levels != own]
        np.add.at(counts, levels, weight)
    found = play.follow(game.wagers["own"], True)
    assert by_line(game, found.made) == by_line(game, zip(ranked(), counts, strict=True))


@slow
def test_stud_s_exchanges_leave_the_dealer_s_hands_alone_and_improve_the_seat_s():
    game = felt(STUD, final=bet("final", on_fold="stays"))
    dealt = side_bet_odds(game)["final"]
    solver = stud.Solver(game)
    solver.sweep(lambda _: None)
    for chosen in np.array_split(np.arange(len(solver.hands)), 100):
        solver.play.discards[chosen] = solver.choices(chosen)[:, :, stud.NET].argmax(1)
    dealer = felt(STUD, final=bet("dealer")).wagers["final"]
    assert odds_of(game, "final", solver.play.follow(dealer, False)) == dealt
    drawn = odds_of(game, "final", solver.play.follow(game.wagers["final"], False))
    assert drawn.chances[9] > 3 * dealt.chances[9]


def test_three_card_poker_s_folds_are_those_below_queen_six_four():
    game = felt(
        THREE_CARD,
        own=bet("seat", pays={"high_card Q": 1, "high_card J": 2}),
        dealer=bet("dealer", pays={"straight_flush A": 1}),
        beaten=bet("beaten", pays={"high_card 5": 1, "straight_flush K": 2}),
        six=bet("seat", "dealer", pays={"four_of_a_kind 2": 1}),
    )
    least = THREES.best(parse_cards("Qc 6d 4h")).strength
    hands = [THREES.best(cards) for cards in combinations(DECK, 3)]
    played = [{*hand.best_five} for hand in hands if hand.strength >= least]

    def against(line):
        dealers = [hand.best_five for hand in hands if THREES.line_of(hand) == line]
        return sum(own.isdisjoint(cards) for cards in dealers for own in played)

    deuces = Counter(sum(card[0] == "2" for card in own) for own in played)
    queens = sum(THREES.line(tuple(own)) == "high_card Q" for own in played)
    odds = three_card.solve(game, lambda _: None).side_bets
    assert {n: {pays: p * 407_170_400 for pays, p in odds[n].chances.items()} for n in odds} == {
        "own": {1: queens * 18_424},
        "dealer": {1: against("straight_flush A")},
        "beaten": {1: against("high_card 5"), 2: 2 * 4 * 3},
        "six": {1: deuces[1] + 47 * deuces[2] + 48 * 47 // 2 * deuces[3]},
    }


def test_mississippi_stud_has_its_published_edge_and_its_folds_take_only_the_hands_folded():
    game = felt(
        MISSISSIPPI,
        own=bet("seat", pays={"66+": 1, "32o": 2}),
        board=bet("board", pays={"three_of_a_kind": 1}),
        five=bet("seat", "board", pays={"royal_flush": 1}),
    )
    dealt, main = side_bet_odds(game), mississippi.solve(game, lambda _: None)
    assert f"{float(main.house_edge):.7%}" == "4.9148583%"
    assert main.side_bets["own"].chances == {1: dealt["own"].chances[1]}
    assert main.side_bets["five"] == dealt["five"]
    kept = main.side_bets["board"].hit_rate / dealt["board"].hit_rate
    assert main.plays["Stay to the showdown"] < kept < 1 - main.plays["Fold at third street"] / 2


def test_only_a_bet_that_pools_seven_cards_or_more_with_the_dealer_s_is_left_as_dealt():
    bets = {"nine": bet("seat", "board", "dealer"), "seven": bet("board", "dealer")}
    assert followed(felt(HOLDEM, **bets, stays=bet("board", on_fold="stays"))) == ["seven"]
