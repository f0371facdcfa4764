"""`rules:` may name a file, so that tables share one."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import PlainValidator

from controller.errors import BadInput
from controller.files.paths import parse_path
from controller.files.schema import BadKey, under
from controller.files.yaml_file import YamlFile
from controller.games.catalog import GAMES, game_named
from controller.poker.money import Currency

T = TypeVar("T")


def _keys_or_name(typed: object) -> dict[str, Any] | str | None:
    if typed is None or isinstance(typed, dict) or (isinstance(typed, str) and typed.strip("- ")):
        return typed
    raise BadInput("should hold keys and values, or name a file of them")


TypedRules = Annotated[dict[str, Any] | str | None, PlainValidator(_keys_or_name)]


@contextmanager
def house_rules(typed: dict[str, Any] | str | None, game: str, beside: Path) -> Iterator[Any]:
    """The options, read from their file if they name one, which a path finds from `beside`.

    Inside the block, whatever is wrong under `rules` is then blamed on that file's own line.
    """
    if not isinstance(typed, str):
        yield typed or {}
        return
    with under("rules"):
        file = YamlFile(beside / parse_path(typed.strip()))
        with file.blamed():
            keys, rules = _options(file.data, game)
    try:
        with under():
            yield rules
    except BadKey as error:
        if error.path[:1] != ("rules",):
            raise
        with under("rules"), file.blamed(*keys):
            raise BadKey(error.path[1:], error.problem) from None


def stated_game(path: Path | None) -> str:
    """For a command that names no game: the one that the file is for, or else the first."""
    return _stated(path, "game", lambda name: game_named(name).name, next(iter(GAMES)))


def stated_currency(path: Path | None) -> Currency:
    """For a command that has no table's config to go by."""
    return _stated(path, "currency", Currency.model_validate, Currency())


def _stated(path: Path | None, key: str, parse: Callable[[Any], T], otherwise: T) -> T:
    file = YamlFile(path) if path and path.is_file() else None  # a pipe can be read only once
    if not (file and isinstance(file.data, dict) and key in file.data):
        return otherwise
    with file.blamed(key):
        return parse(file.data[key])


def _options(data: object, game: str) -> tuple[tuple[str, ...], dict[str, Any]]:
    """A file holds the options alone, or `game` and `rules` as `odds` reads them."""
    if not isinstance(data, dict):
        raise BadInput("should hold house options, as keys and values")
    if "game" in data:
        with under("game"):
            if game_named(data["game"]).name != game.strip().lower():
                raise BadInput(f"these rules are for {data['game']}, and the table deals {game}")
    options = {key: value for key, value in data.items() if key not in ("game", "currency")}
    if "rules" not in options:
        return (), options
    for key in options.keys() - {"rules"}:
        raise BadKey((key,), "is outside `rules`: indent it, or remove it")
    if not isinstance(options["rules"] or {}, dict):
        raise BadKey(("rules",), "should hold keys and values: one file can't name another")
    return ("rules",), options["rules"] or {}
