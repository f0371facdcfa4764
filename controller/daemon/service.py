"""The table as a service: what the daemon tells systemd, and what others can then ask of it.

systemd keeps the daemon's last status line after it has gone, which is how a screen knows why.
Anyone on the machine can read that line, so nothing in it may depend on a card.
"""

import os
import re
import socket
import subprocess
import textwrap
from collections import defaultdict
from contextlib import suppress
from typing import NamedTuple

from controller import words

MAX_CAUSE = 400  # letters, which is what the smallest screen can show
_SERVING = "Showing the table on port "
_ASK = ("systemctl", "show", "tablectl.service", "--property=ActiveState,SubState,StatusText,Job")


class Down(NamedTuple):
    """Why there is no table."""

    title: str
    cause: str = ""


STARTING = Down(words.STARTING)


def is_service() -> bool:
    return bool(os.environ.get("NOTIFY_SOCKET"))


def notify(message: str) -> None:
    if address := os.environ.get("NOTIFY_SOCKET"):
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as sock, suppress(OSError):
            sock.setblocking(False)
            sock.sendto(message.encode(), "\0" + address[1:] if address[0] == "@" else address)


def say_serving(port: int) -> None:
    notify(f"STATUS={_SERVING}{port}")


def say_down(title: str, cause: object) -> None:
    printable = "".join(letter if letter.isprintable() else " " for letter in str(cause))
    notify(f"STATUS={title}: {textwrap.shorten(printable, MAX_CAUSE, placeholder=' …')}")


def condition() -> int | Down | None:
    """The installed table's port while it runs, or why it doesn't. None if systemd won't say."""
    shown = subprocess.run(_ASK, capture_output=True, encoding="utf-8", errors="replace").stdout
    unit = defaultdict(str, re.findall(r"^(\w+)=(.*)$", shown, re.MULTILINE))
    state, status = unit["ActiveState"], unit["StatusText"]
    title, said_why, cause = status.partition(": ")
    if state == "active" and status.startswith(_SERVING):
        return int(status.removeprefix(_SERVING))
    if unit["SubState"] == "start-pre" or (state == "inactive" and unit["Job"]):
        return Down(words.STARTING, words.WAITING_FOR_DISK)
    if state == "inactive":
        return Down(words.STOPPED, words.HOW_TO_START)
    if said_why:
        return Down(title, cause)
    if state == "failed":
        return Down(words.STOPPED, words.SEE_THE_LOG)
    if state == "deactivating":
        return Down(words.STOPPING)
    if "auto-restart" in unit["SubState"]:
        return Down(words.WAITING, words.SEE_THE_LOG)
    return STARTING if state else None
