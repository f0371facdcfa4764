"""Who may do what at the table: sign-ins, commands and staff changes, apart from any HTTP."""

import asyncio
import math
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Literal, Protocol

from controller import words
from controller.audit.records import timestamp
from controller.audit.searching.calendar import Calendar
from controller.audit.telling.recall import recent_records
from controller.display.commands import check_size
from controller.display.feed import Feed
from controller.errors import BadInput, suggest
from controller.files.schema import BadKey, under
from controller.games.summary import Json, RoundSummary
from controller.staff.changes import StaffChange
from controller.staff.denials import Denied, Failures
from controller.staff.roster import Note, Roster
from controller.staff.sessions import Session, Sessions
from controller.stored import codec
from controller.table.day.entries import BuyIn, CloseTable
from controller.table.events import DealtRound
from controller.table.inputs import Action, Amend, AnyRuling, Input, Press, SignIn, SignOut
from controller.table.state import Refusal, Table
from controller.table.timed import Supervised
from controller.table.values import Person
from controller.view.preview import preview
from controller.view.shapes import Preview

SUPERVISOR_IDLE_SECONDS = 120
DEALER_IDLE_SECONDS = 30 * 60  # with no round dealt
MEND_SECONDS = 5 * 60  # between tries, since each is a record
COMMANDS = {
    do: kind for do, kind in codec.INPUTS.items() if issubclass(kind, Action | Supervised | Press)
}


class NotAllowed(Exception):
    """The person is signed in, but this isn't theirs to do."""


class RunningTable(Protocol):
    feed: Feed
    shown: Table

    @property
    def table(self) -> Table: ...
    def take(self, input: Input) -> str | None: ...
    async def ready(self) -> None: ...
    async def command(self, input: Input) -> None: ...
    def note(self, type: str, **data: Any) -> None: ...
    def require_room(self) -> None: ...
    def flush(self) -> bool: ...
    def alert(self, name: str, text: str | None, **details: str) -> bool: ...


