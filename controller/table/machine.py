"""The state machine: `apply(table, input)` is the only way that a table changes.

It has no clock, no I/O and no chance, so recovery and replay are just the recorded inputs, applied
again. One input goes like this:

1. `apply` copies the table, so that the rules can be written as plain changes, and a Refusal
   anywhere leaves the table as it was.
2. The sensor queue keeps back a card or key that may lock bets, until the sensors have settled.
3. The table's clock moves on to the input's time, and whatever was due by then is judged.
4. HANDLERS, below, gives the one function that takes this input in this phase.
5. At the showdown the results are brought up to date, and the payouts checked.

What it caused comes back as events. The phase is BETTING until a card opens a round, PLAY through
the game's own steps, and then SHOWDOWN until the round closes. Within PLAY, whatever differs from
one step to another is asked of its kind, in `steps/`. What is irregular becomes an incident, and
games/incidents.py is the table of those.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, NoReturn

from controller import words
from controller.games.layout import BETTING, SHOWDOWN
from controller.table import dealing, deck, holds, lifecycle, outages, results, sensor_queue, steps
from controller.table import inputs as i
from controller.table.chips import keying, moves, paying, watch
from controller.table.day import entries, players, tray
from controller.table.meters import books, shares
from controller.table.rulings import between_rounds, cards, places, record, wagers
from controller.table.script import Handler, play, scripted
from controller.table.sensor_queue import in_felt_order
from controller.table.state import Event, Refusal, Table
from controller.table.steps.kind import KINDS, kind_now

__all__ = ["Outcome", "advance", "apply", "deadline", "in_felt_order", "in_parts"]


PLAY = "play"


def _ignore(table: Table, input: i.Input) -> None:
    """Only the clock moves."""


def _refuse(why: str) -> Callable[[Table, i.Input], NoReturn]:
    def refuse(table: Table, input: i.Input) -> NoReturn:
        raise Refusal(why)

    return refuse


def _press_in_play(table: Table, press: i.Press) -> None:
    outages.before_key(table)
    play(table, press, dealing.press_next)


steps.load()

# A scripted input joins the round's script, so that a ruling can follow the round again.
_ALWAYS: dict[Any, Handler] = {
    i.Tick: _ignore,
    i.Close: _ignore,
    i.SignIn: lifecycle.hand_over,
    i.SignOut: lifecycle.hand_over,
    i.StartCount: deck.start_count,
    i.CancelCount: deck.cancel_count,
    i.RepeatStakes: keying.repeat_stakes,
    i.Void: lifecycle.void,
    i.Resume: holds.resume,
    i.Lost: outages.take,
    i.Found: outages.take,
    i.Damaged: outages.take,
    i.Restart: outages.take,
    i.FloorMeter: books.hear_floor,
}
_IN_A_ROUND: dict[Any, Handler] = {
    **_ALWAYS,
    i.Draw: dealing.draw,
    i.Chips: scripted(moves.move_chips),
    i.KeyStake: scripted(keying.key_in_round),
    i.Fold: scripted(keying.fold),
    i.Toke: scripted(keying.toke),
    i.Configure: _refuse(words.NEW_RULES_LATER),
    i.SetStake: wagers.set_stake,
    i.DeadHand: wagers.dead_hand,
    i.MissedCard: places.missed_card,
    i.BurnCard: places.burn_card,
    i.SetSeats: places.set_seats,
    **{input: handler for kind in KINDS.values() for input, handler in kind.handlers.items()},
}
HANDLERS: dict[str, dict[Any, Handler]] = {
    BETTING: {
        **_ALWAYS,
        i.Draw: lifecycle.draw_in_betting,
        i.Press: lifecycle.clear_strays,
        i.Chips: Table.sense,
        i.KeyStake: keying.key_in_betting,
        i.Toke: keying.toke,
        i.Configure: lifecycle.configure,
        i.CloseSeat: between_rounds.close_seat,
        i.KeyByHand: between_rounds.key_by_hand,
        i.SetLimits: between_rounds.set_limits,
        i.SetMeter: books.set_meter,
        i.Amend: between_rounds.amend,
        entries.SeatPlayer: players.seat_player,
        entries.BuyIn: tray.buy_in,
        entries.OpenTable: tray.open_table,
        entries.CloseTable: tray.close_table,
        entries.Recount: tray.recount,
        entries.Fill: tray.take_slip,
        entries.Credit: tray.take_slip,
        entries.CountDrop: tray.count_drop,
        entries.Strike: tray.strike,
    },
    PLAY: {
        **_IN_A_ROUND,
        i.Press: _press_in_play,
        i.StartCount: _refuse(words.TOO_EARLY_TO_COUNT),
        i.EnterCard: _refuse(words.TOO_EARLY_TO_ENTER),
        i.KeyShare: _refuse(words.TOO_EARLY_TO_SHARE),
    },
    SHOWDOWN: {
        **_IN_A_ROUND,
        i.Press: lifecycle.close_by_key,
        i.Close: lifecycle.close_by_card,
        i.EnterCard: cards.enter_card,
        i.KeyShare: shares.key_share,
        i.FloorAward: shares.take_award,
    },
}
# A count takes over the shoe and the key, in whichever phase it was started.
COUNTING: dict[Any, Handler] = {i.Draw: deck.count_card, i.Press: deck.finish_count}
_REVIEW_NOTHING = i.Chips, i.Tick, i.FloorMeter, i.Ruling  # a ruling reviews the results itself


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
    last_heard = draft.now  # a restart's hold counts from before the power went
    if isinstance(input, i.Fault):
        outages.fault(draft, input)
    elif isinstance(input, i.Stalled):  # ahead of the queue, whose cards may bring the results
        outages.stall(draft)
    else:
        sensor_queue.receive(draft, input, _take)
    holds.time_holds(draft, last_heard if isinstance(input, i.Restart) else draft.now)
    events, draft.events = draft.events, []
    return events


def in_parts(table: Table, input: i.Input) -> list[i.Input]:
    """The inputs to apply for something that happened: a card that closes a round is two.

    The seal falls between them. The card belongs to the next round, and must not come out with
    this one.
    """
    closes = (
        isinstance(input, i.Draw)
        and _phase(table) == SHOWDOWN
        and not table.deck.count
        and (table.waiting or not lifecycle.why_not_close(table))  # a waiting key may close it
    )
    return [i.Close(ms=input.ms), input] if closes else [input]


def deadline(table: Table) -> int | None:
    """When the table next needs a Tick."""
    if table.waiting:
        return None
    changes = (change.due for change in watch.pending(table).values())
    due = [*changes, *kind_now(table).deadlines(table), *paying.deadlines(table)]
    return min(due, default=table.void_until)


def _phase(table: Table) -> str:
    if table.open_round is None:
        return BETTING
    return PLAY if table.open_round.progress.step else SHOWDOWN


def _take(table: Table, input: i.Input) -> None:
    table.now = max(table.now, input.ms)
    watch.judge_changes(table)
    if table.void_until is not None and table.void_until <= table.now:
        table.void_until = None

    handler = HANDLERS[_phase(table)].get(type(input), _out_of_turn)
    if table.deck.count:
        handler = COUNTING.get(type(input), handler)
    if _phase(table) == PLAY:
        handler = partial(_toward_the_showdown, handler)
    if isinstance(input, i.Ruling):
        record.rule(table, input, handler)
    elif isinstance(input, i.Press):
        _press_once(table, input, handler)
    else:
        handler(table, input)

    if table.open_round is None:
        outages.doubt_if_blind(table)
    elif not isinstance(input, _REVIEW_NOTHING) and table.open_round.at_showdown:
        results.review(table, after_ruling=False)
    paying.check(table)


def _toward_the_showdown(handler: Handler, table: Table, input: i.Input) -> None:
    handler(table, input)
    outages.before_results(table)


def _out_of_turn(table: Table, input: i.Input) -> None:
    raise Refusal(words.BETWEEN_ROUNDS if table.open_round else words.NO_ROUND)


def _press_once(table: Table, press: i.Press, handler: Handler) -> None:
    if table.last_press is not None and press.ms - table.last_press < table.setup.double_press_ms:
        raise Refusal(words.DOUBLE_PRESS)
    handler(table, press)
    table.last_press = press.ms
