"""Running the slow checks behind the first page, each in a thread of its own."""

import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import get_args

from typing_extensions import TypedDict

from controller.audit.records import timestamp
from controller.audit.searching.catalog import Catalog
from controller.audit.searching.query import Search, Where
from controller.errors import BadInput, CheckFailed
from controller.logs import log
from controller.surveillance.concerns import CHECKS, Concern, Kind, concern

ASK_SECONDS, RETRY_SECONDS = 2.0, 10.0
# A check rests for so many times as long as it took: the console may share the table's Pi.
REST, LONGEST_REST_SECONDS = 10, 600.0


class Attention(TypedDict):
    concerns: list[Concern]  # the most pressing first
    checking: list[str]  # those that haven't answered yet
    since: str | None


class _Stopped(Exception):
    """The console is closing."""


class Lookout:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog, self._stopping = catalog, threading.Event()
        self._found: dict[str, list[Concern] | None] = dict.fromkeys(CHECKS)
        self._since: str | None = None

    @contextmanager
    def running(self) -> Iterator[None]:
        for name in CHECKS:
            threading.Thread(target=self._keep_checking, args=[name], daemon=True).start()
        try:
            yield
        finally:
            self._stopping.set()

    def attention(self, live: Iterable[Concern]) -> Attention:
        """As things stood at the last look, so this never waits."""
        found = dict(self._found)
        every = [*live, *(each for concerns in found.values() for each in concerns or ())]
        return {
            "concerns": sorted(every, key=lambda each: get_args(Kind).index(each["kind"])),
            "checking": [name for name, concerns in found.items() if concerns is None],
            "since": self._since,
        }

    def _keep_checking(self, name: str) -> None:
        checked: object = None
        rest = 0.0
        while not self._stopping.wait(min(rest, LONGEST_REST_SECONDS)):
            began = time.monotonic()
            try:
                if not self._catalog.is_behind and (now := self._how_far()) != checked:
                    self._found[name], checked = self._check(name), now
                rest = max(ASK_SECONDS, REST * (time.monotonic() - began))
            except _Stopped:
                return
            except Exception as error:  # noqa: BLE001 - a dead thread would look like a quiet pit
                self._found[name], checked = [_failure(name, error)], None
                rest = max(RETRY_SECONDS, time.monotonic() - began)

    def _how_far(self) -> object:
        """This changes whenever there is anything new to check."""
        heads = self._catalog.select("SELECT count(*), sum(seq), max(hash) FROM logs")
        return list(heads), self._catalog.flaws()

    def _check(self, name: str) -> list[Concern]:
        self._since = since = self._recent()
        found = (
            each
            for search in self._searches(since)
            for each in CHECKS[name](self._catalog, search, self._stop_if_closing)
        )
        return list({each["text"]: each for each in found}.values())

    def _recent(self) -> str:
        """The last two gaming days in which the log grew, so an old export is looked at too."""
        [latest] = self._catalog.select(
            "SELECT (SELECT max(closed) FROM rounds), (SELECT max(time) FROM notes)"
        )
        calendar, now = self._catalog.calendar(), timestamp(time.time())
        return calendar.day_before(min(now, max(filter(None, latest), default=now)))

    def _searches(self, since: str) -> Iterator[Search]:
        """Each test table is taken by itself, to keep it out of the live tables' sums."""
        yield (live := Search(since=since))
        where = self._catalog.scope(live, Where())
        sql = f"SELECT DISTINCT l.name FROM logs l WHERE NOT ({where.sql}) ORDER BY 1"
        for (name,) in self._catalog.select(sql, where.values):
            yield Search(since=since, table=name)

    def _stop_if_closing(self, _: float) -> None:
        if self._stopping.is_set():
            raise _Stopped


def _failure(name: str, error: Exception) -> Concern:
    if isinstance(error, BadInput | CheckFailed):
        why = str(error)
    else:
        why = f"the check failed with {type(error).__name__}"
        log.error("check_failed", check=name, error=type(error).__name__)
    return concern("unchecked", f"{name.capitalize()} can't be checked: {why}")
