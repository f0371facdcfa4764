"""A private PostgreSQL from the system's own binaries, on a socket in a passing folder."""

import os
import pwd
import shutil
import signal
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from controller.errors import BadInput, CheckFailed

HOW_TO_GET = "needs PostgreSQL 14 or newer: `sudo apt install postgresql`, or put initdb on PATH"


def binaries() -> Path | None:
    debian = sorted(Path("/usr/lib/postgresql").glob("[0-9][0-9]/bin/initdb"))
    initdb = shutil.which("initdb") or (debian[-1] if debian else None)
    return Path(initdb).resolve().parent if initdb else None


class Postgres:
    def __init__(self, folder: Path, port: int = 5432, standby_of: str | None = None) -> None:
        """It listens on no address unless told to. A standby is given its primary's DSN."""
        if (found := binaries()) is None:
            raise BadInput(f"this {HOW_TO_GET}")
        self._bin, self.folder, self.port = found, folder, port
        self.log = folder / "server.log"
        self._as: dict[str, Any] = {"cwd": folder, "process_group": 0}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            user = pwd.getpwnam("nobody")
            os.chown(folder, user.pw_uid, user.pw_gid)
            self._as |= {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": []}
        self._environment = os.environ | {"HOME": str(folder)}  # libpq looks there for certificates
        self._server: subprocess.Popen[bytes] | None = None
        if standby_of:
            self._make("pg_basebackup", "-R", "-c", "fast", "-d", standby_of)
            return
        self._make("initdb", "-U", "admin", "-E", "UTF8", "--no-locale", "-A", "trust")
        # Only its maker can reach the socket. Every other role needs its password, as on a network.
        (folder / "data" / "pg_hba.conf").write_text(
            "local all admin trust\nlocal all all scram-sha-256\n"
        )
        self.add("postgresql.conf", b"listen_addresses = ''\n")

    def _make(self, program: str, *options: str) -> None:
        command = [str(self._bin / program), "-D", "data", "--no-sync", *options]
        subprocess.run(command, check=True, capture_output=True, env=self._environment, **self._as)

    def add(self, name: str, content: bytes) -> None:
        """To a file in its data folder, which is made if it is new."""
        path, owner = self.folder / "data" / name, self.folder.stat()
        with path.open("ab") as file:
            file.write(content)
        path.chmod(0o600)
        os.chown(path, owner.st_uid, owner.st_gid)

    def dsn(self, database: str = "postgres") -> str:
        return f"host={self.folder} port={self.port} user=admin dbname={database}"

    def start(self, **environment: str) -> None:
        options = "-D", "data", "-k", str(self.folder), "-p", str(self.port)
        ready = [str(self._bin / "pg_isready"), "-q", "-d", self.dsn()]
        with self.log.open("ab") as log:
            for _ in range(600):
                # After a kill it can't start until the last of the old processes has gone.
                if self._server is None or self._server.poll() is not None:
                    self._server = subprocess.Popen(
                        [self._bin / "postgres", *options],
                        stderr=log,
                        env=self._environment | environment,
                        **self._as,
                    )
                if subprocess.run(ready, check=False).returncode == 0:
                    return
                time.sleep(0.05)
        raise CheckFailed(f"PostgreSQL didn't start: {self.log.read_text()[-500:]}")

    def signal_all(self, number: int) -> None:
        """To the server and each of its processes."""
        assert self._server
        children = subprocess.check_output(["pgrep", "-P", str(self._server.pid)], text=True)
        for pid in self._server.pid, *map(int, children.split()):
            with suppress(ProcessLookupError):
                os.kill(pid, number)
        if number == signal.SIGKILL:
            self._server.wait()

    @contextmanager
    def hung(self) -> Iterator[None]:
        """Its connections stay open, and nothing answers."""
        self.signal_all(signal.SIGSTOP)
        try:
            yield
        finally:
            self.signal_all(signal.SIGCONT)

    def stop(self) -> None:
        if self._server:
            self._server.send_signal(signal.SIGQUIT)
            self._server.wait()


@contextmanager
def private_postgres(
    port: int = 5432, standby_of: str | None = None, **environment: str
) -> Iterator[Postgres]:
    with tempfile.TemporaryDirectory(prefix="tablectl-pg-") as folder:
        server = Postgres(Path(folder), port, standby_of)
        try:
            server.start(**environment)
            yield server
        finally:
            server.stop()
