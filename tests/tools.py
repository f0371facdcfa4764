import os
import shutil

import pytest


def require(found, how_to_get):
    """Skip for want of a tool on a developer's machine, but never in CI."""
    if not found:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(how_to_get)
    return found


def tool(name, package=None):
    return require(shutil.which(name), f"needs {name}: `sudo apt install {package or name}`")
