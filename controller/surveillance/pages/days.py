"""The tables' days, and their printed sheets."""

from aiohttp import web

from controller.audit.searching.calendar import Calendar
from controller.errors import BadInput
from controller.games.summary import Json
from controller.pit.tray import paper
from controller.pit.tray.days import chosen, day_of, days, days_csv
from controller.pit.tray.openings import Opening, numbered
from controller.pit.tray.sheets import Sheets, has_paper, title_of
from controller.surveillance.answers import Answers
from controller.surveillance.pages.reports import recent_search

_DAY = r"/api/days/{log:\d{1,9}}/{day:\d{1,9}}"


def add_to(answers: Answers) -> None:
    catalog = answers.catalog

    def sheets_in(request: web.Request) -> Sheets:
        log, day = (int(request.match_info[name]) for name in ("log", "day"))
        return Sheets(catalog, numbered(catalog, log, day))

    @answers.get("/api/days")
    def listed(request: web.Request) -> web.Response:
        search = recent_search(answers, request)
        if request.query.get("format") == "csv":
            content = days_csv(days(catalog, search))
            return answers.download(content, "text/csv", "days.csv", search)
        calendar, brief = catalog.calendar(search), catalog.notation().brief_time
        return web.json_response([_shown(x, calendar, brief) for x in chosen(catalog, search)])

    @answers.get(f"{_DAY}/sheet")
    def sheet(request: web.Request) -> web.Response:
        sheets = sheets_in(request)
        return _printable("{table} {gaming_day}".format(**sheets.day), sheets.day_page())

    @answers.get(_DAY + r"/entry/{entry:\d{1,12}}")
    def slip(request: web.Request) -> web.Response:
        sheets, number = sheets_in(request), int(request.match_info["entry"])
        log = request.query.get("log", request.match_info["log"])  # it may be a later one's
        for entry in filter(has_paper, sheets.opening.entries):
            if (entry["entry"], str(entry["log"])) == (number, log):
                return _printable(f"{entry['table']} {title_of(entry)}", sheets.entry_page(entry))
        raise BadInput(f"entry {number} is not one of that day's slips or counts")


def _shown(opening: Opening, calendar: Calendar, brief_time: str) -> Json:
    day = day_of(opening, calendar)
    times = (calendar.local(time) for time in (day["opened"], day["closed"]) if time)
    papers = filter(has_paper, opening.entries)
    return {
        **day,
        "when": [time.strftime(brief_time) for time in times],
        "papers": [{"entry": x["entry"], "log": x["log"], "title": title_of(x)} for x in papers],
    }


def _printable(title: str, page: str) -> web.Response:
    body = paper.document(title, [page]).encode(errors="replace")
    return web.Response(body=body, content_type="text/html", charset="utf-8")
