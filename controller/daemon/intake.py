"""From drivers' readings to the table's inputs, and the wait for the sensors that ends a lock."""

import asyncio
import time
from collections.abc import Callable

from controller.daemon.loop import TableLoop
from controller.daemon.wiring import Wired
from controller.logs import log
from controller.poker.cards import UNREAD
from controller.table.inputs import POWER, Chips, Damaged, Draw, Found, Lost, Press, Settled
from controller.table.state import Table
from controller.table.values import Level, Spot
from drivers import readings
from drivers.poller import Poller

SETTLE_MARGIN = 1.0  # seconds beyond the debounce time that a lock waits for the sensors
DAMAGE_SECONDS = 2.0  # a noisy line is reported this often, at most, while nothing else happens
ALARM_SECONDS = 60.0  # a shoe's repeated alarm is recorded this often


class Intake:
    def __init__(self, loop: TableLoop, devices: list[Wired]) -> None:
        self._loop, self._devices = loop, devices
        self.up: dict[Wired, bool] = {}
        self._levels: dict[Spot, Level] = dict(loop.table.felt.sensed)
        self._alarms: dict[str, float] = {}
        self._damaged: tuple[float, Table | None] = 0, None  # when, and the table that it left
        self._asked: float | None = None
        self._behind: set[Wired] = set()
        self._timeout: asyncio.Handle | None = None
        loop.after_input.append(self._ask_sensors)

    def start(self) -> None:
        wired_spots = {spot for wired in self._devices for spot in wired.spots}
        for spot in sorted(self._levels.keys() - wired_spots):
            self._sense(spot, 0, time.monotonic(), time.monotonic())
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
            post(self._take, wired, reading, time.monotonic())

        return from_thread

    def _take(self, wired: Wired, reading: readings.Reading, when: float) -> None:
        loop, ms = self._loop, self._loop.clock.ms(when)
        match wired.as_card(reading):
            case readings.CardRead(card):
                loop.wire["cards"] += 1
                loop.take(Draw(ms=ms, card=card or UNREAD))
            case readings.MessageDamaged() if not self._is_same_noise(when):
                loop.wire["damaged"] += 1
                loop.take(Damaged(ms=ms, device=wired.name))
                self._damaged = when, loop.table
            case readings.Alarm(code) if when >= self._alarms.get(code, 0):
                self._alarms[code] = when + ALARM_SECONDS
                log.warning("reader_alarm", device=wired.name, code=code)
                loop.note("reader_alarm", device=wired.name, code=code)
            case readings.InputChanged(_, value) if wired.role == "keys":
                self._key(wired, bool(value), ms)
            case readings.InputChanged(channel, value, since) if spot := wired.spots[channel]:
                self._sense(spot, wired.level(value), since, when)
            case readings.Chatter(channel, chattering):
                self._chatter(wired, channel, chattering, ms)
            case readings.CaughtUp(moment) if moment == self._asked:
                self._caught_up(wired)
            case readings.Connected():
                log.info("device_up", device=wired.name)
                self._found(wired, ms)
            case readings.Disconnected(why):
                log.warning("device_lost", device=wired.name, why=why)
                self._lost(wired, ms)

    def _is_same_noise(self, when: float) -> bool:
        """After any other input, such as an ante, damage may mean what it didn't before."""
        last, table = self._damaged
        return table is self._loop.table and when < last + DAMAGE_SECONDS

    def _sense(self, spot: Spot, level: Level, since: float, when: float) -> None:
        if self._levels.get(spot, 0) != level:
            self._levels[spot], ms = level, self._loop.clock.ms
            self._loop.take(Chips(ms=ms(when), spot=spot, amount=level, since=ms(since)))

    def _key(self, wired: Wired, down: bool, ms: int) -> None:
        self._loop.wire["key_down"] = down
        self._loop.flush_soon()
        # A key that is found down, at start-up or after chatter, is stuck and not pressed.
        if down and self.up.get(wired) and wired.name not in self._loop.table.felt.lost:
            self._loop.wire["presses"] += 1
            self._loop.take(Press(ms=ms))

    def _chatter(self, wired: Wired, channel: int, chattering: bool, ms: int) -> None:
        name, spots = wired.name, tuple[Spot, ...]()
        if wired.role == "sensors":
            if (spot := wired.spots[channel]) is None:
                return
            label = self._loop.table.label(spot)
            name, spots = f"seat {spot.seat} {label} sensor", (spot,)
        if chattering:
            log.warning("chattering", device=name)
            self._loop.take(Lost(ms=ms, device=name, role=wired.role, spots=spots, chattering=True))
        else:
            self._loop.take(Found(ms=ms, device=name))

    def _found(self, wired: Wired, ms: int) -> None:
        if self.up.get(wired) is False:
            self._loop.take(Found(ms=ms, device=wired.name))
        self._reported(wired, ms, up=True)

    def _lost(self, wired: Wired, ms: int) -> None:
        spots = tuple(filter(None, wired.spots))
        self._loop.take(Lost(ms=ms, device=wired.name, role=wired.role, spots=spots))
        # Its debouncer starts afresh, and so will never say that these have calmed down.
        for other in list(self._loop.table.felt.lost.values()):
            if other.chattering and set(other.spots) & set(spots):
                self._loop.take(Found(ms=ms, device=other.device))
        self._reported(wired, ms, up=False)

    def _reported(self, wired: Wired, ms: int, *, up: bool) -> None:
        self.up[wired] = up
        if self._loop.table.felt.starting and len(self.up) == len(self._devices):
            self._loop.take(Found(ms=ms, device=POWER))

    def _ask_sensors(self) -> None:
        if not self._loop.table.waiting:
            self._stop_waiting()
        elif self._asked is None:
            self._asked = time.monotonic()
            banks = (wired for wired in self._devices if wired.role == "sensors")
            self._behind = {wired for wired in banks if self.up.get(wired, True)}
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
