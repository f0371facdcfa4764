"""A member of staff, and the file format that lists them."""

import re
from collections import Counter
from typing import Annotated, Literal, Self, TypeAlias

from pydantic import Field, model_validator

from controller.errors import BadInput
from controller.files.schema import BadKey, Model, OneLine, under
from controller.staff.secrets import HASH_PATTERN, hash_secret

Role: TypeAlias = Literal["dealer", "supervisor", "surveillance"]
MIN_PASSWORD = 10


class Member(Model):
    id: str
    name: Annotated[str, Field(max_length=60), OneLine]
    role: Role
    secret: str = Field(pattern=HASH_PATTERN, repr=False)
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


class StaffList(Model):
    format: Literal[1] = 1
    staff: tuple[Member, ...] = ()

    @model_validator(mode="after")
    def _ids_differ(self) -> Self:
        for id, count in Counter(member.id for member in self.staff).items():
            if count > 1:
                raise BadKey(("staff",), f"id {id} is listed {count} times: keep one")
        return self


def new_member(id: str, name: str, role: Role, secret: str) -> Member:
    if role == "surveillance":
        if len(secret) < MIN_PASSWORD:
            raise BadInput(f"a password needs at least {MIN_PASSWORD} characters")
    elif not re.fullmatch(r"[0-9]{4,12}", secret):
        raise BadInput("a PIN is 4 to 12 digits")
    with under():
        return Member(id=id, name=name, role=role, secret=hash_secret(secret))
