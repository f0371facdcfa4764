"""Totals."""

from aiohttp import web

from controller.surveillance.answers import Answers
from controller.surveillance.report import GROUPINGS, report
from controller.surveillance.spreadsheet import as_csv


def add_to(answers: Answers) -> None:
    @answers.get("/api/report")
    def totals(request: web.Request) -> web.Response:
        by = next((by for by in GROUPINGS if by == request.query.get("by")), GROUPINGS[0])
        search = answers.search(request, "by")
        groups = report(answers.catalog, search, by)
        if request.query.get("format") == "csv":
            return answers.download(as_csv(groups), "text/csv", f"report-by-{by}.csv", search)
        return web.json_response(groups)
