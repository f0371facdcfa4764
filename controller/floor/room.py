"""The console's feed for a whole floor: the pit, its meters, its incidents and its alarms."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

from controller.audit.records import timestamp
from controller.audit.searching.query import Search
from controller.display.feed import Feed
from controller.errors import BadInput, CheckFailed
from controller.floor.catalog import FloorCatalog
from controller.floor.following import BEAT_SECONDS
from controller.games.meter import rounded_down
from controller.games.summary import Json
from controller.poker.money import Currency
from controller.surveillance.concerns import concern, of_table, troubles
from controller.surveillance.lookout import Attention, Lookout
from controller.surveillance.room import (
    INCIDENTS_SHOWN,
    REFRESH_SECONDS,
    flaw_alarms,
    merged_incidents,
)

SILENT_SECONDS = 3 * BEAT_SECONDS
PATIENCE_SECONDS = 5.0

_TABLES = """
    SELECT l.name, l.test, h.status, extract(epoch FROM now() - h.heard),
        (SELECT count(*) FROM rounds r WHERE r.log = l.log AND r.closed >= ?)
    FROM logs l LEFT JOIN heartbeats h USING (log) WHERE l.retired IS NULL ORDER BY l.name"""
_UNSEALED = """
    SELECT l.name, extract(epoch FROM h.heard), h.incident FROM heard h JOIN logs l USING (log)
    WHERE h.heard > now() - interval '1 day' AND l.retired IS NULL AND h.number > coalesce((
        SELECT substring(e.data FROM '"number":([0-9]+)')::bigint FROM events e
        WHERE e.log = h.log AND e.type = 'incident' ORDER BY e.seq DESC LIMIT 1), 0)
    ORDER BY h.heard DESC LIMIT ?"""
_ALARMS = """
    SELECT l.name, a.kind, a.text FROM alarms a JOIN logs l USING (log)
    WHERE a.last_seen > now() - interval '1 day' ORDER BY a.last_seen DESC LIMIT 10"""
_METERS = """
    SELECT name, terms -> 'currency', meter, terms @> '{"test": true}',
        ARRAY(SELECT DISTINCT l.name FROM joined j JOIN logs l USING (log)
            WHERE j.meter = m.name AND l.retired IS NULL ORDER BY 1)
    FROM meters m ORDER BY name"""


class FloorRoom:
    def __init__(self, catalog: FloorCatalog) -> None:
        self.catalog, self.feed, self._lookout = catalog, Feed(), Lookout(catalog)

    async def run(self) -> None:
        with self._lookout.running():
            asking = ThreadPoolExecutor(1)  # so that it needs only one connection
            while True:
                answer = asyncio.get_running_loop().run_in_executor(asking, self.state)
                await asyncio.wait([answer], timeout=PATIENCE_SECONDS)
                if not answer.done():
                    self._publish(_blind("the floor's database isn't answering"))
                try:
                    self._publish(await answer)
                except (BadInput, CheckFailed) as problem:
                    self._publish(_blind(str(problem)))
                await asyncio.sleep(REFRESH_SECONDS)

    def _publish(self, state: Json) -> None:
        self.feed.publish({"name": "The floor", "floor": True, **state})

    def state(self) -> Json:
        catalog = self.catalog
        heard = [
            {"time": timestamp(float(when)), **incident, "table": name}  # its own, if it has one
            for name, when, incident in catalog.select(_UNSEALED, [INCIDENTS_SHOWN])
        ]
        sealed = catalog.incidents(Search(tests=True), INCIDENTS_SHOWN)
        tables = [_table(*row) for row in catalog.select(_TABLES, [timestamp(time.time() - 3600)])]
        has_meters = catalog.keeps("meters")
        alarms = (
            f"Table {name}, {kind.replace('_', ' ')}: {text}"
            for name, kind, text in catalog.select(_ALARMS)
        )
        live = (
            each
            for table in tables
            for each in of_table(table["name"], None if table["silent"] else table, table["note"])
        )
        return {
            "tables": sorted(tables, key=lambda table: not (table["silent"] or table.get("held"))),
            "meters": [_meter(*row) for row in catalog.select(_METERS)] if has_meters else [],
            "shared_logs": sorted(catalog.shared_names()),
            "incidents": merged_incidents(heard, sealed, catalog.calendar()),
            "alarms": [*flaw_alarms(catalog.flaws()), *alarms],
            "attention": self._lookout.attention(live),
        }


def _blind(why: str) -> Json:
    """Nothing that was last heard is left up, or it would look live."""
    unchecked = concern("unchecked", "No table can be seen or checked until the database answers")
    attention = Attention(concerns=[unchecked], checking=[], since=None)
    nothing: Json = {"tables": [], "meters": [], "incidents": []}
    return {**nothing, "alarms": [why], "attention": attention, "blind": True}


def _meter(name: str, money: Json | None, at: Decimal, test: bool | None, on: list[str]) -> Json:
    currency = Currency(**money or {})
    amount = currency.spoken(currency.minor(rounded_down(at, currency.places)))
    return {"name": name, "amount": amount, "test": bool(test), "tables": on}


def _table(name: str, test: bool, status: Json | None, quiet: float | None, pace: int) -> Json:
    if quiet is None:
        note = "Never heard from"
    elif quiet > SILENT_SECONDS:
        note = f"Not heard for {max(1, round(quiet / 60)):,} min"
    elif status is None:
        note = "Its daemon isn't answering"
    else:
        note = ". ".join(troubles(status))
    silent = quiet is None or quiet > SILENT_SECONDS or status is None
    return {
        **(status or {}),
        "name": name,
        "test": test,
        "pace": pace,
        "silent": silent,
        "ever_heard": quiet is not None,
        "note": note,
    }
