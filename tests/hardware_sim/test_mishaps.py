"""Each of the demo's mishaps, mended as late as its hint allows, pays what lies on the felt."""

import os
from contextlib import ExitStack
from functools import lru_cache
from itertools import product

import pytest

from controller.games.catalog import GAMES
from controller.games.defaults import house_game
from controller.games.layout import BOARD, DEALER, Deal
from hardware_sim.demo.mishaps import MISHAPS, mishaps_on
from tests.demo import demo_felt
from tests.practice import Practice
from tests.repeats import case

STORIES = []


def story(*mishaps, needs=bool):
    def add(tell):
        STORIES.extend((mishap, tell, needs) for mishap in mishaps)

    return add


def a_second_deal(game):
    return sum(isinstance(step, Deal) for step in game.steps) > 1


def a_last_decision(game):
    return not a_last_card(game)


def a_last_card(game):
    return isinstance(game.steps[-1], Deal)


@story("Late bet")
def the_locked_stake_stands(round):
    round.draw(3)
    round.mishap()
    round.reported("late_bet")


@story("Pinched bet")
def the_ante_still_plays(round):
    round.draw(3)
    round.mishap()
    round.reported("bet_reduced")


@story("Wrong bet")
def it_is_returned(round):
    round.mishap()
    round.play_on()
    round.resume()
    round.show_down()
    assert [result for result, *_ in round.shown(1).values()] == ["returned"]


@story("Over the limit")
def it_plays_in_full(round):
    round.mishap()
    round.play_on()
    round.reported("outside_limits")


@story("Unread card")
def it_is_entered_at_the_showdown(round):
    while (place := round.due().place).hand not in (DEALER, BOARD):
        round.draw(1)  # up to a card that every result depends on
    if place.hand == BOARD:
        round.bet()
    round.mishap()
    round.play_on()
    round.finish()
    assert round.bench.view["unread"] == [str(place)]


@story("Duplicate card", "Exposed card")
def in_the_deal_it_is_burned_late(round):
    round.draw(6)
    burn_late(round)


@story("Duplicate card", "Exposed card", needs=a_second_deal)
def as_it_ends_a_decision_it_is_burned_late(round):
    round.deal()
    round.bet()
    burn_late(round)


def burn_late(round):
    """After the last bet, unless the screen's showdown would come first: it is a card ahead."""
    number, *_ = round.mishap()
    round.play_on(bets_left=a_last_card(round.felt.game))
    assert not round.felt.matches(round.bench.view)
    round.burn(number)


@story("Duplicate card", needs=a_last_card)
def as_it_begins_the_showdown_it_is_burned_once_the_real_card_is_out(round):
    round.play_on()
    number, *_ = round.mishap()
    round.deal()
    round.burn(number)


@story("Extra card", needs=a_last_decision)
def it_stays_aside(round):
    round.play_on()
    round.mishap()
    round.bench.press()
    round.resume()


@story("Noisy cable", "Power cut", "Software fault")
def nothing_was_missed(round):
    round.draw(3)
    round.mishap()
    round.play_on()
    round.finish()
    round.resume()


@story("Shoe cable")
def the_first_cards_are_missed(round):
    miss_cards(round)


@story("Shoe cable", needs=a_second_deal)
def cards_that_end_a_decision_are_missed(round):
    round.deal()
    round.bet()
    miss_cards(round)


def miss_cards(round):
    """Two, if the step has as many."""
    round.mishap()
    round.draw(len(round.due().step.places([2, 3])[:2]))
    cards, at = round.mishap()
    round.play_on()
    round.rule("missed_card", at=at, cards=cards)
    round.resume()


@story("Sensor cable", needs=a_second_deal)
def bets_lock_as_they_were_last_seen(round):
    round.deal()
    round.bet()
    round.mishap()
    round.draw(1)
    round.mishap()
    round.play_on()
    round.resume()


