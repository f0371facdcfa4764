"""What a ruling would do, for the supervisor to see before confirming it.

A preview costs nothing and isn't logged, so before the showdown it must tell nothing of any card:
cards go by their numbers, and no result is given, even if the ruling would reach one.
"""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import replace

from controller import words
from controller.errors import listed
from controller.games.settlement import SeatResult
from controller.games.summary import RoundSummary, result_summary
from controller.games.wording import action_words
from controller.poker.cards import UNREAD, Card
from controller.table import machine
from controller.table.chips import assuming
from controller.table.chips.collected import collected
from controller.table.holds import holds, holds_only_the_close
from controller.table.inputs import Amend, AnyRuling, Draw, MissedCard, Void
from controller.table.round import Incident, Read, Showdown
from controller.table.rulings.record import facts_of
from controller.table.state import Table
from controller.table.values import Spot
from controller.view.cautions import cautions, of_void
from controller.view.changes import NONE, changes, label, money, spot_name
from controller.view.shapes import Change, Preview


def preview(table: Table, ruling: AnyRuling, closed: RoundSummary | None = None) -> Preview:
    """Raises Refusal as the ruling would. `closed` is the round that an amendment names."""
    changed, warnings = _effect(table, ruling, closed)
    order_matters = False
    if isinstance(ruling, MissedCard):
        other = replace(ruling, first="card" if ruling.first == "chips" else "chips")
        taken = machine.apply(_sealed(table), other).refusal is None
        order_matters = taken and _effect(table, other, closed)[0] != changed
    number = table.open_round.number if table.open_round else None
    seen = hashlib.sha256(json.dumps([number, changed, warnings]).encode()).hexdigest()[:16]
    return Preview(
        round=number, changes=changed, warnings=warnings, order_matters=order_matters, seen=seen
    )


def _effect(
    table: Table, ruling: AnyRuling, closed: RoundSummary | None
) -> tuple[list[Change], list[str]]:
    before, round = _sealed(table), table.open_round
    after = before.copy()
    machine.advance(after, ruling)
    if round and after.open_round is None:
        return _void(table), list(of_void(table))
    showing = bool(round and round.at_showdown)
    if round and not showing:
        _unsettle(after, _duplicates(table))
    cards = after.round.cards if showing else None
    found = changes(table.game, _facts(before, showing), _facts(after, showing), cards)
    found += [
        *_missed(before, after),
        *_places(before, after, showing),
        *_holds(before, after),
        *_between(before, ruling),
    ]
    warnings = list(cautions(before, after, ruling, closed))
    for hold in () if showing else _duplicates(table).intersection(holds(table)):
        read = next(read for read in after.round.reads if read.entry == hold.cause)
        if after.round.script.entries[after.round.script.position(read.entry)].burned:
            found.append(_lifted(hold))
        else:
            warnings.append(words.DUPLICATE_SEALED.format(**hold.facts))
    return found, sorted(warnings)


def _duplicates(table: Table) -> set[Incident]:
    round = table.open_round
    if round is None or round.at_showdown:
        return set()
    from_deck = {read.entry for read in round.reads if read.from_deck}
    return {i for i in round.incidents if i.kind == "duplicate_card" and i.cause in from_deck}


def _sealed(table: Table) -> Table:
    """With no card that matches another, but a discard, which matches its seat's first.

    Otherwise, trying one burn after another would find where the twin lies.
    """
    round = table.open_round
    if round is None or round.at_showdown:
        return table
    duplicates, dealt = _duplicates(table), [read for read in round.reads if read.place]
    masks = {each.cause: UNREAD for each in duplicates}
    for read in round.reads:
        if not read.from_deck:
            masks[read.entry] = _first_of_its_hand(read.card, dealt)
    table = table.copy()
    round, script = table.round, table.round.script
    round.incidents = [each for each in round.incidents if each not in duplicates]
    script.entries = [
        e._replace(input=Draw(ms=e.input.ms, card=masks[e.id])) if e.id in masks else e
        for e in script.entries
    ]
    return table


def _first_of_its_hand(card: Card, dealt: list[Read]) -> Card:
    hands = [(read.place.hand, read.card) for read in dealt if read.place]
    hand = next(hand for hand, each in hands if each == card)
    return next(each for other, each in hands if other == hand and each != UNREAD)


def _unsettle(after: Table, duplicates: set[Incident]) -> None:
    """Take back whatever came of looking at the cards."""
    round, masked = after.round, {("unread_card", each.cause) for each in duplicates}
    round.showdown = Showdown()
    round.incidents = [
        i
        for i in round.incidents
        if not holds_only_the_close(i) and (i.kind, i.cause) not in masked
    ]


