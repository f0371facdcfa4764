"""What a barcode or a tag means. Card makers don't publish their numbering, so it is taught."""

import json
from collections.abc import Iterator
from itertools import permutations
from pathlib import Path

from controller.errors import BadInput
from controller.files.durable import write_durably
from controller.files.yaml_file import YamlFile
from controller.poker.cards import Card, parse_card


def load_codes(path: Path) -> dict[str, Card]:
    if not path.exists():
        raise BadInput(f"{path}: no deck has been taught yet: run tablectl teach")
    file, codes = YamlFile(path), {}
    if not isinstance(file.data, dict):
        raise BadInput(f'{path}: should list one code and its card on each line: "0417": As')
    for code, card in file.data.items():
        with file.blamed(code):
            codes[code] = parse_card(card)
    return codes


def code_warnings(codes: dict[str, Card]) -> Iterator[str]:
    """A scanner sends no checksum, so a code that is cut in two must not be another card's."""
    for part, whole in permutations(codes, 2):
        if codes[part] != codes[whole] and (whole.startswith(part) or whole.endswith(part)):
            yield (
                f"the code of {codes[part]}, {part!r}, is part of the code of {codes[whole]}, so a "
                "damaged read could pass for it: use codes of one length, or teach the deck again"
            )
            return


def save_codes(path: Path, codes: dict[str, Card]) -> None:
    lines = [f"{json.dumps(code)}: {card}\n" for code, card in codes.items()]
    write_durably(path, "".join(["# Written by tablectl teach.\n", *lines]).encode(), 0o640)
