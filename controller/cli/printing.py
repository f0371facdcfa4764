"""Rounds and tables, printed for people."""

from collections.abc import Iterable

from rich import box
from rich.console import Console
from rich.table import Table

from controller.games.catalog import GAMES
from controller.games.summary import Json

# Names and reasons are typed by staff, so nothing printed is read as markup.
console = Console(markup=False, highlight=False, emoji=False)

_ACTIONS = {"win": "PAY", "lose": "TAKE", "push": "PUSH", "returned": "RETURN"}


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
    console.print(table)
    console.print()


def print_round(summary: Json, title: str) -> None:
    game, dealer = GAMES[summary["game"]], summary["dealer"]
    labels = {wager.name: wager.label for wager in game.all_wagers}
    console.print(f"{title}: {game.title}, {summary['outcome']}", style="bold", soft_wrap=True)
    lines = [f"Board   {' '.join(summary['board'])}"] if summary["board"] else []
    qualifies = {True: " - qualifies", False: " - does not qualify", None: ""}[dealer["qualifies"]]
    lines.append(f"Dealer  {_hand(dealer)}{qualifies}")
    for seat in reversed(summary["seats"]):
        lines.append(f"Seat {seat['seat']}  {_hand(seat)}{' - folded' if seat['folded'] else ''}")
        for name, wager in seat["wagers"].items():
            action = f"{_ACTIONS[wager['result']]} {wager['odds'] or ''}"
            lines.append(_money_line(labels[name], wager["stake"] or "?", action, wager["net"]))
        if "over_cap" in seat:
            lines.append(_money_line("Over the maximum", "", "", f"-{seat['over_cap']}"))
        lines.append(_money_line("Net", "", "", seat["net"]))
    lines += [f"Incident {each['kind']}: {each['text']}" for each in summary["incidents"]]
    console.print("".join(f"  {line}\n" for line in lines), soft_wrap=True)


def _hand(hand: Json) -> str:
    words = " ".join(hand["cards"])
    if hand.get("draw"):
        words += f" (drew {hand['draw']} for {hand['discard'] or 'a card not named'})"
    return f"{words}  {hand['call']} ({' '.join(hand['best_five'])})" if hand["call"] else words


def _money_line(label: str, stake: str, action: str, net: str | None) -> str:
    return f"    {label:<18}{stake:>10}  {action:<11}{net or 'unknown':>12}"
