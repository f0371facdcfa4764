"""The dealer display's side of the daemon: what it is shown, and the commands that it sends."""

import http.client
import json
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from typing import Any, cast

from controller.display.control import call
from controller.errors import CheckFailed
from controller.games.summary import Json
from controller.view.shapes import Message

PATIENCE_SECONDS, BOOT_SECONDS = 30.0, 180.0


class Refused(CheckFailed):
    """The table turned a command down."""


@dataclass(frozen=True)
class Badge:
    id: str
    pin: str
    role: str


class Screen:
    def __init__(self, port: int) -> None:
        self.port = port
        self.view: Json = {}  # empty while there is no connection
        self.on_view: Callable[[Json], None] = lambda _: None
        self.give_up: Callable[[], None] = lambda: None  # may raise, if waiting has no point
        self.connections = 0
        self.patience = PATIENCE_SECONDS
        self._changed = threading.Condition()
        self._closed = threading.Event()
        self._tokens: dict[Badge, str] = {}
        threading.Thread(target=self._listen, daemon=True).start()

    def close(self) -> None:
        self._closed.set()

    def wait(self, what: str, holds: Callable[[Message], object]) -> Message:
        """Wait until the display holds a message that passes the test, and return it."""
        self._wait(what, lambda: bool(self.view and holds(cast(Message, self.view))))
        return cast(Message, self._passed)

    def wait_until_blank(self) -> None:
        self._wait("the display to lose its connection", lambda: not self.view)

    def wait_for_connection(self, after: int) -> None:
        """A real controller takes a while to boot."""
        self._wait("the controller to come back", lambda: self.connections > after, BOOT_SECONDS)

    def catch_up(self) -> Json:
        """Wait until the stream has brought what the daemon holds now."""
        while True:
            _, newest = call(self.port, "/api/view")
            with self._changed:
                if self._changed.wait_for(lambda: self.view == newest, 0.1):  # noqa: B023
                    return self.view

    def token(self, badge: Badge) -> str:
        """A session for this badge, signing in if there is none or it has ended."""
        if call(self.port, "/api/session", token=self._tokens.get(badge, ""))[0] != 200:
            self._tokens[badge] = self._checked(*call(self.port, "/api/sign-in", vars(badge)))[
                "token"
            ]
        return self._tokens[badge]

    def command(self, badge: Badge, command: Json) -> None:
        self._checked(*call(self.port, "/api/command", command, self.token(badge)))
        self.catch_up()

    def _wait(self, what: str, done: Callable[[], bool], seconds: float | None = None) -> None:
        seconds = seconds or self.patience
        with self._changed:
            for _ in range(round(seconds / 0.1)):
                if self._changed.wait_for(done, 0.1):
                    self._passed = self.view
                    return
                self.give_up()
        raise CheckFailed(f"waited {seconds:.0f} seconds for {what}")

    @staticmethod
    def _checked(status: int, answer: Any) -> Any:
        if status != 200:
            raise Refused(answer["error"])
        return answer

    def _listen(self) -> None:
        while not self._closed.wait(0.02):
            connection = http.client.HTTPConnection(
                "127.0.0.1", self.port, timeout=PATIENCE_SECONDS
            )
            with suppress(OSError, ValueError, http.client.HTTPException), closing(connection):
                connection.request("GET", "/api/events")
                for number, line in enumerate(connection.getresponse()):
                    if self._closed.is_set():
                        break
                    if line.startswith(b"data: {"):
                        self._show(json.loads(line[6:]))
                        self.connections += number == 0
            self._show({})

    def _show(self, view: Json) -> None:
        with self._changed:
            self.view = view
            if view:
                self.on_view(view)
            self._changed.notify_all()
