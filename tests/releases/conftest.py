import os
import subprocess
import sys
from pathlib import Path

import pytest

from hardware_sim.bench import copy_software
from tests.releases.frozen import STATES, name_of, thaw


@pytest.fixture(params=STATES, ids=name_of)
def frozen(request, tmp_path):
    return thaw(request.param, tmp_path / "frozen")


class NextRelease:
    """A copy of the software, to be changed as a maintainer would change it."""

    def __init__(self, folder):
        self.folder = folder
        copy_software(folder)

    def edit(self, pattern, old, new):
        paths = [p for p in (self.folder / "controller").glob(pattern) if old in p.read_text()]
        assert paths, f"no {pattern} holds {old!r}"
        for path in paths:
            path.write_text(path.read_text().replace(old, new))

    def append(self, name, text):
        with (self.folder / "controller" / name).open("a") as file:
            file.write(text)

    def run(self, module, *arguments):
        path = os.pathsep.join(map(str, [self.folder, Path(__file__).parents[2]]))
        command = [sys.executable, "-P", "-m", module, *map(str, arguments)]
        environment = os.environ | {"PYTHONPATH": path}
        done = subprocess.run(command, capture_output=True, text=True, env=environment)
        assert "Traceback" not in done.stderr
        return done

    def tablectl(self, *arguments):
        return self.run("controller", *arguments)


@pytest.fixture
def next_release(tmp_path):
    return NextRelease(tmp_path / "next")
