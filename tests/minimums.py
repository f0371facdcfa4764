"""Prints the lowest version that pyproject.toml allows of each library that the product uses."""

import re
import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]
extras = project["optional-dependencies"]
for requirement in project["dependencies"] + extras["floor"] + extras["odds"]:
    found = re.match(r"([\w\[\]-]+)>=([\d.]+)", requirement)
    if not found:
        raise SystemExit(f"{requirement} needs a minimum version")
    print(f"{found[1]}=={found[2]}")
