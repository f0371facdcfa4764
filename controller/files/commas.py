"""Within braces and brackets YAML splits at every comma, even the one in 1,000 or 7,50."""

import re
from collections.abc import Sequence
from itertools import pairwise

import yaml

from controller.errors import BadInput, quoted
from controller.files.numbers import read_number

_ENDS_IN_A_NUMBER = re.compile(r"\D*[\d.,\s'\u2019:/-]*\d")
_THOUSANDS = re.compile(r"\D*[1-9]\d{0,2}(,\d{3})*,0\d\d(\.\d+)?\D*")  # no list has an item 000


def joined_pairs(node: yaml.MappingNode) -> list[tuple[yaml.Node, yaml.Node]]:
    """Every key has a value, so one that has none is a piece of its neighbour.

    `{max: 1,000}` comes as `max: 1` and `000`, and `{1,000: 20}` as `1` and `000: 20`.
    """
    pairs: list[tuple[yaml.Node, yaml.Node]] = []
    for key, value in node.value:
        last_key, last_value = pairs[-1] if pairs else (None, None)
        if last_value and _is_absent(value) and _is_split(last_value, key):
            pairs[-1] = pairs[-1][0], _joined(last_value, key)
        elif last_key and last_value and _is_absent(last_value) and _is_split(last_key, key):
            pairs[-1] = _joined(last_key, key), value
        else:
            pairs.append((key, value))
    return pairs


def joined_items(node: yaml.SequenceNode) -> list[yaml.Node]:
    """A list has no keys to go by, so `[5, 2,500]` is refused: it may hold two items or three."""
    items: list[yaml.Node] = node.value
    runs = [items[:1]]
    for before, item in pairwise(items):
        if _is_split(before, item):
            runs[-1].append(item)
        else:
            runs.append([item])
    if len(runs) >= len(items) or all(len(item.value) == 1 for item in items):  # such as seats
        return items
    if len(runs) == 1 and _is_a_ladder([item.value for item in items]):
        return items
    whole = [_joined(*run) if run[1:] else run[0] for run in runs]
    for run, item in zip(runs, whole, strict=True):
        if run[1:] and not _THOUSANDS.fullmatch(item.value):
            raise BadInput(
                f"{quoted(item.value)} could be one number or more: put each number that has a "
                "comma in quotes, and a space after every other comma"
            )
    return whole


def _is_a_ladder(texts: Sequence[str]) -> bool:
    """As in [1,5,25,100], which rises, and is no one number."""
    numbers = [n for text in texts if (n := read_number(text))]
    in_order = len(numbers) == len(texts) and sorted(set(numbers)) in (numbers, numbers[::-1])
    return in_order and read_number(",".join(texts)) is None


def _is_absent(node: yaml.Node) -> bool:
    return isinstance(node, yaml.ScalarNode) and not (node.value or node.style)


def _is_split(before: yaml.Node, after: yaml.Node) -> bool:
    return (
        all(isinstance(node, yaml.ScalarNode) and not node.style for node in (before, after))
        and after.start_mark.index == before.end_mark.index + 1
        and after.start_mark.line == before.end_mark.line
        and after.value[:1].isdigit()
        and len(before.value) < 40
        and bool(_ENDS_IN_A_NUMBER.fullmatch(before.value))
    )


def _joined(*pieces: yaml.Node) -> yaml.Node:
    text = ",".join(piece.value for piece in pieces)
    return yaml.ScalarNode(pieces[0].tag, text, pieces[0].start_mark, pieces[-1].end_mark)
