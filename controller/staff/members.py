"""A member of staff, and the file format that lists them."""

import json
import re
import secrets
import time
from collections import Counter
from typing import Annotated, Any, Literal, Self, TypeAlias

from pydantic import Field, model_validator

from controller.errors import BadInput
from controller.files.schema import BadKey, Model, OneLine, under
from controller.staff.secrets import HASH_PATTERN, hash_secret

Role: TypeAlias = Literal["dealer", "supervisor", "surveillance"]
MIN_PASSWORD = 10
MAX_STAFF = 2000
FORMAT = 1


class Member(Model):
    id: str
    name: Annotated[str, Field(max_length=60), OneLine]
    role: Role
    secret: str = Field(pattern=HASH_PATTERN, repr=False)
    one_time: bool = False  # the PIN only lets its owner choose another
    reset_at: int = 0  # when the PIN was last reset
    chosen_at: int = 0  # when, since then, its owner last chose one
    failures: int = 0
    locked_until: float = 0

    @model_validator(mode="after")
    def _id_can_be_typed(self) -> Self:
        if self.role == "surveillance":
            if not re.fullmatch(r"[a-z0-9][a-z0-9._-]{0,31}", self.id):
                raise BadKey(("id",), "use up to 32 lower-case letters, digits, dots and dashes")
        elif not re.fullmatch(r"[0-9]{1,10}", self.id):
            raise BadKey(("id",), "use up to 10 digits: it is typed on the table's number pad")
        return self

    @property
    def public(self) -> dict[str, str]:
        return {"id": self.id, "name": self.name, "role": self.role}

    @property
    def pin_order(self) -> tuple[int, int, bool]:
        """Of two lists' PINs for one person, the greater is the newer.

        A reset counts first, so it outranks a PIN that was chosen at a table whose clock is wrong.
        """
        return self.reset_at, self.chosen_at, not self.one_time

    def but(self, **fields: Any) -> Self:
        return self.model_copy(update=fields)

    def unlocked(self) -> Self:
        return self.but(failures=0, locked_until=0)

    def choosing(self, secret: str) -> Self:
        return self.but(secret=secret, one_time=False, chosen_at=_later_than(self.chosen_at))

    def with_one_time_pin(self, pin: str, before: "Member | None") -> Self:
        """For someone whom the list has held `before` it is a reset, which no old PIN outlasts."""
        reset_at = _later_than(before.reset_at) if before else 0
        return self.but(secret=hash_secret(pin), one_time=True, reset_at=reset_at, chosen_at=0)


class Moment(Model):
    """A reading of the monotonic clock, which means something only within its own boot."""

    boot: str | None
    seconds: float


class StaffList(Model):
    format: Literal[1] = 1
    staff: tuple[Member, ...] = ()
    former: tuple[Member, ...] = ()  # removed, but an old file must not bring back an old PIN
    saved: Moment | None = None  # by the clock of `locked_until`; without it, that is the wall's

    @model_validator(mode="before")
    @classmethod
    def _is_not_newer(cls, data: Any) -> Any:
        format = data.get("format") if isinstance(data, dict) else None
        if isinstance(format, int) and format > FORMAT:
            raise BadKey(("format",), "a newer release wrote this list: upgrade tablectl")
        return data

    @model_validator(mode="after")
    def _ids_differ(self) -> Self:
        for id, count in Counter(member.id for member in self.staff).items():
            if count > 1:
                raise BadKey(("staff",), f"id {id} is listed {count} times: keep one")
        return self

    def text(self, indent: int | None = None) -> str:
        whole = {"format": self.format, "staff": []}
        return json.dumps(
            whole | self.model_dump(exclude_defaults=True), indent=indent, ensure_ascii=False
        )


def new_member(id: str, name: str, role: Role, secret: str) -> Member:
    if role != "surveillance":
        check_pin(secret)
    elif len(secret) < MIN_PASSWORD:
        raise BadInput(f"a password needs at least {MIN_PASSWORD} characters")
    with under():
        return Member(id=id, name=name, role=role, secret=hash_secret(secret))


def check_pin(pin: str) -> None:
    if not re.fullmatch(r"[0-9]{4,12}", pin):
        raise BadInput("a PIN is 4 to 12 digits")


def one_time_pin() -> str:
    """Eight digits, and the first is not 0, so that a spreadsheet leaves it as it is."""
    return str(10**7 + secrets.randbelow(9 * 10**7))


def _later_than(ms: int) -> int:
    """Now, unless the clock is behind."""
    return max(time.time_ns() // 10**6, ms + 1)
