"""`floor push --follow`: records as they are sealed, and a heartbeat with card-free incidents.

Each job has a thread, and they take turns on one connection, so a late bet waits for one batch and
never for a backlog. Linked meters go with the records, and do wait: a claim is priced on a meter
that has its table's earlier rounds.
"""

import asyncio
import json
import signal
import threading
import time
from collections import deque
from collections.abc import Callable
from functools import partial

from controller.audit.searching.rows import storable
from controller.audit.state_dir import StateDir
from controller.errors import BadInput, CheckFailed
from controller.floor.database import Connection, Database, Unreachable, explained
from controller.floor.linking import Courier, answer
from controller.floor.messages import ASK_SECONDS, Answers
from controller.floor.shipping import NotEnrolled, Shipper
from controller.games.summary import Json
from controller.logs import log
from controller.surveillance.watch import follow_table, status_of
from controller.table.events import IncidentEvent
from controller.view.shapes import Message

BEAT_SECONDS, RETRY_SECONDS, REFUSED_SECONDS = 5.0, 1.0, 30.0
MAX_UNSENT = 1000  # incidents; any beyond these still arrive with their seals

Work = Callable[[Connection], float | None]
"""Returns how long it may be left, unless there is news."""


class Follower:
    def __init__(self, database: Database, shipper: Shipper) -> None:
        # Of several hosts, only the primary is any use.
        self._database = Database({"target_session_attrs": "read-write", **database.settings})
        self._shipper = shipper
        self._db: Connection | None = None
        self._shipped_on: Connection | None = None
        self._connecting = threading.Lock()
        self._complaints: dict[Work, str | None] = {}
        self._damage: set[str] = set()  # that has been logged
        self._status: Json | None = None
        self._unsent: deque[IncidentEvent] = deque(maxlen=MAX_UNSENT)
        self._newest = 0
        self._holds: object = None
        self._news, self._sealed, self._reached = (threading.Event() for _ in range(3))

    async def run(self, live_port: int) -> None:
        following = asyncio.create_task(self.follow(live_port))
        for stop_signal in signal.SIGINT, signal.SIGTERM:
            asyncio.get_running_loop().add_signal_handler(stop_signal, following.cancel)
        await asyncio.wait([following])

    async def follow(self, live_port: int) -> None:
        """Its threads last as long as the process."""
        courier = Courier(StateDir(self._shipper.source.path.parent).link_token, live_port)
        shipping = partial(self._ship, courier), self._sealed, partial(courier.deliver, Answers())
        self._news.set()
        self._sealed.set()
        for job in shipping, (self._beat, self._news), (self._ship_earlier, self._reached):
            threading.Thread(target=self._keep_up, args=job, daemon=True).start()
        await follow_table(live_port, self._on_view)

    def _on_view(self, view: Message | None) -> None:
        status: Json | None = None
        if view and view["table"] == self._shipper.table:
            status = status_of(view)
            for incident in view["recent"]:
                if incident["number"] > self._newest:
                    self._newest = incident["number"]
                    self._unsent.append(incident)
        else:
            self._newest = 0  # it may come back restored, and numbering from further back
        if (status or {}).get("round") != (self._status or {}).get("round"):
            # The screen changes just before the seal is copied out.
            asyncio.get_running_loop().call_later(0.2, self._sealed.set)
        if (holds := view and view["holds"]) != self._holds:
            self._holds = holds
            self._sealed.set()  # a share may have been claimed, or the daemon has just started
        if status != self._status or (status and self._unsent):
            self._status = status
            self._news.set()

    def _ship(self, courier: Courier, db: Connection) -> float:
        # Fetched first, so that every round before the question's own is there to be shipped.
        question = courier.fetch(self._shipper.table)
        self._push(self._shipper, db)
        if question:
            courier.deliver(answer(db, question, self._shipper.standing(db).who))
        if db is not self._shipped_on:  # it may be to a standby, which lacks what was sent before
            self._shipped_on = db
            self._reached.set()
        return ASK_SECONDS if question else BEAT_SECONDS

    def _ship_earlier(self, db: Connection) -> None:
        for shipper in self._shipper.earlier():
            self._push(shipper, db)

    def _push(self, shipper: Shipper, db: Connection) -> None:
        if sent := shipper.push(db):
            log.info("shipped", records=sent, key=shipper.key[:8])
        for why in shipper.damage:
            if why not in self._damage:
                self._damage.add(why)
                log.error("log_damaged", why=why)

    def _beat(self, db: Connection) -> float:
        incidents = list(self._unsent.copy())
        told = (json.dumps(storable(each)) for each in (self._status, incidents))
        db.execute("SELECT floor.beat(%s, %s, %s)", [self._shipper.standing(db).who, *told])
        for sent in incidents:
            if self._unsent and self._unsent[0] is sent:
                self._unsent.popleft()
        return BEAT_SECONDS

    def _connection(self) -> Connection:
        with self._connecting:
            if self._db is None or self._db.closed:
                self._db = self._database.open()
            return self._db

    def _keep_up(
        self, work: Work, wake: threading.Event, on_trouble: Callable[[], None] = lambda: None
    ) -> None:
        pause: float | None = None
        while True:
            wake.wait(pause)
            wake.clear()
            try:
                with explained():
                    pause, self._complaints[work] = work(self._connection()), None
            except Exception as error:  # noqa: BLE001 - a dead thread would stop shipping silently
                self._complain(work, error)
                on_trouble()
                time.sleep(_rest_after(error))
                pause = 0

    def _complain(self, work: Work, error: Exception) -> None:
        why = str(error) if isinstance(error, BadInput | CheckFailed) else type(error).__name__
        if why not in self._complaints.copy().values():
            log.warning("floor_trouble", why=why)
        self._complaints[work] = why


def _rest_after(error: Exception) -> float:
    if isinstance(error, Unreachable):
        return RETRY_SECONDS
    return BEAT_SECONDS if isinstance(error, NotEnrolled) else REFUSED_SECONDS
