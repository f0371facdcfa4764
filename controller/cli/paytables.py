"""A felt's paytables as `check` prints them, and what a manager should look at twice."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from fractions import Fraction

from controller.cli.printing import print_table
from controller.errors import listed
from controller.games.checks import house_s_own
from controller.games.game import Game
from controller.games.layout import envy_of
from controller.games.settlement import closed_by_limits
from controller.games.tables import holes, out_of_order
from controller.odds.figures import SideBetOdds
from controller.odds.played import followed
from controller.odds.progressives import break_even
from controller.odds.redraw import can_be_drawn_for
from controller.odds.side_bets import side_bet_odds
from controller.poker.money import percent_text
from controller.table.setup import Setup
from controller.view.posted import posted


def print_paytables(game: Game, worst: Mapping[str, Fraction]) -> None:
    """`worst` has each side bet's edge against a player who plays for it alone."""
    sides = side_bet_odds(game)
    for name in filter(game.tables.__contains__, game.paid):
        title = [game.labels[name]]
        if odds := sides.get(name):
            edge, hits = float(odds.house_edge), float(odds.hit_rate)
            title = [
                f"{title[0]}: house edge {edge:.4%}, hits {hits:.2%}",
                *_notes(game, name, odds, worst[name]),
            ]
        print_table(["Hand", ">Pays"], game.posted(name), "\n".join(title))
        if name in game.envy:
            rows = ([row.line.label, _spoken(game, row.pays)] for row in game.envy[name].rows)
            print_table(["Hand", ">Pays"], rows, game.labels[envy_of(name)])


def print_limits(setup: Setup) -> None:
    """In the words of the sign, which is what they are checked against."""
    game = setup.house
    content = posted(setup, game.limits, closed_by_limits(game, game.limits))
    rows = [[each["heading"], each["text"]] for each in content["limits"]]
    rows += [[each["label"], each["limits"]] for each in content["paytables"] if each["limits"]]
    if cap := content["max_payout"]:
        rows.append(["Maximum payout", f"{listed(cap['amounts'])}. {cap['applies_to']}"])
    if rows:
        print_table(["Limit", "Amount"], rows)


def _notes(game: Game, name: str, odds: SideBetOdds, worst: Fraction) -> Iterator[str]:
    if name in game.progressives:
        yield break_even_words(game, name, odds)
        if (terms := game.progressives[name]).contribution is not None:
            stake = game.currency.spoken(game.wagers[name].stake or 0)
            yield (
                f"Of each {stake}, {percent_text(terms.contribution)} goes on the meter and "
                f"{percent_text(terms.reserve or Decimal(0))} to the reserve."
            )
    if game.is_redrawn(name):
        yield "That is with no exchange. Exchanges can lower it."
    elif game.depends_on_play(name):
        yield "That is with no winner folded. Folds can only raise it."
    if can_be_drawn_for(game, name):
        yield f"The edge is {float(worst):.4%} against a player who exchanges for it."
    if name in followed(game):
        yield "`tablectl odds` will give its exact edge under the main game's best play."


def _spoken(game: Game, amount: Decimal) -> str:
    return game.currency.spoken(int(amount.scaleb(game.currency.places)))


def break_even_words(game: Game, name: str, odds: SideBetOdds) -> str:
    terms, even = game.progressives[name], break_even(game, name, odds)
    meter = (
        f"with the meter at its seed of {_spoken(game, terms.seed)}"
        if terms.seed
        else f"and leaves out the meter {terms.linked}, which the floor keeps"
    )
    breaks = (
        "No share is ever won." if even is None else f"It breaks even at {_spoken(game, even)}."
    )
    return f"The edge is for a lone player, {meter}. {breaks}"


def paytable_warnings(game: Game, edges: Mapping[str, Fraction]) -> Iterator[str]:
    """What the table will deal, though it is more often a slip than meant."""
    closed = closed_by_limits(game, game.limits)
    for name in filter(game.tables.__contains__, game.paid):
        label = game.labels[name]
        for slip in (*holes(game, name), *out_of_order(game, name)):
            yield (
                f"{label}: {slip.path[0]} {slip.problem}"
                if slip.path
                else f"{label} {slip.problem}"
            )
        if name in closed:
            yield (
                f"{label} has a maximum of 0, so it keeps its spot and every stake on it is "
                f"returned. To take it off the felt, {_to_drop(game, name)}"
            )
        elif edges.get(name, 0) < 0:
            yield f"{label} gives the player an edge of {float(-edges[name]):.2%}"


def _to_drop(game: Game, name: str) -> str:
    if name in house_s_own(game):
        return "remove it from side_bets"
    return f"write `{name}: none` under side_bets"
