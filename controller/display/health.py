"""Monitoring, made from the public view alone."""

from collections import Counter
from collections.abc import Iterator

from aiohttp import web

from controller.display.feed import Feed
from controller.games.rules import INCIDENT_KINDS
from controller.games.summary import Json


def troubles(view: Json) -> list[str]:
    """What a technician is needed for. A hold is a supervisor's business, and not ill health."""
    lost = (f"The {device} is not working" for device in view.get("lost", ()))
    return [*view.get("alerts", ["The table is starting"]), *lost]


def status(view: Json) -> Json:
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

    def on_view(self, view: Json) -> None:
        for incident in view.get("recent", ()):
            if incident["number"] > self._counted:
                self._counted = incident["number"]
                self._incidents[incident["kind"]] += 1

    def routes(self) -> list[web.RouteDef]:
        return [web.get("/healthz", self._healthz), web.get("/metrics", self._metrics)]

    async def _healthz(self, _: web.Request) -> web.Response:
        now = status(self._feed.message)
        return web.json_response(now, status=200 if now["healthy"] else 503)

    async def _metrics(self, _: web.Request) -> web.Response:
        text = "".join(self._lines(self._feed.message))
        return web.Response(text=text, headers={"Content-Type": "text/plain; version=0.0.4"})

    def _lines(self, view: Json) -> Iterator[str]:
        # A table's name is letters, digits, dots and dashes, so it needs no escaping as a label.
        table = f'table="{view["table"]}",test="{str(view["test"]).lower()}"'
        metrics: list[tuple[str, str, dict[str, int]]] = [
            ("healthy", "1 unless a technician is needed", {"": not troubles(view)}),
            ("held", "1 while a supervisor is needed", {"": view["held"]}),
            ("round_open", "1 while a round is open", {"": view["step"] != "betting"}),
            ("dealer_signed_in", "1 while a dealer is signed in", {"": bool(view["dealt_by"])}),
            ("devices_lost", "Devices that are lost or chattering", {"": len(view["lost"])}),
            ("rounds_total", "Rounds closed", {"": view["round"] - 1}),
            ("cards_total", "Cards read since the start", {"": view["wire"]["cards"]}),
            ("damaged_total", "Damaged reads since the start", {"": view["wire"]["damaged"]}),
            (
                "incidents_total",
                "Incidents since the start",
                {f',kind="{kind}"': count for kind, count in self._incidents.items()},
            ),
        ]
        for name, help, samples in metrics:
            kind = "counter" if name.endswith("_total") else "gauge"
            yield f"# HELP tablectl_{name} {help}.\n# TYPE tablectl_{name} {kind}\n"
            yield from (f"tablectl_{name}{{{table}{more}}} {n:d}\n" for more, n in samples.items())
