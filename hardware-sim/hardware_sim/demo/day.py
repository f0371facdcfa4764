"""The table's day in the demo: a walk through it, and an opening for when the table plays on."""

from controller.audit.records import is_type, parse_record
from controller.audit.sealed import lines_backwards
from controller.games.summary import Json
from controller.view.shapes import View
from hardware_sim.bench import Bench

CHIP_VALUES = 500, 100, 25, 5, 1, "0.50"

TO_OPEN = (
    "On the display, touch Supervisor, sign in, and touch Open the table. Key 60 chips of 100 and "
    "200 of 25, touch Done, and sign as the dealer."
)
WHILE_OPEN = (
    "The table is open. Touch Player's card to seat a player, and Buy-in to sell them 500. A "
    "supervisor can take a fill or a credit. Then Close the table, with five fewer chips of 100."
)
WHEN_CLOSED = (
    "The table is closed. The console's Days page says whether the tray agrees. A supervisor can "
    "key the drop, or open again: another count than the closer's raises a warning."
)


def next_step(view: View) -> str:
    return {None: TO_OPEN, "open": WHILE_OPEN, "closed": WHEN_CLOSED}[view.get("day")]


def reopen(bench: Bench, why: str) -> None:
    """With the tray as it was last counted."""
    if bench.view.get("day") == "closed":
        bench.supervisor("open_table", tray=_last_count(bench), reason=why)


def _last_count(bench: Bench) -> Json:
    lines = (line for line, _ in lines_backwards(bench.state.sealed) if is_type(line, "tray"))
    entries = (parse_record(line).data for line in lines)
    return next((entry["chips"] for entry in entries if "chips" in entry), {})
