"""Who is signed in on which screen. Sessions live in memory, and end with the process."""

import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass

from controller.staff.members import Member, Role
from controller.staff.roster import Roster


@dataclass
class Session:
    member: Member
    acting_as: Role
    idle_seconds: float
    used: float


class Sessions:
    def __init__(self, roster: Roster, clock: Callable[[], float] = time.monotonic) -> None:
        self._roster, self._clock = roster, clock
        self._open: dict[str, Session] = {}

    def begin(self, member: Member, acting_as: Role, idle_seconds: float) -> str:
        self.end_where(lambda session: not self._is_current(session))
        token = secrets.token_urlsafe(32)
        self._open[token] = Session(member, acting_as, idle_seconds, self._clock())
        return token

    def find(self, token: str) -> Session | None:
        if session := self.peek(token):
            session.used = self._clock()
        return session

    def peek(self, token: str) -> Session | None:
        """As `find`, but it doesn't count as use."""
        session = self._open.get(token)
        return session if session and self._is_current(session) else None

    def end_where(self, is_over: Callable[[Session], bool]) -> None:
        self._open = {token: each for token, each in self._open.items() if not is_over(each)}

    def _is_current(self, session: Session) -> bool:
        """Removing a member, or changing their role or secret, ends their sessions."""
        was, now = session.member, self._roster.members.get(session.member.id)
        unchanged = now is not None and (now.role, now.secret) == (was.role, was.secret)
        return unchanged and self._clock() - session.used < session.idle_seconds
