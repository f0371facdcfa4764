import sys
from pathlib import Path

import click

from controller.cli.options import PATH, json_option, print_json
from controller.cli.printing import print_round
from controller.errors import BadInput
from controller.files.shown import as_text
from controller.files.text import NOT_UTF8, name_of, numbered_lines
from controller.games.calculator import settle_hand


@click.command("settle")
@click.argument("file", type=PATH)
@json_option
def command(file: Path, as_json: bool) -> None:
    """Settle hands given as JSON Lines: the calculator for a dispute.

    A bad line is reported with its number, the others are still settled, and the exit status is 2.

    \b
    Example:
      echo '{"game":"caribbean-stud","player":"9c 9d 4h 4s 2c",
        "dealer":"As Kd 7c 5d 3h","bets":{"ante":10,"bet":20}}' | tr -d '\\n' | tablectl settle -
    """
    settled, bad = 0, []

    def refuse(number: int, problem: str) -> None:
        bad.append(number)
        click.echo(as_text(f"tablectl: {name_of(file)}, line {number}: {problem}"), err=True)

    for number, line in numbered_lines(file, refuse):
        try:
            summary, game = settle_hand(line, settled + len(bad) + 1, file.parent)
        except BadInput as problem:
            refuse(number, NOT_UTF8 if "\ufffd" in line else str(problem))
            continue
        settled += 1
        if as_json:
            print_json(summary)
        else:
            print_round(summary, f"Line {number}", game.labels)
    if not (settled or bad):
        raise BadInput(f"{name_of(file)}: has no hands: write one JSON object on each line")
    sys.exit(2 if bad else 0)
