"""Keeping out of the daemon's memory what its libraries would load, and it never uses."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

# A library takes each of these if it finds it, and does as well for the daemon without.
UNUSED = (
    "rich",  # structlog would draw tracebacks with it, and the daemon logs none
    "greenlet",
    "frozenlist._frozenlist",  # aiohttp's list of hooks, which brings the C++ runtime
)


@contextmanager
def lean_imports() -> Iterator[None]:
    # aiohttp reads every root certificate as it is imported, and the daemon calls no server.
    os.environ["SSL_CERT_FILE"] = os.devnull
    hidden = [name for name in UNUSED if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]  # None fails an import
    try:
        yield
    finally:
        for name in hidden:
            del sys.modules[name]
