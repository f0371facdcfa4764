"""Having each finished sealed file compressed.

A process of its own does the work, since a busy thread here would delay the cards.
"""

import asyncio
import math
import os
import sys
import time
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen

from controller.audit.writing.journal import Journal
from controller.logs import log

LOOK_SECONDS, LONGEST_PAUSE_SECONDS = 1.0, 3600.0
NICENESS = 10
_PACKER = (sys.executable, "-P", "-m", "controller.audit.writing.packer")


async def keep_packed(journal: Journal) -> None:
    """At the start, at each new file, and ever more rarely after a failure, until cancelled."""
    tried, pause, retry_at = 1, LOOK_SECONDS, math.inf
    while True:
        await asyncio.sleep(LOOK_SECONDS)
        if journal.current_file <= tried and time.monotonic() < retry_at:
            continue
        tried = journal.current_file
        if problem := await _pack(journal, tried):
            pause = min(4 * pause, LONGEST_PAUSE_SECONDS)
            retry_at = time.monotonic() + pause
            log.warning("not_packed", cause=problem, next_try_seconds=pause)
        else:
            pause, retry_at = LOOK_SECONDS, math.inf
            log.info("packed", before_record=tried)


async def _pack(journal: Journal, current: int) -> str | None:
    """What went wrong, if anything did."""
    try:
        # In a thread, since starting a program may wait for the disk.
        packer = await asyncio.to_thread(_start, journal.state.root, current)
    except OSError as error:
        return str(error)
    try:
        said, _ = await asyncio.to_thread(packer.communicate)
    finally:
        packer.kill()  # if the table is stopping: it is safe at any moment
    if not packer.returncode:
        return None
    return said.decode(errors="replace").strip()[:1000] or f"status {packer.returncode}"


def _start(state: Path, current: int) -> Popen[bytes]:
    """A traceback could quote a card, so none is read."""
    command = [*_PACKER, str(state), str(current), str(os.getpid())]
    packer = Popen(command, stdin=DEVNULL, stdout=PIPE, stderr=DEVNULL)
    with suppress(PermissionError):  # it has less priority than this already
        os.setpriority(os.PRIO_PROCESS, packer.pid, NICENESS)
    return packer
