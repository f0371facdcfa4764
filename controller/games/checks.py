"""What is checked when a game is loaded: its house options, and that the machine can follow it."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING, get_args

from controller.errors import BadInput, listed, suggest
from controller.files.schema import BadKey
from controller.games import shipped, tables
from controller.games.layout import (
    ANTE,
    BEATEN,
    BETTING,
    BOARD,
    DEALER,
    SHOWDOWN,
    Deal,
    Role,
    Source,
)

if TYPE_CHECKING:
    from controller.games.game import Game

_EXCHANGE = ["exchange_offer", "exchange_deal", "exchange_decision"]


def check_house_options(game: "Game") -> None:
    for i, step in enumerate(game.rules.burn):
        if step not in game.deal_steps:
            raise BadKey(("burn", i), f"not a deal step; {suggest(step, game.deal_steps)}")
    # A house's own side bet may be odd on purpose, so there `check` only warns.
    for name in sorted(game.tables.keys() - house_s_own(game)):
        for problem in tables.out_of_order(game, name):
            raise BadKey(("paytables", name, *problem.path), problem.problem)


def house_s_own(game: "Game") -> set[str]:
    """The side bets that aren't built in."""
    return {*game.rules.side_bets} - {*shipped.game_defaults(game.name).get("side_bets", ())}


def check_followable(game: "Game") -> None:
    """A game that the machine would follow only in part must never get to pay anyone."""
    for check in _wagers, _steps, _decisions, _cards, _tables, _judging:
        for problem in check(game):
            raise BadInput(f"{game.title} can't be dealt: {problem}")


def _wagers(game: "Game") -> Iterator[str]:
    if ANTE not in game.wagers or game.wagers[ANTE].role is not Role.OPENING:
        yield "it has no opening Ante, which every other stake is measured by"
    names = Counter([*(wager.name for wager in game.felt()), *(a.name for a in game.awards)])
    for name, count in names.items():
        if count > 1 or not re.fullmatch(r"[a-z0-9_]+", name):
            yield f"{name} needs a name of its own, in lower case"
    for wager in game.wagers.values():
        if wager.alone and wager.role is not Role.SIDE:
            yield f"{wager.name} is played alone, and only a side bet can be"
    for award in game.awards:
        if award.on not in game.wagers:
            yield f"the award {award.name} is paid on {award.on}, which isn't a wager"


def _steps(game: "Game") -> Iterator[str]:
    kinds = [step.kind for step in game.steps]
    if kinds[:1] != ["deal"]:
        yield "its first step isn't a deal, and only a card opens a round"
    for name, count in Counter([BETTING, SHOWDOWN, *(s.name for s in game.steps)]).items():
        if count > 1:
            yield f"two steps are called {name}"
    for step in game.steps:
        if isinstance(step, Deal) and not step.places([1]):
            yield f"the deal {step.name} has no cards"
    fees = sum(wager.role is Role.FEE for wager in game.wagers.values())
    exchanges = [list(run) for own, run in groupby(kinds, _EXCHANGE.__contains__) if own]
    if (fees, exchanges) not in ((0, []), (1, [_EXCHANGE])):
        yield "an exchange is one fee, and the three steps of exchange_steps"


def _decisions(game: "Game") -> Iterator[str]:
    if not game.decisions():
        yield "it has no decision"
    for decision in game.decisions():
        if decision.spot not in game.stays:
            yield f"the decision {decision.name} must name its spot, a STAY wager"
    for spot in game.stays:
        if not any(decision.folds for decision in game.decisions(spot)[-1:]):
            yield f"no last decision makes a seat bet on {spot} or fold"


def _cards(game: "Game") -> Iterator[str]:
    seats = 2, 5  # any two will do
    sizes: dict[int | str, int] = {DEALER: game.dealer_size, BOARD: game.board_size}
    dealt = game.full_deal(seats)
    for hand, size in (*sizes.items(), *((seat, game.hand_size) for seat in seats)):
        if [p.number for p in dealt if p.hand == hand] != list(range(1, size + 1)):
            whose = "each seat" if hand in seats else f"the {hand}"
            yield f"its deals don't give {whose} just cards 1 to {size}, in order"
    if game.dealer_plays != bool(game.dealer_size):
        yield "the dealer must get cards if dealer_plays, and only then"
    for own, method in (game.hand_size, "seat_hand"), (game.dealer_size, "dealer_hand"):
        cards = own + game.board_size
        if own and cards not in game.ranking.sizes and not _overrides(game, method):
            yield f"its ranking can't judge a hand of {cards} cards"


def _tables(game: "Game") -> Iterator[str]:
    for paid in game.paid.values():
        table = paid.paytable or paid.name
        if (paid.ranking or paid.lines) and table not in game.rules.paytables:
            yield f"{paid.name} has no paytable"
        if paid.ranking is None:
            continue
        if not paid.cards or not set(paid.cards) <= set(get_args(Source)):
            yield f"{paid.name} must name its cards, among {listed(get_args(Source))}"
        places = game.judged_places(paid)
        fits = len(places) in paid.ranking.sizes and len(set(places)) == len(places)
        if not (fits or paid.cards == (BEATEN,)):
            yield f"the ranking of {paid.name} can't judge its {len(places)} cards"
        if game.paid[table].ranking != paid.ranking:
            yield f"{paid.name} is paid by the table of {table}, and so needs the same ranking"


def _judging(game: "Game") -> Iterator[str]:
    for wager in () if _overrides(game, "judge") else game.wagers.values():
        by_table = wager.role is Role.SIDE or not game.dealer_plays
        judged = wager.ranking if by_table else _overrides(game, "against_dealer")
        if not judged and wager.role is not Role.FEE:
            yield f"nothing judges {wager.name}"


def _overrides(game: "Game", method: str) -> bool:
    return sum(method in vars(kind) for kind in type(game).__mro__) > 1
