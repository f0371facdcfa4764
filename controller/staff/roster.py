"""The staff of one table or one console: who they are, signing in, and the lock-out."""

import asyncio
import math
import time
from collections import defaultdict, deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any, TypeAlias

from controller.errors import BadInput, counted
from controller.files.boot import boot_id
from controller.files.text import read_text
from controller.staff.changes import Members, StaffChange, applied, entries
from controller.staff.denials import Denied, MustChoose, NowLocked
from controller.staff.list_file import ListFile, parse_list
from controller.staff.members import Member, Moment, StaffList, check_pin
from controller.staff.secrets import hash_secret, matches
from controller.staff.turns import Turns

TABLE_STAFF = "staff.json"  # in a state directory's private/
MAX_TRIES = 5
LOCKED_SECONDS = 15 * 60
MAX_CHOICES = 5  # of a new PIN, by one person within LOCKED_SECONDS
MAX_FORMER = 500
REFUSAL_SECONDS = 0.25  # longer than a hash takes, so the wait doesn't tell which ids are real
SAVE_SECONDS = 30  # in a lock-out: a reboot forgets the time that was served since the last save

Note: TypeAlias = tuple[str, dict[str, Any]]  # a record's type and data


def read_staff(path: str | Path) -> tuple[Member, ...]:
    return parse_list(read_text(path), path).staff


