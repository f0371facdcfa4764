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
    table.emit("incident", round=round and round.number, **describe(incident))


def describe(incident: Incident) -> Json:
    where = {"seat": incident.seat, "spot": incident.spot}
    return {"kind": incident.kind, **{k: v for k, v in where.items() if v}, "text": incident.text}


def holds(table: Table) -> list[Incident]:
    """The incidents that need a supervisor now."""
    round = table.open_round
    if round is None or not round.incidents:
        return []
    holding = _HOLDING.union(table.game.rules.hold_on)
    return [
        incident
        for incident in round.incidents
        if needs_a_ruling(round, incident)
        or (incident.kind in holding and incident.applies and not incident.resumed)
    ]


def needs_a_ruling(round: Round, incident: Incident) -> bool:
    """Whether it holds in a way that `resume` can't lift."""
    if incident.kind not in ("duplicate_card", "unread_card"):
        return False
    read = next(read for read in round.reads if read.entry == incident.cause)
    if incident.kind == "unread_card":
        return read.place in round.unread_needed
    return read.place is not None and read.card in clashing_cards(round)


def clashing_cards(round: Round) -> set[Card]:
    counts = Counter(round.cards.values())
    return {card for card, count in counts.items() if count > 1 and card != UNREAD}


def rejudge_duplicates(round: Round) -> None:
    """A duplicate's hold lifts by itself once a ruling has parted the two cards."""
    for i, incident in enumerate(round.incidents):
        if incident.kind == "duplicate_card":
            if needs_a_ruling(round, incident):
                round.incidents[i] = replace(incident, clashed=True)
            elif incident.clashed:
                round.incidents[i] = replace(incident, applies=False)


def resume(table: Table) -> None:
    round = table.round
    lifted = [incident for incident in holds(table) if not needs_a_ruling(round, incident)]
    round.incidents = [replace(i, resumed=True) if i in lifted else i for i in round.incidents]