@story("Sensor cable", needs=a_second_deal)
def bets_that_locked_unseen_are_corrected(round):
    round.deal()
    round.mishap()
    round.bet()
    round.draw(1)
    round.mishap()
    round.play_on()
    # A seat that the screen folded has had its spot for the next bet locked empty too.
    round.correct_stakes(steps=min(len(round.felt.game.stays), 2))
    round.resume()


@story("Sensor cable", needs=a_second_deal)
def cards_and_bets_of_a_whole_step_pass_unseen(round):
    round.deal()
    round.mishap()
    round.bet()
    round.deal()
    round.bet()
    round.mishap()
    round.correct_stakes(steps=2)
    round.resume()


@story("Sensor cable")
def nothing_moved_meanwhile(round):
    round.deal()
    round.bet()
    round.mishap()
    round.mishap()
    round.play_on()
    round.resume()


@story("Unshuffled deck")
def the_round_stands(round):
    round.mishap()


@story("Big win")
def it_is_confirmed(round):
    round.mishap()
    round.show_down()
    assert round.bench.view["seats"][0]["hand"] == round.felt.game.ranking.lines[0]
    round.resume()


@story("Exposed card", needs=a_last_decision)
def after_a_resume_that_came_too_soon_it_is_mended_before_the_showdown(round):
    resume_too_soon(round, shown=False)


@story("Exposed card", needs=a_last_decision)
def after_a_resume_that_came_too_soon_it_is_mended_at_the_showdown(round):
    resume_too_soon(round, shown=True)


def resume_too_soon(round, shown):
    round.draw(6)
    exposed, *_ = round.mishap()
    round.play_on()
    round.resume()
    if shown:
        round.finish()
    round.rule("missed_card", at=round.bench.view["reads"].index("extra") + 1)
    round.burn(exposed)


def cases():
    """Each story is told in every game, on the two sensors in turn. ALL_MISHAPS=1 takes both.

    The games take turns to tell a story first, and the others repeat it.
    """
    houses = {game: house_game(game) for game in GAMES}
    for (g, game), (s, sensors) in product(enumerate(GAMES), enumerate(["amounts", "presence"])):
        group = pytest.mark.xdist_group(f"{game}-{sensors}")
        for n, (mishap, tell, needs) in enumerate(STORIES):
            if needs(houses[game]) and (
                (g + n + n // len(GAMES)) % 2 == s or os.environ.get("ALL_MISHAPS")
            ):
                name = f"{game}-{sensors}-{mishap}: {tell.__name__}"
                able = [each for each in GAMES if needs(houses[each])]
                repeats = game != able[n % len(able)]
                yield case(game, sensors, mishap, tell, repeats=repeats, id=name, marks=[group])


@pytest.fixture(scope="module")
def felt_for():
    """One table runs at a time, for as long as the cases keep asking for it."""
    with ExitStack() as stack:

        @lru_cache(maxsize=1)
        def felt(game, sensors):
            stack.close()
            return stack.enter_context(demo_felt(game, sensors))

        yield felt


@pytest.mark.parametrize(("game", "sensors", "mishap", "tell"), list(cases()))
def test_it_is_mended_and_pays_what_the_felt_says(felt_for, game, sensors, mishap, tell):
    felt = felt_for(game, sensors)
    felt.chance.seed(f"{mishap} {tell.__name__}")
    round = Practice(felt, mishap)
    tell(round)
    round.show_down()
    stood_in = len(felt.bench.view["reads"]) > len(felt.spread.drawn)  # for a card that was extra
    assert stood_in or felt.matches(felt.bench.view)
    round.pays_what_is_owed()


def test_every_mishap_has_a_story():
    assert {mishap for mishap, *_ in STORIES} == set(MISHAPS)


def test_a_felt_is_offered_only_the_mishaps_that_it_can_have():
    plain = house_game("three-card-poker")  # with no maximum, and no bet that needs an Ante
    assert MISHAPS.keys() - mishaps_on(plain).keys() == {"Over the limit", "Wrong bet"}
