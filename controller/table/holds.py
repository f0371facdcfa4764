"""Raising incidents, and which of them hold the round."""

from dataclasses import replace

from controller.games.errata import ASIDE_STAYS_ASIDE, HOLDS_STOP_THE_CLOCK
from controller.games.incidents import CLAIMED, INCIDENTS, Holds
from controller.games.summary import IncidentSummary, Mispayment, Whereabouts
from controller.poker.cards import UNREAD, Card
from controller.table.events import IncidentEvent
from controller.table.inputs import Resume
from controller.table.round import Incident, Round
from controller.table.state import Table


def report(table: Table, incident: Incident) -> Incident:
    """Put an incident on record, once, and give that record. One between rounds has no round."""
    round = table.open_round
    for i, earlier in enumerate(round.incidents if round else ()):
        # The cause is quick to compare, and an old round may have thousands of incidents.
        if earlier.cause == incident.cause and round and earlier.key == incident.key:
            code, facts, money = incident.code, incident.facts, incident.money
            now = replace(earlier, applies=True, code=code, facts=facts, money=money)
            round.incidents[i] = now
            return now
    table.incidents += 1
    incident = replace(incident, number=table.incidents, after=round.script.last_id if round else 0)
    if round:
        round.incidents.append(incident)
    number = round.number if round else None
    event: IncidentEvent = {"number": incident.number, "round": number, **describe(incident)}
    table.emit("incident", event)
    return incident


def withdraw(round: Round, incidents: list[Incident]) -> None:
    """They stay on record, and hold nothing unless they are raised again."""
    round.incidents = [replace(i, applies=False) if i in incidents else i for i in round.incidents]


def describe(incident: Incident) -> IncidentSummary:
    where: Whereabouts = {"seat": incident.seat} if incident.seat else {}
    if incident.spot:
        where["spot"] = incident.spot
    payout: Mispayment = {}
    if money := incident.money:
        payout = {"due": money["due"], "found": money["found"], "put_right": incident.put_right}
    return {"kind": incident.kind, **where, "text": incident.text, **payout}


def holds(table: Table) -> list[Incident]:
    """The incidents that need a supervisor now."""
    round = table.open_round
    if round is None or not round.incidents:
        return []
    stuck, also = needing_a_ruling(round), table.game.rules.hold_on

    def holding(incident: Incident) -> bool:
        always = INCIDENTS[incident.kind].holds in (Holds.RESULTS, Holds.CLOSE)
        return (always or incident.kind in also) and incident.applies and not incident.resumed

    return [each for each in round.incidents if holding(each) or (stuck and each in stuck)]


def holds_only_the_close(incident: Incident) -> bool:
    return INCIDENTS[incident.kind].holds is Holds.CLOSE


def dealer_can_mend(holding: list[Incident]) -> bool:
    return all(hold.kind == "wrong_payout" for hold in holding)


def needing_a_ruling(round: Round) -> set[Incident]:
    """The holds that `resume` can't lift: unread cards that matter, clashes, and open claims."""
    causes: dict[str, set[int]] = {}
    if unread := round.showdown.unread:
        causes["unread_card"] = {read.entry for read in round.reads if read.place in unread}
    if clashing := clashing_cards(round):
        causes["duplicate_card"] = {r.entry for r in round.reads if r.place and r.card in clashing}
    return {
        each
        for each in round.incidents
        if each.cause in causes.get(each.kind, ()) or (each.code == CLAIMED and each.applies)
    }


def clashing_cards(round: Round) -> set[Card]:
    cards = [*round.cards.values()]
    if len({*cards}) == len(cards):
        return set()
    return {card for card in cards if cards.count(card) > 1} - {UNREAD}


def rejudge_duplicates(round: Round) -> None:
    """A duplicate's hold lifts by itself once a ruling has parted the two cards."""
    stuck = needing_a_ruling(round)
    for i, incident in enumerate(round.incidents):
        if incident.kind == "duplicate_card":
            if incident in stuck:
                round.incidents[i] = replace(incident, clashed=True)
            elif incident.clashed:
                round.incidents[i] = replace(incident, applies=False)


def time_holds(table: Table, since: int) -> None:
    """Note when the round comes to be held, or can't see the cards, and when it is free again."""
    round = table.open_round
    if round is None or not table.game.mends(HOLDS_STOP_THE_CLOCK):
        return
    if (table.felt.misses_cards or bool(holds(table))) != round.script.is_held:
        round.script.held.append(since)


def resume(table: Table, ruling: Resume) -> None:
    def is_named(number: int) -> bool:
        return ruling.incidents is None or number in ruling.incidents

    if table.deck.suspicion and is_named(table.deck.suspicion.number):
        table.deck.trust()
    if table.open_round is None or ruling.incidents is not None:
        table.day.reminders = tuple(r for r in table.day.reminders if not is_named(r.number))
    if round := table.open_round:
        lifted = {hold for hold in holds(table) if is_named(hold.number)} - needing_a_ruling(round)
        round.incidents = [replace(i, resumed=True) if i in lifted else i for i in round.incidents]
        if any(hold.kind == "gap" for hold in lifted):
            round.script.resumed_after = round.script.last_id
        if table.game.mends(ASIDE_STAYS_ASIDE):
            round.script.set_aside({hold.cause for hold in lifted if hold.kind == "extra_card"})
