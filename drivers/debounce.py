"""Turning raw samples into steady values, so that a passing hand is not a bet. No I/O, no clock."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field

from drivers.readings import Chatter, InputChanged, Reading

CHATTER_WINDOW = 10.0
RESTLESS_SECONDS = 5.0  # an input that doesn't hold still for this long is chattering too
CALM_SECONDS = 3.0  # and is trusted again once it has held still for this long


@dataclass
class _Input:
    sample: int
    first_seen: float
    since: float  # the poll before that
    restless_from: float | None
    value: int | None = None
    rising: bool | None = None
    reversals: deque[float] = field(default_factory=deque)
    chattering: bool = False


class Debouncer:
    def __init__(self, steady_seconds: float, max_reversals: int) -> None:
        self._steady, self._max_reversals = steady_seconds, max_reversals
        self._inputs: list[_Input] = []
        self._last_poll = 0.0

    def feed(self, samples: Sequence[int], began: float, now: float) -> list[Reading]:
        """Take the samples of one poll, which ran from `began` until `now`."""
        if not self._inputs:
            self._inputs = [_Input(sample, now, began, now) for sample in samples]
        readings: list[Reading] = []
        for channel, (input, sample) in enumerate(zip(self._inputs, samples, strict=True)):
            if sample != input.sample:
                input.sample, input.first_seen, input.since = sample, now, self._last_poll
                input.restless_from = now if input.restless_from is None else input.restless_from
            if input.restless_from is not None:
                readings += self._judge(channel, input, now)
        self._last_poll = began
        # Chips moved from one spot to another must never seem to lie on both.
        return sorted(readings, key=lambda r: not (isinstance(r, InputChanged) and r.value == 0))

    def caught_up(self, moment: float) -> bool:
        """Whether every change that began before this moment has been reported."""
        return self._last_poll >= moment and not any(
            i.sample != i.value and i.since < moment and not i.chattering for i in self._inputs
        )

    @property
    def ready(self) -> bool:
        return all(input.value is not None or input.chattering for input in self._inputs)

    def _judge(self, channel: int, input: _Input, now: float) -> list[Reading]:
        assert input.restless_from is not None
        steady = now - input.first_seen >= (CALM_SECONDS if input.chattering else self._steady)
        if not input.chattering and (
            self._reverses_too_often(input, now)
            if steady
            else now - input.restless_from > RESTLESS_SECONDS
        ):
            input.chattering = True
            return [Chatter(channel, chattering=True)]
        if not steady:
            return []
        readings: list[Reading] = []
        if input.sample != input.value:
            readings.append(InputChanged(channel, input.sample, input.since))
        if input.chattering:
            readings.append(Chatter(channel, chattering=False))
        input.value, input.restless_from, input.chattering = input.sample, None, False
        return readings

    def _reverses_too_often(self, input: _Input, now: float) -> bool:
        """A stack built chip by chip changes often too, but only in one direction."""
        if input.value is None or input.sample == input.value:
            return False
        rising = input.sample > input.value
        if input.rising is not None and rising != input.rising:
            input.reversals.append(now)
        input.rising = rising
        while input.reversals and now - input.reversals[0] > CHATTER_WINDOW:
            input.reversals.popleft()
        return len(input.reversals) > self._max_reversals
