"""The first release, out of git's history, to run beside this checkout."""

import shutil
import subprocess
from pathlib import Path

RELEASE = "8344029"
CHECKOUT = Path(__file__).parent.parent


def is_in_clone():
    command = ["git", "cat-file", "-e", f"{RELEASE}^{{commit}}"]
    return subprocess.run(command, cwd=CHECKOUT, capture_output=True).returncode == 0


def unpack(folder):
    """Lays its packages out as they are installed, so `python -m controller` runs it from there."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=CHECKOUT)
    subprocess.run(["tar", "-xC", folder], input=archive, check=True)
    (folder / "config").rename(folder / "controller" / "config")
    (folder / "hardware-sim" / "hardware_sim").rename(folder / "hardware_sim")
    return folder
