"""What all inputs have in common, and who may give each."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import ConfigDict, Field, with_config

from controller.files.schema import OneLine

Reason = Annotated[str, Field(max_length=200), OneLine]


@with_config(ConfigDict(extra="forbid", coerce_numbers_to_str=True))
@dataclass(frozen=True, kw_only=True)
class Timed:
    ms: int  # on the table's own clock, which never runs backwards


@dataclass(frozen=True, kw_only=True)
class Action(Timed):
    """The dealer's."""

    by: str


@dataclass(frozen=True, kw_only=True)
class Supervised(Timed):
    by: str
