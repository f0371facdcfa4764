"""Settling one hand that somebody typed, with the code that settles the table's."""

import json
from collections import Counter
from decimal import Decimal
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

from pydantic import Field

from controller.errors import BadInput, listed, suggest
from controller.files.numbers import as_written
from controller.files.schema import BadKey, Model, under
from controller.games.defaults import house_game
from controller.games.game import Game
from controller.games.layout import ANTE, BOARD, DEALER, Place, Role
from controller.games.meter import Hits, shares_of
from controller.games.rules_file import TypedRules, house_rules
from controller.games.settlement import closed_by_limits, plays_alone
from controller.games.sharing import Seat, settle_seats, under_table_cap
from controller.games.showing import Showing
from controller.games.summary import RoundSummary, round_summary
from controller.poker.cards import TypedCard, TypedCards
from controller.poker.money import Currency, TypedAmount

SEAT = 1


class TypedHand(Model):
    game: str
    player: TypedCards
    dealer: TypedCards = ()
    board: TypedCards = ()
    discard: TypedCard | None = None
    draw: TypedCard | None = None
    bets: dict[str, TypedAmount | None]
    rules: TypedRules = None
    currency: Currency = Currency()
    meters: dict[str, TypedAmount] = Field(default_factory=dict)
    name: Any = None
    expect: Any = None


def settle_line(line: str, number: int) -> RoundSummary:
    return settle_hand(line, number, Path())[0]


def settle_hand(line: str, number: int, beside: Path) -> tuple[RoundSummary, Game]:
    """Also gives the game, under the line's rules. A file of them is found from `beside`."""
    with under():
        hand = TypedHand.model_validate(_parse(line))
    with house_rules(hand.rules, hand.game, beside) as rules:
        game = house_game(hand.game, rules, hand.currency)
    stakes = _stakes(game, hand)
    showing = _showing(game, hand, paid=game.fee is not None and game.fee.name in stakes)
    for name in hand.meters.keys() - game.progressives.keys():
        raise BadKey(("meters", name), "isn't a progressive under these rules: see side_bets")
    price, closed = partial(_shares, hand), closed_by_limits(game, game.limits)
    settled = settle_seats(game, {SEAT: Seat(stakes, showing)}, price, closed)
    if settled.missing:
        raise BadKey(("discard",), "is missing, and the result depends on it")
    result = under_table_cap(game, settled.results)[SEAT]
    return round_summary(game, number, showing.cards, [(showing, result)]), game


def _shares(hand: TypedHand, wager: str, hits: Hits) -> dict[int, int]:
    with under("meters", wager):
        if wager not in hand.meters:
            raise BadInput("is missing: this hand wins a share of the meter at the showdown")
        currency = hand.currency
        meter = Decimal(currency.text(currency.minor(hand.meters[wager])))
    return {s: currency.minor(won) for s, won in shares_of(meter, hits, currency.places).items()}


def _parse(line: str) -> Any:
    try:
        return json.loads(line, parse_float=as_written, parse_int=str, object_pairs_hook=_once)
    except json.JSONDecodeError as error:
        raise BadInput(
            f"not valid JSON at column {error.colno} ({error.msg}): write one hand on each line"
        ) from None
    except RecursionError:
        raise BadInput("nested too deeply to be a hand") from None


def _once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    for key, count in Counter(key for key, _ in pairs).items():
        if count > 1:
            raise BadKey((key,), "is given twice: keep one")
    return dict(pairs)


def _stakes(game: Game, hand: TypedHand) -> dict[str, int]:
    stakes = {}
    for name, typed in hand.bets.items():
        with under("bets", name):
            if name not in game.wagers:
                raise BadInput(f"unknown spot; {suggest(name, game.wagers)}")
            if typed:
                stakes[name] = game.currency.minor(typed)
            if typed and (fixed := game.wagers[name].stake) not in (None, stakes[name]):
                raise BadInput(f"{game.labels[name]} must be {game.currency.spoken(fixed or 0)}")
    if ANTE not in stakes:
        only_side_bets = all(game.wagers[name].role is Role.SIDE for name in stakes)
        if not (only_side_bets and plays_alone(game, stakes)):
            raise BadKey(("bets", ANTE), "is missing: every hand has an ante")
        return stakes
    for wager in game.wagers.values():
        decided = dict.fromkeys(decision.size for decision in game.decisions(wager.name))
        sizes = [wager.size] if wager.size else list(decided)
        stake = stakes.get(wager.name, 0)
        due = stake or wager.role is Role.OPENING
        if due and sizes and not any(size.allows(stake, stakes[ANTE]) for size in sizes):
            raise BadKey(("bets", wager.name), f"{wager.label} must {listed(sizes, 'or')}")
    for earlier, later in pairwise(dict.fromkeys(step.spot for step in game.decisions())):
        if later in stakes and earlier not in stakes:
            raise BadKey(("bets", later), f"can't follow a fold: {earlier} is missing")
    return stakes


def _showing(game: Game, hand: TypedHand, *, paid: bool) -> Showing:
    counts = {"player": game.hand_size, "dealer": game.dealer_size, "board": game.board_size}
    if game.dealer_plays and "dealer" not in hand.model_fields_set:
        raise BadKey(("dealer",), "is missing")
    for key, count in counts.items():
        if (given := len(getattr(hand, key))) != count:
            raise BadKey((key,), f"should have {count} cards, not {given}")
    if paid and not hand.draw:
        raise BadKey(("draw",), "is missing: an exchange fee buys a new card")
    if not paid and (hand.draw or hand.discard):
        raise BadKey(("draw" if hand.draw else "discard",), "needs an exchange fee in bets")
    if hand.discard and hand.discard not in hand.player:
        raise BadKey(("discard",), f"{hand.discard} is not one of the player's cards")

    own = (*hand.player, hand.draw) if hand.draw else hand.player
    hands: dict[int | str, tuple[str, ...]] = {SEAT: own, DEALER: hand.dealer, BOARD: hand.board}
    cards = {Place(who, i): card for who in hands for i, card in enumerate(hands[who], 1)}
    if repeated := [card for card, count in Counter(cards.values()).items() if count > 1]:
        raise BadInput(f"{listed(repeated)} can't be in the hand twice: one deck is used")
    return Showing(cards, SEAT, hand.player.index(hand.discard) + 1 if hand.discard else None)
