"""Keeping a browser on the table's page, or on a notice that says why there is no table."""

import base64
import html
import time
from typing import NoReturn

from controller import words
from controller.daemon.service import STARTING, Down, condition
from controller.kiosk.browser import Browser
from controller.logs import log

DEALER_PAGE = "/"
LOOKS = 10  # in the time of one patience

_SHOWING = "[location.href, Boolean(document.querySelector('#screen > *'))]"
_NOTICE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>{title}</title>
<style>
  body {{ display: grid; place-content: center; height: 100vh; margin: 0 5vw; overflow: hidden;
    background: #0b1017; color: #f3f5f8; cursor: none; text-align: center; overflow-wrap: anywhere;
    font: min(2.8vw, 4.6vh) / 1.3 "Liberation Sans", "DejaVu Sans", sans-serif; }}
  h1 {{ margin: 0; color: #ffb648; font-size: 1.85em; }}
</style>
<main id="screen" role="alert"><h1>{title}</h1><p>{cause}</p></main>
"""


class Keeper:
    def __init__(self, browser: Browser, page: str, patience: float) -> None:
        self._browser, self._page, self._patience = browser, page, patience
        self._said: int | Down = STARTING
        self._drawn_at = time.monotonic()

    def run(self) -> NoReturn:
        while True:
            self.look()
            time.sleep(self._patience / LOOKS)

    def look(self) -> None:
        """Load what should be on the screen, unless it is there."""
        address, drawn = self._browser.evaluate(_SHOWING) or ("", False)
        if drawn:
            self._drawn_at = time.monotonic()
        stuck = not drawn and time.monotonic() - self._drawn_at > self._patience
        now = self._said = self._to_say(drawn and address.startswith("http:"))
        wanted = f"http://127.0.0.1:{now}{self._page}" if isinstance(now, int) else _notice(now)
        if address != wanted or stuck:
            log.info("loading", page=self._page, table=now if isinstance(now, int) else now.title)
            self._browser.go(wanted)
            self._drawn_at = time.monotonic()

    def _to_say(self, has_table: bool) -> int | Down:
        now, last = condition() or self._said, self._said
        if isinstance(now, Down) and self._page != DEALER_PAGE:
            # Players are told no causes, and the paytables that they can see still stand.
            return last if has_table else Down(words.SIGN_DOWN)
        # Each new try begins as a start, which would hide why the last one failed.
        retrying = now == STARTING and isinstance(last, Down) and last.title == words.WAITING
        return last if retrying else now


def _notice(down: Down) -> str:
    page = _NOTICE.format(title=html.escape(down.title), cause=html.escape(down.cause))
    return f"data:text/html;base64,{base64.b64encode(page.encode()).decode()}"
