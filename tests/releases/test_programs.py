"""Whatever a release offered to other programs is still there, and takes the same calls."""

import importlib
import inspect
from enum import Enum

import pytest

from controller.old_paths import MOVED
from tests.releases.frozen import FIXTURES, RELEASES, name_of
from tests.releases.interface import interface

every_release = pytest.mark.parametrize("release", RELEASES, ids=name_of)


def test_a_release_has_been_frozen():
    assert RELEASES


@every_release
def test_every_command_flag_key_and_route_is_still_there(release):
    assert set((release / "interface.txt").read_text().splitlines()) - set(interface()) == set()


def test_an_old_path_gives_the_module_itself():
    for old, new in MOVED.items():
        assert importlib.import_module(old) is importlib.import_module(new)


@pytest.mark.parametrize("names", sorted(FIXTURES.glob("*/names.txt")), ids=name_of)
def test_every_name_imports_from_its_old_path_and_takes_its_old_call(names):
    lines = [line.split() for line in names.read_text().splitlines()]
    assert [f"{line[0]}.{line[1]}: {why}" for line in lines if (why := broken(*line))] == []


def broken(module, name, *old):
    found = getattr(importlib.import_module(module), name, None)
    if found is None:
        return "is gone"
    if not old or (isinstance(found, type) and issubclass(found, Enum)):
        return None
    now = list(inspect.signature(found).parameters.values())
    by_position = [each.name for each in now if each.kind is not each.KEYWORD_ONLY]
    kept = [each for each in old if each in by_position]
    if gone := set(old) - {each.name for each in now}:
        return f"no longer takes {gone}"
    if by_position[: len(kept)] != kept or list(old[: len(kept)]) != kept:
        return "takes its parameters in another order"
    needed = {p.name for p in now if p.default is p.empty and "VAR" not in p.kind.name}
    return f"now needs {needed - set(old)}" if needed - set(old) else None
