"""A console beside simulated tables, with a user whose password is no secret."""

from pathlib import Path

from controller.staff.changes import StaffChange
from controller.staff.members import new_member
from controller.staff.roster import Roster
from hardware_sim.process import Process

CONSOLE_USER = {"id": "demo", "password": "surveillance"}


def console_process(arguments: list[str], folder: Path, port: int) -> Process:
    users = folder / "users.json"
    user = new_member(CONSOLE_USER["id"], "Test User", "surveillance", CONSOLE_USER["password"])
    Roster(users).change(StaffChange(by="simulator", add=(user,)), record=lambda _: None)
    door = ["--users", str(users), "--port", str(port)]
    return Process([*arguments, *door], folder / "console.log", {"XDG_CACHE_HOME": str(folder)})
