"""Every command, flag, config key, route and erratum that the checkout has, one to a line."""

import asyncio
import tempfile
from pathlib import Path
from types import SimpleNamespace
from typing import get_args
from unittest import mock

import click
from pydantic import BaseModel

from controller.cli.main import tablectl
from controller.daemon.config import TableConfig
from controller.display import server
from controller.display.desk import COMMANDS
from controller.display.feed import Feed
from controller.display.health import Monitor
from controller.games.catalog import GAMES
from controller.games.errata import ERRATA
from controller.surveillance import console
from hardware_sim.scenario import Script


def interface():
    yield from _commands(tablectl, "tablectl")
    yield from _keys(TableConfig, "config")
    yield from _keys(Script, "scenario")
    for name, game in GAMES.items():
        yield from _keys(game.rules_model, f"rules of {name}")
    for do, kind in COMMANDS.items():
        yield from (f"do {do}: {field}" for field in kind.__dataclass_fields__)
    yield from (f"erratum {each.name}" for each in ERRATA)
    for name, app in _apps().items():
        for route in app.router.routes():
            if not (path := route.resource.canonical).endswith((".js", ".css", ".svg")):
                yield f"{name}: {route.method} {path}"


def _commands(command, words):
    yield words
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    yield from (f"{words}: argument {n}" for n, _ in enumerate(arguments, 1))
    for option in command.params:
        for flag in option.opts if isinstance(option, click.Option) else ():
            values = getattr(option.type, "choices", ["" if option.is_flag else "VALUE"])
            yield from (f"{words} {flag} {value}".strip() for value in values)
    for name in command.list_commands(None) if isinstance(command, click.Group) else ():
        yield from _commands(command.get_command(None, name), f"{words} {name}")


def _keys(annotation, path):
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        for name, field in annotation.model_fields.items():
            yield f"{path} {name}"
            yield from _keys(field.annotation, f"{path} {name}")
    for inner in get_args(annotation):
        yield from _keys(inner, path)


class _Built(Exception):
    """Carries a server's application, in place of listening with it."""


def _apps():
    def built(start):
        def stop(app, *_):
            raise _Built(app)

        with (
            mock.patch.object(server, "listening", stop),
            mock.patch.object(console, "listening", stop),
        ):
            try:
                start()
            except _Built as stopped:
                return stopped.args[0]

    feed = Feed()
    desk, monitor = SimpleNamespace(running=SimpleNamespace(feed=feed)), Monitor(feed)
    room = SimpleNamespace(feed=feed, catalog=None, run=asyncio.Event().wait)
    with tempfile.TemporaryDirectory() as folder:
        door = mock.Mock(tls=lambda: None, users=Path(folder))
        door.roster().damage = None
        return {
            "display": built(lambda: server.serving(desk, monitor, 0, ())),
            "monitor": built(lambda: server.serving_monitor(monitor, "localhost:0")),
            "console": built(lambda: asyncio.run(console.serve_console(room, door, print))),
        }
