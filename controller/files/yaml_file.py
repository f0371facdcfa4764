"""YAML with every value kept as the text that was typed, and every key's line remembered.

YAML's own guesses are dangerous here: it reads odds of 3:2 as the number 182, and 010 as 8.
The models decide what a value means.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import yaml

from controller.errors import BadInput
from controller.files.schema import BadKey, KeyPath, under
from controller.files.text import name_of, read_text

MAX_DEPTH = 20
MAX_VALUES = 200_000  # counted with aliases expanded

_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class YamlFile:
    def __init__(self, path: str | Path) -> None:
        self.name = name_of(path)
        self._lines: dict[KeyPath, int] = {}
        root = self._compose(read_text(path).replace("\xa0", " "))  # as pasted from a web page
        if root is None:
            raise BadInput(f"{self.name}: is empty")
        self.data: Any = self._build(root, ())

    def where(self, path: KeyPath) -> str:
        """The file and line of a key, or of the nearest key above it that the file has."""
        while path and path not in self._lines:
            path = path[:-1]
        return f"{self.name}, line {self._lines[path]}" if path else self.name

    @contextmanager
    def blamed(self, *path: str | int) -> Iterator[None]:
        """Give anything wrong inside the block this file's name and the key's line."""
        try:
            with under(*path):
                yield
        except BadKey as error:
            raise BadInput(f"{self.where(error.path)}: {error}") from None

    def _compose(self, text: str) -> yaml.Node | None:
        try:
            self._refuse_deep_nesting(text)
            root: yaml.Node | None = yaml.compose(text, _Loader)
        except yaml.MarkedYAMLError as error:
            mark = error.problem_mark
            raise self._error(
                mark.line if mark else 0,
                f"not valid YAML ({error.problem}): check the brackets, quotes and colons up to "
                "here, and indent with spaces",
            ) from None
        except yaml.YAMLError:
            raise BadInput(f"{self.name}: is not a text file: save it as UTF-8") from None
        return root

    def _refuse_deep_nesting(self, text: str) -> None:
        # Composing recurses, in C, so the depth is checked on the flat stream of events first.
        depth = 0
        for event in yaml.parse(text, _Loader):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_DEPTH and event.start_mark:
                raise self._error(event.start_mark.line, f"nested more than {MAX_DEPTH} deep")

    def _build(self, node: yaml.Node, path: KeyPath) -> Any:
        line = node.start_mark.line
        self._lines.setdefault(path, line + 1)
        if len(path) > MAX_DEPTH or len(self._lines) > MAX_VALUES:
            raise self._error(line, f"past the limit of {MAX_VALUES:,} values, {MAX_DEPTH} deep")
        if isinstance(node, yaml.SequenceNode):
            return [self._build(item, (*path, i)) for i, item in enumerate(node.value)]
        if isinstance(node, yaml.MappingNode):
            return self._build_mapping(node, path)
        if "\ufffd" in node.value:
            raise self._error(line, "has a character that isn't UTF-8: save the file as UTF-8")
        return None if node.tag.endswith(":null") else node.value

    def _build_mapping(self, node: yaml.MappingNode, path: KeyPath) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        for key, value in _with_thousands_joined(node):
            line = key.start_mark.line
            if not isinstance(key, yaml.ScalarNode):
                raise self._error(line, "a key must be a plain word")
            here = (*path, key.value)
            if key.value in mapping:
                first = self._lines[here]
                raise self._error(line, f"{key.value} is already set on line {first}: keep one")
            self._lines[here] = line + 1
            mapping[key.value] = self._build(value, here)
        return mapping

    def _error(self, line_from_zero: int, problem: str) -> BadInput:
        return BadInput(f"{self.name}, line {line_from_zero + 1}: {problem}")


def _with_thousands_joined(node: yaml.MappingNode) -> list[tuple[yaml.Node, yaml.Node]]:
    """Within braces, YAML reads `max: 1,000` as `max: 1` and a key `000` that has no value."""
    pairs: list[tuple[yaml.Node, yaml.Node]] = []
    for key, value in node.value:
        last = pairs[-1][1] if pairs else None
        adjoins = last is not None and key.start_mark.index == last.end_mark.index + 1
        if last and adjoins and not value.value and _is_split(last.value, key.value):
            joined = f"{last.value},{key.value}"
            pairs[-1] = (
                pairs[-1][0],
                yaml.ScalarNode(last.tag, joined, last.start_mark, key.end_mark),
            )
        else:
            pairs.append((key, value))
    return pairs


def _is_split(before: object, after: object) -> bool:
    return bool(re.search(r"\d$", str(before)) and re.match(r"\d{3}(?!\d)", str(after)))
