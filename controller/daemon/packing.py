"""Having each finished sealed file compressed.

A process of its own does the work, since a busy thread here would delay the cards.
"""

import asyncio
import os
import sys
from asyncio.subprocess import DEVNULL, PIPE
from contextlib import suppress

from controller.audit.writing.journal import Journal
from controller.logs import log

PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 1.0, 3600.0
NICENESS = 10
_PACKER = (sys.executable, "-P", "-m", "controller.audit.writing.packer")


async def keep_packed(journal: Journal) -> None:
    """At the start, and whenever the journal moves on to a new file. It runs until cancelled."""
    packed_before, pause = 1, PAUSE_SECONDS
    while True:
        await asyncio.sleep(pause)
        if (current := journal.current_file) <= packed_before:
            continue
        if problem := await _pack(journal, current):
            pause = min(4 * pause, LONGEST_PAUSE_SECONDS)
            log.warning("not_packed", cause=problem, next_try_seconds=pause)
        else:
            packed_before, pause = current, PAUSE_SECONDS
            log.info("packed", before_record=current)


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
