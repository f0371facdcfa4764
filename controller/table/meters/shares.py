"""Shares of a meter at the showdown: what they come to, and who must confirm them.

A supervisor confirms every share. On a linked meter that makes a claim, for all of the round's
shares together, and the close then waits for the floor to award it. If a ruling changes who has
won, the next claim takes the place of the last.
"""

from collections.abc import Iterator
from dataclasses import replace

from controller import words
from controller.games.incidents import CLAIMED, SHARE
from controller.games.meter import Hits, shares_of
from controller.poker.money import percent_text
from controller.table.events import ClaimEvent
from controller.table.holds import report, withdraw
from controller.table.inputs import FloorAward, KeyShare
from controller.table.meters import books
from controller.table.round import Claim, Incident
from controller.table.state import Refusal, Table


def amounts(table: Table, wager: str, hits: Hits) -> dict[int, int]:
    """A linked meter's are unknown until the floor or a supervisor gives them."""
    if table.game.progressives[wager].linked:
        claim = _claim_for(table, wager, hits)
        return claim.amounts if claim else {}
    currency, meter = table.setup.currency, books.standing(table, wager)
    assert meter is not None
    won = shares_of(meter, hits, currency.places)
    return {seat: currency.minor(amount) for seat, amount in won.items()}


def judge(table: Table) -> None:
    """Hold the close for each share that is showing, and claim those that have been confirmed."""
    round = table.round
    withdraw(round, [each for each in round.incidents if each.code in (SHARE, CLAIMED)])
    for wager, hits in round.showdown.hits.items():
        raised = [report(table, each) for each in _incidents(table, wager, hits)]
        confirmed = sum(each.resumed for each in raised) == len(hits)
        if confirmed and table.game.progressives[wager].linked:
            _claim(table, wager, hits)
            for incident in _incidents(table, wager, hits):
                report(table, incident)


def open_claims(table: Table) -> Iterator[ClaimEvent]:
    """Those that the floor has yet to answer. A keyed one is still asked, to keep its turn."""
    for wager, hits in table.open_round.showdown.hits.items() if table.open_round else ():
        if (claim := _claim_for(table, wager, hits)) and claim.awarded is None:
            yield _as_event(table, wager, claim)


def take_award(table: Table, award: FloorAward) -> None:
    claims = table.round.showdown.claims
    claim = claims.get(award.wager)
    asked = claim and (table.round.number, claim.number, claim.hits.keys(), claim.awarded)
    if claim is None or asked != (award.round, award.claim, award.shares.keys(), None):
        raise Refusal(words.NO_SUCH_CLAIM)
    claims[award.wager] = replace(claim, awarded=dict(award.shares))


def key_share(table: Table, ruling: KeyShare) -> None:
    round, wager = table.round, table.progressive(ruling.wager)
    hits, label = round.showdown.hits.get(wager, {}), table.game.labels[wager]
    if table.dealt_seat(ruling.seat) not in hits or ruling.seat not in round.showdown.results:
        raise Refusal(words.NO_SHARE.format(seat=ruling.seat, label=label))
    claim = _claim_for(table, wager, hits)
    keyed = bool(claim and ruling.seat in claim.keyed)
    if not keyed and ruling.seat in amounts(table, wager, hits):
        raise Refusal(words.SHARE_IS_KNOWN.format(seat=ruling.seat))
    if not keyed and wager in table.linked:
        raise Refusal(words.LINK_IS_UP)
    if not ruling.amount:
        raise Refusal(words.SHARE_OF_NOTHING)
    claim = _claim(table, wager, hits)
    round.showdown.claims[wager] = replace(claim, keyed={**claim.keyed, ruling.seat: ruling.amount})
    own = {each.key for each in _incidents(table, wager, hits) if each.seat == ruling.seat}
    round.incidents = [replace(i, resumed=True) if i.key in own else i for i in round.incidents]


def _claim_for(table: Table, wager: str, hits: Hits) -> Claim | None:
    claim = table.round.showdown.claims.get(wager)
    return claim if claim and claim.hits == hits else None


def _claim(table: Table, wager: str, hits: Hits) -> Claim:
    claims = table.round.showdown.claims
    if _claim_for(table, wager, hits) is None:
        number = claims[wager].number + 1 if wager in claims else 1
        claims[wager] = Claim(number, hits, books.stakes_in_action(table, wager))
        table.emit("claim", _as_event(table, wager, claims[wager]))
    return claims[wager]


def _as_event(table: Table, wager: str, claim: Claim) -> ClaimEvent:
    return ClaimEvent(
        round=table.round.number,
        wager=wager,
        linked=table.game.progressives[wager].linked or "",
        claim=claim.number,
        stakes=claim.stakes,
        shares={str(seat): percent_text(part) for seat, part in sorted(claim.hits.items())},
    )


def _incidents(table: Table, wager: str, hits: Hits) -> Iterator[Incident]:
    """The cause is what was confirmed, so that a supervisor is asked again if it changes."""
    won, linked = amounts(table, wager, hits), table.game.progressives[wager].linked
    claimed = _claim_for(table, wager, hits) is not None
    for seat in sorted(hits.keys() & table.round.showdown.results.keys(), reverse=True):
        facts = {"share": percent_text(hits[seat]), "label": table.game.labels[wager]}
        facts["amount"] = f", {table.setup.currency.spoken(won[seat])}" if seat in won else ""
        code = CLAIMED if claimed and seat not in won else SHARE
        cause = tuple(sorted(hits.items())) if linked else won[seat]
        yield Incident("large_payout", code, facts, seat, wager, cause)
