"""Finding rounds, and one round's evidence."""

from dataclasses import asdict

from aiohttp import web

from controller.audit.searching.catalog import Cursor, Found
from controller.audit.searching.query import Search
from controller.games.game import HAND_LINES
from controller.games.incidents import INCIDENT_KINDS
from controller.surveillance.answers import ABOUT, Answers
from controller.surveillance.evidence import evidence, printable_page, signed_records

PAGE = 100


def add_to(answers: Answers) -> None:
    catalog = answers.catalog

    def round_in(request: web.Request) -> Found:
        found = catalog.one(request.match_info["round"], int(request.match_info["log"]))
        log = f", log {found.log}" * (found.log in catalog.shared_names())
        request[ABOUT] = f"round {found.round} of table {found.table}{log}"
        return found

    @answers.get("/api/choices")
    def choices(_: web.Request) -> web.Response:
        return web.json_response({"hands": HAND_LINES, "incidents": INCIDENT_KINDS})

    @answers.get("/api/notation")
    def notation(_: web.Request) -> web.Response:
        return web.json_response(asdict(catalog.notation()))

    @answers.get("/api/logs")
    def logs(request: web.Request) -> web.Response:
        return web.json_response(catalog.described_logs(answers.search(request).table))

    @answers.get("/api/rounds")
    def rounds(request: web.Request) -> web.Response:
        """`older`, sent back as `before`, gives the next page, however many are dealt meanwhile."""
        search = answers.search(request, "before").model_copy(update={"tests": True})
        before = Cursor.parse(typed) if (typed := request.query.get("before")) else None
        calendar, found = catalog.calendar(search), list(catalog.find(search, PAGE + 1, before))
        listed = [
            {**summary, "log": each.log, "when": calendar.words(each.closed)}
            for each, summary in catalog.summaries(found[:PAGE])
        ]
        last = found[PAGE - 1] if len(found) > PAGE else None
        older = last and str(Cursor(last.closed, last.seq, last.log))
        # The flaws are in every page's banner. A floor's holes last for years, so they aren't.
        holes = {flaw.lacking for flaw in {*catalog.lacking(search)} - {*catalog.flaws()}}
        page = {"rounds": listed, "more": bool(older), "older": older, "lacking": sorted(holes)}
        return web.json_response(page)

    @answers.get(r"/api/round/{log:\d{1,9}}/{round}")
    def one_round(request: web.Request) -> web.Response:
        return web.json_response(evidence(catalog, round_in(request)))

    @answers.get(r"/api/round/{log:\d{1,9}}/{round}/page")
    def page(request: web.Request) -> web.Response:
        found = round_in(request)
        text = printable_page(evidence(catalog, found), catalog.notation(found.log))
        return web.Response(text=text, content_type="text/html")

    @answers.get(r"/api/round/{log:\d{1,9}}/{round}/records")
    def records(request: web.Request) -> web.Response:
        found = round_in(request)
        lines = b"".join(each.line + b"\n" for each in signed_records(catalog, found))
        log = f"log-{found.log:d}-" * (found.log in catalog.shared_names())
        name = f"{log}round-{found.round:d}.jsonl"
        return answers.download(lines, "application/jsonl", name, Search(log=found.log), whole=True)
