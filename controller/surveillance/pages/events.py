"""The exception list, a page at a time."""

import re

from aiohttp import web

from controller.errors import BadInput
from controller.pit.exceptions.kinds import GROUPS, parse_kinds
from controller.pit.exceptions.listing import exceptions, exceptions_csv, newest
from controller.surveillance.answers import Answers

PAGE = 100


def add_to(answers: Answers) -> None:
    catalog = answers.catalog

    @answers.get("/api/exceptions/kinds")
    def kinds(_: web.Request) -> web.Response:
        return web.json_response(GROUPS)

    @answers.get("/api/exceptions")
    def listed(request: web.Request) -> web.Response:
        search = answers.search(request, "kind", "before")
        kinds, calendar = parse_kinds(request.query.getall("kind", [])), catalog.calendar(search)
        if request.query.get("format") == "csv":
            sheet = exceptions_csv(exceptions(catalog, search, kinds), calendar)
            return answers.download(sheet, "text/csv", "exceptions.csv", search)
        if not re.fullmatch(r"[0-9]{1,8}", newer := request.query.get("before", "0")):
            raise BadInput("that is not a page of results: search again")
        end = int(newer) + PAGE
        lines = newest(catalog, search, kinds, end + 1)
        shown = [{**line, "when": calendar.words(line["time"])} for line in lines[end - PAGE : end]]
        return web.json_response({"lines": shown, "older": end if len(lines) > end else None})
