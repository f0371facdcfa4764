"""Freezes what this version stores and offers, under tests/fixtures: `make freeze`."""

import json
import lzma
import os
import random
import signal
import subprocess
import tarfile
import tempfile
from datetime import timedelta
from pathlib import Path

import yaml

from controller import __version__
from controller.audit import sealed
from controller.audit.proving.source import StateSource
from controller.audit.state_dir import StateDir
from controller.audit.writing.archive import archive
from controller.backup.taking import take_backup
from controller.floor.admin import enroll, migrate
from controller.floor.database import Database
from controller.floor.shipping import Shipper
from controller.games.catalog import GAMES
from controller.table import inputs as i
from hardware_sim import postgres
from hardware_sim.bench import Layout, virtual_table
from hardware_sim.player import play_on
from hardware_sim.scenario import load_scenario
from tests import logs
from tests.pit import HOLDEM, MISSISSIPPI, STUD, THREE_CARD
from tests.releases.frozen import FIXTURES
from tests.releases.interface import interface
from tests.releases.readings import read_state
from tests.simulation import model
from tests.simulation.faults import TABLES, Simulation

SCENARIOS = Path(__file__).parents[1] / "scenarios"
TABLE_NAMES = {HOLDEM: "H1", STUD: "S1", THREE_CARD: "T1", MISSISSIPPI: "M1"}
ROUNDS = 4  # with mistakes, and as many wild ones, under each set of house options

# The steps that leave a round open, and those with which a later release finishes it.
OPEN_ROUNDS = {
    HOLDEM: (
        """
        - chips: {seat: 1, ante: 5, blind: 10, five_card_bonus: 5}
        - draw: Ah 5c Kc 9h Kd
        - supervisor: {do: burn_card, at: 2}
        - supervisor: {do: set_stake, seat: 1, spot: blind, amount: 5}
        - chips: {seat: 1, play: 20}
        - draw: 2h 7h
        """,
        """
        - supervisor: {do: resume}
        - draw: Jh 3c 4s
        - press: next
        - expect: {step: showdown, held: false, net: {1: 67.50}}
        - press: next
        """,
    ),
    STUD: (
        """
        - chips: {seat: 1, ante: 10, bonus: 1}
        - draw: 9c As 9d Kd Qs 4h 7c 4s 5d 2c 3h
        - supervisor: {do: burn_card, at: 5}
        - chips: {seat: 1, exchange: 10}
        - draw: 2c
        - chips: {seat: 1, exchange: 0}
        """,
        """
        - supervisor: {do: resume}
        - draw: 9h
        - chips: {seat: 1, bet: 20}
        - press: next
        - expect: {step: showdown, held: false, net: {1: 139}}
        - press: next
        """,
    ),
    THREE_CARD: (
        """
        - chips: {seat: 1, ante: 10, pair_plus: 5}
        - draw: Ac 5c Kh 2d
        - supervisor: {do: burn_card, at: 3}
        """,
        """
        - supervisor: {do: resume}
        - draw: 6d 3h 7s
        - chips: {seat: 1, play: 10}
        - press: next
        - expect: {step: showdown, held: false, net: {1: 20}}
        - press: next
        """,
    ),
    MISSISSIPPI: (
        """
        - chips: {seat: 1, ante: 10}
        - draw: Kc Kd
        - chips: {seat: 1, third_street: 20}
        - draw: 8h
        - supervisor: {do: set_stake, seat: 1, spot: third_street, amount: 30}
        - chips: {seat: 1, third_street: 30, fourth_street: 30}
        """,
        """
        - supervisor: {do: resume}
        - draw: Qh
        - chips: {seat: 1, fifth_street: 30}
        - draw: Kh
        - expect: {step: showdown, held: false, net: {1: 300}}
        - press: next
        """,
    ),
}


def main():
    target = FIXTURES / __version__
    if (target / "interface.txt").exists():
        raise SystemExit(f"{__version__} is frozen already, and a frozen release is never remade")
    target.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_CACHE_HOME"] = scratch
        states = {game: deal(game, Path(scratch, game)) for game in GAMES}
        (target / "floor.sql.xz").write_bytes(lzma.compress(floor_dump(states)))
        for game, state in states.items():
            folder = state.root.parent
            (folder / "readings.json").write_text(json.dumps(read_state(state.root)))
            with tarfile.open(target / f"{game}.tar.xz", "w:xz") as tar:
                tar.add(folder, ".")
    (target / "interface.txt").write_text("".join(f"{x}\n" for x in sorted(set(interface()))))


