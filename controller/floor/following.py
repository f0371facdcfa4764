"""`floor push --follow`: records as they are sealed, and a heartbeat with card-free incidents.

Each has its own thread and connection, so a late bet never waits behind a backlog.
"""

import asyncio
import json
import signal
import threading
import time
from collections import deque
from collections.abc import Callable

from controller.errors import BadInput, CheckFailed
from controller.floor.database import Connection, Database, Unreachable
from controller.floor.shipping import Shipper
from controller.games.summary import Json
from controller.logs import log
from controller.surveillance.watch import follow_table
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
        self._news, self._sealed = threading.Event(), threading.Event()

    async def run(self, live_port: int) -> None:
        for work, wake in (self._ship, self._sealed), (self._beat, self._news):
            threading.Thread(target=self._keep_up, args=(work, wake), daemon=True).start()
        watching = asyncio.create_task(follow_table(live_port, self._on_view))
        for stop_signal in signal.SIGINT, signal.SIGTERM:
            asyncio.get_running_loop().add_signal_handler(stop_signal, watching.cancel)
        await asyncio.wait([watching])

    def _on_view(self, view: Message | None) -> None:
        status: Json | None = None
        if view and view["table"] == self._shipper.table:
            shown = "title", "round", "step", "held", "alerts", "lost"
            status = {name: value for name, value in view.items() if name in shown}
            status["dealer"] = view["dealt_by"] and view["dealt_by"]["name"]
            for incident in view["recent"]:
                if incident["number"] > self._newest:
                    self._newest = incident["number"]
                    self._unsent.append(incident)
        if (status or {}).get("round") != (self._status or {}).get("round"):
            # The screen changes just before the seal is copied out.
            asyncio.get_running_loop().call_later(0.2, self._sealed.set)
        if status != self._status or self._unsent:
            self._status = status
            self._news.set()

    def _ship(self, db: Connection) -> None:
        if sent := self._shipper.push(db):
            log.info("shipped", records=sent)

    def _beat(self, db: Connection) -> None:
        incidents = list(self._unsent.copy())
        values = [self._shipper.table, json.dumps(self._status), json.dumps(incidents)]
        db.execute("SELECT floor.beat(%s, %s, %s)", values)
        while incidents and self._unsent and self._unsent[0]["number"] <= incidents[-1]["number"]:
            self._unsent.popleft()

    def _keep_up(self, work: Callable[[Connection], None], wake: threading.Event) -> None:
        complaint = None
        while True:
            try:
                with self._database.connect() as db:
                    while True:
                        wake.clear()
                        work(db)
                        complaint = None
                        wake.wait(BEAT_SECONDS)
            except Exception as error:  # noqa: BLE001 - a dead thread would stop shipping silently
                why = (
                    str(error)
                    if isinstance(error, BadInput | CheckFailed)
                    else type(error).__name__
                )
                if why != complaint:
                    log.warning("floor_trouble", why=why)
                complaint = why
                time.sleep(RETRY_SECONDS if isinstance(error, Unreachable) else REFUSED_SECONDS)
