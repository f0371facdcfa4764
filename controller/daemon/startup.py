"""What is recorded each time that the daemon starts."""

import hashlib
import json
import platform
import time
from collections.abc import Iterator
from datetime import datetime
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

from controller import __version__
from controller.audit.writing.recorder import Recorder
from controller.daemon.clock import JUMP_SECONDS, is_synchronised
from controller.daemon.config import Config
from controller.files.boot import boot_id
from controller.files.durable import write_durably

LAST_START = "last-start.json"  # in private/, so that starting never has to search the history
_SOFTWARE = ("controller", "controller.config", "drivers")


def record_start(config: Config, recorder: Recorder) -> None:
    path = config.state.private / LAST_START
    try:
        last = json.loads(path.read_text())
    except (FileNotFoundError, ValueError):
        last = {}
    now: dict[str, Any] = {"digest": software_digest(), "config": dict(_flatten(config.typed))}

    behind = datetime.fromisoformat(recorder.journal.records[-1].time).timestamp() - time.time()
    recorder.note(
        "started",
        version=__version__,
        digest=now["digest"],
        digest_changed=last.get("digest", now["digest"]) != now["digest"],
        python=platform.python_version(),
        boot=boot_id(),
        synchronised=is_synchronised(),
        **({"locale": config.keys.locale} if config.keys.locale else {}),
    )
    if behind >= JUMP_SECONDS:
        recorder.note("clock_jump", seconds=round(-behind, 3), synchronised=is_synchronised())
    if changes := _changes(last.get("config", {}), now["config"]):
        recorder.note("config_changed", changes=changes)
    recorder.commit()
    if now != last:
        write_durably(path, json.dumps(now).encode())


def software_digest() -> str:
    """SHA-256 over the name and content of every file that the table runs on."""
    digest = hashlib.sha256()
    for package in _SOFTWARE:
        for name, content in _files_in(files(package), package):
            digest.update(b"%b\0%d\0%b" % (name.encode(), len(content), content))
    return digest.hexdigest()


def _files_in(folder: Traversable, name: str) -> Iterator[tuple[str, bytes]]:
    for entry in sorted(folder.iterdir(), key=lambda entry: entry.name):
        inner = f"{name}.{entry.name}"
        if entry.is_file():
            yield inner, entry.read_bytes()
        elif entry.name != "__pycache__" and inner not in _SOFTWARE:
            yield from _files_in(entry, inner)


def _flatten(value: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    if isinstance(value, list) and any(isinstance(item, dict) for item in value):
        value = dict(enumerate(value, 1))
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _flatten(item, f"{path}.{key}".lstrip("."))
    else:
        yield path, value


def _changes(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    keys = (key for key in old | new if old.get(key) != new.get(key))
    return {key: {"old": old.get(key), "new": new.get(key)} for key in keys}
