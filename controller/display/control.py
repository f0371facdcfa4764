"""How a command on the table's own machine reaches the running daemon.

The daemon leaves its port and a token in `private/`, so whoever may change the staff file while it
is stopped may do so through it while it runs, and nobody else.
"""

import http.client
import json
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from controller.audit.state_dir import StateDir
from controller.errors import BadInput
from controller.files.durable import write_durably

CONTROL = "control.json"


@contextmanager
def advertised(state: StateDir, port: int, token: str) -> Iterator[None]:
    path = state.private / CONTROL
    write_durably(path, json.dumps({"port": port, "token": token}).encode())
    try:
        yield
    finally:
        path.unlink(missing_ok=True)


def ask_daemon(state: StateDir, path: str, body: Any) -> None:
    try:
        control = json.loads((state.private / CONTROL).read_text())
        status, answer = call(control["port"], path, body, control["token"])
    except OSError:
        raise BadInput(
            f"{state.root}: is in use, but its table doesn't answer: try again"
        ) from None
    if status != 200:
        raise BadInput(answer["error"])


def call(port: int, path: str, body: Any = None, token: str = "") -> tuple[int, Any]:
    """One request to a table's server on this machine: a POST if there is a body."""
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=30)) as connection:
        if body is None:
            connection.request("GET", path, headers=headers)
        else:
            connection.request("POST", path, json.dumps(body), headers)
        response = connection.getresponse()
        return response.status, json.load(response)
