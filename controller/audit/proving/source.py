"""Where sealed records are read from: a state directory, or an exported file."""

import codecs
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from io import BufferedIOBase, BytesIO
from itertools import accumulate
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
_BLOCK = 1 << 15
_PACKING = 5  # how many times smaller an archive is


class Position(NamedTuple):
    """Where a line begins. It stays true when its file is archived."""

    file: int  # the first record of a sealed file; 0 in an export
    offset: int
    line: int


START = Position(0, 0, 1)

Line = tuple[Position, bytes]
Block = tuple[Position, bytes]  # whole lines, as they are stored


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

    def holds(self, size: int, start: Position) -> bool:
        """Whether about so many bytes follow."""
        paths = (path for key, path in self.files().items() if key >= start.file)
        return any(total > start.offset + size for total in accumulate(map(_rough_size, paths)))

    def lines(self, start: Position = START) -> Iterator[Line]:
        return lines_in(self.blocks(start))

    def readable_lines(self, start: Position = START) -> Iterator[Line | Unreadable]:
        """As `lines`, but going on past whatever can't be read."""
        while True:
            try:
                yield from self.lines(start)
                return
            except Unreadable as problem:
                yield problem
                start = problem.beyond

    def blocks(self, start: Position = START) -> Iterator[Block]:
        files = {key: path for key, path in self.files().items() if key >= start.file}
        for done, (key, path) in enumerate(files.items()):
            at = start if key == start.file else START._replace(file=key)
            try:
                with sealed.open_sealed(path) as file:
                    file.seek(at.offset)
                    for block in self._read(file):
                        beyond = Position(key, at.offset + len(block), at.line + block.count(b"\n"))
                        if len(block) > _limit(block):
                            limit = f"is over the limit of {_limit(block):,} bytes"
                            raise Unreadable(f"{self.where(at)}: {limit}", beyond)
                        yield at, block
                        at = beyond
                        if self.progress:
                            self.progress((done + _share_read(file)) / len(files))
            except sealed.BAD_ARCHIVE:
                why = f"{path}, line {at.line}: the archive is damaged"
                raise Unreadable(why, START._replace(file=key + 1)) from None
            except PermissionError as error:
                raise BadInput(cannot_read(path, error)) from None
            except OSError as error:
                raise Unreadable(cannot_read(path, error), START._replace(file=key + 1)) from None

    def _read(self, file: BufferedIOBase) -> Iterator[bytes]:
        """A long line comes by itself, so a block that is over a limit is one line."""
        line = b""  # that the last read cut in two
        while more := file.read1(_BLOCK):
            whole, line_end, line = (line + more).rpartition(b"\n")
            if line_end:
                yield whole + line_end
            if len(line) > _BLOCK:
                line += file.readline(MAX_LINE_BYTES + 1 - len(line))
                if len(line) > MAX_LINE_BYTES and not line.endswith(b"\n"):
                    line += file.readline(_limit(line) - MAX_LINE_BYTES)
                yield line
                line = b""
        if line:
            yield line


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

    def _read(self, file: BufferedIOBase) -> Iterator[bytes]:
        """A file that doesn't end on a seal may be in the middle of an append, so wait a little."""
        block, unfinished, give_up = b"", b"", None
        while True:
            for more in super()._read(file):
                unfinished += more
                if more.endswith(b"\n") or len(unfinished) > _limit(unfinished):
                    block, unfinished = unfinished, b""
                    yield block
            last = block[:-1].rpartition(b"\n")[2]
            give_up = give_up or time.monotonic() + _APPEND_SECONDS
            if (
                not unfinished and (not block or is_type(last, SEAL))
            ) or time.monotonic() > give_up:
                yield from filter(None, [unfinished])
                return
            time.sleep(0.01)


def file_holding(files: Iterable[int], seq: int) -> int:
    """Which of a source's `files` a record belongs in. 0 if it is before them all."""
    return max((first for first in files if first <= seq), default=0)


def lines_in(blocks: Iterable[Block]) -> Iterator[Line]:
    """Each line that isn't blank, without its line end."""
    for (file, offset, first), block in blocks:
        for number, raw in enumerate(BytesIO(block), first):
            if line := raw.removeprefix(codecs.BOM_UTF8).rstrip(b"\r\n"):
                yield Position(file, offset, number), line
            offset += len(raw)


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


def _rough_size(path: Path) -> int:
    with suppress(OSError):  # reading it will say why
        return path.stat().st_size * (_PACKING if path.suffix == ".gz" else 1)
    return 0


def _share_read(file: BufferedIOBase) -> float:
    with suppress(OSError, ZeroDivisionError):
        return os.lseek(file.fileno(), 0, os.SEEK_CUR) / os.fstat(file.fileno()).st_size
    return 0
