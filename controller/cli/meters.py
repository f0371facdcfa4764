"""Meters' accounts, printed for a table's log and for the floor."""

import sys
from decimal import Decimal

from controller.audit.telling.meters import Movement, Statement
from controller.cli.options import print_json
from controller.cli.printing import console, print_table
from controller.errors import CheckFailed, counted, listed

_LINES = {
    "seeds": "Seeds",
    "contributions": "+ Contributions",
    "top_ups": "+ Top-ups",
    "corrections": "+ Corrections",
    "shares": "- Shares",
    "meter": "= Meter",
    "reserve": "+ Reserve",
}


def print_accounts(statements: list[Statement], as_json: bool) -> None:
    """Raises CheckFailed, once all are printed, if any doesn't balance."""
    for statement in statements:
        print_json(statement) if as_json else print_account(statement)
    if not statements:
        print("Nothing has been booked on any meter.", file=sys.stderr)
    if wrong := [each["name"] for each in statements if not each["balances"]]:
        raise CheckFailed(f"the account of {listed(wrong)} doesn't balance")


def print_account(statement: Statement) -> None:
    title = f"{statement['label']}: {counted(statement['stakes'], 'stake')}"
    if account := statement["account"]:
        verdict = "balances" if statement["balances"] else "DOESN'T BALANCE"
        lines = ([line, f"{Decimal(account[name]):,f}"] for name, line in _LINES.items())
        print_table(["Account", ">Amount"], lines, f"{title}; the account {verdict}")
    else:
        console.print(title, style="bold", soft_wrap=True)
        console.print(f"The floor keeps the account of {statement['linked']}: see floor meters.\n")
    if rows := list(map(_row, statement["movements"])):
        print_table(["Time (UTC)", "Table", ">Round", "What", ">Amount"], rows)


def _row(moved: Movement) -> list[object]:
    what = moved["kind"].replace("_", "-")
    if "share" in moved:
        what = f"{moved['share']} to seat {moved['seat']}"
    if "note" in moved:
        what += f", {moved['note']}"
    time = moved["time"][:19].replace("T", " ")
    return [time, moved["table"], moved["round"], what, f"{Decimal(moved['amount']):,f}"]
