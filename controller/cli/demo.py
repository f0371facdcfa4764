import asyncio
import tempfile
from pathlib import Path

import click

from controller.cli.options import PORT
from controller.cli.simulated_house import rules_option, simulated_house
from controller.cli.sources import locale_option
from controller.games.catalog import GAMES
from hardware_sim.demo.server import serve_demo
from hardware_sim.process import free_port

USUAL_PORT = 8600


@click.command(
    "demo", epilog=f"GAME is one of: {', '.join(GAMES)}. A rules file may name it instead."
)
@click.argument("game", required=False)
@click.option("--port", type=PORT, help=f"[default: {USUAL_PORT}, if free]")
@click.option("--seed", type=int, help="Shuffle the same way each time.")
@rules_option
@locale_option
def command(
    game: str | None,
    port: int | None,
    seed: int | None,
    rules_file: Path | None,
    locale: str | None,
) -> None:
    """A whole simulated table, played in the browser.

    \b
    Example:
      tablectl demo caribbean-stud --rules our-felt.yaml
    """

    def announce(address: str) -> None:
        click.echo(f"The table is open at {address} (Ctrl-C stops it)")
        click.echo(f"Until then, read its log as in: tablectl audit days --state {state}")

    house = simulated_house(game, rules_file)
    rules = house.rules.model_dump(mode="json") if rules_file else None
    port = port or free_port(USUAL_PORT)
    with tempfile.TemporaryDirectory(prefix="tablectl-demo-") as state:
        asyncio.run(serve_demo(house.name, port, Path(state), seed, announce, rules, locale))
