"""Inputs and state to and from JSON, for the journal and for the display's commands."""

from collections.abc import Callable
from functools import cache
from typing import Any, get_args

from pydantic import TypeAdapter

from controller.games.summary import Json
from controller.poker.money import Currency
from controller.table.inputs import Input
from controller.table.setup import Setup
from controller.table.state import Table

INPUTS: dict[str, type[Input]] = {kind.do: kind for kind in get_args(Input)}


_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


def encode(input: Input, currency: Currency) -> Json:
    fields = _adapter(type(input)).dump_python(input, mode="json", context=currency)
    return {"do": input.do, **fields}


def decode(data: Json, currency: Currency) -> Input:
    input: Input = _adapter(INPUTS[data["do"]]).validator.validate_python(data, context=currency)
    return input


def snapshot(table: Table) -> Json:
    """A place to start from. An open round has none: it is rebuilt from its inputs."""
    if table.open_round:
        raise ValueError("a snapshot can't be taken while a round is open")
    state = _adapter(Table).dump_python(table, mode="json", context=table.setup.currency)
    return {"setup": table.setup.model_dump(mode="json"), "state": state}


def restore(data: Json) -> Table:
    setup = Setup.model_validate(data["setup"])
    state = {**data["state"], "setup": setup}
    table: Table = _adapter(Table).validate_python(state, context=setup.currency)
    return table
