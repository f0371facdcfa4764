"""YAML with every value kept as the text that was typed, and every key's line remembered.

YAML's own guesses are dangerous here: it reads odds of 3:2 as the number 182, and 010 as 8.
The models decide what a value means.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import yaml

from controller.errors import BadInput
from controller.files.commas import joined_items, joined_pairs
from controller.files.schema import BadKey, KeyPath, under
from controller.files.text import MAX_CHARACTERS, NOT_UTF8, name_of, read_text

MAX_DEPTH = 20
MAX_KEY = 200
MAX_VALUES = 200_000  # counted with aliases expanded, as the characters are

_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class YamlFile:
    def __init__(self, path: str | Path) -> None:
        self.name = name_of(path)
        self._lines: dict[KeyPath, int] = {}
        self._characters = 0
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
            try:
                items = joined_items(node)
            except BadInput as doubt:
                raise self._error(line, str(doubt)) from None
            return [self._build(item, (*path, i)) for i, item in enumerate(items)]
        if isinstance(node, yaml.MappingNode):
            return self._build_mapping(node, path)
        return None if node.tag.endswith(":null") else self._text(node)

    def _text(self, node: yaml.Node) -> str:
        text: str = node.value
        line, self._characters = node.start_mark.line, self._characters + len(text)
        if self._characters > MAX_CHARACTERS:
            limit = f"the limit of {MAX_CHARACTERS:,} characters"
            raise self._error(line, f"its aliases repeat this until the file is past {limit}")
        if "\ufffd" in text:
            raise self._error(line, NOT_UTF8)
        return text

    def _build_mapping(self, node: yaml.MappingNode, path: KeyPath) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        for key, value in joined_pairs(node):
            line = key.start_mark.line
            if not isinstance(key, yaml.ScalarNode):
                raise self._error(line, "a key must be a plain word")
            if key.tag.endswith(":merge"):
                raise self._error(line, "<< doesn't merge keys here: write them out")
            if len(key.value) > MAX_KEY:
                raise self._error(line, f"a key is over the limit of {MAX_KEY} characters")
            here = (*path, self._text(key))
            if key.value in mapping:
                first = self._lines[here]
                raise self._error(line, f"{key.value} is already set on line {first}: keep one")
            self._lines[here] = line + 1
            mapping[key.value] = self._build(value, here)
        return mapping

    def _error(self, line_from_zero: int, problem: str) -> BadInput:
        return BadInput(f"{self.name}, line {line_from_zero + 1}: {problem}")
