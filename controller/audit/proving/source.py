"""Where sealed records are read from: a state directory, or an exported file."""

import codecs
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from io import BufferedIOBase
from pathlib import Path
from typing import NamedTuple

from controller.audit import sealed
from controller.audit.records import (
    MAX_LINE_BYTES,
    MAX_UNSEALED_BYTES,
    SEAL,
    begins_record,
    is_type,
)
from controller.audit.state_dir import StateDir
from controller.errors import BadInput, CheckFailed
from controller.files.text import name_of

Progress = Callable[[float], None]
"""Told now and then what share of the work is done."""

_APPEND_SECONDS = 1.0  # how long the daemon is given to finish an append that is under way


class Position(NamedTuple):
    """Where a line begins. It stays true when its file is archived."""

    file: int  # the first record of a sealed file; 0 in an export
    offset: int
    line: int


START = Position(0, 0, 1)


class BadLog(CheckFailed):
    """The log isn't what its table wrote."""


class Unreadable(BadLog):
    """A line or an archive can't be read at all."""

    def __init__(self, message: str, beyond: Position) -> None:
        super().__init__(message)
        self.beyond = beyond


class Source:
    """An exported file."""

    whole = False  # whether it must hold the log from its first record
    progress: Progress | None = None

    def __init__(self, path: Path, name: str) -> None:
        self.path, self.name = path, name

    def files(self) -> dict[int, Path]:
        return {0: self.path}

    def where(self, position: Position) -> str:
        return f"{self.name}, line {position.line}"

    def lines(self, start: Position = START) -> Iterator[tuple[Position, bytes]]:
        """Each line that isn't blank, without its line end."""
        files = {key: path for key, path in self.files().items() if key >= start.file}
        for done, (key, path) in enumerate(files.items()):
            _, offset, number = start if key == start.file else START
            try:
                with sealed.open_sealed(path) as file:
                    file.seek(offset)
                    for raw in self._raw_lines(file):
                        position = Position(key, offset, number)
                        if len(raw) > MAX_LINE_BYTES and len(raw) > _limit(raw):
                            limit = f"is over the limit of {_limit(raw):,} bytes"
                            beyond = Position(key, offset + len(raw), number + raw.endswith(b"\n"))
                            raise Unreadable(f"{self.where(position)}: {limit}", beyond)
                        if line := raw.removeprefix(codecs.BOM_UTF8).rstrip(b"\r\n"):
                            yield position, line
                        offset, number = offset + len(raw), number + 1
                        if self.progress and not number % 4096:
                            self.progress((done + _share_read(file)) / len(files))
            except sealed.BAD_ARCHIVE:
                why = f"{path}, line {number}: the archive is damaged"
                raise Unreadable(why, START._replace(file=key + 1)) from None
            except PermissionError as error:
                raise BadInput(cannot_read(path, error)) from None
            except OSError as error:
                raise Unreadable(cannot_read(path, error), START._replace(file=key + 1)) from None

    def readable_lines(self, problems: list[str]) -> Iterator[tuple[Position, bytes]]:
        """As `lines`, but going on past whatever can't be read, which is added to `problems`."""
        start = START
        while True:
            try:
                yield from self.lines(start)
                return
            except Unreadable as problem:
                problems.append(str(problem))
                start = problem.beyond

    def _raw_lines(self, file: BufferedIOBase) -> Iterator[bytes]:
        while raw := file.readline(MAX_LINE_BYTES + 1):
            if len(raw) > MAX_LINE_BYTES and not raw.endswith(b"\n"):
                raw += file.readline(_limit(raw) - MAX_LINE_BYTES)
            yield raw


class StateSource(Source):
    """A state directory's `sealed/`, which may be growing."""

    whole = True

    def __init__(self, state: StateDir) -> None:
        super().__init__(state.sealed, str(state.sealed))
        self.files()

    def files(self) -> dict[int, Path]:
        try:
            return {sealed.first_seq(path): path for path in sealed.sealed_files(self.path)}
        except OSError as error:
            raise BadInput(
                f"{self.path}: can't be read ({error.strerror}): name a table's state with "
                "--state DIR, or an exported file"
            ) from None

    def where(self, position: Position) -> str:
        return f"{self.files().get(position.file, self.path)}, line {position.line}"

    def _raw_lines(self, file: BufferedIOBase) -> Iterator[bytes]:
        """A file that doesn't end on a seal may be in the middle of an append, so wait a little."""
        line, unfinished, give_up = b"", b"", None
        while True:
            for raw in super()._raw_lines(file):
                unfinished += raw
                if raw.endswith(b"\n") or len(unfinished) > _limit(unfinished):
                    line, unfinished = unfinished, b""
                    yield line
            give_up = give_up or time.monotonic() + _APPEND_SECONDS
            if (not unfinished and (not line or is_type(line, SEAL))) or time.monotonic() > give_up:
                yield from filter(None, [unfinished])
                return
            time.sleep(0.01)


@contextmanager
def open_export(path: Path) -> Iterator[Source]:
    """A pipe can't be read twice, nor UTF-16 hashed, so those are read through a plain copy."""
    try:
        original = sys.stdin.buffer if str(path) == "-" else path.open("rb")
    except OSError as error:
        raise BadInput(f"{path}: can't be read: {error.strerror}") from None
    with original, tempfile.NamedTemporaryFile(prefix="tablectl-") as copy:
        mark = original.read(2)
        if mark in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
            decoder = codecs.getincrementaldecoder("utf-16")("replace")
            decoder.decode(mark)
            while block := original.read(1 << 16):
                copy.write(decoder.decode(block).encode())
        elif path.is_file():
            yield Source(path, str(path))
            return
        else:
            copy.write(mark)
            shutil.copyfileobj(original, copy)
        copy.flush()
        yield Source(Path(copy.name), name_of(path))


def _limit(line: bytes) -> int:
    """Some other kind of file is refused quickly, and a table's own long record is still read."""
    return MAX_UNSEALED_BYTES if begins_record(line) else MAX_LINE_BYTES


def cannot_read(path: Path, error: OSError) -> str:
    moved = f" (it was moved to {path.readlink()})" if path.is_symlink() else ""
    return f"{path}: can't be read: {error.strerror}{moved}"


def _share_read(file: BufferedIOBase) -> float:
    with suppress(OSError, ZeroDivisionError):
        return os.lseek(file.fileno(), 0, os.SEEK_CUR) / os.fstat(file.fileno()).st_size
    return 0
