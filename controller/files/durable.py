"""Writing files so that a power cut leaves the old one or the new one, never half of each."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO


def write_durably(path: Path, content: bytes, mode: int = 0o600, group: int = -1) -> None:
    with replacing(path, mode, group) as file:
        file.write(content)


@contextmanager
def replacing(path: Path, mode: int = 0o600, group: int = -1) -> Iterator[BinaryIO]:
    """A draft, which takes the file's place if the block ends well."""
    draft = path.with_name(f".{path.name}.new")
    try:
        with os.fdopen(os.open(draft, os.O_RDWR | os.O_CREAT | os.O_TRUNC, mode), "r+b") as file:
            if mode & 0o077:  # which the umask may have taken away; a FAT stick refuses the call
                os.fchmod(file.fileno(), mode)
            if group not in (-1, os.fstat(file.fileno()).st_gid):
                os.fchown(file.fileno(), -1, group)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise
    sync_folder(path.parent)


def sync_folder(folder: Path) -> None:
    """A new or renamed file isn't safe until its folder is."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
