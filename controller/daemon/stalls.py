"""Whether a stall has hidden the order of a card or key, and a change of chips.

Each is known to have come between two moments: when its wire was last looked at, and when it was
seen. Those are normally an instant apart. If the daemon or a driver stood still they are not, and
nobody can say which came first of it and whatever else came then.
"""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from typing import Literal, NamedTuple, TypeAlias

from drivers.device import HICCUP_SECONDS

BEAT_SECONDS = 0.25
EDGE_SECONDS = 0.3  # what is seen this soon after a wire's last look came before the stall
REMEMBERED = 100  # of each side: more than a deck, and more than a felt's spots

Side: TypeAlias = Literal["deal", "chips"]


class Span(NamedTuple):
    """In `time.monotonic()`."""

    since: float
    until: float

    @property
    def is_stalled(self) -> bool:
        return self.until - self.since >= HICCUP_SECONDS

    def hides(self, other: "Span") -> bool:
        return self.is_stalled and self.since + EDGE_SECONDS < other.until <= self.until


def _sleepless() -> float:
    """It runs on through a suspension. On Linux, setting the time doesn't move it."""
    return time.clock_gettime(getattr(time, "CLOCK_BOOTTIME", time.CLOCK_REALTIME))


class Stalls:
    def __init__(self, wall: Callable[[], float] = _sleepless) -> None:
        self._wall = wall
        self._seen: dict[Side, deque[Span]] = {
            side: deque(maxlen=REMEMBERED) for side in ("deal", "chips")
        }
        self._beat, self._beat_on_wall = time.monotonic(), wall()
        self._stood = Span(0, 0)  # when the loop itself last stalled
        self._asleep = Span(0, 0), 0.0  # when the machine was last suspended, and for how long

    async def watch(self) -> None:
        """Feel the loop's pulse, until cancelled."""
        while True:
            self._feel()
            await asyncio.sleep(BEAT_SECONDS)

    def of_request(self) -> Span:
        """One that is read just after the loop has stalled may have waited through that."""
        now = self._feel()
        return Span(self._stood.since if now - self._stood.until < BEAT_SECONDS else now, now)

    def hide_order(self, side: Side, span: Span) -> bool:
        """Note that something came, and say if its order with the other side's is unknown."""
        self._feel()
        around, slept = self._asleep
        if span.since <= around.until and around.since <= span.until:
            span = Span(span.since - slept, span.until)
        self._seen[side].append(span)
        others = self._seen["chips" if side == "deal" else "deal"]
        return any(span.hides(other) or other.hides(span) for other in others)

    def _feel(self) -> float:
        now, on_wall = time.monotonic(), self._wall()
        beat = Span(self._beat, now)
        # The monotonic clock stands still while a machine is suspended.
        if (slept := on_wall - self._beat_on_wall - (now - beat.since)) >= HICCUP_SECONDS:
            self._asleep, self._stood = (beat, slept), beat
        elif beat.is_stalled:
            self._stood = beat
        self._beat, self._beat_on_wall = now, on_wall
        return now
