"""Options and output that several commands share."""

import getpass
import importlib.util
import json
import math
import os
from pathlib import Path
from typing import Any

import click

from controller.errors import BadInput, quoted
from controller.files.numbers import plain_number
from controller.files.paths import parse_path

INSTALLED_CONFIG = "/etc/tablectl/table.yaml"


class UsersPath(click.Path):
    """A shell leaves the ~ alone in --state=~/table, and in a unit's file."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return Path(os.fsdecode(super().convert(str(parse_path(value)), param, ctx)))
        except BadInput as problem:
            self.fail(str(problem), param, ctx)


class WholeRange(click.IntRange):
    """Read as a number in a file is, so 1,000 is a thousand."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            number = int(str(plain_number(value, whole=True)))
        except BadInput as problem:
            self.fail(str(problem), param, ctx)
        except ValueError:
            self.fail(f"{quoted(value)} is not a whole number", param, ctx)
        return super().convert(number, param, ctx)


class NumberRange(click.FloatRange):
    """As `WholeRange`, with fractions. Click's own lets "nan" through any range."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        typed: Any = plain_number(value)
        if math.isnan(number := super().convert(typed, param, ctx)):
            self.fail(f"{quoted(value)} is not a number", param, ctx)
        return number


PATH = UsersPath(allow_dash=True)
PORT = WholeRange(1, 65535)

config_option = click.option(
    "--config",
    "config_file",
    type=PATH,
    default=INSTALLED_CONFIG,
    show_default=True,
    help="The table's config file.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON Lines.")


def print_json(value: Any) -> None:
    click.echo(json.dumps(value, separators=(",", ":")))


def require_extra(module: str, extra: str) -> None:
    if importlib.util.find_spec(module) is None:
        raise BadInput(f"this needs {module}: in the checkout, run pip install '.[{extra}]'")


def operator() -> str:
    """Who is at the keyboard, for the audit log."""
    return os.environ.get("SUDO_USER") or getpass.getuser()
