"""What a barcode or a tag means. Card makers don't publish their numbering, so it is taught."""

import json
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


def save_codes(path: Path, codes: dict[str, Card]) -> None:
    lines = [f"{json.dumps(code)}: {card}\n" for code, card in codes.items()]
    write_durably(path, "".join(["# Written by tablectl teach.\n", *lines]).encode(), 0o640)
