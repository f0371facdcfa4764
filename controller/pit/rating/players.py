"""Ratings. The money is of the rounds searched for, and `suspect` of all that a player played."""

import re
from collections.abc import Callable, Iterable, Iterator

from typing_extensions import TypedDict

from controller.audit.searching.catalog import Catalog, Found
from controller.audit.searching.query import Search
from controller.audit.searching.rows import thousandths
from controller.errors import BadInput
from controller.pit.expected import Figures, at_hand
from controller.pit.looking import round_after
from controller.pit.rating.cash import Cash, buy_ins, everywhere
from controller.pit.rating.histories import histories
from controller.pit.rating.ratings import Rater, Rating
from controller.pit.rating.stays import Hand, who_played
from controller.protection.cases import Case, Cases

Progress = Callable[[float], None]


class Review(TypedDict):
    """A player, with a rating for each currency."""

    ratings: list[Rating]
    case: Case


def players(
    catalog: Catalog, search: Search, progress: Progress = lambda _: None, only: str | None = None
) -> list[Rating]:
    return in_order(reviews(catalog, search, progress, only))


def in_order(reviewed: Iterable[Review]) -> list[Rating]:
    """As they came to the tables."""
    ratings = (rating for each in reviewed for rating in each["ratings"])
    return sorted(ratings, key=lambda rating: (rating["first"], rating["seat"] or 0))


def player_id(typed: str) -> str:
    """From a card's number, or from an id as the list gives it."""
    word = "".join(typed.split()).upper()
    if re.fullmatch(r"STAY(-\d+){3}", word):
        return word.lower()
    if not re.fullmatch(r"(?=.*\d)[A-Z\d-]+", word, re.ASCII):
        raise BadInput(f"{typed!r} is not a player: write a card's number, or a stay's id")
    return f"card-{word.removeprefix('CARD-')}"


def reviews(
    catalog: Catalog,
    search: Search,
    progress: Progress,
    only: str | None = None,
    figures: Figures = at_hand,
) -> Iterator[Review]:
    """`only` is one player's id."""
    rounds, rater = list(catalog.find(search)), Rater(catalog, search, figures)
    matches = _matcher(catalog, search, rounds)
    chosen = [
        (player, hands)
        for player in who_played(catalog, rounds, _cash(catalog, search, rounds))
        if only in (None, player.id)
        and ((hands := list(filter(matches, player.hands))) or (player.card and player.cash))
    ]
    played = histories(catalog, everywhere(catalog, search), (player for player, _ in chosen))
    cases = Cases(catalog)
    to_judge = {found: None for history in played.values() for found, _ in history}
    cases.judge(list(to_judge), lambda share: progress(0.8 * share))
    for done, (player, hands) in enumerate(chosen, 1):
        case = cases.case(played.get(player.id, []))
        yield {"ratings": list(rater.ratings(player, hands, case)), "case": case}
        progress(0.8 + 0.2 * done / len(chosen))


def _matcher(catalog: Catalog, search: Search, rounds: list[Found]) -> Callable[[Hand], bool]:
    """A filter on a seat, its hand or its win picks out that seat alone."""
    found = {(each.log, each.seq) for each in rounds}
    if search.hand is None and search.min_win is None:
        return lambda h: (h.found.log, h.found.seq) in found and search.seat in (None, h.seat)
    where = catalog.rounds_where(search)
    where.add("m.seat = ?", search.seat)
    where.add("m.hand = ?", search.hand)
    where.add("m.won >= ?", None if search.min_win is None else thousandths(search.min_win))
    sql = f"""SELECT m.log, m.seq, m.seat FROM seats m JOIN logs l ON l.log = m.log
        JOIN rounds r ON r.log = m.log AND r.seq = m.seq WHERE {where.sql}"""
    seats = set(catalog.select(sql, where.values))
    return lambda hand: (hand.found.log, hand.found.seq, hand.seat) in seats


def _cash(catalog: Catalog, search: Search, rounds: list[Found]) -> list[Cash]:
    """Where rounds are picked by more than time, a buy-in goes with the round that follows it."""
    cash = [each for each in buy_ins(catalog, search) if search.seat in (None, each.seat)]
    if search.round or search.model_copy(update={"seat": None}).is_scattered:
        found = set(rounds)
        return [each for each in cash if round_after(catalog, each.log, each.seq) in found]
    return cash
