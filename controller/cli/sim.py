import signal
import sys
from contextlib import ExitStack
from pathlib import Path

import click

from controller.cli.options import PATH, json_option, print_json
from controller.cli.printing import console, print_round
from controller.errors import CheckFailed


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

    for stop_signal in signal.SIGTERM, signal.SIGHUP:  # so that the daemon is stopped too
        signal.signal(stop_signal, signal.default_int_handler)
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
                    print_round(summary, f"Round {summary['round']}")
            if played.failure:
                failures += 1
                click.echo(f"FAILED {played.failure}", err=True)
            elif not as_json:
                console.print(f"passed {scenario.file.name}", style="green", soft_wrap=True)
    if failures and len(scenarios) > 1:
        raise CheckFailed(f"{failures} of {len(scenarios)} scenarios failed")
    sys.exit(1 if failures else 0)
