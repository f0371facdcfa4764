"""Which devices can't be trusted now, and keeping the table told of it."""

import asyncio
import time
from collections.abc import Callable, Iterator
from dataclasses import replace

from controller.daemon.loop import TableLoop
from controller.daemon.temper import Temper
from controller.daemon.wiring import Wired
from controller.logs import log
from controller.table.inputs import POWER, Found, Lost
from controller.table.values import Spot


class Losses:
    """`catch_up` is called before a device is said to be back, for what it kept meanwhile."""

    def __init__(self, loop: TableLoop, devices: list[Wired], catch_up: Callable[[], None]) -> None:
        self._loop, self._catch_up = loop, catch_up
        self.up: dict[Wired, bool] = {}
        self.tempers = {wired: Temper() for wired in devices}
        self._chattering: dict[Wired, set[int]] = {wired: set() for wired in devices}
        self._calming: dict[Wired, asyncio.Handle] = {}
        self._stage: object = None
        self._full = False
        loop.after_input.append(self._follow_table)

    def is_heard(self, wired: Wired) -> bool:
        """If not, the table has been told that it is set aside."""
        if self._full != bool(self._loop.ration.trouble) or self._needs_timer(wired):
            self.tell()
        return not (self._full or self.tempers[wired].is_aside)

    def connected(self, wired: Wired) -> None:
        self.up[wired] = True
        if not self.tempers[wired].is_aside:
            log.info("device_up", device=wired.name)
        self.tell()

    def disconnected(self, wired: Wired, why: str, when: float) -> None:
        self.up[wired] = False
        if not self.tempers[wired].is_aside:
            log.warning("device_lost", device=wired.name, why=why)
        self.tempers[wired].trouble(when)
        self._chattering[wired].clear()  # its debouncer starts afresh, and won't say they are calm
        self.tell()

    def chatter(self, wired: Wired, channel: int, *, chattering: bool) -> None:
        (self._chattering[wired].add if chattering else self._chattering[wired].discard)(channel)
        self.tell()

    def tell(self) -> None:
        """Give the table whatever inputs make its list of lost devices the true one."""
        loop = self._loop
        self._full = bool(loop.ration.trouble)
        for wired in filter(self._needs_timer, self.tempers):
            self._wait_for_calm(wired)
        lost = {each.device: each for wired in self.up for each in self._losses(wired)}
        for name, loss in lost.items():
            told = loop.table.felt.lost.get(name)
            is_news = told is None or told.chattering != loss.chattering
            if is_news and not loop.take(replace(loss, ms=loop.clock.now())) and loss.chattering:
                log.warning("chattering", device=name)
        if not self._full:
            self._catch_up()
        for name in [name for name in loop.table.felt.lost if name not in lost]:
            loop.take(Found(ms=loop.clock.now(), device=name))
        if loop.table.felt.starting and len(self.up) == len(self.tempers):
            loop.take(Found(ms=loop.clock.now(), device=POWER))

    def _losses(self, wired: Wired) -> Iterator[Lost]:
        def loss(name: str, spots: tuple[Spot, ...], *, chattering: bool) -> Lost:
            return Lost(ms=0, device=name, role=wired.role, spots=spots, chattering=chattering)

        aside = self._full or self.tempers[wired].is_aside
        if aside or not self.up[wired]:
            yield loss(wired.name, tuple(filter(None, wired.spots)), chattering=aside)
            return
        for channel in sorted(self._chattering[wired]):
            if wired.role == "keys":
                yield loss(wired.name, (), chattering=True)
            elif spot := wired.spots[channel]:
                name = f"seat {spot.seat} {self._loop.table.label(spot)} sensor"
                yield loss(name, (spot,), chattering=True)

    def _needs_timer(self, wired: Wired) -> bool:
        return self.tempers[wired].is_aside and wired not in self._calming

    def _wait_for_calm(self, wired: Wired) -> None:
        temper = self.tempers[wired]
        if (left := temper.calm_at - time.monotonic()) > 0 or wired not in self._calming:
            later = asyncio.get_running_loop().call_later
            self._calming[wired] = later(left, self._wait_for_calm, wired)
        else:
            del self._calming[wired]
            temper.come_back()
            self.tell()

    def _follow_table(self) -> None:
        table = self._loop.table
        stage = table.rounds, table.open_round is None, table.deck.count is None
        if stage != self._stage:
            self._stage = stage
            for temper in self.tempers.values():
                temper.begin_afresh()
        if self._full != bool(self._loop.ration.trouble):
            asyncio.get_running_loop().call_soon(self.tell)
