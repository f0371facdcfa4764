"""The console's own log, a page at a time."""

import re
from itertools import islice

from aiohttp import web

from controller.errors import BadInput
from controller.surveillance.access import AccessLog
from controller.surveillance.answers import ABOUT, Answers

PAGE = 100


def add_to(answers: Answers, access: AccessLog) -> None:
    @answers.get("/api/access")
    def entries(request: web.Request) -> web.Response:
        request[ABOUT] = "the console's log"
        search, calendar = answers.search(request, "user", "before"), answers.catalog.calendar()
        if not re.fullmatch(r"[0-9]{0,15}", before := request.query.get("before", "")):
            raise BadInput("that is not a page of this log: search again")
        user = request.query.get("user", "").strip()
        newest = access.newest(user, search, calendar, int(before) if before else None)
        found = list(islice(newest, PAGE + 1))
        listed = [{**entry, "when": calendar.words(entry["time"])} for _, entry in found[:PAGE]]
        older = str(found[PAGE - 1][0]) if len(found) > PAGE else None
        return web.json_response({"entries": listed, "older": older})
