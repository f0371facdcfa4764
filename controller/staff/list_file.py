"""A staff list on disk, which another process may change and a bad card may damage."""

import itertools
from contextlib import AbstractContextManager
from pathlib import Path

from controller.errors import BadInput
from controller.files.durable import write_durably
from controller.files.locks import alone_in
from controller.files.schema import under
from controller.files.text import name_of, read_text
from controller.staff.members import StaffList


def parse_list(text: str, path: str | Path) -> StaffList:
    try:
        with under():
            return StaffList.model_validate_json(text)
    except BadInput as error:
        raise BadInput(f"{name_of(path)}: not a staff list: {error}") from None


class ListFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._seen: object = None

    def has_changed(self) -> bool:
        """Since it was last read or written here."""
        return self._version() != self._seen

    def read(self) -> StaffList:
        version, self._seen = self._version(), "unread"  # until then, it is tried again
        try:
            text = read_text(self.path)
        except OSError as error:
            raise BadInput(f"{self.path}: can't be read: {error.strerror}") from None
        self._seen = version
        return parse_list(text, self.path)

    def write(self, staff: StaffList) -> None:
        write_durably(self.path, staff.text().encode())
        self._seen = self._version()

    def place_for_evidence(self) -> Path:
        places = (Path(f"{self.path}.damaged-{n}") for n in itertools.count(1))
        return next(place for place in places if not place.exists())

    def locked(self) -> AbstractContextManager[None]:
        return alone_in(self.path.parent)

    def _version(self) -> object:
        try:
            status = self.path.stat()
        except FileNotFoundError:
            return None
        except OSError as error:
            return error.errno
        return status.st_ino, status.st_size, status.st_ctime_ns
