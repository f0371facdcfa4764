"""What a shift manager should look at: each check gives some, with the page that shows more."""

from collections.abc import Callable, Iterator, Mapping
from decimal import Decimal
from importlib.util import find_spec
from typing import Any, Literal, TypeAlias
from urllib.parse import quote, urlencode

from typing_extensions import TypedDict

from controller.audit.searching.catalog import Catalog
from controller.audit.searching.query import Search, Where
from controller.errors import BadInput, counted, listed
from controller.games.summary import Json
from controller.pit.amounts import written
from controller.pit.looking import during
from controller.pit.rating.cash import CashAround
from controller.pit.rating.players import Progress, players
from controller.pit.tray.days import days
from controller.protection.cases import NO_NUMPY

Kind: TypeAlias = Literal["held", "silent", "trouble", "suspect", "tray", "cash", "unchecked"]


class Concern(TypedDict):
    kind: Kind
    text: str
    link: str | None  # an address in the console


Check: TypeAlias = Callable[[Catalog, Search, Progress], Iterator[Concern]]


def concern(kind: Kind, text: str, page: str | None = None, /, **query: object) -> Concern:
    asked = {name: value for name, value in query.items() if value}
    return {"kind": kind, "text": text, "link": page and f"#{page}?{urlencode(asked)}"}


def of_table(name: str, status: Mapping[str, Any] | None, silence: str) -> Iterator[Concern]:
    """`status` is from `watch.status_of`. If there is none, `silence` says why."""
    if status is None:
        yield concern("silent", f"{name}: {silence}", "search", table=name)
        return
    if status["held"]:
        why = ". ".join(status.get("holds", ())) or "A supervisor is needed"  # an older shipper
        yield concern("held", f"{name}: {why}", "search", table=name)
    if found := troubles(status):
        yield concern("trouble", f"{name}: {'. '.join(found)}", "search", table=name)


def troubles(status: Mapping[str, Any]) -> list[str]:
    lost = (f"The {device} is out of order" for device in status["lost"])  # silent, or chattering
    return [*status["alerts"], *lost]


def trays(catalog: Catalog, search: Search, _: Progress) -> Iterator[Concern]:
    closed = [day for day in days(catalog, search) if day["closed"]]
    for day in closed:
        if difference := Decimal(day["difference"] or 0):
            amount = written(str(abs(difference)), day["currency"])
            how = "more" if difference > 0 else "less"
            text = f"{day['table']}: the tray won {amount} {how} than the hands say"
            yield concern("tray", f"{text}, on {day['gaming_day']}", "days", **_at(day, search))
    for each in _incidents(catalog, search, "tray_differs"):
        if not _recounted(catalog, each):
            yield _of_incident("tray", each, search)
    if unknown := [day["table"] for day in closed if day["difference"] is None]:
        names = list(dict.fromkeys(unknown))
        where = listed(names) if len(names) <= 3 else counted(len(names), "table")
        text = f"{counted(len(unknown), 'closed tray')} at {where} can't be compared with the hands"
        why = "stakes are unknown, or records are missing"
        yield concern("unchecked", f"{text}: {why}", "days", since=search.since, table=search.table)


def cash(catalog: Catalog, search: Search, _: Progress) -> Iterator[Concern]:
    around = CashAround(catalog, search)
    for each in around.reportable():
        amount, limit = (written(each[key], each["currency"]) for key in ("amount", "limit"))
        text = f"Card {each['player']} bought in for {amount} at {listed(each['tables'])}"
        when = f"on {each['gaming_day']}, over {limit}"
        query = {"kind": "reportable_cash", "since": search.since, "table": search.table}
        yield concern("cash", f"{text} {when}", "events", **query)
    # Only its own table can follow a player who has no card. The incident follows the buy-in.
    cardless = {(each.log, each.seq + 1) for each in around.buy_ins if not each.player}
    for incident in _incidents(catalog, search, "reportable_cash"):
        if (incident["log"], incident["seq"]) in cardless:
            yield _of_incident("cash", incident, search)


def suspects(catalog: Catalog, search: Search, progress: Progress) -> Iterator[Concern]:
    if not find_spec("numpy"):
        raise BadInput(NO_NUMPY)
    for each in players(catalog, search, progress):
        if each["suspect"]:
            where = f", at {listed(each['tables'])}" if each["player"] else ""
            text = f"{each['name']}{where}: decisions fit the hidden cards. Review the video"
            page = f"player/{quote(each['id'])}"
            yield concern("suspect", text, page, since=search.since, table=search.table)


CHECKS: dict[str, Check] = {"suspects": suspects, "trays": trays, "cash": cash}


def _incidents(catalog: Catalog, search: Search, kind: str) -> Iterator[Json]:
    where = Where("e.type = 'incident' AND e.kind = ?", (kind,))
    period = search.period(catalog.calendar(search))
    return catalog.events(catalog.scope(search, during(period, where)))


def _of_incident(kind: Kind, incident: Json, search: Search) -> Concern:
    text = f"{incident['table']}: {incident['text']}"
    return concern(kind, text, "events", kind=incident["kind"], **_at(incident, search))


def _at(found: Mapping[str, Any], search: Search) -> dict[str, str | None]:
    return {"table": found["table"], "since": search.since}


def _recounted(catalog: Catalog, differs: Json) -> bool:
    """If the opener still differed after a recount, that raised an incident of its own."""
    later = Where("e.log = ? AND e.seq > ? AND e.type = 'tray'", (differs["log"], differs["seq"]))
    counts = (e["do"] for e in catalog.notes(later) if e["do"] in ("recount", "close_table"))
    return next(counts, None) == "recount"
