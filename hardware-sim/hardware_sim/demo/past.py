"""The demo floor's last few hours, with something in them for a shift manager to find."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from decimal import Decimal

from controller.audit.proving.source import StateSource
from controller.audit.searching.index import Index
from controller.audit.searching.query import Search
from controller.audit.state_dir import StateDir
from controller.audit.writing.journal import Journal
from controller.audit.writing.recorder import Recorder
from controller.errors import CheckFailed
from controller.games.game import Game
from controller.pit.tray.days import days
from controller.stored import codec
from controller.table.inputs import SignIn
from controller.table.setup import Setup
from hardware_sim.history import (
    DEALERS,
    ROUND_SECONDS,
    SEATS,
    SUPERVISOR,
    history_setup,
    write_history,
)
from hardware_sim.patrons.regulars import seat_regulars

ROUNDS = 120
OPENER = Decimal(50_000)
CHIPS = "100", "25", "5", "1", "0.5", "0.25", "0.01"
REPORT_CASH = 10_000
# By the table's number. One card's two buy-ins pass the threshold only when they are added up.
SEES_CARDS = {1: ["5=sees-both"]}
BUY_IN = {1: 6_000, 2: 5_000}
SHORT_BY = {2: 500}


def write_past(game: Game, number: int, state: StateDir, name: str) -> None:
    """One whole day at the table, and the opening of the next."""
    setup, buy_in = history_setup(game, name), BUY_IN.get(number, 500)
    with _keying(state, setup, time.time() - (ROUNDS + 1) * ROUND_SECONDS) as key:
        key("open_table", tray=_in_chips(OPENER))
        key("seat_player", seat=2, player="7001" if number in BUY_IN else f"71{number:02}")
        key("buy_in", seat=2, amount=buy_in)
    regulars = seat_regulars(SEES_CARDS.get(number, []), game, SEATS)
    write_history(game, ROUNDS, number, state, name, lambda _: None, regulars)
    closer = _in_chips(OPENER - buy_in + _hands_won(state) - SHORT_BY.get(number, 0))
    with _keying(state, setup, time.time()) as key:
        key("close_table", tray=closer)
        key("open_table", tray=closer)


@contextmanager
def _keying(state: StateDir, setup: Setup, now: float) -> Iterator[Callable[..., None]]:
    with state.locked(), closing(Journal(state, lambda: now)) as journal:
        recorder = Recorder(journal, setup)

        def key(do: str, **fields: object) -> None:
            ms = max(recorder.table.now, round(now * 1000))
            if recorder.table.dealer is None:
                recorder.take(SignIn(ms=ms, dealer=DEALERS[0]))
            by = SUPERVISOR["by"] if do.endswith("_table") else DEALERS[0].id
            entry = codec.decode({"do": do, "ms": ms, "by": by, **fields}, setup.currency)
            if refusal := recorder.take(entry).refusal:
                raise CheckFailed(f"the demo's {do} was refused: {refusal}")

        yield key
        recorder.seal()
        recorder.commit()
        journal.publish()


def _hands_won(state: StateDir) -> Decimal:
    source = StateSource(state)
    source.name = "the demo's past"  # a passing copy, so its index is left in nobody's cache
    index = Index(source)
    index.refresh()
    return Decimal(days(index, Search())[-1]["computed_win"] or 0)


def _in_chips(amount: Decimal) -> dict[str, int]:
    tray = {}
    for value in CHIPS:
        count, amount = divmod(amount, Decimal(value))
        tray[value] = int(count)
    return tray
