"""What the console shows: one table here, a whole floor in floor/room.py."""

import asyncio
import time
from typing import Protocol

from controller.audit.records import timestamp
from controller.audit.searching.calendar import Calendar
from controller.audit.searching.catalog import Catalog
from controller.audit.searching.index import Index
from controller.audit.searching.query import Search
from controller.display.feed import Feed
from controller.errors import BadInput, CheckFailed
from controller.games.summary import Json
from controller.surveillance.watch import follow_table
from controller.view.shapes import Message

INCIDENTS_SHOWN = 60
REFRESH_SECONDS = 1.0


class Room(Protocol):
    feed: Feed

    @property
    def catalog(self) -> Catalog: ...

    async def run(self) -> None:
        """Keep the feed current, until cancelled."""


class TableRoom:
    """A table's log and, if `live_port` is given, its running daemon."""

    def __init__(self, index: Index, live_port: int | None) -> None:
        self.catalog, self.feed, self._live_port = index, Feed(), live_port
        self._state: Json = {"floor": False, "has_live": bool(live_port), "view": None}
        self._sealed: list[Json] = []
        self._heard: dict[int, Json] = {}  # incidents from the live view, until they are sealed
        self._calendar = index.calendar()
        [(self._name,)] = index.select("SELECT name FROM logs")

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            if self._live_port:
                tasks.create_task(follow_table(self._live_port, self._on_view))
            while True:
                self._state["alarms"] = await asyncio.to_thread(self._refresh)
                self._publish()
                await asyncio.sleep(REFRESH_SECONDS)

    def _refresh(self) -> list[str]:
        try:
            self.catalog.refresh()
        except (BadInput, CheckFailed) as problem:
            return [str(problem)]
        self._calendar = self.catalog.calendar()
        self._sealed = self.catalog.incidents(Search(), INCIDENTS_SHOWN)
        return []

    def _on_view(self, view: Message | None) -> None:
        view = self._state["view"] = view if view and view["table"] == self._name else None
        for incident in view["recent"] if view else ():
            heard = {**incident, "table": self._name, "time": timestamp(time.time())}
            self._heard.setdefault(incident["number"], heard)
        self._publish()

    def _publish(self) -> None:
        newest = max((incident["number"] for incident in self._sealed), default=0)
        self._heard = {number: each for number, each in self._heard.items() if number > newest}
        incidents = merged_incidents(list(self._heard.values()), self._sealed, self._calendar)
        self.feed.publish({"name": f"Table {self._name}", **self._state, "incidents": incidents})


def merged_incidents(heard: list[Json], sealed: list[Json], calendar: Calendar) -> list[Json]:
    """Newest first. Those that have only been heard are marked as still open."""
    every = [*(each | {"open": True} for each in heard), *sealed]
    newest = sorted(every, key=lambda each: (each["time"], each["number"]), reverse=True)
    return [each | {"when": calendar.words(each["time"])} for each in newest[:INCIDENTS_SHOWN]]
