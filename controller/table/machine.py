"""The state machine: `apply(table, input)` is the only way that a table changes.

It has no clock, no I/O and no chance, so recovery and replay are just the recorded inputs, applied
again.
"""

from dataclasses import dataclass

from controller.games.layout import BETTING, SHOWDOWN
from controller.table import actions, deck, fees, lifecycle, outages, results, rulings, watch
from controller.table import inputs as i
from controller.table.incidents import report
from controller.table.play import play, sense
from controller.table.setup import Setup
from controller.table.state import Event, Felt, Incident, Refusal, Table
from controller.table.values import Person


@dataclass(frozen=True)
class Outcome:
    table: Table
    events: list[Event]
    refusal: str | None = None  # if so, the table is as it was


def apply(table: Table, input: i.Input) -> Outcome:
    draft = table.copy()
    try:
        return Outcome(draft, advance(draft, input))
    except Refusal as refusal:
        return Outcome(table, [], str(refusal))


def advance(draft: Table, input: i.Input) -> list[Event]:
    """`apply` without the copy, for replay. After an exception the table must be thrown away."""
    _receive(draft, input)
    events, draft.events = draft.events, []
    return events


def in_parts(table: Table, input: i.Input) -> list[i.Input]:
    """The inputs to apply for something that happened: a card that closes a round is two.

    The seal falls between them. The card belongs to the next round, and must not come out with
    this one.
    """
    closes = (
        isinstance(input, i.Draw)
        and table.step == SHOWDOWN
        and not (table.waiting or table.deck.count or lifecycle.why_not_close(table))
    )
    return [i.Close(ms=input.ms), input] if closes else [input]


def deadline(table: Table) -> int | None:
    """When the table next needs a Tick."""
    if table.waiting:
        return None
    changes = (change.due for change in watch.pending(table).values())
    return min([*changes, *fees.lapses(table)], default=table.void_until)


def _receive(table: Table, input: i.Input) -> None:
    match input:
        case i.Fault():
            _fault(table, input)
        case i.Settled():
            _drain(table, input.covers, confirmed=not input.timed_out)
        case i.Draw() | i.Press() | i.Chips() if table.waiting or _may_lock(table, input):
            table.waiting.append(input)
        case _:
            if table.waiting:  # nothing else can wait, so the lock takes what is known now
                _drain(table, input.ms, confirmed=False)
            _take(table, input)


def _may_lock(table: Table, input: i.Waiting) -> bool:
    if isinstance(input, i.Chips) or table.deck.count:
        return False
    if table.open_round is None:
        return isinstance(input, i.Draw) and table.void_until is None
    return table.open_round.decision is not None


def _drain(table: Table, covers: int, *, confirmed: bool) -> None:
    """Take what has waited for the sensors, in the order in which it happened on the felt."""
    queue = in_felt_order(table.waiting)
    table.waiting = []
    while queue and (queue[0].ms <= covers or not _may_lock(table, queue[0])):
        input = queue.pop(0)
        try:
            if isinstance(input, i.Press) and table.step == SHOWDOWN:
                raise Refusal("The results weren't showing yet")
            if isinstance(input, i.Press) and not confirmed:
                # A card is out whatever we say, but a key can wait: a bet may be lying unseen.
                raise Refusal("The sensors didn't confirm the bets: press NEXT again")
            _take(table, input)
        except Refusal as refusal:
            table.emit("refused", do=input.do, why=str(refusal))
    table.waiting = queue


def in_felt_order(waiting: list[i.Waiting]) -> list[i.Waiting]:
    return sorted(waiting, key=_happened)


def _happened(input: i.Waiting) -> tuple[int, bool]:
    # Debouncing reports chips late. They count from the last moment that the spot read otherwise.
    return (input.since, True) if isinstance(input, i.Chips) else (input.ms, False)


def _take(table: Table, input: i.Input) -> None:
    table.now = max(table.now, input.ms)
    watch.judge_changes(table)
    if table.void_until is not None and table.void_until <= table.now:
        table.void_until = None
    _dispatch(table, input)
    if table.open_round is None:
        outages.doubt_if_blind(table)
    elif table.step == SHOWDOWN and not isinstance(input, i.Chips | i.Tick | i.Ruling):
        results.review(table, after_ruling=False)


def _dispatch(table: Table, input: i.Input) -> None:
    betting = table.step == BETTING
    match input:
        case i.Chips():
            (sense if betting else play)(table, input)
        case i.Draw() if table.deck.count:
            deck.count_card(table, input.card)
        case i.Draw() if betting:
            lifecycle.draw_in_betting(table, input)
        case i.KeyStake() if betting:
            actions.key_stake(table, input)
        case i.Draw() | i.KeyStake() | i.Fold() | i.Discard():
            play(table, input)
        case i.Press():
            _press(table, input)
        case i.Close() if table.step == SHOWDOWN and not lifecycle.why_not_close(table):
            lifecycle.close(table)
        case i.Lost() | i.Found() | i.Damaged() | i.Restart():
            if betting:
                outages.track(table.felt, input)
            else:
                play(table, input)
            outages.judge(table, input)
        case i.RepeatStakes():
            actions.repeat_stakes(table, input)
        case i.StartCount():
            deck.start_count(table, input.what)
        case i.CancelCount():
            table.deck.count = None
        case i.SignIn():
            _hand_over(table, input.dealer)
        case i.SignOut():
            _hand_over(table, None)
        case i.Configure():
            _configure(table, input.setup)
        case _ if isinstance(input, i.RoundRuling | i.TableRuling):
            rulings.rule(table, input)


def _press(table: Table, press: i.Press) -> None:
    if table.last_press is not None and press.ms - table.last_press < table.setup.double_press_ms:
        raise Refusal("Double press ignored")
    if table.deck.count:
        deck.finish_count(table)
    elif table.step == BETTING:
        lifecycle.clear_strays(table)
    elif table.step != SHOWDOWN:
        play(table, press)
    elif why := lifecycle.why_not_close(table):
        raise Refusal(why)
    elif lifecycle.close(table):
        lifecycle.clear_strays(table)
    table.last_press = press.ms


def _hand_over(table: Table, dealer: Person | None) -> None:
    if round := table.open_round:
        # In a round, a dealer may only sign in again, or at a table that has none.
        if dealer is None or (table.dealer and table.dealer.id != dealer.id):
            raise Refusal("Dealers hand over between rounds")
        round.handled_by = tuple(dict.fromkeys((*round.handled_by, dealer.id)))
    table.dealer = dealer


def _configure(table: Table, setup: Setup) -> None:
    if table.open_round:
        raise Refusal("New rules take effect between rounds")
    old, felt = table.setup, table.felt
    if (old.spots, old.currency) != (setup.spots, setup.currency):
        closed = tuple(seat for seat in felt.closed_seats if seat <= setup.seats)
        table.felt = Felt(closed_seats=closed, lost=felt.lost, starting=felt.starting)
        table.last_stakes, table.limits = {}, {}
    if old.house.limits != setup.house.limits:
        table.limits = {}
    table.setup = setup


def _fault(table: Table, fault: i.Fault) -> None:
    """Do as little as possible: any other part of the machine may be what failed."""
    table.now = max(table.now, fault.ms)
    round = table.open_round
    for input in table.waiting:
        if isinstance(input, i.Chips):
            sense(table, input)
            if round:
                round.script.entries.append(round.script.entry(input))
    table.waiting, table.void_until = [], None
    text = "The controller failed on an input, and may have missed a card or chips"
    if round:
        round.changes = {}
    else:
        table.doubt = text
    report(table, Incident("fault", text, cause=table.now))