def _facts(table: Table, showing: bool) -> dict[str, object]:
    hidden = ("holds",) if showing else ("holds", "card ", "discard ")
    facts = {name: fact for name, fact in facts_of(table).items() if not name.startswith(hidden)}
    if round := table.open_round:
        for seat, result in round.showdown.results.items():
            facts[f"seat {seat}'s result"] = _result(table, result)
        for spot in filter(round.bets.has, round.bets.locks):
            if facts[f"stake {spot}"] == "unknown":
                facts[f"stake {spot}"] = _unknown(table, spot)
    return facts


def _unknown(table: Table, spot: Spot) -> str:
    size, amount = table.round.bets.locks[spot].size, assuming.assumed(table, spot)
    if amount:
        return f"{table.setup.currency.spoken(amount)}, assumed"
    if size and spot.wager in table.game.stays:
        return f"{listed(size.multiples, 'or')} times the Ante"
    return "unknown"


def _result(table: Table, result: SeatResult) -> str:
    """In money if it can be, and otherwise in odds. Only a gross figure is a "win"."""
    if all(wager.verdict.result == "returned" for wager in result.wagers.values()):
        return "returned"
    if (net := (result.assumed or result).net) is not None:
        amount = table.setup.currency.spoken(abs(net))
        said = f"up {amount} net" if net > 0 else f"down {amount} net" if net else "even"
        return f"{said}, assumed" if result.assumed else said
    wagers = result_summary(result, table.setup.currency)["wagers"]
    return ", ".join(f"{label(table.game, n)} {action_words(w)}" for n, w in wagers.items())


def _places(before: Table, after: Table, showing: bool) -> Iterator[Change]:
    """Who has which cards, by their numbers. At the showdown, hands go by their faces instead."""

    def numbers(table: Table) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for number, read in enumerate(table.round.reads if table.open_round else (), 1):
            if not (read.place and showing):
                name = words.hand_name(read.place.hand) if read.place else words.USES[read.use]
                found.setdefault(name, []).append(number)
        return found

    def said(cards: list[int] | None) -> str:
        return words.cards_name(cards) if cards else NONE

    old, new = numbers(before), numbers(after)
    for name in sorted(
        old | new, key=lambda name: (name in words.USES.values(), name[0] != "s", name)
    ):
        if old.get(name) != new.get(name):
            yield Change(
                what=name.capitalize(), before=said(old.get(name)), after=said(new.get(name))
            )


def _missed(before: Table, after: Table) -> Iterator[Change]:
    """Where new cards land. The numbers of a hand's cards can't show that."""
    known = {read.entry for read in before.round.reads} if before.open_round else set()
    for number, read in enumerate(after.round.reads if after.open_round else (), 1):
        if read.entry not in known:
            went = words.place_name(read.place) if read.place else words.USES[read.use]
            yield Change(what=f"Card {number}", before="unseen", after=went)


def _holds(before: Table, after: Table) -> Iterator[Change]:
    old, new = ({hold.number: hold for hold in holds(table)} for table in (before, after))
    yield from (_lifted(hold) for number, hold in old.items() if number not in new)
    for number, hold in new.items():
        if number not in old:
            yield Change(what=hold.text, before="no hold", after="held")


def _lifted(hold: Incident) -> Change:
    return Change(what=hold.text, before="held", after="lifted")


def _void(table: Table) -> list[Change]:
    round = table.round
    found = [Change(what=f"Round {round.number}", before="open", after="void")]
    for seat in round.bets.playing:
        result = round.showdown.results.get(seat)
        was = _result(table, result) if result else "in action"
        found.append(Change(what=f"Seat {seat}", before=was, after="every wager returned"))
    for spot, stake in sorted(collected(table).items()):
        amount = table.setup.currency.spoken(stake) if stake else "the stake"
        what = spot_name(table.game, str(spot))
        found.append(Change(what=what, before="collected", after=f"give back {amount}"))
    return found


def _between(table: Table, ruling: AnyRuling) -> Iterator[Change]:
    """What these do is in no fact of the table."""
    if isinstance(ruling, Void):
        unclear = table.strays or table.void_until or table.doubt
        yield Change(
            what=words.ONLY_STRAYS, before="in doubt" if unclear else NONE, after="cleared"
        )
    if isinstance(ruling, Amend):
        what, net = f"Round {ruling.round}", (ruling.pay or 0) - (ruling.collect or 0)
        amount = money(table.game, table.setup.currency.text(abs(net)))
        done = f"pay {amount} to" if net > 0 else f"collect {amount} from"
        yield Change(
            what=what, before="closed", after=f"{done} seat {ruling.seat}" if net else "noted"
        )
