"""A card or key that may lock bets waits here for the sensors, with all that follows it.

Debouncing reports chips late. So the daemon has each bank catch up, and then says `Settled`. What
has waited is taken in the order in which it happened on the felt: chips that were down before the
card count, and later ones don't.
"""

from collections.abc import Callable

from controller import words
from controller.games.layout import SHOWDOWN
from controller.table.chips.paying import is_checking
from controller.table.events import RefusedEvent
from controller.table.inputs import Chips, Draw, Input, Press, Settled, Waiting
from controller.table.state import Refusal, Table

Take = Callable[[Table, Input], None]


def receive(table: Table, input: Input, take: Take) -> None:
    """Queue the input or `take` it, after whatever it lets out of the queue."""
    if isinstance(input, Settled):
        _drain(table, take, input.covers, confirmed=not input.timed_out)
    elif isinstance(input, (Draw, Press, Chips)) and (table.waiting or _may_lock(table, input)):
        table.waiting.append(input)
    else:
        if table.waiting:  # nothing else can wait, so the lock takes what is known now
            _drain(table, take, input.ms, confirmed=False)
        take(table, input)


def in_felt_order(waiting: list[Waiting]) -> list[Waiting]:
    return sorted(waiting, key=_happened)


def _happened(input: Waiting) -> tuple[int, bool]:
    # Chips count from the last moment that the spot read otherwise.
    return (input.since, True) if isinstance(input, Chips) else (input.ms, False)


def _may_lock(table: Table, input: Waiting) -> bool:
    if isinstance(input, Chips) or table.deck.count:
        return False
    if table.open_round is None:
        return isinstance(input, Draw) and table.void_until is None
    if is_checking(table):  # the last losing stake may have been taken just before the key
        return isinstance(input, Press)
    return table.open_round.decision is not None


def _must_wait(table: Table, input: Waiting) -> bool:
    """Nothing stays behind at the showdown, where it would pass for having come after it."""
    return table.step != SHOWDOWN and _may_lock(table, input)


def _drain(table: Table, take: Take, covers: int, *, confirmed: bool) -> None:
    queue = in_felt_order(table.waiting)
    table.waiting, shown = [], table.step == SHOWDOWN
    while queue and (queue[0].ms <= covers or not _must_wait(table, queue[0])):
        input = queue.pop(0)
        try:
            if isinstance(input, Press) and table.step == SHOWDOWN and not shown:
                raise Refusal(words.RESULTS_NOT_SHOWING)
            if isinstance(input, Press) and not (confirmed or shown):
                # A card is out whatever we say, but a key can wait: a bet may be lying unseen.
                raise Refusal(words.BETS_UNCONFIRMED)
            take(table, input)
        except Refusal as refusal:
            table.emit("refused", RefusedEvent(do=input.do, why=str(refusal)))
    table.waiting = queue
