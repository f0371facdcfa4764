"""Checking typed data against a model, with one plain message for the first thing wrong."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    ValidationError,
    model_validator,
)

from controller.errors import BadInput, quoted, suggest
from controller.files.numbers import plain_number

KeyPath: TypeAlias = tuple[str | int, ...]

AnyCase = BeforeValidator(lambda word: word.strip().lower() if isinstance(word, str) else word)
"""For a value that is one of a few fixed words."""

Whole = BeforeValidator(lambda typed: plain_number(typed, whole=True))
"""For a count that isn't a Model's field. Left to itself, pydantic takes 1.000 for 1."""

_WHOLE, _FRACTIONAL = (int, int | None), (float, float | None)
_WORDING = {
    "missing": "is missing",
    "extra_forbidden": "is not used here: remove it",
    "unexpected_keyword_argument": "is not used here: remove it",
    "model_type": "should hold keys and values, such as {key: value}",
    "dict_type": "should hold keys and values, such as {key: value}",
    "list_type": "should be a list, such as [a, b]",
    "tuple_type": "should be a list, such as [a, b]",
    "bool_parsing": "should be true or false",
    "int_parsing": "should be a whole number",
    "int_from_float": "should be a whole number",
    "int_parsing_size": "has too many digits",
    "float_parsing": "should be a number",
    "string_type": "should be a word or a line of text",
}


class BadKey(BadInput):
    """A wrong value, with the keys that lead to it."""

    def __init__(self, path: KeyPath, problem: str) -> None:
        self.path, self.problem = path, problem
        keys = "".join(map(_step, path))
        self.keys = keys.lstrip(".")
        super().__init__(f"{self.keys}: {problem}" if path else problem)


def _step(key: object) -> str:
    if isinstance(key, int):
        return f"[{key + 1}]"
    word = str(key)
    return f".{word}" if len(word) <= 60 and word.isprintable() else f".{quoted(word)}"


def _one_line(text: str) -> str:
    line = re.sub("[\xa0\u2000-\u200a\u202f\u3000]", " ", text)  # as pasted from a web page
    if unseen := [char for char in line if not char.isprintable()]:
        raise BadInput(f"should be one line of printable text, with no {unseen[0]!a}")
    if not line.strip():
        raise BadInput("should not be blank")
    return line.strip()


OneLine = AfterValidator(_one_line)
"""For names and reasons, which reach terminals and video recorders as well as pages."""


def matching(pattern: str, advice: str) -> AfterValidator:
    """For text of a fixed form. People are given the advice, never the pattern."""

    def check(text: str) -> str:
        if not re.fullmatch(pattern, text, re.ASCII):
            raise BadInput(f"{advice}, not {text[:40]!r}")
        return text

    return AfterValidator(check)


class Model(BaseModel):
    """Frozen, and strict about keys: a misspelt option must never fall back to its default."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _read_keys(cls, data: Any) -> Any:
        for key, typed in data.items() if isinstance(data, dict) else ():
            if (field := cls.model_fields.get(key)) is None:
                raise BadKey((key,), f"unknown key; {suggest(str(key), cls.model_fields)}")
            if isinstance(typed, str) and field.annotation in (*_WHOLE, *_FRACTIONAL):
                with under(key):
                    data = data | {key: plain_number(typed, whole=field.annotation in _WHOLE)}
        return data


@contextmanager
def under(*path: str | int) -> Iterator[None]:
    """Report anything wrong inside the block as a BadKey below these keys."""
    try:
        yield
    except ValidationError as error:
        inner = explained(error)
        raise BadKey((*path, *inner.path), inner.problem) from None
    except BadKey as error:
        raise BadKey((*path, *error.path), error.problem) from None
    except BadInput as error:
        raise BadKey(path, str(error)) from None


def explained(invalid: ValidationError) -> BadKey:
    error = invalid.errors()[0]
    path = tuple(key for key in error["loc"] if key != "[key]")
    cause = error.get("ctx", {}).get("error")
    if isinstance(cause, BadKey):
        return BadKey((*path, *cause.path), cause.problem)
    if cause:
        return BadKey(path, str(cause))
    problem = _WORDING.get(error["type"]) or error["msg"].removeprefix("Input ")
    if isinstance(error["input"], str):
        problem += f", not {error['input'][:40]!r}"
    return BadKey(path, problem)
