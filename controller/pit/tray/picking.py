"""Which openings, slips and counts are printed."""

from collections.abc import Iterator
from operator import itemgetter

from controller.audit.searching.catalog import Catalog
from controller.audit.searching.query import Search, Where
from controller.audit.searching.succession import Successions
from controller.games.summary import Json
from controller.pit.looking import during
from controller.pit.tray.days import chosen
from controller.pit.tray.openings import Opening, holding, numbered
from controller.pit.tray.sheets import has_paper
from controller.table.day.tray import slip_number

Picked = tuple[Opening, list[Json]]  # with those of its entries that are wanted


def whole_days(catalog: Catalog, search: Search) -> Iterator[Picked]:
    """With no filter, each table's latest."""
    if any(search.period(catalog.calendar(search))) or search.round or search.is_scattered:
        found = chosen(catalog, search)
    else:
        lines = Successions(catalog)
        openers = _entries(catalog, search, '"do":"open_table"')
        openers.sort(key=lambda each: lines.line(each["log"]).place(each))
        latest = {lines.line(each["log"]): each for each in openers}.values()
        found = [
            numbered(catalog, x["log"], x["day"]) for x in sorted(latest, key=itemgetter("log"))
        ]
    return ((opening, opening.entries) for opening in found)


def single_papers(
    catalog: Catalog, search: Search, slip: str | None, entry: int | None
) -> Iterator[Picked]:
    """By a slip's number or an entry's. Either may be in several logs."""
    for each in _entries(catalog, search, f'"entry":{entry:d},' if entry else '"slip":'):
        is_meant = slip is None or slip_number(each.get("slip", "")) == slip_number(slip)
        if is_meant and has_paper(each) and (opening := holding(catalog, each)):
            yield opening, [each]


def _entries(catalog: Catalog, search: Search, containing: str) -> list[Json]:
    where = Where("e.type = 'tray' AND e.data LIKE ?", (f"%{containing}%",))
    period = search.period(catalog.calendar(search))
    return list(catalog.notes(catalog.scope(search, during(period, where))))
