"""What is checked when a game is loaded: its house options, and that the machine can follow it."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from controller.errors import BadInput, suggest
from controller.files.schema import BadKey
from controller.games.layout import ANTE, BETTING, BOARD, DEALER, SHOWDOWN, Place, Role

if TYPE_CHECKING:
    from controller.games.game import Game

_EXCHANGE = ["exchange_offer", "exchange_deal", "exchange_decision"]


def check_house_options(game: "Game") -> None:
    for i, step in enumerate(game.rules.burn):
        if step not in game.deal_steps:
            raise BadKey(("burn", i), f"not a deal step; {suggest(step, game.deal_steps)}")
    for name in game.rules.paytables:
        _check_paytable(game, name)


def _check_paytable(game: "Game", name: str) -> None:
    tabled = [each.name for each in game.paid.values() if each.lines]
    if name not in tabled:
        raise BadKey(("paytables", name), f"not a wager with a table; {suggest(name, tabled)}")
    table, lines = game.rules.paytables[name], game.paid[name].lines
    if not table:
        raise BadKey(("paytables", name), "is empty: list the hands that it pays")
    for line in table:
        if line not in lines:
            raise BadKey(("paytables", name, line), f"unknown hand; {suggest(line, lines)}")
    for higher, lower in pairwise(line for line in lines if line in table):
        if table[lower] > table[higher]:
            raise BadKey(
                ("paytables", name, lower),
                f"pays more than {higher}, a higher hand: check both against the felt",
            )


def check_followable(game: "Game") -> None:
    """A game that the machine would follow only in part must never get to pay anyone."""
    for check in _steps, _decisions, _cards, _judging:
        for problem in check(game):
            raise BadInput(f"{game.title} can't be dealt: {problem}")


def _steps(game: "Game") -> Iterator[str]:
    if ANTE not in game.wagers:
        yield "it has no Ante, which every other stake is measured by"
    if not game.steps or game.steps[0].kind != "deal":
        yield "its first step isn't a deal, and only a card opens a round"
    for name, count in Counter([BETTING, SHOWDOWN, *(s.name for s in game.steps)]).items():
        if count > 1:
            yield f"two steps are called {name}"
    kinds = [step.kind for step in game.steps]
    fees = sum(wager.role is Role.FEE for wager in game.wagers.values())
    exchanging = [kind for kind in kinds if kind in _EXCHANGE]
    if (fees or exchanging) and (fees, exchanging, kinds[-3:]) != (1, _EXCHANGE, _EXCHANGE):
        yield "an exchange is one fee, and the three steps of exchange_steps at the end of the plan"


def _decisions(game: "Game") -> Iterator[str]:
    for decision in game.decisions():
        if decision.spot not in game.stays:
            yield f"the decision {decision.name} must name its spot, a STAY wager"
    for spot in game.stays:
        if not any(decision.folds for decision in game.decisions(spot)[-1:]):
            yield f"no last decision makes a seat bet on {spot} or fold"
    for wager in game.wagers.values():
        if wager.alone and wager.role is not Role.SIDE:
            yield f"{wager.name} is played alone, and only a side bet can be"


def _cards(game: "Game") -> Iterator[str]:
    sizes: dict[int | str, int] = {1: game.hand_size, DEALER: game.dealer_size}
    sizes[BOARD] = game.board_size
    dealt = game.full_deal()
    for hand, size in sizes.items():
        if [p for p in dealt if p.hand == hand] != [Place(hand, n + 1) for n in range(size)]:
            whose = "a seat" if hand == 1 else f"the {hand}"
            yield f"its deals don't give {whose} just cards 1 to {size}, in order"
    cards = game.hand_size + game.board_size
    if cards not in game.ranking.sizes and not _overrides(game, "seat_hand"):
        yield f"its ranking can't judge a hand of {cards} cards"


def _judging(game: "Game") -> Iterator[str]:
    for paid in game.paid.values():
        if paid.ranking:
            if (cards := len(game.judged_places(paid))) not in paid.ranking.sizes:
                yield f"the ranking of {paid.name} can't judge its {cards} cards"
            if (paid.paytable or paid.name) not in game.rules.paytables:
                yield f"{paid.name} has no paytable"
    for award in game.awards:
        if award.on not in game.wagers or award.name in game.wagers:
            yield f"the award {award.name} needs a name of its own, and a wager to be paid on"
    if _overrides(game, "judge"):
        return
    for wager in game.wagers.values():
        by_table = wager.role is Role.SIDE or not game.dealer_plays
        judged = wager.ranking if by_table else _overrides(game, "against_dealer")
        if not judged and wager.role is not Role.FEE:
            yield f"nothing judges {wager.name}"


def _overrides(game: "Game", method: str) -> bool:
    return sum(method in vars(kind) for kind in type(game).__mro__) > 1
