"""The table's loop: take an input, write it, and only then show what it caused."""

import asyncio
import shutil
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, cast

from controller import words
from controller.audit.records import Record
from controller.audit.writing.journal import WRITE_ERRORS
from controller.audit.writing.recorder import Recorder
from controller.daemon.clock import TableClock, is_synchronised
from controller.daemon.config import Config
from controller.daemon.ration import Ration
from controller.daemon.stalls import Side, Span, Stalls
from controller.display.feed import Feed
from controller.logs import log
from controller.table import machine, outages
from controller.table.inputs import Configure, Fault, Input, Press, Restart, Stalled, Tick
from controller.table.lifecycle import QUIET_MS
from controller.table.state import Event, Refusal, Table
from controller.view.public import public_view
from controller.view.shapes import Alerts, Message, Recent, Refused, View, Wire
from controller.view.since import view_since

SEAL_AFTER_MS, SEAL_BY_MS = 30_000, 55_000  # for records written between rounds
RECENT_INCIDENTS = 20


class TableLoop:
    def __init__(self, config: Config, recorder: Recorder) -> None:
        self.config, self.recorder = config, recorder
        self.clock = TableClock(max([self.table.now, *(input.ms for input in self.table.waiting)]))
        self.feed, self.ration, self.stalls = Feed(), Ration(recorder), Stalls()
        self.shown = self.table  # the newest table that is safely on disk
        self.alerts: dict[str, str] = {}
        self.wire = Wire(cards=0, damaged=0, presses=0, key_down=False)
        self.after_input: list[Callable[[], None]] = []
        self.after_show: list[Callable[[Alerts], None]] = []
        self.after_seal: list[Callable[[list[Record]], None]] = []
        self._incidents: list[Recent] = []  # the latest, whichever round they came in
        self._refusal: Refused | None = None
        self._refusals = 0
        self._unwritten: list[Event] = []
        self._view: View | None = None
        self._message: Message | None = None
        self._unsealed_since: int | None = None
        self._restart: Restart | None = None  # one that the open round had no room for
        self._flushing: asyncio.Handle | None = None
        self._tick: asyncio.Handle | None = None
        self._not_waiting = asyncio.Event()

    @property
    def table(self) -> Table:
        return self.recorder.table

    def take(self, input: Input) -> str | None:
        """Apply and record an input; it is shown once it is written. Returns any refusal."""
        refusals = [self._apply(part) for part in machine.in_parts(self.table, input)]
        return refusals[-1]

    async def ready(self) -> None:
        """Wait until a person's input would be taken at once."""
        while self.table.waiting:
            self._not_waiting.clear()
            await self._not_waiting.wait()
        if "journal" in self.alerts:
            raise Refusal(words.JOURNAL_FAILED)

    async def command(self, input: Input) -> None:
        """Take a person's input, once any lock in progress is complete. Raises Refusal."""
        came = self.stalls.of_request()
        await self.ready()
        refusal = self.take(replace(input, ms=self.clock.now()))
        if isinstance(input, Press) and not refusal:
            self.check_order("deal", came)
        written = self.flush()
        if refusal or not written:
            raise Refusal(refusal or words.JOURNAL_BEHIND)

    def check_order(self, side: Side, came: Span) -> None:
        """Call it once the input has been taken, while a card that locks bets is still waiting."""
        if self.stalls.hide_order(side, came) and outages.stall_matters(self.table):
            self.take(Stalled(ms=self.clock.now()))

    def note(self, type: str, **data: Any) -> None:
        if self.ration.allows_note(type):
            self.recorder.note(type, **data)
        self.flush_soon()

    def require_room(self) -> None:
        """Before a change of staff, whose notes are never left out."""
        if not self.ration.has_room_for_staff:
            raise Refusal(words.NO_ROOM_FOR_STAFF)

    def flush_soon(self) -> None:
        """Readings that arrive together share one sync."""
        self._flushing = self._flushing or asyncio.get_running_loop().call_soon(self.flush)

    def flush(self) -> bool:
        """Write, then show. If the write fails, the records wait in memory for the next try."""
        if self._flushing:
            self._flushing.cancel()
            self._flushing = None
        written = self._attempt("journal", words.JOURNAL_FAILED, self.recorder.commit)
        if written:
            events, self._unwritten = self._unwritten, []
            for event in events:
                self._tell(event)
            self.alert("ration", self.ration.trouble)
        if written and (self.shown is not self.table or not self._view):
            self._render()
        self._show(written=written)
        if written and self.recorder.journal.has_unpublished:
            asyncio.get_running_loop().call_soon(self._publish)
        return written

    def housekeep(self) -> None:
        """Called every second."""
        if (step := self.clock.jump()) is not None:
            self.note("clock_jump", seconds=step, synchronised=is_synchronised())
        with suppress(OSError):  # if the disk has gone, the next write says so
            free_mb = shutil.disk_usage(self.config.state.private).free >> 20
            low = free_mb < self.config.keys.warn_below_mb
            if self.alert("disk", words.DISK_LOW if low else None) and low:
                self.note("disk_low", free_mb=free_mb)
        self._seal_when_due()
        self._publish()  # which looks at the newest sealed file, even with nothing to add
        self.flush()

    def stop(self) -> None:
        self.recorder.note("stopped")
        self.recorder.seal()
        if self.flush():
            self._publish()

    def _apply(self, input: Input) -> str | None:
        if refusal := self.ration.why_not(input):
            self._restart = input if isinstance(input, Restart) else self._restart
            return refusal
        outcome = self.recorder.take(input)
        self._unwritten += [Event("input", {"do": input.do}), *outcome.events]
        if outcome.refusal and isinstance(input, Press) and input.by is None:
            self._unwritten.append(Event("refused", {"why": outcome.refusal}))
        self._follow_up()
        return outcome.refusal

    def _follow_up(self) -> None:
        if self.table.between_rounds and self.ration.is_spent:
            self.recorder.seal()
        if self.table.between_rounds and self._restart:
            restart, self._restart = self._restart, None
            self.recorder.take(replace(restart, ms=self.clock.now()))
        if self.table.between_rounds and self.table.setup != self.config.setup:
            self.recorder.take(Configure(ms=self.clock.now(), setup=self.config.setup))
        if not self.table.waiting:
            self._not_waiting.set()
        if self._tick:
            self._tick.cancel()
        if (due := machine.deadline(self.table)) is not None:
            self._tick = asyncio.get_running_loop().call_later(
                self.clock.seconds_until(due), lambda: self.take(Tick(ms=self.clock.now()))
            )
        self.flush_soon()
        for listener in self.after_input:
            listener()

    def _tell(self, event: Event) -> None:
        """Pass on what may be known of an event that is on disk. Most of them name cards."""
        match event:
            case "input", data:
                log.debug("input", do=data["do"])
            case "refused", data:
                self._refusals += 1
                self._refusal = {"number": self._refusals, "text": data["why"]}
            case "incident", data:
                log.warning("incident", round=data["round"], kind=data["kind"])
                self._incidents = [
                    *self._incidents[1 - RECENT_INCIDENTS :],
                    cast(Recent, {**data, "time": self._time_of(data["number"])}),
                ]
            case "round_closed", data:
                log.info("round_closed", round=data["summary"]["round"])

    def _time_of(self, incident: int) -> str:
        """As the log has it, for those who hear of it late and before it is sealed."""
        records = reversed(self.recorder.journal.records)
        return next(
            r.time for r in records if r.type == "incident" and r.data["number"] == incident
        )

    def _render(self) -> None:
        earlier, self.shown = self.shown, self.table
        view = None if "view" in self.alerts else self._view  # one that failed is no start
        try:
            self._view = view_since(self.table, earlier, view) if view else public_view(self.table)
            self.alert("view", None)
        except Exception:  # noqa: BLE001 - the supervisor must still be able to void the round
            if self.alert("view", words.CANNOT_SHOW):
                self.take(Fault(ms=self.clock.now()))

    def _show(self, *, written: bool) -> None:
        """While the journal is behind, only the alerts change."""
        stopped = "journal" in self.alerts or "view" in self.alerts
        void_only = "view" in self.alerts or self.ration.leaves_only_a_void
        alerts = Alerts(alerts=list(self.alerts.values()), stopped=stopped, void_only=void_only)
        if written and self._view:
            news = {"wire": self.wire.copy(), "refusal": self._refusal, "recent": self._incidents}
            self._message = cast(Message, {**self._view, **news})
        message = cast(Alerts, {**(self._message or {}), **alerts})
        if self.feed.publish(message):
            for listener in self.after_show:
                listener(message)

    def _publish(self) -> None:
        def publish() -> None:
            records = self.recorder.journal.publish()
            for listener in self.after_seal:
                listener(records)

        self._attempt("sealed", words.NOT_COPIED_OUT, publish)
        files = ", ".join(hole.file for hole in self.recorder.journal.holes)
        self.alert("history", words.HISTORY_DAMAGED if files else None, files=files)

    def _seal_when_due(self) -> None:
        if not (self.table.between_rounds and self.recorder.unsealed):
            self._unsealed_since = None
            return
        now = self.clock.now()
        self._unsealed_since = self._unsealed_since or now
        age, stray = now - self._unsealed_since, self.table.last_stray
        # A stray card may yet prove the first of a round, so it stays private while it can.
        if age >= (SEAL_BY_MS if stray and now - stray < QUIET_MS else SEAL_AFTER_MS):
            self.recorder.seal()
            self._unsealed_since = None

    def _attempt(self, alert: str, text: str, write: Callable[[], object]) -> bool:
        try:
            write()
        except WRITE_ERRORS as error:
            self.alert(alert, text, cause=str(error))
            return False
        self.alert(alert, None)
        return True

    def alert(self, name: str, text: str | None, **details: str) -> bool:
        """Raise or clear an alert, and say whether that changed anything."""
        if self.alerts.get(name) == text:
            return False
        if text:
            self.alerts[name] = text
            log.error("alert", alert=name, **details)
        else:
            del self.alerts[name]
            log.info("alert_cleared", alert=name)
        return True
