"""The least that a controller could do: read a pty, commit one row, send on a TCP socket."""

import os
import socket
import sqlite3
import sys

device, database, port = sys.argv[1:]
shoe = os.open(device, os.O_RDWR | os.O_NOCTTY)
db = sqlite3.connect(database)
db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE cards (line)")
screen = socket.create_connection(("127.0.0.1", int(port)))
screen.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
while line := os.read(shoe, 4096):
    with db:
        db.execute("INSERT INTO cards VALUES (?)", [line])
    screen.sendall(b"data: " + line.strip() + b"\n\n")
