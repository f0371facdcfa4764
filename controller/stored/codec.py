"""Inputs, setups and checkpoints to and from JSON. Each is upgraded as it is read."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from typing import Any, get_args

from pydantic import TypeAdapter

from controller.errors import BadInput
from controller.files.schema import BadKey, under
from controller.games.defaults import house_game
from controller.games.errata import REVISION
from controller.poker.money import Currency
from controller.stored.upgrades import FromNewerRelease, Stored, stamped, upgraded
from controller.table.inputs import Configure, Input
from controller.table.setup import Setup
from controller.table.state import Table

INPUTS: dict[str, type[Input]] = {kind.do: kind for kind in get_args(Input)}

_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


class Unreadable(BadInput):
    """Something stored has a field that this version doesn't know, or lacks one that it needs."""


def encode(input: Input, currency: Currency) -> Stored:
    fields = _adapter(type(input)).dump_python(input, mode="json", context=currency)
    data = {"do": input.do, **fields}
    if isinstance(input, Configure):
        data["setup"] = stamped("setup", data["setup"])
    return stamped("input", data)


def decode(data: Stored, currency: Currency) -> Input:
    kind, fields = INPUTS[data["do"]], _fields("input", data)
    if kind is Configure:
        fields = fields | {"setup": read_setup(fields["setup"])}
    input: Input = _adapter(kind).validator.validate_python(fields, context=currency)
    return input


def snapshot(table: Table) -> Stored:
    """A place to start from. An open round has none: it is rebuilt from its inputs."""
    if table.open_round:
        raise ValueError("a snapshot can't be taken while a round is open")
    state = _adapter(Table).dump_python(table, mode="json", context=table.setup.currency)
    for part in "day", "players":  # mostly empty, and stored twice with every round
        blank = _adapter(kind := type(getattr(table, part))).dump_python(kind(), mode="json")
        state[part] = {name: value for name, value in state[part].items() if value != blank[name]}
    setup = table.setup.model_dump(mode="json")
    return {"setup": stamped("setup", setup), "state": stamped("state", state)}


def restore(data: Stored) -> Table:
    setup = read_setup(data["setup"])
    fields = _fields("state", data["state"]) | {"setup": setup}
    with _reading("state"):
        table: Table = _adapter(Table).validator.validate_python(fields, context=setup.currency)
    return table


def read_setup(data: Stored) -> Setup:
    return _read_setup(json.dumps(data))


@lru_cache(maxsize=32)  # a table records the same one with every round
def _read_setup(text: str) -> Setup:
    fields = _fields("setup", json.loads(text))
    if fields["revision"] > REVISION:
        raise FromNewerRelease(f"the stored revision of the rules, {fields['revision']},")
    with _reading("setup"):
        setup = Setup.model_validate(fields)
        # Options that have been added since it was recorded get their defaults.
        game = house_game(setup.game, setup.rules, setup.currency)
        setup = setup.model_copy(update={"rules": game.rules.model_dump(mode="json")})
        with under("rules"):
            setup.house  # noqa: B018 - built now, and not in the middle of a round
    return setup


def _fields(kind: str, data: Stored) -> Stored:
    data = upgraded(kind, data)
    return {name: data[name] for name in data if name != "form"} if "form" in data else data


@contextmanager
def _reading(kind: str) -> Iterator[None]:
    try:
        with under():
            yield
    except BadKey as error:
        # Only the key is named: the value may be a card that is still in play.
        raise Unreadable(
            f"the stored {kind} can't be read by this version, at {error.keys or 'its game'}. "
            "If a newer tablectl wrote it, upgrade"
        ) from None
