import subprocess
import sys
from contextlib import ExitStack

import pytest
from hypothesis import settings

from hardware_sim.bench import Layout, virtual_table
from tests.browser import SIZES, chromium

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_cache(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))


@pytest.fixture
def tablectl():
    """Runs the real command. No run may end in a traceback."""

    def run(*arguments, input="", env=None):
        command = [sys.executable, "-m", "controller", *map(str, arguments)]
        done = subprocess.run(command, input=input, capture_output=True, text=True, env=env)
        assert "Traceback" not in done.stderr
        return done

    return run


@pytest.fixture
def new_table():
    """Starts the real daemon on virtual wires."""
    with ExitStack() as stack:

        def start(game="ultimate-holdem", config=None, **layout):
            return stack.enter_context(virtual_table(Layout(game=game, **layout), **(config or {})))

        yield start


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def page(browser):
    errors = []
    opened = browser.new_page(viewport=SIZES["800x480"])
    opened.on("pageerror", lambda error: errors.append(error))
    yield opened
    opened.close()
    assert errors == []
