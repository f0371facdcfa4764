"""What is in a backup. It is a zip file, so that a person can open it with no tablectl.

backup.json                  the manifest
logs/KEY/000000000001.jsonl  the sealed files of each log that the table has had
staff.json
config/...                   the config, and the files that it names
"""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, Field

from controller.errors import BadInput
from controller.files.schema import OneLine, matching
from controller.stored.upgrades import BACKUP_FORMAT, FromNewerRelease

MANIFEST = "backup.json"
MAX_MANIFEST_BYTES = 16 << 20  # some 300,000 sealed files
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, NotImplementedError)

LogFile = Annotated[
    str, matching(r"logs/[0-9a-f]{16}/\d{12}\.jsonl(\.gz)?", "should name a sealed file")
]
ConfigFile = Annotated[
    str, OneLine, matching(r"config(/(?!\.\.?(/|$))[^/]+)+", "should name a file under config/")
]


class _Versioned(BaseModel):
    format: int = BACKUP_FORMAT


class Manifest(_Versioned):
    table: Annotated[str, OneLine]
    key: str = Field(pattern=r"^[0-9a-f]{64}$")  # of the newest log
    seq: int
    hash: str
    round: int
    taken: Annotated[str, OneLine]
    files: dict[LogFile, int | None]  # each with its last record, or None if it is damaged
    staff: bool
    config: dict[ConfigFile, Annotated[str, OneLine]]  # where each was; the config itself is first

    def has_all_of(self, other: "Manifest") -> bool:
        """Whether the other's good records are all here too, and its staff and config files."""
        if self.staff < other.staff or len(self.config) < len(other.config):
            return False
        own = {name.removesuffix(".gz"): last or 0 for name, last in self.files.items()}
        theirs = other.files.items()
        return all(own.get(name.removesuffix(".gz"), 0) >= (last or 0) for name, last in theirs)


@contextmanager
def opened(path: Path) -> Iterator[tuple[zipfile.ZipFile, Manifest]]:
    """Damage is reported as BadInput, wherever in the block it is met."""
    try:
        with path.open("rb") as file, zipfile.ZipFile(file) as backup:
            yield backup, _manifest(backup, path)
    except DAMAGE as error:
        raise BadInput(f"{path}: is not a table's backup, or is damaged ({error!s:.100})") from None


def _manifest(backup: zipfile.ZipFile, path: Path) -> Manifest:
    try:
        with backup.open(MANIFEST) as file:
            text = file.read(MAX_MANIFEST_BYTES)
        if (format := _Versioned.model_validate_json(text).format) <= BACKUP_FORMAT:
            return Manifest.model_validate_json(text)
    except (ValueError, RuntimeError):
        raise zipfile.BadZipFile("its list of contents can't be read") from None
    raise FromNewerRelease(f"{path}, in format {format},")
