import asyncio
import tempfile
from pathlib import Path

import click

from controller.games.catalog import GAMES, game_named
from hardware_sim.demo.server import serve_demo
from hardware_sim.process import free_port

USUAL_PORT = 8600


@click.command("demo", epilog=f"GAME is one of: {', '.join(GAMES)}.")
@click.argument("game", default=next(iter(GAMES)))
@click.option("--port", type=click.IntRange(1, 65535), help=f"[default: {USUAL_PORT}, if free]")
@click.option("--seed", type=int, help="Shuffle the same way each time.")
def command(game: str, port: int | None, seed: int | None) -> None:
    """A whole simulated table, played in the browser.

    \b
    Example:
      tablectl demo caribbean-stud
    """

    def announce(address: str) -> None:
        click.echo(f"The table is open at {address} (Ctrl-C stops it)")

    name = game_named(game).name
    with tempfile.TemporaryDirectory(prefix="tablectl-demo-") as state:
        asyncio.run(serve_demo(name, port or free_port(USUAL_PORT), Path(state), seed, announce))
