"""What each release left in tests/fixtures. Never remake one."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path

from controller.audit.state_dir import StateDir

FIXTURES = Path(__file__).parents[1] / "fixtures"
RELEASES = sorted(path.parent for path in FIXTURES.glob("*/interface.txt"))
STATES = [path for release in RELEASES for path in sorted(release.glob("*.tar.xz"))]


def name_of(path):
    return str(path.relative_to(FIXTURES))


@dataclass
class Thawed:
    """A table's state directory, with its archive and what its release read in it."""

    folder: Path

    @property
    def state(self):
        return StateDir(self.folder / "state")

    @property
    def readings(self):
        return json.loads((self.folder / "readings.json").read_text())

    @property
    def table(self):
        return self.readings["summaries"][0]["table"]


def thaw(path, folder):
    folder.mkdir(exist_ok=True)
    subprocess.run(["tar", "--no-same-owner", "-xf", path, "-C", folder], check=True)
    return Thawed(folder)
