"""Spreading work over the cores, and having its results in order."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Self, TypeVar

from controller.errors import CheckFailed

Job = TypeVar("Job")
Result = TypeVar("Result")

MOST_WORKERS = 4  # one process that reads the log can't keep more than these busy
NICENESS = 10  # on a table's own machine, the daemon comes first

_SAFE_PATH = "PYTHONSAFEPATH"
_environment = threading.Lock()


class Workers:
    """Processes that start with the first job, and end with the `with` block or with this one."""

    def __init__(self) -> None:
        self._count = min(os.cpu_count() or 1, MOST_WORKERS)
        self._pool: ProcessPoolExecutor | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

    def map(
        self, work: Callable[[Job], Result], jobs: Iterable[Job]
    ) -> Generator[Result, None, None]:
        """As the built-in `map`. Only a few jobs are taken ahead, so memory stays flat."""
        self._pool = self._pool or _pool(self._count)
        if self._pool is None:
            yield from map(work, jobs)
            return
        waiting: deque[Future[Result]] = deque()
        try:
            for job in jobs:
                waiting.append(_submit(self._pool, work, job))
                if len(waiting) > 2 * self._count:
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()
        except BrokenExecutor:
            raise CheckFailed("a process that was sharing the work has died: try again") from None
        finally:
            for unwanted in waiting:
                unwanted.cancel()


def _pool(count: int) -> ProcessPoolExecutor | None:
    """They are spawned, since a fork is unsafe in a console, which has threads."""
    if count == 1:
        return None
    try:
        os.chdir(Path.cwd())  # as a worker must, and can't after `sudo -u` in a private home
        with _safe_path():
            return ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _start_worker)
    except (OSError, NotImplementedError):  # that, or a sandbox with no semaphores
        return None


def _submit(pool: ProcessPoolExecutor, work: Callable[[Job], Result], job: Job) -> Future[Result]:
    """A worker that this starts inherits the mask, so it leaves Ctrl-C to its parent from birth."""
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        with _safe_path():
            return pool.submit(work, job)
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def _safe_path() -> Iterator[None]:
    """A Python that is spawned would import from the working folder, which may be a suspect's."""
    with _environment:
        before = os.environ.get(_SAFE_PATH)
        os.environ[_SAFE_PATH] = "1"
        try:
            yield
        finally:
            if before is None:
                del os.environ[_SAFE_PATH]
            else:
                os.environ[_SAFE_PATH] = before


def _start_worker() -> None:
    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()  # however it was stopped
            os._exit(1)

    os.nice(NICENESS)
    threading.Thread(target=follow_parent, daemon=True).start()