class Desk:
    def __init__(
        self,
        running: RunningTable,
        roster: Roster,
        sealed: Path,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.running, self.roster, self.sealed = running, roster, sealed
        self.sessions = Sessions(roster, clock)
        self._clock, self._last_dealt = clock, clock()
        self._dealing: object = None
        self._failures = Failures(clock)
        self._mend_at = -math.inf
        self.control_token = secrets.token_urlsafe(32)

    async def sign_in(self, id: str, pin: str, role: Literal["dealer", "supervisor"]) -> Json:
        """A supervisor may also sign in to deal, and then can't rule on those rounds."""
        with self._failure_recorded(role):
            member = await self.roster.sign_in(id, pin)
            if member.role not in (role, "supervisor"):
                raise Denied(f"{member.name} is not a {role}", id)
        if role == "dealer":
            await self.running.command(SignIn(ms=0, dealer=Person(member.id, member.name)))
            self.sessions.end_where(lambda s: s.acting_as == "dealer" and s.member.id != id)
            self._last_dealt = self._clock()
        else:
            self._record([("supervisor_signed_in", {"id": id, "name": member.name})])
        idle = None if role == "dealer" else SUPERVISOR_IDLE_SECONDS
        token = self.sessions.begin(member, role, idle or math.inf)
        return {**member.public, "role": role, "token": token, "idle_seconds": idle}

    async def change_pin(self, id: str, pin: str, new_pin: str) -> None:
        """The old PIN is the authority, so it needs no session. It ends those of its owner."""
        with self._failure_recorded(None):
            member = await self.roster.choose_pin(id, pin, new_pin)
        self.change_staff(StaffChange(by=id, merge=(member,)))

    async def sign_out(self, session: Session) -> None:
        if session.acting_as == "dealer":
            await self.running.command(SignOut(ms=0, by=session.member.id))
            self.sessions.end_where(lambda other: other.acting_as == "dealer")
        self.sessions.end_where(lambda other: other is session)

    def housekeep(self) -> None:
        """Called every second. A list that is damaged on disk is written again from memory."""
        self.roster.housekeep()
        if self.roster.damage and self.roster.members and self._clock() >= self._mend_at:
            self._mend_at = self._clock() + MEND_SECONDS
            with suppress(Refusal):  # the alert stands until the disk takes it
                self.change_staff(StaffChange(by="table"))
        damage = self.roster.damage
        self.running.alert("staff", damage and words.STAFF_DAMAGED, cause=damage or "")
        if self._failures.are_due():
            self.record_unlisted()
        self.sign_out_if_gone()

    def record_unlisted(self) -> None:
        more, ids = self._failures.take_unlisted()
        if more:
            self.running.note(
                "sign_in_failed", id=None, role=None, locked=False, more=more, ids=ids
            )

    def sign_out_if_gone(self) -> None:
        """A dealer may deal for hours without touching the screen."""
        table, now = self.running.table, self._clock()
        if self._dealing != (table.dealer, table.rounds) or not table.between_rounds:
            self._dealing, self._last_dealt = (table.dealer, table.rounds), now
        if not (table.dealer and table.between_rounds):
            return
        member = self.roster.members.get(table.dealer.id)
        removed = not member or member.one_time
        if removed or now - self._last_dealt >= DEALER_IDLE_SECONDS:
            self.running.take(SignOut(ms=table.now, by="staff list" if removed else "idle table"))
            self.sessions.end_where(lambda session: session.acting_as == "dealer")

    async def command(self, session: Session, body: Json) -> None:
        input = self._read(session, body)
        closed = await self._amended(input)
        if "seen" in body and isinstance(input, AnyRuling):
            await self.running.ready()
            self._check_seen(input, closed, body["seen"])
        await self.running.command(input)
        if isinstance(input, CloseTable):
            self.sessions.end_where(lambda other: other.acting_as == "dealer")

    async def preview(self, session: Session, body: Json) -> Preview:
        ruling = self._read(session, {"reason": "preview", **body})
        if not isinstance(ruling, AnyRuling):
            raise BadKey(("do",), "only a supervisor's ruling has a preview")
        closed = await self._amended(ruling)
        await self.running.ready()
        if not self.running.flush():
            raise Refusal(words.NOT_WRITTEN)
        return self._preview(ruling, closed)

    def change_staff(self, change: StaffChange) -> None:
        if any(member.role == "surveillance" for member in (*change.add, *change.merge)):
            raise BadInput("surveillance users belong in the console's file, not the table's")
        try:
            self.roster.change(change, self._record)
        except OSError as error:
            raise Refusal(words.STAFF_NOT_WRITTEN.format(why=error.strerror)) from None

    @contextmanager
    def _failure_recorded(self, role: str | None) -> Iterator[None]:
        try:
            yield
        except Denied as denied:
            if self._failures.is_listed(denied):
                self.running.note("sign_in_failed", id=denied.id, role=role, locked=denied.locked)
            raise

    def _read(self, session: Session, body: Json) -> Input:
        check_size(body)
        do = str(body.get("do")).lower()
        if do not in COMMANDS:
            raise BadKey(("do",), f"unknown command; {suggest(do, COMMANDS)}")
        if issubclass(COMMANDS[do], Supervised) and session.acting_as != "supervisor":
            raise NotAllowed("That takes a supervisor")
        fields = {**body, "do": do, "ms": 0, "by": session.member.id}
        fields.pop("seen", None)
        setup = self.running.table.setup
        if COMMANDS[do] is BuyIn:
            fields["gaming_day"] = str(Calendar(setup.gaming_day).day_of(timestamp(time.time())))
        with under():
            return codec.decode(fields, setup.currency)

    def _preview(self, ruling: AnyRuling, closed: RoundSummary | None) -> Preview:
        try:
            return preview(self.running.table, ruling, closed)
        except Refusal:
            raise
        except Exception:  # noqa: BLE001 - its message may name a card, and a void must still work
            return Preview(
                round=None, changes=[], warnings=[words.NO_PREVIEW], order_matters=False, seen=""
            )

    def _check_seen(self, ruling: AnyRuling, closed: RoundSummary | None, seen: object) -> None:
        try:
            now = self._preview(ruling, closed)
        except Refusal:
            return  # the table will refuse it too, and record that
        if now["seen"] != seen:
            raise Refusal(words.NOT_AS_PREVIEWED)

    async def _amended(self, amend: Input) -> RoundSummary | None:
        """The closed round that an amendment names, if it may be made."""
        if not isinstance(amend, Amend):
            return None
        records = await asyncio.to_thread(recent_records, self.sealed, amend.round)
        if not records:
            raise Refusal(words.NO_SUCH_ROUND.format(round=amend.round))
        summary: DealtRound = records[-1].data["summary"]
        if amend.by in summary["handled_by"]:
            raise Refusal(words.OWN_CLOSED_ROUND)
        if amend.seat is not None and amend.seat not in (seat["seat"] for seat in summary["seats"]):
            raise Refusal(words.NOT_IN_THAT_ROUND.format(seat=amend.seat, round=amend.round))
        return summary

    def _record(self, records: list[Note]) -> None:
        if not self.running.flush():
            raise Refusal(words.NOT_WRITTEN)
        for type, data in records:
            self.running.note(type, **data)
        if not self.running.flush():
            raise Refusal(words.NOT_WRITTEN)
