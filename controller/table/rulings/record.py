"""Every ruling goes on record with the values that it changed."""

from controller import words
from controller.table import results
from controller.table.chips import paying, stakes
from controller.table.events import Event, RulingEvent
from controller.table.holds import holds
from controller.table.inputs import AnyRuling, OnRound
from controller.table.meters import books
from controller.table.script import Handler
from controller.table.state import Refusal, Table
from controller.table.steps.kind import kind_now


def rule(table: Table, ruling: AnyRuling, handler: Handler) -> None:
    round = table.open_round
    if isinstance(ruling, OnRound) and ruling.round not in (None, round and round.number):
        closed = 1 <= (ruling.round or 0) <= table.rounds
        raise Refusal((words.ROUND_CLOSED if closed else words.NOT_OPEN).format(round=ruling.round))
    if round and ruling.by in round.handled_by:
        raise Refusal(words.OWN_ROUND)
    before, position = facts_of(table), len(table.events)
    handler(table, ruling)
    if table.open_round and table.open_round.at_showdown:
        results.review(table, after_ruling=True)
        paying.check(table)

    after = facts_of(table)
    changed = [name for name in before | after if before.get(name) != after.get(name)]
    record = RulingEvent(
        round=round.number if round else None,
        do=ruling.do,
        by=ruling.by,
        reason=ruling.reason,
        before={name: before.get(name) for name in changed},
        after={name: after.get(name) for name in changed},
    )
    table.events.insert(position, Event("ruling", dict(record)))


def facts_of(table: Table) -> dict[str, object]:
    """Everything that a ruling can change, flat, so that before and after are easy to compare."""
    text, round = table.setup.currency.text, table.open_round
    facts: dict[str, object] = {
        "step": table.step,
        "holds": [hold.kind for hold in holds(table)],
        "suspect_deck": table.deck.suspicion and table.deck.suspicion.code,
        "closed_seats": list(table.felt.closed_seats),
        "by_hand": [str(spot) for spot in table.felt.by_hand],
    }
    facts |= {f"limits {w}": [text(x) for x in ends] for w, ends in stakes.limits(table).items()}
    facts |= {f"reminder {each.number}": each.kind for each in table.day.reminders}
    own = (wager for wager, meter in table.game.progressives.items() if not meter.linked)
    facts |= {f"meter {wager}": books.shown(table, wager) for wager in own}
    if round:
        bets = round.bets
        for wager, claim in round.showdown.claims.items():
            facts |= {f"share {seat}.{wager}": text(won) for seat, won in claim.keyed.items()}
        facts |= {
            "seats": list(bets.seats),
            "folded": sorted(bets.folded),
            "returned": sorted(bets.returned),
        }
        facts |= {f"card {place}": card for place, card in round.cards.items()}
        facts |= round.memory.facts() | kind_now(table).facts(table)
        for spot in filter(bets.has, bets.locks):
            facts[f"stake {spot}"] = text(stakes.stake_of(table, spot)) or "unknown"
            facts[f"toke {spot}"] = text(bets.locks[spot].toke or None)
    return facts
