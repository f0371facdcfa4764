"""The unmodified daemon, as a process of its own."""

import os
import socket
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from signal import SIGTERM

from controller.errors import BadInput, CheckFailed

_PREFIX = "tablectl: "


class Process:
    """A `tablectl` command that runs until it is stopped."""

    def __init__(self, arguments: list[str], log: Path, environment: Mapping[str, str]) -> None:
        self.command = [sys.executable, "-P", "-m", "controller", *arguments]
        self.log, self.environment = log, {**os.environ, **environment}
        self.environment.pop("NOTIFY_SOCKET", None)
        self._process: subprocess.Popen[bytes] | None = None

    @property
    def pid(self) -> int:
        assert self._process
        return self._process.pid

    def start(self) -> None:
        with self.log.open("ab") as log:
            # In a group of its own, so that Ctrl-C reaches us alone, and we stop it in order.
            self._process = subprocess.Popen(
                self.command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                env=self.environment,
                process_group=0,
            )

    def signal(self, number: int) -> None:
        os.kill(self.pid, number)

    def stop(self, how: int = SIGTERM) -> int | None:
        """Returns its exit status."""
        process, self._process = self._process, None
        if process is None:
            return None
        process.send_signal(how)
        try:
            return process.wait(timeout=20)
        except subprocess.TimeoutExpired:
            process.kill()
            return process.wait()

    def check_alive(self) -> None:
        if self._process is None or (status := self._process.poll()) is None:
            return
        last = self.log.read_text().strip().rpartition("\n")[2]
        if status == 2 and last.startswith(_PREFIX):
            raise BadInput(last.removeprefix(_PREFIX))
        raise CheckFailed(f"the daemon stopped with status {status}: {last}")


def free_port(preferred: int = 0) -> int:
    with socket.socket() as probe:
        try:
            probe.bind(("127.0.0.1", preferred))
        except OSError:
            probe.bind(("127.0.0.1", 0))
        port: int = probe.getsockname()[1]
        return port
