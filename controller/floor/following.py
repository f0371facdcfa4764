"""`floor push --follow`: records as they are sealed, and a heartbeat with card-free incidents.

Each has its own thread and connection, so a late bet never waits behind a backlog. Linked meters
go with the records, and do wait: a claim is priced on a meter that has its table's earlier rounds.
"""

import asyncio
import json
import signal
import threading
import time
from collections import deque
from collections.abc import Callable
from functools import partial

from controller.audit.state_dir import StateDir
from controller.errors import BadInput, CheckFailed
from controller.floor.database import Connection, Database, Unreachable
from controller.floor.linking import Courier, answer
from controller.floor.messages import ASK_SECONDS, Answers
from controller.floor.shipping import Shipper
from controller.games.summary import Json
from controller.logs import log
from controller.surveillance.watch import follow_table, status_of
from controller.table.events import IncidentEvent
from controller.view.shapes import Message

BEAT_SECONDS, RETRY_SECONDS, REFUSED_SECONDS = 5.0, 1.0, 30.0
MAX_UNSENT = 1000  # incidents; any beyond these still arrive with their seals


class Follower:
    def __init__(self, database: Database, shipper: Shipper) -> None:
        self._database, self._shipper = database, shipper
        self._status: Json | None = None
        self._unsent: deque[IncidentEvent] = deque(maxlen=MAX_UNSENT)
        self._newest = 0
        self._holds: object = None
        self._news, self._sealed = threading.Event(), threading.Event()

    async def run(self, live_port: int) -> None:
        courier = Courier(StateDir(self._shipper.source.path.parent).link_token, live_port)
        shipping = partial(self._ship, courier), self._sealed, partial(courier.deliver, Answers())
        for job in shipping, (self._beat, self._news):
            threading.Thread(target=self._keep_up, args=job, daemon=True).start()
        watching = asyncio.create_task(follow_table(live_port, self._on_view))
        for stop_signal in signal.SIGINT, signal.SIGTERM:
            asyncio.get_running_loop().add_signal_handler(stop_signal, watching.cancel)
        await asyncio.wait([watching])

    def _on_view(self, view: Message | None) -> None:
        status: Json | None = None
        if view and view["table"] == self._shipper.table:
            status = status_of(view)
            for incident in view["recent"]:
                if incident["number"] > self._newest:
                    self._newest = incident["number"]
                    self._unsent.append(incident)
        if (status or {}).get("round") != (self._status or {}).get("round"):
            # The screen changes just before the seal is copied out.
            asyncio.get_running_loop().call_later(0.2, self._sealed.set)
        if (holds := view and view["holds"]) != self._holds:
            self._holds = holds
            self._sealed.set()  # a share may have been claimed, or the daemon has just started
        if status != self._status or self._unsent:
            self._status = status
            self._news.set()

    def _ship(self, courier: Courier, db: Connection) -> float:
        # Fetched first, so that every round before the question's own is there to be shipped.
        question = courier.fetch(self._shipper.table)
        if sent := self._shipper.push(db):
            log.info("shipped", records=sent)
        if question:
            courier.deliver(answer(db, question))
        return ASK_SECONDS if question else BEAT_SECONDS

    def _beat(self, db: Connection) -> float:
        incidents = list(self._unsent.copy())
        values = [self._shipper.table, json.dumps(self._status), json.dumps(incidents)]
        db.execute("SELECT floor.beat(%s, %s, %s)", values)
        while incidents and self._unsent and self._unsent[0]["number"] <= incidents[-1]["number"]:
            self._unsent.popleft()
        return BEAT_SECONDS

    def _keep_up(
        self,
        work: Callable[[Connection], float],
        wake: threading.Event,
        on_trouble: Callable[[], None] = lambda: None,
    ) -> None:
        """`work` returns how long it may be left, unless there is news."""
        complaint = None
        while True:
            try:
                with self._database.connect() as db:
                    while True:
                        wake.clear()
                        pause, complaint = work(db), None
                        wake.wait(pause)
            except Exception as error:  # noqa: BLE001 - a dead thread would stop shipping silently
                why = (
                    str(error)
                    if isinstance(error, BadInput | CheckFailed)
                    else type(error).__name__
                )
                if why != complaint:
                    log.warning("floor_trouble", why=why)
                complaint = why
                on_trouble()
                time.sleep(RETRY_SECONDS if isinstance(error, Unreachable) else REFUSED_SECONDS)