def deal(game, folder):
    state, table = StateDir(folder / "state"), TABLE_NAMES[game]
    simulate(game, state, table)
    for scenario in map(load_scenario, sorted(SCENARIOS.glob("*.yaml"))):
        if scenario.game.name == game:
            timing = scenario.script.timing.model_dump()
            with running(scenario.script, state, table, timing=timing) as bench:
                play_on(bench, scenario)
                tidy(bench)
    with running(Layout(game=game), state, table) as bench:
        [seat, *_] = logs.records(bench, "round_closed")[0]["summary"]["seats"]
        bench.supervisor("amend", round=1, seat=seat["seat"], pay="12.50", reason="Underpaid")
        keep_a_day(bench)
    with running(Layout(game=game), state, table) as bench:
        for name, steps in zip(("open", "finish"), OPEN_ROUNDS[game], strict=True):
            script = {"game": game, "steps": yaml.safe_load(steps)}
            (folder / f"{name}.yaml").write_text(yaml.safe_dump(script, sort_keys=False))
        assert play_on(bench, load_scenario(folder / "open.yaml")) is None
        bench.stop(signal.SIGKILL)
    assert not take_backup(state, folder / "table.backup", [], lambda _: None).problems
    move_to_archive(state, folder / "archive")
    return state


def simulate(game, state, table):
    """The files are kept small, so that there are some to archive."""
    sealed.FILE_BYTES = 80_000
    with state.locked():
        for seed, rules in enumerate(rules for name, rules in TABLES if name == game):
            pit = Simulation(random.Random(seed), state, game, rules, table=table)
            pit.take(i.Configure, setup=pit.setup)
            for _ in range(ROUNDS):
                pit.play_round()
                pit.play_round(wild=True)
            pit.dealer("count", what="deck")
            pit.draw(model.DECK[seed:])
            pit.press()
            pit.recorder.seal()
            pit.press()
            pit.recorder.seal()
            pit.recorder.commit()
            pit.recorder.journal.publish()
            pit.recorder.journal.close()


def keep_a_day(bench):
    """With every kind of entry, and a void."""
    if bench.view.get("day") != "open":
        bench.supervisor("open_table", tray={100: 6, 25: 200})
    bench.supervisor("recount", tray={100: 60, 25: 200})
    bench.dealer("seat_player", seat=1, player="7001")
    bench.dealer("buy_in", seat=1, amount=500)
    bench.chips(1, ante=5)
    bench.draw("Ah")
    bench.supervisor("void")
    bench.leave_tidy()
    bench.supervisor("fill", chips={25: 80}, slip="F-7001")
    bench.supervisor("strike", entry=logs.records(bench, "tray")[-1]["entry"])
    bench.supervisor("credit", chips={100: 10}, slip="C-7001")
    bench.supervisor("close_table", tray={100: 45, 25: 200})
    bench.supervisor("open_table", tray={100: 45, 25: 200})
    bench.supervisor("count_drop", amount=500)


def running(layout, state, table, **config):
    return virtual_table(layout, state=str(state.root), table=table, **config)


def tidy(bench):
    bench.plug("shoe")
    if bench.view["step"] != "betting":
        bench.supervisor("void")
    for seat in bench.view["seats"]:
        if seat["state"] == "closed":
            bench.supervisor("close_seat", seat=seat["seat"], closed=False)
    bench.leave_tidy()


def move_to_archive(state, disk):
    disk.mkdir()
    assert list(archive(state.sealed, timedelta(0), disk))
    for link in filter(Path.is_symlink, list(state.sealed.iterdir())):
        moved = os.path.relpath(link.readlink(), state.sealed.resolve())
        link.unlink()
        link.symlink_to(moved)  # relative, so that it holds wherever the fixture is unpacked


def floor_dump(states):
    with postgres.private_postgres() as server:
        database = Database.at(server.dsn())
        migrate(database)
        for game, state in states.items():
            enroll(database, TABLE_NAMES[game], logs.key_of(state), None)
            with database.connect() as db:
                Shipper(StateSource(state)).push(db)
        with database.connect() as db:
            roles = db.execute("SELECT rolname FROM pg_roles WHERE rolname LIKE 'tablectl%'")
            made = "".join(f'CREATE ROLE "{role}";\n' for (role,) in roles).encode()
        return made + subprocess.check_output([postgres.binaries() / "pg_dump", server.dsn()])


if __name__ == "__main__":
    main()
