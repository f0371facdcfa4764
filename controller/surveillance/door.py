"""Where the console listens, and who may come in."""

import ssl
from dataclasses import dataclass
from pathlib import Path

from aiohttp import web
from pydantic import Field

from controller.display.web import (
    LOOPBACK_NAMES,
    Handler,
    json_body,
)
from controller.errors import BadInput
from controller.files.schema import Model, under
from controller.logs import log
from controller.staff.roster import Denied, Roster
from controller.staff.sessions import Sessions
from controller.surveillance.room import Room

COOKIE = "tablectl-console"
IDLE_SECONDS = 30 * 60


class Credentials(Model):
    id: str = Field(max_length=64)
    password: str = Field(max_length=256, repr=False)


@dataclass(frozen=True)
class Door:
    host: str
    port: int
    users: Path
    certificate: Path | None = None
    private_key: Path | None = None

    def tls(self) -> ssl.SSLContext | None:
        if self.certificate is None:
            if self.host not in LOOPBACK_NAMES:
                raise BadInput(f"listening on {self.host} needs TLS: add --cert and --cert-key")
            return None
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        try:
            context.load_cert_chain(self.certificate, self.private_key, password="")
        except OSError as error:
            why = f"can't be used with its key ({error.strerror}): both must be PEM files"
            raise BadInput(f"{self.certificate}: {why}") from None
        return context

    def roster(self) -> Roster:
        roster = Roster(self.users)
        if not any(member.role == "surveillance" for member in roster.members.values()):
            raise BadInput(
                f"{self.users}: has no users. Add one: "
                f'tablectl staff add ID "NAME" --role surveillance --users {self.users}'
            )
        return roster


def add_sign_in(app: web.Application, room: Room, roster: Roster) -> None:
    sessions = Sessions(roster)

    def signed_in(request: web.Request) -> object:
        roster.refresh()
        return sessions.find(request.cookies.get(COOKIE, ""))

    @web.middleware
    async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
        if (
            request.path.startswith("/api/")
            and request.path != "/api/sign-in"
            and not signed_in(request)
        ):
            raise Denied("Sign in first", None)
        return await handler(request)

    async def sign_in(request: web.Request) -> web.Response:
        with under():
            typed = Credentials.model_validate(await json_body(request))
        roster.refresh()
        try:
            member = await roster.sign_in(typed.id.strip().lower(), typed.password, "password")
            if member.role != "surveillance":
                raise Denied("This console is for surveillance", member.id)
        except Denied as denied:
            log.warning("sign_in_failed", id=denied.id, locked=denied.locked, peer=request.remote)
            raise
        log.info("signed_in", id=member.id, peer=request.remote)
        response = web.json_response(member.public)
        token = sessions.begin(member, "surveillance", IDLE_SECONDS)
        response.set_cookie(COOKIE, token, httponly=True, samesite="Strict", secure=request.secure)
        return response

    async def sign_out(request: web.Request) -> web.Response:
        session = signed_in(request)
        sessions.end_where(lambda other: other is session)
        return web.json_response({"ok": True})

    async def events(request: web.Request) -> web.StreamResponse:
        return await room.feed.stream(request, allowed=lambda: signed_in(request))

    app.middlewares.append(guard)
    app.add_routes(
        [
            web.post("/api/sign-in", sign_in),
            web.post("/api/sign-out", sign_out),
            web.get("/api/events", events),
        ]
    )
