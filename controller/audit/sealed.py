"""The files in `sealed/`. Each is named after its first record, and ends on a seal."""

import gzip
import io
import os
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from controller.audit.records import SEAL, Record, is_type, parse_record
from controller.files.durable import sync_folder

FILE_BYTES = 2 << 20  # a new file is begun past this size
BAD_ARCHIVE = (EOFError, zlib.error, gzip.BadGzipFile)

_NAME = re.compile(r"(\d{12})\.jsonl(\.gz)?")
_BLOCK = 1 << 16


@dataclass(frozen=True)
class End:
    """Where the last synced seal ends."""

    file: str  # its name before it was archived
    size: int


def sealed_files(folder: Path) -> list[Path]:
    """In order. While a file is being archived it is there twice, and counts once."""
    # One listing can miss a file under both its names, if it is archived meanwhile. Two can't.
    names = sorted({entry.name for _ in range(2) for entry in os.scandir(folder)})
    by_seq = {match[1]: name for name in names if (match := _NAME.fullmatch(name))}
    return [folder / name for name in by_seq.values()]


def first_seq(file: Path | str) -> int:
    return int((file if isinstance(file, str) else file.name)[:12])


def file_status(path: Path) -> str:
    """Any write changes this. It is empty while the file can't be reached."""
    try:
        stat = path.stat()
    except OSError:
        return ""
    return f"{stat.st_ino} {stat.st_size} {stat.st_ctime_ns}"


def open_sealed(path: Path) -> io.BufferedIOBase:
    if path.suffix == ".gz":
        return gzip.open(path)
    try:
        return path.open("rb")
    except FileNotFoundError:  # archived since it was listed
        return gzip.open(f"{path}.gz")


def append(folder: Path, end: End | None, records: list[Record]) -> End:
    """Write records after `end`, and sync. Doing it again after a crash gives the same bytes."""
    fresh = End(f"{records[0].seq:012d}.jsonl", 0)
    if end is None or _is_finished(folder, end) or (folder / fresh.file).exists():
        end = fresh
    content = b"".join(record.line + b"\n" for record in records)
    with os.fdopen(os.open(folder / end.file, os.O_WRONLY | os.O_CREAT, 0o640), "wb") as file:
        os.fchmod(file.fileno(), 0o640)  # whatever the umask, surveillance's group reads it
        file.seek(end.size)
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    if end.size == 0:
        sync_folder(folder)
    return End(end.file, end.size + len(content))


def _is_finished(folder: Path, end: End) -> bool:
    """A journal that was set aside goes on from the last seal, which may be in an archive."""
    return end.size >= FILE_BYTES or (folder / f"{end.file}.gz").exists()


def make_shared(folder: Path, like: Path) -> None:
    """A folder for sealed files, which surveillance's group reads as it does the other."""
    with suppress(FileExistsError):
        folder.mkdir(0o700)
    if folder.stat().st_mode & 0o777 == 0o700:  # it is new, or the last try got no further
        os.chown(folder, -1, like.stat().st_gid)
        folder.chmod(0o750)
    sync_folder(folder.parent)


def lines_backwards(folder: Path) -> Iterator[tuple[bytes, End]]:
    """Whole lines from the newest on, each with where it ends. Only what is asked for is read.

    An archive that is damaged or away is passed over.
    """
    for path in reversed(sealed_files(folder)):
        with suppress(FileNotFoundError, *BAD_ARCHIVE), open_sealed(path) as opened:
            file = io.BytesIO(opened.read()) if isinstance(opened, gzip.GzipFile) else opened
            position, carried = file.seek(0, os.SEEK_END), b""
            while position:
                start = file.seek(max(0, position - max(_BLOCK, len(carried))))
                block = file.read(position - start) + carried
                lines = block.split(b"\n")
                size = start + len(block) - len(lines.pop())
                carried = lines.pop(0) + b"\n" if start and lines else b""
                for line in reversed(lines):
                    yield line, End(path.name.removesuffix(".gz"), size)
                    size -= len(line) + 1
                position = start


def last_seal(folder: Path) -> tuple[Record, End] | None:
    for line, end in lines_backwards(folder):
        if is_type(line, SEAL) and line.endswith(b'"}}'):
            with suppress(ValueError):
                return parse_record(line), end
    return None


def last_checkpoint(folder: Path) -> list[Record]:
    """One record, or none."""
    lines = (line for line, _ in lines_backwards(folder) if is_type(line, "checkpoint"))
    return list(map(parse_record, islice(lines, 1)))
