"""The operating log: JSON under systemd, colour in a terminal.

It is not the audit trail, and nothing in it may depend on a card. An exception's message, locals or
even its line could, so every failure is logged by its type alone.
"""

import logging
import os
import sys
import textwrap
import threading
from functools import partialmethod
from typing import Any

import structlog
from structlog.typing import EventDict, Processor

log = structlog.get_logger()

_PRIORITIES = {"critical": 2, "error": 3, "warning": 4, "info": 6, "debug": 7}  # syslog's


def configure(level: str) -> None:
    renderer: Processor = structlog.processors.JSONRenderer()
    if sys.stderr.isatty():
        renderer = structlog.dev.ConsoleRenderer()
    structlog.configure(
        processors=[
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper(fmt="iso"),
            _without_tracebacks,
            renderer,
        ],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=lambda *_: _Stderr(),
    )
    logging.basicConfig(level=logging.WARNING, handlers=[_LibraryLogs()], force=True)
    sys.excepthook = lambda kind, *_: log.critical("crashed", error=kind.__name__)
    threading.excepthook = lambda args: log.critical("thread_crashed", error=args.exc_type.__name__)


def with_priority(level: str, text: str) -> str:
    """For standard error. systemd's journal takes each line's mark off again, as its priority."""
    stderr = os.fstat(2)
    if os.environ.get("JOURNAL_STREAM") != f"{stderr.st_dev}:{stderr.st_ino}":
        return text
    return textwrap.indent(text, f"<{_PRIORITIES[level]}>")


def _without_tracebacks(_logger: Any, _level: str, event: EventDict) -> EventDict:
    return {key: value for key, value in event.items() if key not in ("exc_info", "stack_info")}


class _Stderr:
    def write(self, level: str, line: str) -> None:
        try:
            line = with_priority(level, line)
            sys.stderr.write(f"{line}\n")  # one write, or two threads could share a line
            sys.stderr.flush()
        except OSError:
            return  # a full disk or a closed pipe under the log must not stop the table

    debug, info = partialmethod(write, "debug"), partialmethod(write, "info")
    warning, error = partialmethod(write, "warning"), partialmethod(write, "error")
    critical = partialmethod(write, "critical")


class _LibraryLogs(logging.Handler):
    """asyncio and aiohttp quote a failed call's arguments, so only the fact of it is passed on."""

    def emit(self, record: logging.LogRecord) -> None:
        kind = record.exc_info[0] if record.exc_info else None
        log.error("library_error", source=record.name, error=kind and kind.__name__)
