"""Naming the floor's database on a command line."""

import functools
import os
import sys
from pathlib import Path
from typing import Any

import click

from controller.cli.options import PATH, require_extra
from controller.cli.sources import Command
from controller.errors import BadInput
from controller.files.text import read_text

DSN_VARIABLE = "TABLECTL_DSN"


def with_database(command: Command) -> Command:
    @click.option("--dsn", help=f"The database, without its password. [default: ${DSN_VARIABLE}]")
    @click.option("--dsn-file", type=PATH, help="A file that holds the DSN, password and all.")
    @functools.wraps(command)
    def run(dsn: str | None, dsn_file: Path | None, **others: Any) -> None:
        require_extra("psycopg", "floor")
        from controller.floor.database import Database

        text = dsn or (read_text(dsn_file).strip() if dsn_file else os.environ.get(DSN_VARIABLE))
        if not text:
            raise BadInput(f"name the floor's database with --dsn, --dsn-file or ${DSN_VARIABLE}")
        database = Database.at(text)
        if dsn and "password" in database.settings:
            _start_again_without(dsn)
        command(database=database, **others)

    return run


def _start_again_without(dsn: str) -> None:
    """Anyone on the machine can read a command line, so the password is moved off it at once."""
    click.echo("tablectl: a password in --dsn shows in the process list: use --dsn-file", err=True)
    words = [word for word in sys.orig_argv if word not in ("--dsn", dsn, f"--dsn={dsn}")]
    os.execve(sys.executable, words, {**os.environ, DSN_VARIABLE: dsn})
