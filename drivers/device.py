"""A device's thread: connect, serve until it fails, say so once, and connect again."""

import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager

from drivers.readings import Connected, Disconnected, Post

RETRY_SECONDS = 0.25
HICCUP_SECONDS = 1.0  # a wire that goes unwatched for longer has stalled


class DeviceError(Exception):
    """A device can't be reached. The message is safe to log: it holds nothing from the wire."""

    def __init__(self, why: str, retry_seconds: float = RETRY_SECONDS) -> None:
        super().__init__(why)
        self.retry_seconds = retry_seconds


class Device(ABC):
    post: Post

    def __init__(self) -> None:
        self.stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True, name=type(self).__name__)
        self._up: bool | None = None
        self.looked_at = 0.0  # what it posts now came after this moment

    def start(self, post: Post) -> None:
        """`post` is called from the device's own thread."""
        self.post = post
        self._thread.start()

    def stop(self) -> None:
        self.stopping.set()

    def join(self) -> None:
        self._thread.join(timeout=3)

    @contextmanager
    def running(self, post: Post) -> Iterator[None]:
        self.start(post)
        try:
            yield
        finally:
            self.stop()
            self.join()

    @abstractmethod
    def serve(self) -> None:
        """Open the device, call `connected`, and post readings until `stopping` is set."""

    def connected(self) -> None:
        if not self._up:
            self._up = True
            self.post(Connected())

    def _run(self) -> None:
        while not self.stopping.is_set():
            self.looked_at = time.monotonic()
            try:
                self.serve()
            except Exception as error:  # noqa: BLE001 - a thread that died would look like silence
                lost = (
                    error if isinstance(error, DeviceError) else DeviceError(type(error).__name__)
                )
                if self._up is not False and not self.stopping.is_set():
                    self._up = False
                    self.post(Disconnected(str(lost)))
                self.stopping.wait(lost.retry_seconds)
