"""The `tablectl` command. Each subcommand is imported only when it is asked for."""

import gc
import importlib
import io
import os
import sqlite3
import sys

import click

from controller import __version__
from controller.errors import BadInput, CheckFailed
from controller.files.shown import as_lines, as_text

COMMANDS = (
    *("demo", "init", "check", "doctor", "teach", "staff", "run", "status", "set-aside"),
    *("backup", "restore", "audit", "console", "floor", "settle", "odds", "sim", "kiosk"),
)


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        if name not in COMMANDS:
            return None
        # What imports make lives for ever, so looking for garbage in it only delays the start.
        gc.disable()
        try:
            module = importlib.import_module(f"controller.cli.{name.replace('-', '_')}")
        finally:
            gc.freeze()
            gc.enable()
        command: click.Command = module.command
        return command


@click.group(cls=Commands, context_settings={"help_option_names": ["--help", "-h"]})
@click.version_option(__version__, prog_name="tablectl")
def tablectl() -> None:
    """The controller of a casino table.

    \b
    Example:
      tablectl demo caribbean-stud

    Exit status: 0 done, 1 a check failed, 2 bad input or usage.
    """


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # names can hold letters that the locale lacks
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        tablectl(prog_name="tablectl")
    except (BadInput, CheckFailed) as problem:
        _fail(str(problem), 2 if isinstance(problem, BadInput) else 1)
    except BrokenPipeError:
        os._exit(1)  # the reader has gone, so even flushing at exit would fail
    except sqlite3.DatabaseError as problem:
        _fail(f"the journal or the search index can't be read or written: {problem}", 1)
    except OSError as problem:
        where = f"{problem.filename}: " if problem.filename else ""
        _fail(as_text(f"{where}{problem.strerror or problem}"), 2)


def _fail(why: str, status: int) -> None:
    from controller.logs import with_priority  # which is slow to import, and seldom needed

    click.echo(with_priority("error", as_lines(f"tablectl: {why}")), err=True)
    sys.exit(status)
