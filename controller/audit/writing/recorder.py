"""The state machine and the journal, kept in step."""

import traceback
from collections import Counter
from typing import Any

from controller import __version__, words
from controller.audit.playback import resume
from controller.audit.records import SEAL
from controller.audit.writing.journal import Journal
from controller.audit.writing.journal_db import Mark
from controller.errors import BadInput
from controller.stored import codec
from controller.table.events import staff
from controller.table.inputs import Fault, Input
from controller.table.machine import Outcome, apply
from controller.table.setup import Setup
from controller.table.state import Table

SEALED_AT_ONCE = {"tray", "ruling"}  # between rounds


class Recorder:
    """`table` runs ahead of the disk until `commit` returns: show nothing of it before then."""

    def __init__(self, journal: Journal, setup: Setup) -> None:
        self.journal = journal
        self.left_out = Counter[str]()  # by type: what came too often to be recorded one by one
        self.table = resume(journal.records) or Table(setup, __version__)
        if why := why_not_this_table(self.table, setup):
            raise BadInput(f"{journal.state.root}: {why}")
        if not journal.records:
            begin_log(journal, self.table)

    @property
    def unsealed(self) -> bool:
        return self.journal.records[-1].type != SEAL

    def note(self, type: str, **data: Any) -> None:
        """Record something that doesn't change the game."""
        self.journal.append(type, data)

    def seal(self) -> None:
        """Seal what has been recorded, unless that could let out a card that is still in play."""
        if self.table.between_rounds and self.unsealed:
            if self.left_out:
                self.note("left_out", counts=dict(self.left_out))
                self.left_out.clear()
            _seal(self.journal, self.table)

    def commit(self) -> None:
        self.journal.commit(self.table.rounds)

    def go_on_after_loss(self, mark: Mark, evidence: str, by: str, reason: str) -> int | None:
        """Record that a journal was set aside. No lost round's or incident's number is reused."""
        lost = mark.round if mark.round > self.table.rounds else None
        self.table = self.table.copy()
        self.table.rounds = lost or self.table.rounds
        self.table.incidents += max(0, mark.seq - self.journal.records[-1].seq)  # at most one each
        self.note(
            "journal_set_aside",
            by=by,
            reason=reason,
            kept_in=evidence,
            had_reached=mark.seq or None,
            lost_round=lost,
        )
        self.seal()
        return lost

    def accept_holes(self, by: str, reason: str) -> list[str]:
        """Write everything out, and record that the damaged sealed files won't be put back."""
        self.commit()
        self.journal.publish()
        if files := [hole.file for hole in self.journal.holes]:
            self.note("loss_accepted", by=by, reason=reason, files=files)
            self.seal()
            self.commit()
            self.journal.publish()
            self.journal.forget_holes()
        return files

    def take(self, input: Input) -> Outcome:
        before = self.table
        recorded = codec.encode(input, before.setup.currency)
        try:
            outcome = apply(before, input)
        except Exception as error:
            if isinstance(input, Fault):
                raise
            # The traceback may name cards, so it goes under the seal and never into the log.
            self.note("input", **recorded, fault="".join(traceback.format_exception(error))[-4000:])
            fault = self.take(Fault(ms=input.ms))
            return Outcome(fault.table, fault.events, words.FAILED)

        self.table = table = outcome.table
        if table.rounds > before.rounds:
            dealer = staff(before.dealer)
            opening = {"round": table.rounds, "engine": before.engine, "dealer": dealer}
            self.note("round_opened", **opening, **codec.snapshot(before))
        self.note("input", **recorded, **({"refused": outcome.refusal} if outcome.refusal else {}))
        for event in outcome.events:
            self.journal.append(*event)
        # Slips and backups come from the sealed log. A stray card stays private its usual while.
        caused = {event.type for event in outcome.events}
        if "round_closed" in caused or (caused & SEALED_AT_ONCE and table.last_stray is None):
            self.seal()
        return outcome


def begin_log(journal: Journal, table: Table, **origin: Any) -> None:
    journal.append("created", {"table": table.setup.table, "test": table.setup.test, **origin})
    _seal(journal, table)


def _seal(journal: Journal, table: Table) -> None:
    journal.append("checkpoint", codec.snapshot(table))
    journal.seal(table.setup.table)


def why_not_this_table(table: Table, setup: Setup) -> str | None:
    """Why a journal that has reached `table` can't go on under this setup."""
    was = table.setup
    if (was.table, was.test) != (setup.table, setup.test):
        kinds = ("live", "test")
        return (
            f"holds the journal of {kinds[was.test]} table {was.table}, and this is "
            f"{kinds[setup.test]} table {setup.table}: give each table a state directory of its own"
        )
    if not table.between_rounds and (was.spots, was.currency) != (setup.spots, setup.currency):
        return (
            f"a round of {was.game} at {was.seats} seats is open. Put the game, seats, currency, "
            "side bets and `exchange` back as they were, and finish or void the round first"
        )
    return None
