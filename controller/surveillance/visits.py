"""Who is in the console. Every request under /api/ comes through here, and is logged here."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import web
from pydantic import Field

from controller.display.feed import Feed
from controller.display.web import Handler, error, json_body
from controller.errors import BadInput, CheckFailed, listed
from controller.files.schema import Model, under
from controller.logs import log
from controller.staff.denials import Denied, Failures
from controller.staff.roster import Roster
from controller.staff.sessions import Session, Sessions
from controller.surveillance.access import AccessLog, Did, NotLogged
from controller.surveillance.answers import ABOUT

COOKIE = "tablectl-console"
MOST_WATCHING = 100
REPEAT_SECONDS = 60  # the same request again within this is a page that polls, and not a person

# These log themselves, or need no entry.
_OWN = {"/api/events", "/api/session", "/api/sign-out", "/api/wall"}
# Menus and progress bars, which tell nothing of any table. A wall may ask only these and _OWN.
_FURNITURE = {
    "/api/choices",
    "/api/exceptions/kinds",
    "/api/notation",
    "/api/players/progress",
    "/api/report/solving",
}
_UNSAID = {"format", "ticket"}  # parameters that the log leaves out


class Credentials(Model):
    id: str = Field(max_length=64)
    password: str = Field(max_length=256, repr=False)


@dataclass
class Visit:
    session: Session
    peer: str | None
    host: str
    watching: bool = False
    asked: dict[str, float] = field(default_factory=dict)  # when each recent request was last made

    @property
    def is_wall(self) -> bool:
        return self.session.idle_seconds == math.inf

    def repeats(self, what: str) -> bool:
        now = time.monotonic()
        self.asked = {k: when for k, when in self.asked.items() if now - when < REPEAT_SECONDS}
        return what in self.asked


class Visits:
    def __init__(self, roster: Roster, idle_seconds: float, access: AccessLog, feed: Feed) -> None:
        self._roster, self._sessions, self._idle_seconds = roster, Sessions(roster), idle_seconds
        self._access, self._feed = access, feed
        self._visits: dict[str, Visit] = {}  # by token
        self._failures = Failures()

    def add_to(self, app: web.Application) -> None:
        def inside(
            handle: Callable[[web.Request, Visit], Awaitable[web.StreamResponse]],
        ) -> Handler:
            async def route(request: web.Request) -> web.StreamResponse:
                return await handle(request, self._visit(request))

            return route

        app.middlewares.append(self._guard)
        app.add_routes(
            [
                web.post("/api/sign-in", self._sign_in),
                web.post("/api/sign-out", inside(self._sign_out)),
                web.get("/api/session", inside(self._session)),
                web.post("/api/session", inside(self._session)),
                web.post("/api/wall", inside(self._wall)),
                web.get("/api/events", inside(self._events)),
            ]
        )

    async def run(self) -> None:
        """Log the end of each visit that nobody signed out of, until cancelled."""
        damage = None
        while True:
            self._roster.housekeep()
            if self._roster.damage not in (damage, None):
                log.error("users_damaged", why=self._roster.damage)
            damage = self._roster.damage
            await asyncio.sleep(1)
            if self._failures.are_due():
                await self.log_unlisted()
            for token in [t for t in self._visits if not self._sessions.peek(t)]:
                if visit := self._visits.pop(token, None):
                    idle = time.monotonic() - visit.session.used >= visit.session.idle_seconds
                    why = "" if idle else "the user was changed or removed"
                    with suppress(NotLogged):
                        await self._log(visit, "timed_out" if idle else "signed_out", why)

    async def log_unlisted(self) -> None:
        more, ids = self._failures.take_unlisted()
        if more:
            log.warning("sign_in_failed", more=more, ids=ids)
            among = f", with {listed(ids)} among them" if ids else ""
            with suppress(NotLogged):
                await self._write("sign_in_failed", f"{more:,} more{among}", None, None, "")

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if not request.path.startswith("/api/") or request.path in (*_OWN, "/api/sign-in"):
            return await handler(request)
        visit = self._visit(request)
        if request.path in _FURNITURE:
            return await handler(request)
        if visit.is_wall:
            await self._note(visit, "refused", f"{_about(request)}, on a wall monitor")
            return error(403, "This is a wall monitor: sign out, and in again, to search")
        try:
            response = await handler(request)
        except (BadInput, CheckFailed) as problem:
            await self._note(visit, "refused", f"{_about(request)} ({problem})")
            raise
        await self._note(visit, *_deed(request, response))
        return response

    def _visit(self, request: web.Request) -> Visit:
        if visit := self._find(request):
            return visit
        raise Denied("Sign in first", None)

    def _find(self, request: web.Request) -> Visit | None:
        self._roster.refresh()
        token = request.cookies.get(_cookie(request), "")
        return self._visits.get(token) if self._sessions.peek(token) else None

    async def _note(self, visit: Visit, did: Did, what: str) -> None:
        if did == "took_away" or not visit.repeats(f"{did} {what}"):
            await self._log(visit, did, what)
            visit.session.used = time.monotonic()
        visit.asked[f"{did} {what}"] = time.monotonic()

    async def _log(self, visit: Visit, did: Did, what: str = "") -> None:
        await self._write(did, what, visit.session.member.id, visit.peer, visit.host)

    async def _write(
        self, did: Did, what: str, id: str | None, peer: str | None, host: str
    ) -> None:
        name = member.name if (member := self._roster.members.get(id or "")) else None
        try:
            await asyncio.to_thread(self._access.add, did, what, id, name, peer, host)
        except NotLogged as problem:
            log.error("not_logged", did=did, id=id, why=str(problem))
            raise

    async def _sign_in(self, request: web.Request) -> web.Response:
        with under():
            typed = Credentials.model_validate(await json_body(request))
        self._roster.refresh()
        peer, host = request.remote, request.host
        try:
            id = typed.id.strip().lower()
            member = await self._roster.sign_in(id, typed.password, "password")
            if member.role != "surveillance":
                raise Denied("This console is for surveillance", member.id)
        except Denied as denied:
            if self._failures.is_listed(denied):
                log.warning("sign_in_failed", id=denied.id, locked=denied.locked, peer=peer)
                await self._write("sign_in_failed", str(denied), denied.id, peer, host)
            raise
        await self._write("signed_in", "", member.id, peer, host)
        log.info("signed_in", id=member.id, peer=peer)
        token = self._sessions.begin(member, "surveillance", self._idle_seconds)
        if session := self._sessions.peek(token):
            self._visits[token] = Visit(session, peer, host)
        response = web.json_response(member.public)
        response.set_cookie(
            _cookie(request), token, httponly=True, samesite="Strict", secure=request.secure
        )
        return response

    async def _sign_out(self, request: web.Request, visit: Visit) -> web.Response:
        self._sessions.end_where(lambda other: other is visit.session)
        del self._visits[request.cookies[_cookie(request)]]
        with suppress(NotLogged):  # nobody is kept in
            await self._log(visit, "signed_out")
        return web.json_response({"ok": True})

    async def _session(self, request: web.Request, visit: Visit) -> web.Response:
        """The page posts here when a person has touched it. A GET only looks."""
        if request.method == "POST":
            visit.session.used = time.monotonic()
        terms = {"wall": visit.is_wall, "idle_seconds": self._idle_seconds}
        return web.json_response({**visit.session.member.public, **terms})

    async def _wall(self, request: web.Request, visit: Visit) -> web.Response:
        """There is no way back but to sign in again, since anyone may walk up to it."""
        await self._note(visit, "wall_monitor", "")
        visit.session.idle_seconds = math.inf
        return await self._session(request, visit)

    async def _events(self, request: web.Request, visit: Visit) -> web.StreamResponse:
        if not visit.watching:
            await self._log(visit, "watched", "the live view")
            visit.watching = True
        return await self._feed.stream(
            request, allowed=lambda: self._find(request), most_listeners=MOST_WATCHING
        )


def _cookie(request: web.Request) -> str:
    """A browser shares cookies among a host's ports, so each console names its own."""
    port = request.host.rpartition(":")[2]
    return f"{COOKIE}-{port}" if port.isascii() and port.isdigit() else COOKIE


def _about(request: web.Request) -> str:
    typed = (f"{k} {v}" for k, v in request.query.items() if v.strip() and k not in _UNSAID)
    return ", ".join([request.get(ABOUT) or request.path.removeprefix("/api/"), *typed])


def _deed(request: web.Request, response: web.StreamResponse) -> tuple[Did, str]:
    about = _about(request)
    if attachment := response.headers.get("Content-Disposition"):
        return "took_away", "{}, as {}".format(about, attachment.partition("=")[2].strip('"'))
    if response.content_type != "application/json":
        return "took_away", f"{about}, as a page to print"
    return "viewed" if request.match_info else "searched", about
