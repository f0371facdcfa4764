"""From drivers' readings to the table's inputs, and the wait for the sensors that ends a lock."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import replace

from controller.daemon.hardware import SETTLE_MARGIN
from controller.daemon.loop import TableLoop
from controller.daemon.losses import Losses
from controller.daemon.stalls import Span
from controller.daemon.wiring import Wired
from controller.logs import log
from controller.poker.cards import UNREAD, Card
from controller.table.inputs import Chips, Damaged, Draw, Found, Lost, Press, Settled
from controller.table.state import Table
from controller.table.values import Level, Spot
from drivers import readings
from drivers.pn532 import Pn532
from drivers.poller import Poller

DAMAGE_SECONDS = 2.0  # a noisy line is reported this often, at most, while nothing else happens
ALARM_SECONDS = 60.0  # a shoe's repeated alarm is recorded this often


class Intake:
    def __init__(self, loop: TableLoop, devices: list[Wired]) -> None:
        self._loop, self._devices = loop, devices
        self._losses = Losses(loop, devices, self._tell_kept)
        self._levels: dict[Spot, Level] = dict(loop.table.felt.sensed)
        self._kept: dict[Spot, Chips] = {}  # the latest of each, while no device can be heard
        self._alarms: dict[str, float] = {}
        self._damaged: tuple[float, Table | None] = 0, None  # when, and the table that it left
        self._asked: float | None = None
        self._behind: set[Wired] = set()
        self._timeout: asyncio.Handle | None = None
        loop.after_input.append(self._ask_sensors)

    def start(self) -> None:
        self._pulse = asyncio.create_task(self._loop.stalls.watch())
        wired_spots = {spot for wired in self._devices for spot in wired.spots}
        for spot in sorted(self._levels.keys() - wired_spots):
            self._sense(spot, 0, Span(time.monotonic(), time.monotonic()))
        for wired in self._devices:
            wired.device.start(self._poster(wired))

    def stop(self) -> None:
        for wired in self._devices:
            wired.device.stop()
        for wired in self._devices:
            wired.device.join()

    def _poster(self, wired: Wired) -> Callable[[readings.Reading], None]:
        post = asyncio.get_running_loop().call_soon_threadsafe

        def from_thread(reading: readings.Reading) -> None:
            post(self._take, wired, reading, Span(wired.device.looked_at, time.monotonic()))

        return from_thread

    def _take(self, wired: Wired, reading: readings.Reading, came: Span) -> None:
        match wired.as_card(reading):
            case readings.CardRead(card):
                self._card(wired, card or UNREAD, came)
            case readings.MessageDamaged():
                self._damage(wired, came.until)
            case readings.Alarm(code):
                self._alarm(wired, code, came.until)
            case readings.InputChanged(_, value, since) if wired.role == "keys":
                self._key(wired, bool(value), Span(since, came.until))
            case readings.InputChanged(channel, value, since) if spot := wired.spots[channel]:
                self._chips(wired, spot, wired.level(value), Span(since, came.until))
            case readings.Chatter(channel, chattering):
                self._losses.chatter(wired, channel, chattering=chattering)
            case readings.CaughtUp(moment) if moment == self._asked:
                self._caught_up(wired)
            case readings.Connected():
                self._losses.connected(wired)
            case readings.Disconnected(why):
                self._losses.disconnected(wired, why, came.until)

    def _card(self, wired: Wired, card: Card, came: Span) -> None:
        loop, ms = self._loop, self._loop.clock.ms(came.until)
        loop.wire["cards"] += 1
        self._losses.tempers[wired].card(came.until, unread=card == UNREAD)
        if not self._losses.is_heard(wired):
            return
        loop.take(Draw(ms=ms, card=card))
        loop.check_order("deal", came)
        if came.is_stalled and isinstance(wired.device, Pn532):
            # It answers a poll with one tag, and saw none of those that followed.
            loop.take(Lost(ms=ms, device=wired.name, role=wired.role))
            loop.take(Found(ms=ms, device=wired.name))

    def _damage(self, wired: Wired, when: float) -> None:
        # After any other input, such as an ante, damage may mean what it didn't before.
        loop, (last, table) = self._loop, self._damaged
        repeated = table is loop.table and when < last + DAMAGE_SECONDS
        self._losses.tempers[wired].trouble(when, repeated=repeated)
        if self._losses.is_heard(wired) and not repeated:
            loop.wire["damaged"] += 1
            loop.take(Damaged(ms=loop.clock.ms(when), device=wired.name))
            self._damaged = when, loop.table

    def _alarm(self, wired: Wired, code: str, when: float) -> None:
        repeated = when < self._alarms.get(code, 0)
        self._losses.tempers[wired].trouble(when, repeated=repeated)
        if self._losses.is_heard(wired) and not repeated:
            self._alarms[code] = when + ALARM_SECONDS
            log.warning("reader_alarm", device=wired.name, code=code)
            self._loop.note("reader_alarm", device=wired.name, code=code)

    def _key(self, wired: Wired, down: bool, came: Span) -> None:
        loop = self._loop
        loop.wire["key_down"] = down
        loop.flush_soon()
        # A key that is found down, at start-up or after chatter, is stuck and not pressed.
        works = self._losses.up.get(wired) and self._losses.is_heard(wired)
        if down and works and wired.name not in loop.table.felt.lost:
            loop.wire["presses"] += 1
            self._losses.tempers[wired].good()
            loop.take(Press(ms=loop.clock.ms(came.until)))
            loop.check_order("deal", came)

    def _chips(self, wired: Wired, spot: Spot, level: Level, came: Span) -> None:
        felt = self._loop.table.felt
        if not self._sense(spot, level, came):
            return
        if self._losses.up.get(wired):
            self._losses.tempers[wired].good()
        if felt.is_used(spot) and not felt.is_unknown(spot):  # or else there is a gap already
            # It was first seen a debounce ago, and no later than a poll after it came.
            timing = self._loop.config.keys.timing
            seen = Span(came.since + timing.poll, came.until - timing.debounce)
            self._loop.check_order("chips", seen)

    def _sense(self, spot: Spot, level: Level, came: Span) -> bool:
        """Says whether it was a change."""
        if self._levels.get(spot, 0) == level:
            return False
        self._levels[spot], ms = level, self._loop.clock.ms
        chips = Chips(ms=ms(came.until), spot=spot, amount=level, since=ms(came.since))
        if self._loop.ration.trouble:
            self._kept[spot] = chips
        else:
            self._kept.pop(spot, None)
            self._loop.take(chips)
        return True

    def _tell_kept(self) -> None:
        kept, self._kept = self._kept, {}
        for chips in kept.values():
            self._loop.take(replace(chips, ms=self._loop.clock.now()))

    def _ask_sensors(self) -> None:
        if not self._loop.table.waiting:
            self._stop_waiting()
        elif self._asked is None:
            self._asked = time.monotonic()
            banks = (wired for wired in self._devices if wired.role == "sensors")
            self._behind = {wired for wired in banks if self._losses.up.get(wired, True)}
            for wired in self._behind:
                assert isinstance(wired.device, Poller)
                wired.device.catch_up(self._asked)
            patience = self._loop.config.keys.timing.debounce + SETTLE_MARGIN
            later = asyncio.get_running_loop().call_later
            self._timeout = later(patience if self._behind else 0, self._settle)

    def _caught_up(self, wired: Wired) -> None:
        self._behind.discard(wired)
        if not self._behind:
            self._settle()

    def _settle(self) -> None:
        assert self._asked is not None
        clock = self._loop.clock
        settled = Settled(
            ms=clock.now(), covers=clock.ms(self._asked), timed_out=bool(self._behind)
        )
        self._stop_waiting()
        self._loop.take(settled)

    def _stop_waiting(self) -> None:
        if self._timeout:
            self._timeout.cancel()
        self._asked = self._timeout = None
