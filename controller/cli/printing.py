"""Rounds and tables, printed for people."""

from collections.abc import Iterable, Mapping
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from controller.files.shown import as_lines, as_text
from controller.games.catalog import GAMES
from controller.games.summary import RoundSummary
from controller.games.wording import hand_words, money_rows


class _PlainConsole(Console):
    """Names and reasons are typed, so nothing printed is markup, or commands a terminal."""

    def render_str(self, text: str, **how: Any) -> Text:
        return super().render_str(as_lines(text), **how)


console = _PlainConsole(markup=False, highlight=False, emoji=False)


def print_table(headings: list[str], rows: Iterable[Iterable[object]], title: str = "") -> None:
    """A heading that starts with ">" is set to the right."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for heading in headings:
        right = heading.startswith(">")
        table.add_column(heading.lstrip(">"), justify="right" if right else "left", overflow="fold")
    for row in rows:
        table.add_row(*("" if cell is None else str(cell) for cell in row))
    if title:
        console.print(title, style="bold", soft_wrap=True)
    with console.capture() as padded:
        console.print(table)
    print(*(line.rstrip() for line in padded.get().split("\n")), sep="\n")


def print_round(summary: RoundSummary, title: str, labels: Mapping[str, str]) -> None:
    """`labels` are those of the felt that it was dealt on."""
    game = GAMES[summary["game"]]
    width = max(18, *(len(label) + 1 for label in labels.values()))
    console.print(f"{title}: {game.title}, {summary['outcome']}", style="bold", soft_wrap=True)
    lines = [f"Board   {' '.join(summary['board'])}"] if summary["board"] else []
    if game.dealer_plays:
        lines.append(f"Dealer  {hand_words(summary['dealer'])}")
    for seat in reversed(summary["seats"]):
        lines.append(f"Seat {seat['seat']}  {hand_words(seat)}")
        for label, *figures in money_rows(seat, labels):
            lines.append("    {:<{}}{:>10}  {:<11}{:>12}".format(label, width, *figures))
    lines += [f"Incident {each['kind']}: {each['text']}" for each in summary["incidents"]]
    console.print("".join(f"  {as_text(line)}\n" for line in lines), soft_wrap=True)


def print_warnings(warnings: Iterable[str]) -> None:
    for warning in warnings:
        console.print(f"Warning: {warning}.", style="yellow", soft_wrap=True)
