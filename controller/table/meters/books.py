"""What each meter stands at, and booking a round on it.

Nothing is booked until the close. Until then a meter shows the round's contributions as they stand,
so a void, a dead hand or a corrected stake has nothing to undo.
"""

from dataclasses import replace
from decimal import Decimal

from controller import words
from controller.games.meter import Ledger, exact_text, rounded_down
from controller.poker.money import percent_text
from controller.table.chips.stakes import closed_wagers
from controller.table.events import BookingEntry, MeterEvent
from controller.table.inputs import FloorMeter, SetMeter
from controller.table.state import Linked, Refusal, Table
from controller.table.values import Spot


def standing(table: Table, wager: str) -> Decimal | None:
    """With its fractions of a cent. None for a linked meter that isn't being heard."""
    if not table.game.progressives[wager].linked:
        return _with_round(table, wager).account.meter
    if (linked := table.linked.get(wager)) is None:
        return None
    claim = table.open_round and table.open_round.showdown.claims.get(wager)
    counted = claim and claim.awarded is not None  # a claim takes its round's stakes with it
    return linked.amount + (0 if counted else linked.contribution * _staked(table, wager))


def shown(table: Table, wager: str) -> str | None:
    amount = standing(table, wager)
    return None if amount is None else f"{rounded_down(amount, table.setup.currency.places):f}"


def stakes_in_action(table: Table, wager: str) -> int:
    if table.open_round is None or wager in closed_wagers(table):
        return 0
    bets = table.round.bets
    return sum(bets.has(Spot(seat, wager)) for seat in bets.seats if seat not in bets.returned)


def close_round(table: Table, *, void: bool) -> None:
    for wager, terms in table.game.progressives.items():
        if terms.linked:
            _close_linked(table, wager, void=void)
        elif not void and stakes_in_action(table, wager):
            ledger = _with_round(table, wager)
            ledger.pay(table.round.showdown.hits.get(wager, {}))
            _book(table, wager, ledger)


def set_meter(table: Table, ruling: SetMeter) -> None:
    wager, currency = table.progressive(ruling.wager), table.setup.currency
    terms, label = table.game.progressives[wager], table.game.labels[wager]
    if terms.linked:
        raise Refusal(words.METER_IS_THE_FLOOR_S.format(label=label))
    if ruling.amount < (seed := currency.minor(terms.seed)):
        raise Refusal(words.BELOW_THE_SEED.format(label=label, seed=currency.spoken(seed)))
    ledger = _with_round(table, wager)
    ledger.correct(Decimal(currency.text(ruling.amount)))
    _book(table, wager, ledger)


def hear_floor(table: Table, heard: FloorMeter) -> None:
    if heard.amount is None:
        table.linked.pop(heard.wager, None)
    else:
        table.linked[heard.wager] = Linked(heard.amount, heard.contribution)


def _staked(table: Table, wager: str) -> Decimal:
    stake = table.game.wagers[wager].stake or 0
    return Decimal(table.setup.currency.text(stake * stakes_in_action(table, wager)))


def _with_round(table: Table, wager: str) -> Ledger:
    terms, places = table.game.progressives[wager], table.setup.currency.places
    ledger = Ledger(table.meters.get(wager), terms, places)
    ledger.contribute(_staked(table, wager))
    return ledger


def _book(table: Table, wager: str, ledger: Ledger) -> None:
    places = table.setup.currency.places
    entries: list[BookingEntry] = []
    for kind, amount, seat in ledger.bookings:
        entries.append({"kind": kind, "amount": exact_text(amount, places)})
        if seat:
            part = table.round.showdown.hits[wager][seat]
            entries[-1] |= {"seat": seat, "share": percent_text(part)}
    account = {name: exact_text(total, places) for name, total in vars(ledger.account).items()}
    table.emit("meter", {**_event(table, wager, entries), "account": account})
    table.meters[wager] = ledger.account


def _close_linked(table: Table, wager: str, *, void: bool) -> None:
    """The floor books it from this record, and corrects any claim that it doesn't bear out."""
    showdown, text = table.round.showdown, table.setup.currency.text
    claim, hits = showdown.claims.get(wager), {} if void else showdown.hits.get(wager, {})
    entries: list[BookingEntry] = [
        {
            "kind": "share",
            "amount": text(claim.amounts[seat]),
            "seat": seat,
            "share": percent_text(part),
            "keyed": seat in claim.keyed,
        }
        for seat, part in sorted(hits.items())
        if claim
    ]
    event = _event(table, wager, entries)
    event["stakes"] = 0 if void else event["stakes"]
    if claim and hits:
        event["claim"] = claim.number
    if event["stakes"] or claim:
        table.emit("meter", event)
    if not void and wager in table.linked and (amount := standing(table, wager)):
        table.linked[wager] = replace(table.linked[wager], amount=amount)  # until the floor says


def _event(table: Table, wager: str, entries: list[BookingEntry]) -> MeterEvent:
    event = MeterEvent(
        round=table.open_round.number if table.open_round else None,
        wager=wager,
        label=table.game.labels[wager],
        linked=table.game.progressives[wager].linked,
        stakes=stakes_in_action(table, wager),
        entries=entries,
    )
    if table.open_round and (amount := shown(table, wager)):
        event["shown"] = amount
    return event
