"""The players' ratings, and one player's evidence."""

from collections.abc import Iterator
from contextlib import contextmanager

from aiohttp import web

from controller.audit.searching.calendar import Calendar
from controller.errors import BadInput
from controller.games.summary import Json
from controller.pit.rating.players import Progress, player_id, players, reviews
from controller.pit.rating.ratings import Rating, ratings_csv
from controller.pit.rating.verdict import verdict
from controller.surveillance.answers import Answers

_OWN = "card", "suspects", "ticket"


def add_to(answers: Answers) -> None:
    catalog = answers.catalog
    done: dict[str, float] = {}  # by the ticket that a waiting page made up

    @contextmanager
    def reporting(request: web.Request) -> Iterator[Progress]:
        """Work stops when its reader leaves. What was judged by then is kept."""
        ticket = request.query.get("ticket", "")

        def report(share: float) -> None:
            if request.transport is None or request.transport.is_closing():
                raise web.HTTPRequestTimeout
            done[ticket] = share

        try:
            yield report
        finally:
            done.pop(ticket, None)

    @answers.get("/api/players/progress")
    def progress(request: web.Request) -> web.Response:
        return web.json_response(done.get(request.query.get("ticket", "")))

    @answers.get("/api/players")
    def ratings(request: web.Request) -> web.Response:
        search, card = answers.search(request, *_OWN), request.query.get("card", "").strip()
        with reporting(request) as report:
            found = players(catalog, search, report, player_id(card) if card else None)
        if request.query.get("suspects"):
            found = [rating for rating in found if rating["suspect"]]
        if request.query.get("format") == "csv":
            return answers.download(ratings_csv(found), "text/csv", "players.csv", search)
        calendar = catalog.calendar(search)
        return web.json_response([_dated(rating, calendar) for rating in found])

    @answers.get("/api/player/{id}")
    def player(request: web.Request) -> web.Response:
        search, id = answers.search(request, *_OWN), player_id(request.match_info["id"])
        with reporting(request) as report:
            found = list(reviews(catalog, search, report, id))
        if not found:
            raise BadInput("this player has no round and no buy-in in what was searched for")
        calendar, ratings, case = catalog.calendar(search), found[0]["ratings"], found[0]["case"]
        trail = [{**point, "when": calendar.words(point["closed"])} for point in case["trail"]]
        return web.json_response(
            {
                "ratings": [_dated(rating, calendar) for rating in ratings],
                "case": {**case, "trail": trail},
                "verdict": verdict(found[0], calendar),
            }
        )


def _dated(rating: Rating, calendar: Calendar) -> Json:
    judged = rating["judged_from"]
    return {
        **rating,
        "when": calendar.words(rating["first"]),
        "judged_since": judged and str(calendar.local(judged).date()),
    }
