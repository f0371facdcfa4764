"""Chromium, steered over its DevTools pipe, which unlike its port nobody else can reach."""

import json
import os
import select
import signal
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from typing import IO, Any

from controller.errors import CheckFailed

STARTING = 8  # a browser that is starting gets so many times the usual patience
# Chromium reads from descriptor 3, and writes to 4.
_LAUNCH = 'exec "$@" --remote-debugging-pipe about:blank 3<&0 4>&1 </dev/null >&2'


class Browser:
    """Each call raises CheckFailed if the browser or its window has gone, or it stays silent."""

    def __init__(self, requests: IO[bytes], answers: IO[bytes], patience: float) -> None:
        self._requests, self._answers, self._unread = requests, answers, b""
        self._numbers, self._session = count(1), dict[str, str]()
        self._crashed = False
        self.patience = STARTING * patience
        self._session = self._call("Target.attachToTarget", targetId=self._window(), flatten=True)
        self._call("Inspector.enable")  # which tells of a renderer's death
        self.evaluate("0")
        self.patience = patience

    def go(self, url: str) -> None:
        self._crashed = False
        self._call("Page.navigate", url=url)

    def evaluate(self, expression: str) -> Any:
        """None if there is no page to ask, as when its renderer has died."""
        answer = self._call("Runtime.evaluate", expression=expression, returnByValue=True)
        return answer.get("result", {}).get("value")

    def _window(self) -> str:
        deadline = time.monotonic() + self.patience
        while time.monotonic() < deadline:
            for target in self._call("Target.getTargets")["targetInfos"]:
                if target["type"] == "page":
                    return str(target["targetId"])
            time.sleep(0.2)
        raise CheckFailed("the browser opened no window")

    def _call(self, method: str, **params: Any) -> Any:
        number, deadline = next(self._numbers), time.monotonic() + self.patience
        request = {"id": number, "method": method, "params": params, **self._session}
        with suppress(BrokenPipeError):  # reading will tell
            self._requests.write(json.dumps(request).encode() + b"\0")
        while not self._crashed:
            message = self._read(deadline)
            if message.get("id") == number:
                return message.get("result", {})
            if message.get("method") == "Target.detachedFromTarget":
                raise CheckFailed("the browser's window has closed")
            self._crashed = message.get("method") == "Inspector.targetCrashed"
        return {}

    def _read(self, deadline: float) -> Any:
        while b"\0" not in self._unread:
            if not select.select([self._answers], [], [], max(0, deadline - time.monotonic()))[0]:
                raise CheckFailed("the browser has stopped answering")
            if not (data := self._answers.read(1 << 16)):
                raise CheckFailed("the browser has ended")
            self._unread += data
        message, _, self._unread = self._unread.partition(b"\0")
        return json.loads(message)


@contextmanager
def launched(command: Sequence[str], patience: float) -> Iterator[Browser]:
    words, pipe = ["sh", "-c", _LAUNCH, "sh", *command], subprocess.PIPE
    with subprocess.Popen(words, bufsize=0, stdin=pipe, stdout=pipe, process_group=0) as process:
        assert process.stdin
        assert process.stdout
        try:
            yield Browser(process.stdin, process.stdout, patience)
        finally:
            os.killpg(process.pid, signal.SIGKILL)
