"""Raising incidents, and which of them hold the round."""

from collections import Counter
from dataclasses import replace

from controller.games.rules import IncidentKind
from controller.games.summary import Json
from controller.poker.cards import UNREAD, Card
from controller.table.state import Incident, Round, Table

_HOLDING: set[IncidentKind] = {
    "invalid_bet",
    "duplicate_card",
    "extra_card",
    "gap",
    "fault",
    "large_payout",
}


def report(table: Table, incident: Incident) -> None:
    """Put an incident on record, once. One between rounds belongs to no round."""
    round = table.open_round
    if round:
        for i, earlier in enumerate(round.incidents):
            if earlier.key == incident.key:
                round.incidents[i] = replace(earlier, applies=True, text=incident.text)
                return
        round.incidents.append(incident)
    table.incidents += 1
    table.emit(
        "incident", number=table.incidents, round=round and round.number, **describe(incident)
    )


def describe(incident: Incident) -> Json:
    where = {"seat": incident.seat, "spot": incident.spot}
    return {"kind": incident.kind, **{k: v for k, v in where.items() if v}, "text": incident.text}


def holds(table: Table) -> list[Incident]:
    """The incidents that need a supervisor now."""
    round = table.open_round
    if round is None or not round.incidents:
        return []
    holding, stuck = _HOLDING.union(table.game.rules.hold_on), needing_a_ruling(round)
    return [
        incident
        for incident in round.incidents
        if incident in stuck
        or (incident.kind in holding and incident.applies and not incident.resumed)
    ]


def needing_a_ruling(round: Round) -> set[Incident]:
    """The holds that `resume` can't lift: unread cards that matter, and cards that clash."""
    clashing = clashing_cards(round)
    causes: dict[str, set[int]] = {
        "unread_card": {read.entry for read in round.reads if read.place in round.unread_needed},
        "duplicate_card": {r.entry for r in round.reads if r.place and r.card in clashing},
    }
    return {each for each in round.incidents if each.cause in causes.get(each.kind, ())}


def clashing_cards(round: Round) -> set[Card]:
    counts = Counter(round.cards.values())
    return {card for card, count in counts.items() if count > 1 and card != UNREAD}


def rejudge_duplicates(round: Round) -> None:
    """A duplicate's hold lifts by itself once a ruling has parted the two cards."""
    stuck = needing_a_ruling(round)
    for i, incident in enumerate(round.incidents):
        if incident.kind == "duplicate_card":
            if incident in stuck:
                round.incidents[i] = replace(incident, clashed=True)
            elif incident.clashed:
                round.incidents[i] = replace(incident, applies=False)


def resume(table: Table) -> None:
    round = table.round
    lifted = set(holds(table)) - needing_a_ruling(round)
    round.incidents = [replace(i, resumed=True) if i in lifted else i for i in round.incidents]
