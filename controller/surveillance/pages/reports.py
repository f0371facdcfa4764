"""Totals."""

from aiohttp import web

from controller.audit.searching.query import Search
from controller.errors import BadInput
from controller.pit.reporting.periods import recently
from controller.pit.reporting.report import GROUPINGS, report, report_csv
from controller.pit.solving import UNDER_WAY, Background
from controller.surveillance.answers import Answers


def add_to(answers: Answers) -> None:
    solving = Background()

    @answers.get("/api/report")
    def totals(request: web.Request) -> web.Response:
        by = next((by for by in GROUPINGS if by == request.query.get("by")), GROUPINGS[0])
        search = recent_search(answers, request, by)
        groups = report(answers.catalog, search, by, solving.figures)
        if request.query.get("format") == "csv":
            return answers.download(report_csv(groups), "text/csv", f"report-by-{by}.csv", search)
        for group in groups:
            group["solving"] = any(UNDER_WAY in note for note in group["notes"])
        return web.json_response(groups)

    @answers.get("/api/report/solving")
    def progress(_: web.Request) -> web.Response:
        return web.json_response({"progress": solving.progress})


def recent_search(answers: Answers, request: web.Request, by: str = "day") -> Search:
    """`recent` is how many whole gaming days to take if no period is typed, and only then."""
    search, days = answers.search(request, "by", "recent"), request.query.get("recent")
    if not days or search.since or search.until or search.at or search.day or search.round:
        return search
    if not (days.isascii() and days.isdigit() and len(days) < 4 and int(days)):
        raise BadInput("recent: write a number of days, from 1 to 999")
    since = recently(answers.catalog.calendar(search), by, int(days))
    return search.model_copy(update={"since": since})
