"""A round's meters, as a scenario can have them. It has no floor, so each is the table's own.

`last` is the table just before the round closed.
"""

from collections.abc import Iterator
from decimal import Decimal
from math import ceil

from controller.games.incidents import CLAIMED, SHARE
from controller.games.meter import rounded_down, shares_of
from controller.games.summary import Json
from controller.table.holds import holds
from controller.table.meters import books
from controller.table.state import Table


def with_own_meters(last: Table) -> Json:
    """The rules. A linked meter stands still at its amount, as other tables may have moved it."""
    rules, text = last.setup.rules, last.setup.currency.text
    for wager in _linked(last):
        meter = {"seed": text(_at_the_showdown(last, wager)), "contribution": "0%"}
        bets = rules["side_bets"]
        rules = rules | {"side_bets": bets | {wager: bets[wager] | {"meter": meter}}}
    return rules


def remarks(last: Table) -> Iterator[str]:
    for wager, name in _linked(last).items():
        yield f"{wager} was on the floor's meter {name}. A scenario has no floor, so here it has"
        yield "a meter of its own, which stands still at the amount that the round was paid from."
        if wager in last.round.script.closed:
            yield "It was closed for this round, and a maximum of 0 stands for that."
        if (claim := last.round.showdown.claims.get(wager)) and claim.keyed:
            yield "A supervisor keyed a share while the link was down. Here it is only confirmed."


def opening_steps(opening: Table, last: Table) -> Iterator[tuple[str, Json]]:
    places = opening.setup.currency.places
    for wager, terms in opening.game.progressives.items():
        if terms.linked and wager in last.round.script.closed:
            yield "supervisor", {"do": "set_limits", "spot": wager, "max": 0}
        elif not terms.linked:
            before, after = (books.standing(table, wager) or Decimal() for table in (opening, last))
            # A ruling sets whole cents, so this is the amount that reaches the same cent.
            amount = rounded_down(after, places) - rounded_down(after - before, places)
            if amount != terms.seed:
                yield "supervisor", {"do": "set_meter", "wager": wager, "amount": f"{amount:f}"}


def on_own_meter(input: Json, before: Table) -> Iterator[Json]:
    """An own meter's share is never keyed. What is left of that ruling is its confirmation."""
    if input.get("do") != "key_share":
        yield input
        return
    share = input["seat"], before.progressive(input.get("wager"))
    held = (hold for hold in holds(before) if hold.code in (SHARE, CLAIMED))
    if asked := [hold.number for hold in held if (hold.seat, hold.spot) == share]:
        yield {"do": "resume", "by": input["by"], "reason": input["reason"], "incidents": asked}


def _linked(table: Table) -> dict[str, str]:
    return {name: terms.linked for name, terms in table.game.progressives.items() if terms.linked}


def _at_the_showdown(last: Table, wager: str) -> int:
    """The floor pays from its own figure, which the table may never have heard."""
    currency, claim = last.setup.currency, last.round.showdown.claims.get(wager)
    heard = currency.minor(books.shown(last, wager) or 0) or last.game.wagers[wager].stake or 1
    if not claim or claim.amounts.keys() != claim.hits.keys():
        return heard
    first = min(claim.hits, key=lambda seat: (claim.hits[seat], -seat))
    part, paid = claim.hits[first], sum(claim.amounts.values())
    least = paid if 1 in claim.hits.values() else ceil(claim.amounts[first] / part)

    def pays_the_same(meter: int) -> bool:
        return shares_of(Decimal(meter), claim.hits, places=0) == claim.amounts

    near = range(least, least + ceil(len(claim.hits) / part))
    return next(filter(pays_the_same, (heard, *near)), least)
