"""A supervisor's rulings, each recorded with the values that it changed."""

from dataclasses import replace

from controller.games.layout import Place, Role
from controller.games.summary import Json
from controller.poker.cards import UNREAD
from controller.table import dealing, incidents, lifecycle, refollow, results, stakes
from controller.table import inputs as i
from controller.table.play import play
from controller.table.state import Entry, Event, Refusal, Table


def rule(table: Table, ruling: i.RoundRuling | i.TableRuling) -> None:
    round = table.open_round
    if round and ruling.by in round.handled_by:
        raise Refusal("You dealt this round: another supervisor must rule on it")
    before, position = _facts(table), len(table.events)
    if isinstance(ruling, i.TableRuling):
        _rule_on_table(table, ruling)
    else:
        _rule_on_round(table, ruling)
    if table.open_round and table.open_round.at_showdown:
        results.review(table, after_ruling=True)

    after = _facts(table)
    changed = [name for name in before | after if before.get(name) != after.get(name)]
    record = {
        "round": round and round.number,
        "do": ruling.do,
        "by": ruling.by,
        "reason": ruling.reason,
        "before": {name: before.get(name) for name in changed},
        "after": {name: after.get(name) for name in changed},
    }
    table.events.insert(position, Event("ruling", record))


def _rule_on_round(table: Table, ruling: i.RoundRuling) -> None:
    match ruling:
        case i.Void():
            lifecycle.void(table)
        case i.Resume():
            if table.open_round:
                incidents.resume(table)
        case i.EnterCard():
            _enter_card(table, ruling)
        case i.MissedCard():
            refollow.missed_card(table, ruling.at)
        case i.BurnCard():
            refollow.burn_card(table, ruling.at)
        case i.SetSeats():
            refollow.set_seats(table, ruling.seats)
        case i.SetStake() if _is_fee(table, ruling):
            refollow.set_fee(table, ruling.seat, ruling.amount)
        case _:
            play(table, ruling)


def _is_fee(table: Table, ruling: i.SetStake) -> bool:
    return table.game.wagers[table.spot(ruling.seat, ruling.spot).wager].role is Role.FEE


def _enter_card(table: Table, ruling: i.EnterCard) -> None:
    round = table.round
    if not round.at_showdown:
        raise Refusal("A card is entered at the showdown, when it is face up")
    place = _place_named(table, ruling)
    position = [read.place for read in round.reads].index(place)
    wrong, read = round.cards[place], replace(round.reads[position], card=ruling.card)
    round.reads[position], round.cards[place] = read, ruling.card
    discards = {each.entry for each in round.reads if (each.use, each.card) == ("discard", wrong)}

    def corrected(entry: Entry) -> Entry:
        """The script must name the card rightly too, wherever it names it."""
        input = entry.input
        if isinstance(input, i.Draw) and entry.id in (read.entry, *discards):
            return replace(
                entry, input=replace(input, card=read.card), entered=entry.id == read.entry
            )
        return entry

    round.script.entries = list(map(corrected, round.script.entries))
    round.unread_needed = tuple(other for other in round.unread_needed if other != place)
    round.incidents = [
        replace(incident, applies=False)
        if (incident.kind, incident.cause) == ("unread_card", read.entry)
        else incident
        for incident in round.incidents
    ]
    # Two cards are swapped by way of a clash, so one holds the round and isn't refused.
    if ruling.card in incidents.clashing_cards(round):
        dealing.report_duplicate(
            table, [r for r in round.reads if r.card == read.card and r.place][-1]
        )
    incidents.rejudge_duplicates(round)


def _place_named(table: Table, ruling: i.EnterCard) -> Place:
    round, hand = table.round, ruling.hand or ruling.seat
    if hand is None and ruling.index is None:
        unread = round.unread_needed or [p for p in round.cards if round.cards[p] == UNREAD]
        if not unread:
            raise Refusal("Every card was read: name the place of the one to change")
        return unread[0]
    if hand is None or ruling.index is None or (ruling.hand and ruling.seat):
        raise Refusal("Name a seat or a hand, and the card's index from 1")
    if (place := Place(hand, ruling.index)) not in round.cards:
        raise Refusal(f"No card was dealt to {dealing.place_name(place)}")
    return place


def _rule_on_table(table: Table, ruling: i.TableRuling) -> None:
    felt = table.felt
    if table.open_round:
        raise Refusal("That is done between rounds")
    match ruling:
        case i.CloseSeat():
            seats = set(felt.closed_seats) - {table.seat(ruling.seat)}
            felt.closed_seats = tuple(sorted(seats | {ruling.seat} if ruling.closed else seats))
        case i.KeyByHand():
            wagers = [ruling.spot] if ruling.spot else table.game.wagers
            named = {table.spot(ruling.seat, wager) for wager in wagers}
            spots = set(felt.by_hand) - named
            felt.by_hand = tuple(sorted(spots | named if ruling.by_hand else spots))
        case i.SetLimits():
            if ruling.min is not None and ruling.max is not None and ruling.min > ruling.max:
                raise Refusal("The minimum is above the maximum")
            table.limits[table.spot(1, ruling.spot).wager] = ruling.min, ruling.max
        case i.Amend():
            _amend(table, ruling)


def _amend(table: Table, ruling: i.Amend) -> None:
    if not 1 <= ruling.round <= table.rounds:
        raise Refusal(f"There is no closed round {ruling.round}")
    adjustment = (ruling.pay or 0) - (ruling.collect or 0)
    if adjustment and ruling.seat is None:
        raise Refusal("An adjustment needs a seat")
    table.emit(
        "amendment",
        round=ruling.round,
        seat=None if ruling.seat is None else table.seat(ruling.seat),
        adjustment=table.setup.currency.text(adjustment or None),
        note=ruling.reason,
        by=ruling.by,
    )


def _facts(table: Table) -> Json:
    """Everything that a ruling can change, flat, so that before and after are easy to compare."""
    text, round = table.setup.currency.text, table.open_round
    facts: Json = {
        "step": table.step,
        "holds": [hold.kind for hold in incidents.holds(table)],
        "closed_seats": list(table.felt.closed_seats),
        "by_hand": [str(spot) for spot in table.felt.by_hand],
    }
    facts |= {f"limits {w}": [text(x) for x in ends] for w, ends in stakes.limits(table).items()}
    if round:
        facts |= {
            "seats": list(round.seats),
            "folded": sorted(round.folded),
            "returned": sorted(round.returned),
        }
        facts |= {f"card {place}": card for place, card in round.cards.items()}
        facts |= {f"discard {seat}": number for seat, number in round.discards.items()}
        for spot in filter(round.has_wager, round.locks):
            facts[f"stake {spot}"] = text(stakes.stake_of(table, spot)) or "unknown"
    return facts
