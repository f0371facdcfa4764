from collections.abc import Iterable
from contextlib import nullcontext, suppress
from pathlib import Path

import click

from controller.cli.options import NumberRange, config_option
from controller.commission.checks import Finding, run_checks
from controller.commission.probe import probing
from controller.commission.walk import Walk
from controller.daemon.config import load_config
from controller.daemon.wiring import wire
from controller.errors import CheckFailed

_COLOURS = {"ok": "green", "warn": "yellow", "FAIL": "red"}


@click.command("doctor")
@config_option
@click.option("--quick", is_flag=True, help="Stop before the walk round the table.")
@click.option("--watch", is_flag=True, help="Show every input live, in place of the walk.")
@click.option("--patience", type=NumberRange(0.1, 600), default=30, help="Seconds for each input.")
def command(config_file: Path, quick: bool, watch: bool, patience: float) -> None:
    """Check the machine, then walk through every spot, key and reader.

    It refuses to run beside the daemon, so it can't show a live round's cards.

    \b
    Example:
      sudo systemctl stop tablectl && sudo -u tablectl tablectl doctor
    """
    config = load_config(config_file)
    with config.state.locked():
        failures = _print(run_checks(config))
        if not failures:
            wiring = wire(config)
            lamp = wiring.lamp.running(lambda _: None) if wiring.lamp else nullcontext()
            with lamp, probing(wiring.devices) as probe:
                walk = Walk(
                    config.setup, wiring, probe, lambda words: click.secho(words, bold=True)
                )
                failures = _print(walk.connect())
                if watch:
                    with suppress(KeyboardInterrupt):
                        walk.watch()
                elif not quick:
                    if wiring.lamp:
                        wiring.lamp.light(True)
                        click.echo("The alarm lamp should be lit until the walk is over.")
                    try:
                        failures += _print(walk.every_input(patience))
                    finally:
                        if wiring.lamp:
                            wiring.lamp.light(False)
    if failures:
        raise CheckFailed(f"{failures} failed: mend what is marked FAIL, and run doctor again")
    click.echo("Nothing failed.")


def _print(findings: Iterable[Finding]) -> int:
    failures = 0
    for verdict, subject, detail in findings:
        click.echo(f"{click.style(verdict.ljust(4), _COLOURS[verdict])}  {subject}: {detail}")
        failures += verdict == "FAIL"
    return failures
