import asyncio
import tempfile
from pathlib import Path

import click

from controller.cli.options import rules_option
from controller.games.catalog import GAMES, game_named
from controller.games.defaults import house_game
from controller.games.rules_file import house_rules
from hardware_sim.demo.server import serve_demo
from hardware_sim.process import free_port

USUAL_PORT = 8600


@click.command("demo", epilog=f"GAME is one of: {', '.join(GAMES)}.")
@click.argument("game", default=next(iter(GAMES)))
@click.option("--port", type=click.IntRange(1, 65535), help=f"[default: {USUAL_PORT}, if free]")
@click.option("--seed", type=int, help="Shuffle the same way each time.")
@rules_option
def command(game: str, port: int | None, seed: int | None, rules_file: Path | None) -> None:
    """A whole simulated table, played in the browser.

    \b
    Example:
      tablectl demo caribbean-stud --rules our-felt.yaml
    """

    def announce(address: str) -> None:
        click.echo(f"The table is open at {address} (Ctrl-C stops it)")

    name, rules = game_named(game).name, None
    if rules_file:
        with house_rules(str(rules_file), name, Path()) as rules:
            house_game(name, rules)  # so that a mistake is blamed on its line
    port = port or free_port(USUAL_PORT)
    with tempfile.TemporaryDirectory(prefix="tablectl-demo-") as state:
        asyncio.run(serve_demo(name, port, Path(state), seed, announce, rules))