class Roster:
    def __init__(self, path: Path, clock: Callable[[], float] = time.monotonic) -> None:
        self.path, self._clock = path, clock
        self.members: dict[str, Member] = {}
        self.former: dict[str, Member] = {}
        self.damage: str | None = None  # what is wrong with the file, and what to do
        self._file, self._boot, self._saved = ListFile(path), boot_id(), -math.inf
        self._turns = Turns(lambda id: self.members[id].failures if id in self.members else 0)
        self._choices = defaultdict[str, deque[float]](lambda: deque(maxlen=MAX_CHOICES))
        self.refresh()

    def refresh(self) -> None:
        """Read the file, if it has changed. While it is damaged, the list stays as it was."""
        if not self._file.has_changed():
            return
        try:
            stored = self._file.read()
        except BadInput as error:
            self.damage = (
                f"{error}. Start a new list with tablectl staff import or tablectl staff add, "
                "which keep this file as evidence"
            )
            return
        self.members = {each.id: self._on_our_clock(each, stored.saved) for each in stored.staff}
        self.former, self.damage = {each.id: each for each in stored.former}, None

    def housekeep(self) -> None:
        """Called every second. It keeps the file up with the lock-outs, in case of a reboot."""
        self.refresh()
        locks = [member for member in self.members.values() if member.locked_until]
        over = {each.id: each.unlocked() for each in locks if not self.is_locked(each)}
        if over or (locks and self._clock() - self._saved >= SAVE_SECONDS):
            self.members = self.members | over
            self._save_tries()

    async def sign_in(self, id: str, secret: str, called: str = "PIN") -> Member:
        async with self._proving(id, secret, called) as member:
            if member.one_time:
                raise MustChoose("That is a one-time PIN: choose your own first", id)
            return member

    async def choose_pin(self, id: str, pin: str, new_pin: str) -> Member:
        """The member with the new PIN, for the caller to `change` the list with."""
        check_pin(new_pin)
        if new_pin == pin:
            raise BadInput("The new PIN must differ from the old one")
        async with self._proving(id, pin, "PIN") as member:
            recent = self._choices[id]
            if len(recent) == MAX_CHOICES and self._clock() - recent[0] < LOCKED_SECONDS:
                raise Denied("That PIN has been changed too often: try again later", id)
            recent.append(self._clock())
            secret = await asyncio.to_thread(hash_secret, new_pin)
            if id not in self.members or self.members[id].secret != member.secret:
                raise Denied("That id and PIN don't match", id)
            return self.members[id].choosing(secret)

    def is_locked(self, member: Member) -> bool:
        return self._clock() < member.locked_until

    def change(self, change: StaffChange, record: Callable[[list[Note]], None]) -> None:
        """`record` is told what will change, and must have it on disk before the list changes."""
        with self._file.locked():
            self.refresh()
            members = applied(change, self.members, self.former)
            news = entries(change.by, self.members, members, self.is_locked)
            notes: list[Note] = [("staff_changed", dict(entry)) for entry in news]
            evidence = self.evidence()
            if evidence:
                notes.insert(0, ("staff_set_aside", {"by": change.by, "kept_in": evidence.name}))
            record(notes)
            if evidence:
                self.path.rename(evidence)
            known = self.former | self.members
            gone = [each.unlocked() for id, each in known.items() if id not in members]
            former = {each.id: each for each in gone[-MAX_FORMER:]}
            self._save(members, former)
            self.members, self.former, self.damage = members, former, None

    def evidence(self) -> Path | None:
        """Where the next change will keep a damaged file."""
        return self._file.place_for_evidence() if self.damage and self.path.exists() else None

    def export(self) -> str:
        return StaffList(staff=tuple(each.unlocked() for each in self.members.values())).text(2)

    @asynccontextmanager
    async def _proving(self, id: str, secret: str, called: str) -> AsyncIterator[Member]:
        """Hashes only for an id that is real and not locked, so wrong tries can't cost much."""
        answer_at = time.monotonic() + REFUSAL_SECONDS
        try:
            self._candidate(id, called)
            async with self._turns.turn(id):
                stored = self._candidate(id, called).secret
                right = await asyncio.to_thread(matches, secret, stored)
                member = self._candidate(id, called)
                if not (right and member.secret == stored):
                    raise await self._wrong_try(member, called)
                if member.failures:
                    self.members = self.members | {id: member.unlocked()}
                    await asyncio.to_thread(self._save_tries)
                yield member
        except Denied:
            await asyncio.sleep(answer_at - time.monotonic())
            raise

    def _candidate(self, id: str, called: str) -> Member:
        if self.damage and not self.members:
            raise Denied("The staff list is damaged: a technician must run tablectl staff", None)
        if id not in self.members:
            raise Denied(f"That id and {called} don't match", None)
        if self.is_locked(member := self.members[id]):
            raise Denied(f"Too many wrong tries: {self._locked_for(member)}", id, locked=True)
        return member

    async def _wrong_try(self, member: Member, called: str) -> Denied:
        why = f"That id and {called} don't match"
        if member.failures + 1 < MAX_TRIES:
            member, denied = member.but(failures=member.failures + 1), Denied(why, member.id)
        else:
            member = member.but(failures=0, locked_until=self._clock() + LOCKED_SECONDS)
            denied = NowLocked(f"{why}: {self._locked_for(member)}", member.id, locked=True)
        self.members = self.members | {member.id: member}
        await asyncio.to_thread(self._save_tries)
        return denied

    def _locked_for(self, member: Member) -> str:
        minutes = math.ceil(round(member.locked_until - self._clock(), 3) / 60)
        return f"locked for {counted(max(minutes, 1), 'minute')}"

    def _on_our_clock(self, member: Member, saved: Moment | None) -> Member:
        if not member.locked_until:
            return member
        now = self._clock()
        if saved is None:
            until = now + member.locked_until - time.time()
        elif saved.boot == self._boot:
            until = member.locked_until
        else:  # what was left is served from this boot, where the clock started at 0
            until = member.locked_until - saved.seconds
        return member.but(locked_until=min(until, now + LOCKED_SECONDS))

    def _save_tries(self) -> None:
        """Never over another's change, or over evidence. On a full disk they hold in memory."""
        with suppress(OSError), self._file.locked():
            if not (self.damage or self._file.has_changed()):
                self._save(self.members, self.former)

    def _save(self, members: Members, former: Members) -> None:
        self._saved = self._clock()
        now = Moment(boot=self._boot, seconds=self._saved)
        self._file.write(
            StaffList(staff=(*members.values(),), former=(*former.values(),), saved=now)
        )
