import asyncio
import gc
import itertools
import os
import subprocess
import sys
from contextlib import ExitStack

import pytest
from hypothesis import settings

from hardware_sim.bench import Layout, virtual_table
from tests.browser import SCRIPTS, SIZES, chromium
from tests.floor.fixtures import bare_dsn, dsn, migrated, server  # noqa: F401
from tests.warm.starting import warm_starts

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# These have the longest files, so they go first, and the workers end together.
LONGEST = "hardware_sim", "display", "odds", "protection", "floor", "releases", "audit"
NUMBERS = itertools.count()


def pytest_configure(config):
    if not os.environ.get("COLD_STARTS"):
        stack = ExitStack()
        config.add_cleanup(stack.close)
        stack.enter_context(warm_starts())


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A file stays with one worker unless it says otherwise, so its fixtures are made once."""
    for item in items:
        if not item.get_closest_marker("xdist_group"):
            item.add_marker(pytest.mark.xdist_group(f"{item.path.parent.name}.{item.path.stem}"))
    ranks = {folder: rank for rank, folder in enumerate(LONGEST)}
    items.sort(key=lambda item: ranks.get(item.path.parent.name, len(ranks)))


def pytest_collection_finish():
    gc.freeze()  # what is here by now stays to the end, and is much to look through for garbage


@pytest.fixture(scope="session")
def caches(tmp_path_factory):
    return tmp_path_factory.mktemp("caches")


@pytest.fixture(autouse=True)
def own_cache(caches, monkeypatch):
    (folder := caches / str(next(NUMBERS))).mkdir()
    monkeypatch.setenv("XDG_CACHE_HOME", str(folder))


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
def new_table(request):
    """Starts the real daemon on virtual wires."""
    # Beside a browser a table mostly waits, and brisk polling would be most of its work.
    timing = {"poll": 0.025} if "browser" in request.fixturenames else {}
    with ExitStack() as stack:

        def start(game="ultimate-holdem", config=None, **layout):
            config = config or {}
            config = config | {"timing": timing | config.get("timing", {})}
            return stack.enter_context(virtual_table(Layout(game=game, **layout), **config))

        yield start


@pytest.fixture(scope="session")
def launched():
    """Playwright marks its event loop as running, which would stop other tests' own."""
    with chromium() as browser:
        loop = asyncio.get_running_loop()
        asyncio._set_running_loop(None)
        yield browser, loop
        asyncio._set_running_loop(loop)


@pytest.fixture
def browser(launched):
    browser, loop = launched
    asyncio._set_running_loop(loop)
    yield browser
    asyncio._set_running_loop(None)


@pytest.fixture
def page(browser):
    errors = []
    opened = browser.new_page(viewport=SIZES["800x480"])
    opened.add_init_script(path=SCRIPTS / "audio.js")
    opened.on("pageerror", lambda error: errors.append(error))
    yield opened
    opened.close()
    assert errors == []
