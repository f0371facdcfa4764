"""Sealed files that were cut, changed or removed while the table was still adding to them.

The table goes on in a new file. It remembers each such hole, across restarts, until the file is put
back or a person accepts the loss.
"""

import json
from dataclasses import asdict, dataclass

from controller.audit.records import Record
from controller.audit.sealed import BAD_ARCHIVE, End, open_sealed
from controller.audit.state_dir import StateDir
from controller.files.durable import write_durably

HOLES = "holes.json"  # in private/


@dataclass(frozen=True)
class Ending:
    """How a sealed file ended when the table last synced it."""

    file: str
    size: int
    seal: str  # the whole line

    @classmethod
    def of(cls, end: End, seal: Record) -> "Ending":
        return cls(end.file, end.size, seal.line.decode())

    def is_in_place(self, state: StateDir) -> bool:
        """Any other error is raised: a disk that can't be read just now may have lost nothing."""
        expected = f"{self.seal}\n".encode()
        try:
            with open_sealed(state.sealed / self.file) as file:
                file.seek(self.size - len(expected))
                return file.read(len(expected)) == expected
        except (FileNotFoundError, *BAD_ARCHIVE):
            return False


def read_holes(state: StateDir) -> list[Ending]:
    try:
        return [Ending(**each) for each in json.loads((state.private / HOLES).read_bytes())]
    except (FileNotFoundError, ValueError, TypeError):
        return []  # the log has a record of each, and fails `verify` while it is there


def save_holes(state: StateDir, holes: list[Ending]) -> None:
    write_durably(state.private / HOLES, json.dumps(list(map(asdict, holes))).encode())
