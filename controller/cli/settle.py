import sys
from pathlib import Path

import click

from controller.cli.options import PATH, json_option, print_json
from controller.cli.printing import print_round
from controller.errors import BadInput
from controller.files.text import name_of, numbered_lines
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
    hands = bad = 0
    for number, line in numbered_lines(file):
        hands += 1
        try:
            summary, game = settle_hand(line, hands, file.parent)
        except BadInput as problem:
            bad += 1
            click.echo(f"tablectl: {name_of(file)}, line {number}: {problem}", err=True)
            continue
        if as_json:
            print_json(summary)
        else:
            print_round(summary, f"Line {number}", game.labels)
    if not hands:
        raise BadInput(f"{name_of(file)}: has no hands: write one JSON object on each line")
    sys.exit(2 if bad else 0)
