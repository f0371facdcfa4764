"""Having each finished sealed file compressed.

A process of its own does the work, since a busy thread here would delay the cards.
"""

import asyncio
import math
import os
import sys
import time
from asyncio.subprocess import DEVNULL, PIPE
from contextlib import suppress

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
    """What went wrong, if anything did. A traceback could quote a card, so none is read."""
    arguments = map(str, (journal.state.root, current, os.getpid()))
    try:
        packer = await asyncio.create_subprocess_exec(
            *_PACKER, *arguments, stdin=DEVNULL, stdout=PIPE, stderr=DEVNULL
        )
    except OSError as error:
        return str(error)
    try:
        with suppress(OSError):  # it may have ended already, or have less priority than this
            os.setpriority(os.PRIO_PROCESS, packer.pid, NICENESS)
        said, _ = await packer.communicate()
    finally:
        with suppress(ProcessLookupError):
            packer.kill()  # which is safe at any moment
        status = await packer.wait()
    return (said.decode(errors="replace").strip()[:1000] or f"status {status}") if status else None
