"""Where things that can be worked out again are kept."""

import os
from pathlib import Path


def cache_folder() -> Path | None:
    """None for a user with no home to write in."""
    try:
        folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "tablectl")
        folder.mkdir(0o700, parents=True, exist_ok=True)
    except (OSError, RuntimeError):
        return None
    return folder if os.access(folder, os.W_OK) else None
