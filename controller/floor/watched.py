"""Telling a long search from a server that has hung with its connections open."""

import time
from collections.abc import Generator
from typing import Any

import psycopg

ASK_AFTER_SECONDS, ANSWER_SECONDS, LOCK_SECONDS = 3, 5, 30


class Watched(psycopg.Connection[tuple[Any, ...]]):
    """While a query is slow, it checks that the server still answers a new connection."""

    _probe: dict[str, Any] | None = None

    def watch(self, settings: dict[str, Any]) -> None:
        server = {"host": self.info.host, "hostaddr": self.info.hostaddr, "port": self.info.port}
        self._probe = {**settings, **server, "connect_timeout": ANSWER_SECONDS}
        self.execute(f"SET lock_timeout = '{LOCK_SECONDS}s'".encode())

    def wait(self, gen: Generator[Any, Any, Any], *args: Any, **options: Any) -> Any:
        return super().wait(self._while_it_answers(gen), *args, **options)

    def _while_it_answers(self, steps: Generator[Any, Any, Any]) -> Generator[Any, Any, Any]:
        """psycopg resumes this several times a second, whether or not anything has come."""
        answered, ready = time.monotonic(), None
        while True:
            try:
                wanted = steps.send(ready)
            except StopIteration as done:
                return done.value
            ready = yield wanted
            if not ready and time.monotonic() - answered > ASK_AFTER_SECONDS:
                self._ask()
                answered = time.monotonic()

    def _ask(self) -> None:
        try:
            if self._probe:
                psycopg.connect(**self._probe).close()
        except psycopg.errors.ConnectionTimeout:
            self.close()
            raise psycopg.OperationalError("it has stopped answering") from None
        except psycopg.OperationalError:
            pass  # even a refusal is an answer
