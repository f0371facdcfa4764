"""A table's state directory: `private/` is the daemon's alone, `sealed/` is surveillance's too."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from controller.errors import BadInput, Unavailable
from controller.files.durable import sync_folder

INSTALLED_STATE = Path("/var/lib/tablectl")


class InUse(Unavailable):
    """A daemon holds this state directory."""


def log_name(key: str) -> str:
    """What a log is filed under, once another has followed it."""
    return key[:16]


@dataclass(frozen=True)
class StateDir:
    root: Path

    @property
    def private(self) -> Path:
        return self.root / "private"

    @property
    def sealed(self) -> Path:
        return self.root / "sealed"

    @property
    def link_token(self) -> Path:
        """For the floor's shipper alone, on a felt with a linked meter."""
        return self.root / "link" / "token"

    @property
    def restoring(self) -> Path:
        """A mark that is there from the beginning of a restore to its end."""
        return self.private / "restoring"

    def earlier_log(self, name: str) -> "StateDir":
        """One that came with a backup. It has a `sealed/` alone."""
        return StateDir(self.root / "earlier" / name)

    def earlier(self) -> list["StateDir"]:
        """Every log that the table had before this one, by name."""
        folder = self.root / "earlier"
        return [StateDir(path) for path in sorted(folder.iterdir())] if folder.exists() else []

    @contextmanager
    def locked(self, *, restoring: bool = False) -> Iterator[None]:
        """Be the one writer, making the directory if it is new. The lock dies with the process."""
        try:
            self._make()
            lock = (self.private / "lock").open("a")
        except OSError as error:
            raise Unavailable(
                f"{self.root}: can't be used for the table's state ({error.strerror}): "
                "run as the table's user, or name another directory"
            ) from None
        with lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise InUse(
                    f"{self.root}: a table is running on this state: stop it first"
                ) from None
            if self.restoring.exists() and not restoring:
                raise BadInput(f"{self.root}: its restore was cut short: run it again")
            yield

    def _make(self) -> None:
        self.root.mkdir(parents=True, exist_ok=True)
        for folder, mode in (self.private, 0o700), (self.sealed, 0o750):
            if not folder.exists():
                folder.mkdir(mode)
                sync_folder(self.root)
        # Root could write here, but would leave files that the daemon then can't.
        if self.private.stat().st_uid != os.geteuid():
            raise PermissionError(0, f"it belongs to {self.private.owner()}")
        self.private.chmod(0o700)
