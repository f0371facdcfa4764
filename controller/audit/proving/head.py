"""The head of a log, as the CCTV text gives it and as `audit verify --head` takes it."""

import re
from typing import NamedTuple

from controller.audit.records import Record
from controller.errors import BadInput

HEAD_DIGITS = 20


class Head(NamedTuple):
    """A record that an outside witness has seen."""

    seq: int
    hash: str

    @classmethod
    def of(cls, record: Record) -> "Head":
        return cls(record.seq, record.hash[:HEAD_DIGITS])

    @classmethod
    def parse(cls, typed: str) -> "Head":
        match = re.fullmatch(rf"(\d{{1,18}}):([0-9a-f]{{{HEAD_DIGITS},64}})", typed.strip().lower())
        if not match:
            raise BadInput(
                f"a head is SEQ:HASH, with at least {HEAD_DIGITS} hex digits of the hash"
            )
        return cls(int(match[1]), match[2])

    def __str__(self) -> str:
        return f"{self.seq}:{self.hash}"
