"""A small floor that runs by itself, with one progressive linked across its games."""

import random
import tempfile
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from itertools import cycle
from pathlib import Path

from controller.audit.sealed import last_seal
from controller.audit.state_dir import StateDir
from controller.errors import BadInput, CheckFailed
from controller.floor.admin import enroll, migrate
from controller.floor.database import Database
from controller.floor.meters import add_meter, set_meter
from controller.games.catalog import GAMES
from controller.games.side_bets import MeterTerms
from hardware_sim.bench import Bench, Layout, virtual_table
from hardware_sim.console import CONSOLE_USER, console_process
from hardware_sim.demo import mishaps
from hardware_sim.demo.autoplay import Autoplay
from hardware_sim.demo.felt import Felt
from hardware_sim.demo.past import REPORT_CASH, write_past
from hardware_sim.postgres import private_postgres
from hardware_sim.process import Process, free_port

MISHAPS = mishaps.late_bet, mishaps.pinched_bet, mishaps.noisy_cable
MISHAP_CHANCE = 0.015  # at each move

METER, TERMS = (
    "Mega",
    MeterTerms.model_validate({"seed": 10_000, "contribution": "20%", "reserve": "5%"}),
)
OPENING_METER = "48,250.60"
# Any five cards have the same chances, so these games can share a meter.
FIVE_CARDS = {
    "ultimate-holdem": ["seat", "flop"],
    "caribbean-stud": ["seat"],
    "mississippi-stud": ["seat", "board"],
}


def run_floor(tables: int, say: Callable[[str], None]) -> None:
    """Until interrupted."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="tablectl-floor-")))
        dsn = stack.enter_context(private_postgres()).dsn()
        _open_floor(Database.at(dsn))
        port, stopping = free_port(8701), threading.Event()
        console = console_process(["floor", "serve", "--dsn", dsn], folder, port)
        stack.callback(console.stop)
        console.start()
        for number, game in zip(range(1, tables + 1), cycle(GAMES)):
            name, layout, state = f"T{number}", layout_for(game), folder / f"T{number}"
            write_past(layout.house(), number, StateDir(state), name)
            bench = stack.enter_context(virtual_table(layout, table=name, state=str(state)))
            shipper = _shipper(bench, name, Database.at(dsn))
            stack.callback(shipper.stop)
            shipper.start()
            felt = Felt(bench, layout.house(), random.Random())
            say(f"{name} has its players' sign at http://127.0.0.1:{bench.screen.port}/sign")
            player = threading.Thread(target=_play, args=(felt, stopping), daemon=True)
            player.start()
            stack.callback(player.join)
            stack.callback(stopping.set)
        say(f'For the meter\'s account: tablectl floor meters --dsn "{dsn}"')
        login = "user {id}, password {password}".format(**CONSOLE_USER)
        say(f"The floor is at http://127.0.0.1:{port}/ ({login}; Ctrl-C stops it)")
        while not stopping.wait(1):
            console.check_alive()


def _open_floor(database: Database) -> None:
    migrate(database)
    with database.connect() as db:
        add_meter(db, METER, TERMS)
        set_meter(db, METER, OPENING_METER, "The demo's opening meter")


def layout_for(game: str) -> Layout:
    rules = {"report_cash": REPORT_CASH}
    if game not in FIVE_CARDS:
        return Layout(game=game, rules=rules)
    jackpot = {"from": "stud-progressive", "cards": FIVE_CARDS[game], "meter": {"linked": METER}}
    return Layout(game=game, rules={**rules, "side_bets": {"jackpot": jackpot}})


def _shipper(bench: Bench, name: str, database: Database) -> Process:
    seal = last_seal(bench.state.sealed)
    assert seal
    own = {"TABLECTL_DSN": enroll(database, name, seal[0].data["key"], None)}
    where = ["--state", str(bench.state.root), "--live-port", str(bench.screen.port)]
    return Process(["floor", "push", "--follow", *where], bench.folder / "push.log", own)


def _play(felt: Felt, stopping: threading.Event) -> None:
    autoplay, wait = Autoplay(felt), 0.0
    while not stopping.wait(wait):
        with suppress(BadInput, CheckFailed):  # not every mishap can happen at every moment
            if felt.chance.random() < MISHAP_CHANCE:
                felt.chance.choice(MISHAPS)(felt)
            wait = autoplay.move()
