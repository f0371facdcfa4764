"""Who may do what at the table: sign-ins, commands and staff changes, apart from any HTTP."""

import asyncio
import math
import secrets
from pathlib import Path
from typing import Any, Literal, Protocol

from controller import words
from controller.audit.searching.recall import recent_records
from controller.display.feed import Feed
from controller.errors import BadInput, suggest
from controller.files.schema import BadKey, under
from controller.games.summary import Json
from controller.staff.roster import Denied, Roster, StaffChange
from controller.staff.sessions import Session, Sessions
from controller.stored import codec
from controller.table.inputs import Action, Amend, Input, Press, Ruling, SignIn, SignOut
from controller.table.state import Refusal, Table
from controller.table.values import Person

SUPERVISOR_IDLE_SECONDS = 120
COMMANDS = {
    do: kind for do, kind in codec.INPUTS.items() if issubclass(kind, Action | Ruling | Press)
}


class NotAllowed(Exception):
    """The person is signed in, but this isn't theirs to do."""


class RunningTable(Protocol):
    feed: Feed
    shown: Table

    @property
    def table(self) -> Table: ...
    def take(self, input: Input) -> str | None: ...
    async def command(self, input: Input) -> None: ...
    def note(self, type: str, **data: Any) -> None: ...
    def flush(self) -> bool: ...


class Desk:
    def __init__(self, running: RunningTable, roster: Roster, sealed: Path) -> None:
        self.running, self.roster, self.sealed = running, roster, sealed
        self.sessions = Sessions(roster)
        self.control_token = secrets.token_urlsafe(32)

    async def sign_in(self, id: str, pin: str, role: Literal["dealer", "supervisor"]) -> Json:
        """A supervisor may also sign in to deal, and then can't rule on those rounds."""
        try:
            member = await self.roster.sign_in(id, pin)
            if member.role not in (role, "supervisor"):
                raise Denied(f"{member.name} is not a {role}", id)
        except Denied as denied:
            self.running.note("sign_in_failed", id=denied.id, role=role, locked=denied.locked)
            raise
        if role == "dealer":
            await self.running.command(SignIn(ms=0, dealer=Person(member.id, member.name)))
            self.sessions.end_where(lambda s: s.acting_as == "dealer" and s.member.id != id)
        else:
            self._record([("supervisor_signed_in", {"id": id, "name": member.name})])
        idle = math.inf if role == "dealer" else SUPERVISOR_IDLE_SECONDS
        return {**member.public, "role": role, "token": self.sessions.begin(member, role, idle)}

    async def sign_out(self, session: Session) -> None:
        if session.acting_as == "dealer":
            await self.running.command(SignOut(ms=0, by=session.member.id))
            self.sessions.end_where(lambda other: other.acting_as == "dealer")
        self.sessions.end_where(lambda other: other is session)

    def sign_out_if_removed(self) -> None:
        table = self.running.table
        if table.between_rounds and table.dealer and table.dealer.id not in self.roster.members:
            self.running.take(SignOut(ms=table.now, by="staff list"))

    async def command(self, session: Session, body: Json) -> None:
        do = str(body.get("do")).lower()
        if do not in COMMANDS:
            raise BadKey(("do",), f"unknown command; {suggest(do, COMMANDS)}")
        if issubclass(COMMANDS[do], Ruling) and session.acting_as != "supervisor":
            raise NotAllowed("That takes a supervisor")
        with under():
            fields = {**body, "do": do, "ms": 0, "by": session.member.id}
            input = codec.decode(fields, self.running.table.setup.currency)
        if isinstance(input, Amend):
            await self._check_amendment(input)
        await self.running.command(input)

    def change_staff(self, change: StaffChange) -> None:
        if any(member.role == "surveillance" for member in change.add):
            raise BadInput("surveillance users belong in the console's file, not the table's")
        self.roster.change(change, lambda news: self._record([("staff_changed", n) for n in news]))

    async def _check_amendment(self, amend: Amend) -> None:
        records = await asyncio.to_thread(recent_records, self.sealed, amend.round)
        if not records:
            raise Refusal(words.NO_SUCH_ROUND.format(round=amend.round))
        summary = records[-1].data["summary"]
        if amend.by in summary["handled_by"]:
            raise Refusal(words.OWN_CLOSED_ROUND)
        if amend.seat is not None and amend.seat not in (seat["seat"] for seat in summary["seats"]):
            raise Refusal(words.NOT_IN_THAT_ROUND.format(seat=amend.seat, round=amend.round))

    def _record(self, records: list[tuple[str, Json]]) -> None:
        if not self.running.flush():
            raise Refusal(words.NOT_WRITTEN)
        for type, data in records:
            self.running.note(type, **data)
        if not self.running.flush():
            raise Refusal(words.NOT_WRITTEN)
