"""Monitoring, made from the public view alone."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from aiohttp import web
from prometheus_client import CollectorRegistry, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric

from controller import words
from controller.display.feed import Feed
from controller.games.incidents import INCIDENT_KINDS
from controller.games.layout import BETTING
from controller.games.summary import Json
from controller.view.shapes import Alerts, shows_table

_HEALTHY = "1 unless a technician is needed"


def troubles(view: Mapping[str, Any]) -> list[str]:
    """What a technician is needed for. A hold is a supervisor's business, and not ill health."""
    if "notes" in view:
        lost = [note["text"] for note in view["notes"] if note["code"] == "device"]
    else:  # `status` may be asking a daemon of release 0.1.0
        lost = [words.DEVICE_LOST.format(device=device) for device in view.get("lost", ())]
    return [*view.get("alerts", ["The table is starting"]), *lost]


def status(view: Mapping[str, Any]) -> Json:
    shown = ("table", "test", "game", "round", "step", "dealt_by", "held")
    return {
        "healthy": not troubles(view),
        "troubles": troubles(view),
        **{k: view.get(k) for k in shown},
    }


class Monitor:
    def __init__(self, feed: Feed) -> None:
        self._feed = feed
        self._incidents = Counter[str](dict.fromkeys(INCIDENT_KINDS, 0))
        self._counted = 0
        self._registry = CollectorRegistry()
        self._registry.register(self)

    def on_view(self, view: Alerts) -> None:
        for incident in view["recent"] if shows_table(view) else ():
            if incident["number"] > self._counted:
                self._counted = incident["number"]
                self._incidents[incident["kind"]] += 1

    def routes(self) -> list[web.RouteDef]:
        return [web.get("/healthz", self._healthz), web.get("/metrics", self._metrics)]

    def collect(self) -> Iterator[Metric]:
        view = self._feed.message
        if not shows_table(view):  # it is starting, or has never been able to show the table
            yield GaugeMetricFamily("tablectl_healthy", f"{_HEALTHY}.", value=0)
            return
        table = {"table": view["table"], "test": str(view["test"]).lower()}
        gauge, counter = GaugeMetricFamily, CounterMetricFamily
        for kind, name, help, value in [
            (gauge, "healthy", _HEALTHY, not troubles(view)),
            (gauge, "held", "1 while a supervisor is needed", view["held"]),
            (gauge, "round_open", "1 while a round is open", view["step"] != BETTING),
            (gauge, "dealer_signed_in", "1 while a dealer is signed in", bool(view["dealt_by"])),
            (gauge, "devices_lost", "Devices that are lost or chattering", len(view["lost"])),
            (counter, "rounds", "Rounds closed", view["round"] - 1),
            (counter, "cards", "Cards read since the start", view["wire"]["cards"]),
            (counter, "damaged", "Damaged reads since the start", view["wire"]["damaged"]),
        ]:
            metric = kind(f"tablectl_{name}", f"{help}.", labels=[*table])
            metric.add_metric([*table.values()], value)
            yield metric
        by_kind = counter(
            "tablectl_incidents", "Incidents since the start.", labels=[*table, "kind"]
        )
        for incident, count in self._incidents.items():
            by_kind.add_metric([*table.values(), incident], count)
        yield by_kind

    async def _healthz(self, _: web.Request) -> web.Response:
        now = status(self._feed.message)
        return web.json_response(now, status=200 if now["healthy"] else 503)

    async def _metrics(self, _: web.Request) -> web.Response:
        headers = {"Content-Type": "text/plain; version=0.0.4"}
        return web.Response(body=generate_latest(self._registry), headers=headers)
