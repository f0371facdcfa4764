"""What the console shows: one table here, a whole floor in floor/room.py."""

import asyncio
import time
from collections.abc import Iterator
from typing import Protocol

from controller.audit.records import timestamp
from controller.audit.searching.calendar import Calendar
from controller.audit.searching.catalog import Catalog, Flaw
from controller.audit.searching.index import Index
from controller.audit.searching.query import Search
from controller.display.feed import Feed
from controller.errors import BadInput, CheckFailed, counted
from controller.games.summary import Json
from controller.surveillance.concerns import of_table
from controller.surveillance.lookout import Lookout
from controller.surveillance.watch import follow_table, status_of
from controller.view.shapes import Message

INCIDENTS_SHOWN, FLAWS_SHOWN = 60, 3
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
        self._view: Message | None = None
        self._is_heard_of = False  # whether the daemon has answered yet, or failed to
        self._alarms, self._is_behind = flaw_alarms(index.flaws()), index.is_behind
        self._sealed: list[Json] = []
        self._heard: dict[int, Json] = {}  # incidents from the live view, until they are sealed
        self._calendar, self._lookout = index.calendar(), Lookout(index)
        [(self._name,)] = index.select("SELECT name FROM logs")

    async def run(self) -> None:
        self._publish()  # the first look at a long log may take a while
        with self._lookout.running():
            async with asyncio.TaskGroup() as tasks:
                if self._live_port:
                    tasks.create_task(follow_table(self._live_port, self._on_view))
                while True:
                    looks = self._refreshing()
                    while (alarms := await asyncio.to_thread(next, looks, None)) is not None:
                        self._alarms, self._is_behind = alarms, self.catalog.is_behind
                        self._publish()
                    await asyncio.sleep(REFRESH_SECONDS)

    def _refreshing(self) -> Iterator[list[str]]:
        """The alarms, now and then while a long log is read, and at its end."""
        problems = []
        try:
            for _ in self.catalog.refreshing():
                yield self._look([])
        except (BadInput, CheckFailed) as problem:
            problems = [str(problem)]
        yield self._look(problems)

    def _look(self, problems: list[str]) -> list[str]:
        self._calendar = self.catalog.calendar()
        self._sealed = self.catalog.incidents(Search(), INCIDENTS_SHOWN)
        flaws = self.catalog.flaws()
        return [p for p in problems if all(p != f.problem for f in flaws)] + flaw_alarms(flaws)

    def _on_view(self, view: Message | None) -> None:
        self._view = view if view and view["table"] == self._name else None
        self._is_heard_of = True
        for incident in self._view["recent"] if self._view else ():
            # An older daemon doesn't say when it happened.
            heard = {"time": timestamp(time.time()), **incident, "table": self._name}
            self._heard.setdefault(incident["number"], heard)
        self._publish()

    def _publish(self) -> None:
        newest = max((incident["number"] for incident in self._sealed), default=0)
        self._heard = {number: each for number, each in self._heard.items() if number > newest}
        status = self._view and status_of(self._view)
        live = (
            of_table(self._name, status, "Its daemon isn't answering") if self._is_heard_of else ()
        )
        self.feed.publish(
            {
                "name": f"Table {self._name}",
                "floor": False,
                "has_live": bool(self._live_port),
                "view": self._view,
                "alarms": self._alarms,
                "reading": self._is_behind,
                "attention": self._lookout.attention(live),
                "incidents": merged_incidents(
                    [*self._heard.values()], self._sealed, self._calendar
                ),
            }
        )


def flaw_alarms(flaws: list[Flaw]) -> list[str]:
    alarms = [f"Searches, lists and totals lack {f.lacking}: {f.problem}" for f in flaws]
    more = len(alarms) - FLAWS_SHOWN
    return alarms[:FLAWS_SHOWN] + [f"The log fails in {counted(more, 'more place')}"] * (more > 0)


def merged_incidents(heard: list[Json], sealed: list[Json], calendar: Calendar) -> list[Json]:
    """Newest first. Those that have only been heard are marked as still open."""
    every = [*(each | {"open": True} for each in heard), *sealed]
    newest = sorted(every, key=lambda each: (each["time"], each["number"]), reverse=True)
    return [each | {"when": calendar.words(each["time"])} for each in newest[:INCIDENTS_SHOWN]]
