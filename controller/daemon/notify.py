"""Telling systemd that the table is ready, and that its loop is still turning."""

import os
import socket
from contextlib import suppress


def notify(message: str) -> None:
    if address := os.environ.get("NOTIFY_SOCKET"):
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as sock, suppress(OSError):
            sock.setblocking(False)
            sock.sendto(message.encode(), "\0" + address[1:] if address[0] == "@" else address)
