"""Runs in the guest, and is the host's only way in: JSON lines over a virtio serial port.

A line is [channel, verb, text], with a character of text for each byte. The host may `run` a
command, or `connect` to a port and `send` to it. The agent answers with `data`, and then an `end`.
"""

import json
import os
import socket
import subprocess
import threading
from contextlib import suppress

line = os.open("/dev/virtio-ports/agent", os.O_RDWR)
out, writing, sockets = os.fdopen(line, "w"), threading.Lock(), {}


def say(channel, verb, text=""):
    with writing:
        print(json.dumps([channel, verb, text]), file=out, flush=True)


def run(channel, command):
    done = subprocess.run(
        ["bash", "-ec", command], cwd="/tmp", stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )
    say(channel, "data", done.stdout.decode("latin-1"))
    say(channel, "end", done.returncode)


def relay(channel):
    with sockets[channel] as peer, suppress(OSError):
        while data := peer.recv(65536):
            say(channel, "data", data.decode("latin-1"))
    del sockets[channel]
    say(channel, "end", 0)


say(0, "end", 0)
for channel, verb, text in map(json.loads, os.fdopen(line)):
    try:
        if verb == "run":
            threading.Thread(target=run, args=(channel, text), daemon=True).start()
        elif verb == "connect":
            sockets[channel] = socket.create_connection(("127.0.0.1", text))
            threading.Thread(target=relay, args=(channel,), daemon=True).start()
        elif verb == "send":
            sockets[channel].sendall(text.encode("latin-1"))
        elif verb == "close":
            sockets[channel].shutdown(socket.SHUT_RDWR)
    except (OSError, KeyError):
        say(channel, "end", 1)
