import signal
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

import click

from controller.audit.proving.source import Source
from controller.audit.state_dir import StateDir
from controller.cli.options import (
    PATH,
    WholeRange,
    json_option,
    print_json,
    require_extra,
)
from controller.cli.printing import console, print_round
from controller.cli.progress import progress_bar
from controller.cli.simulated_house import rules_option, simulated_house
from controller.cli.sources import fresh_index, with_round
from controller.errors import CheckFailed, counted
from controller.files.schema import under
from controller.table.setup import parse_table_name


@click.group("sim")
def command() -> None:
    """Run the table on simulated hardware.

    \b
    Example:
      tablectl sim play tests/scenarios/holdem-one-press.yaml
    """


@command.command()
@click.argument("files", nargs=-1, required=True, type=PATH)
@click.option("--state", type=PATH, help="Keep the journal in this state directory.")
@json_option
@click.option("--views", type=PATH, help="Write the display's message after each step here.")
def play(files: tuple[Path, ...], state: Path | None, as_json: bool, views: Path | None) -> None:
    """Play scenarios against the real daemon, over virtual wires.

    \b
    Example:
      tablectl sim play tests/scenarios/*.yaml
    """
    from hardware_sim.player import play_scenario
    from hardware_sim.scenario import load_scenario

    _stop_like_ctrl_c()
    scenarios = [load_scenario(file) for file in files]
    failures = 0
    with ExitStack() as stack:
        log = views and stack.enter_context(click.open_file(str(views), "w"))
        for scenario in scenarios:
            played = play_scenario(scenario, state, views=log or None)
            for summary in played.rounds:
                if as_json:
                    print_json(summary)
                else:
                    print_round(summary, f"Round {summary['round']}", scenario.game.labels)
            if played.failure:
                failures += 1
                click.echo(f"FAILED {played.failure}", err=True)
            elif not as_json:
                console.print(f"passed {scenario.file.name}", style="green", soft_wrap=True)
    if failures and len(scenarios) > 1:
        raise CheckFailed(f"{failures} of {len(scenarios)} scenarios failed")
    sys.exit(1 if failures else 0)


@command.command()
@click.argument("game")
@click.option("--rounds", type=WholeRange(1, 5_000_000), required=True)
@click.option("--seed", type=int, default=1, show_default=True)
@click.option("--state", type=PATH, required=True, help="A new state directory, or a test table's.")
@click.option("--table", default="SIM", show_default=True, help="The test table's name.")
@click.option(
    "--player",
    "players",
    multiple=True,
    metavar="SEAT=KIND",
    help="Keep a seat for one player of this kind, with a card such as 9005 for seat 5.",
)
@rules_option
def history(
    game: str,
    rounds: int,
    seed: int,
    state: Path,
    table: str,
    players: tuple[str, ...],
    rules_file: Path | None,
) -> None:
    """Fill a test journal with six-seat rounds, fast, through the real state machine.

    \b
    Honest kinds of player:
      casual, good, timid, wild, random, superstitious, lucky, neighbourly
    Kinds who see cards; add :40% for one who sees them in only 40 rounds of 100:
      hold'em: sees-first, sees-second, sees-both, sees-flop, sees-river
      stud: sees-first, sees-two, sees-three

    \b
    Example:
      tablectl sim history ultimate-holdem --rounds 10000 --seed 1 --state /tmp/history
      tablectl sim history ultimate-holdem --rounds 300 --state /tmp/peek \\
        --player 5=sees-first --player 2=lucky
    """
    from hardware_sim.history import SEATS, write_history
    from hardware_sim.patrons.regulars import seat_regulars

    table, house = parse_table_name(table), simulated_house(game, rules_file)
    with under("--player"):
        regulars = seat_regulars(players, house, SEATS)
    with progress_bar("Dealing") as progress, under():
        write_history(house, rounds, seed, StateDir(state), table, progress, regulars, packed=True)
    next_step = f"tablectl audit {'players' if regulars else 'report'} --state {state}"
    click.echo(f"Dealt {counted(rounds, 'round')}. Try: {next_step}")


@command.command()
@with_round
def scenario(source: Source, round: str) -> None:
    """Print an audited round as a scenario.

    \b
    Example:
      tablectl sim scenario export.jsonl 1207 > tests/scenarios/dispute.yaml
    """
    from hardware_sim.transcribe import transcribe

    index = fresh_index(source)
    found = index.one(round)
    click.echo(transcribe(index.segment(found.log, found.seq).records), nl=False)


@command.command()
@click.option("--tables", type=WholeRange(1, 12), default=3, show_default=True)
def floor(tables: int) -> None:
    """A private PostgreSQL, a few tables that play themselves, and the floor's console.

    \b
    Example:
      tablectl sim floor --tables 4
    """
    require_extra("psycopg", "floor")
    from hardware_sim.demo.floor import run_floor

    _stop_like_ctrl_c()
    with suppress(KeyboardInterrupt):
        run_floor(tables, click.echo)


def _stop_like_ctrl_c() -> None:
    """So that the processes that we started are stopped too."""
    for stop_signal in signal.SIGTERM, signal.SIGHUP:
        signal.signal(stop_signal, signal.default_int_handler)
