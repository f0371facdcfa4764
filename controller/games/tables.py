"""Reading a game's paytables, and what may be wrong with one."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING

from controller.errors import BadInput, counted, suggest
from controller.files.schema import BadKey, under
from controller.games.layout import BEATEN, Award, Wager
from controller.games.paytable import Paytable
from controller.poker.lines import Line
from controller.poker.money import Pay, Share

if TYPE_CHECKING:
    from controller.games.game import Game


def read_paytables(game: "Game") -> dict[str, Paytable[Pay]]:
    tabled = {name: paid for name, paid in game.paid.items() if paid.lines}
    tables = {}
    for name, table in game.rules.paytables.items():
        with under("paytables", name):
            if name not in tabled:
                raise BadInput(f"not a wager with a table; {suggest(name, tabled)}")
            tables[name] = Paytable(table, partial(_line, game, tabled[name]))
            _check_shares(table, progressive=name in game.progressives)
    return tables


def read_envy(game: "Game") -> dict[str, Paytable[Decimal]]:
    tables = {}
    for name, bet in game.rules.side_bets.items():
        if bet and bet.envy:
            with under("side_bets", name, "envy"):
                tables[name] = Paytable(bet.envy, partial(_line, game, game.wagers[name]))
                for line, amount in bet.envy.items():
                    with under(line):
                        game.currency.minor(amount)
    return tables


def out_of_order(game: "Game", name: str) -> Iterator[BadKey]:
    """Whole hands that pay more than higher ones. A narrowed line may rightly do so."""
    paid, rows = game.paid[name], {row.line.covers: row for row in game.tables[name].rows}
    lines = (paid.ranking.read(n).covers if paid.ranking else frozenset([n]) for n in paid.lines)
    whole = (rows[line] for line in lines if line in rows)
    odds = [(row.typed, row.pays) for row in whole if isinstance(row.pays, Fraction)]
    for (higher, more), (lower, less) in pairwise(odds):
        if less > more:
            problem = f"pays more than {higher}, a higher hand: check both against the felt"
            yield BadKey((lower,), problem)


def holes(game: "Game", name: str) -> Iterator[BadKey]:
    """Hands that pay nothing, although a lower one does."""
    paid, table = game.paid[name], game.tables[name]
    if paid.ranking is None or any(row.line.order[0] >= len(paid.lines) for row in table.rows):
        return  # its lines have no order
    lowest = max(table.rows, key=lambda row: row.line.order)
    possible = _possible(game, paid)
    for line in paid.lines[: lowest.line.order[0]]:
        hands = paid.ranking.read(line).covers & possible
        if hands and not any(map(table.row, hands)):
            yield BadKey((), f"pays {lowest.typed} but not {line}: add its odds")


def _line(game: "Game", paid: Wager | Award, typed: str) -> Line:
    if paid.ranking is None:  # the game judges it in its own way, and names its own lines
        if typed not in paid.lines:
            raise BadInput(f"unknown hand; {suggest(typed, paid.lines)}")
        return Line(game.line_label(typed), frozenset([typed]), (paid.lines.index(typed),))
    line = paid.ranking.read(typed)
    if not line.covers & _possible(game, paid):
        if BEATEN in paid.cards and line.covers & paid.ranking.possible(_size(game, paid)):
            raise BadInput("can never be beaten, and a tie loses: remove it")
        raise BadInput(f"can't occur on {counted(_size(game, paid), 'card')}: check its rank")
    return line


def _size(game: "Game", paid: Wager | Award) -> int:
    return len(game.places_of(("seat", "board") if BEATEN in paid.cards else paid.cards))


def _possible(game: "Game", paid: Wager | Award) -> frozenset[str]:
    assert paid.ranking
    hands = paid.ranking.possible(_size(game, paid))
    return hands - {"straight_flush A"} if BEATEN in paid.cards else hands


def _check_shares(table: Mapping[str, Pay], *, progressive: bool) -> None:
    shares = [line for line, pays in table.items() if isinstance(pays, Share)]
    if shares and not progressive:
        raise BadKey((shares[0],), "is a share of a meter, and this wager has no meter")
    if progressive and not shares:
        raise BadInput("pays nothing from its meter: give a line a share, such as 100%")
