"""How much may be recorded between two seals. docs/limits.md has these figures in words.

They are kept out of `apply`, so that a round replays as it was recorded, whatever its size. All is
counted from the journal, so a restart earns no more.
"""

from collections import Counter
from contextlib import suppress

from controller import words
from controller.audit.records import SEAL, Record
from controller.audit.writing.recorder import Recorder
from controller.table import machine
from controller.table.day.entries import BuyIn
from controller.table.inputs import FloorMeter, Input, Restart, Settled, Void

# At the first the devices are set aside, and people can still finish the round. At the second
# they can only void it.
FULL = {"incident": 150, "input": 2_000}
SPENT = {"incident": 200, "input": 2_500, "ruling": 100, "bytes": 16 << 20}
MOST_BYTES_FOR_STAFF = 24 << 20
MOST_COUNTED = 156  # three decks
MOST_BUYERS = 1_000  # whose cash is in each checkpoint, for a gaming day

# These change no result, so more of them are only counted.
MOST_ASIDES, MOST_RISES = 200, 2_000
REFUSED, RISE = "refused_input", "meter_input"


class Ration:
    def __init__(self, recorder: Recorder) -> None:
        self._recorder = recorder
        self._tally, self._through = Counter[str](), 0

    @property
    def is_spent(self) -> bool:
        return self._has_reached(SPENT)

    @property
    def leaves_only_a_void(self) -> bool:
        return bool(self._recorder.table.open_round) and self.is_spent

    @property
    def has_room_for_staff(self) -> bool:
        """Later than anything else: it may take a new supervisor to void the round."""
        return self._used()["bytes"] < MOST_BYTES_FOR_STAFF

    @property
    def trouble(self) -> str | None:
        """Why no device can be heard, if so."""
        table = self._recorder.table
        if self.leaves_only_a_void:
            return words.ONLY_A_VOID
        if table.open_round and self._has_reached(FULL):
            return words.ROUND_FULL
        if table.deck.count and len(table.deck.count.cards) >= MOST_COUNTED:
            return words.COUNT_FULL
        return None

    def why_not(self, input: Input) -> str | None:
        """Why an input is to be neither applied nor recorded."""
        table = self._recorder.table
        if isinstance(input, FloorMeter) and self._used()[RISE] >= MOST_RISES:
            known = table.linked.get(input.wager)
            if input.amount and not (known and input.amount < known.amount):
                return words.ROUND_FULL
        upgrade = isinstance(input, Restart) and input.engine != table.engine
        needed = upgrade or isinstance(input, Void | Settled)
        if self.leaves_only_a_void and not needed:
            return words.ONLY_A_VOID
        same_day = isinstance(input, BuyIn) and input.gaming_day == table.players.gaming_day
        if same_day and len(table.players.cash) >= MOST_BUYERS:
            return words.TOO_MANY_BUYERS
        if self._used()[REFUSED] >= MOST_ASIDES:
            # An input that fails is the recorder's business.
            with suppress(Exception):
                if refusal := machine.apply(table, input).refusal:
                    self._recorder.left_out[REFUSED] += 1
                    return refusal
        return None

    def allows_note(self, type: str) -> bool:
        """A change of staff is always recorded: one that there is no room for isn't made."""
        allowed = type == "staff_changed" or self._used()[type] < MOST_ASIDES
        if not allowed:
            self._recorder.left_out[type] += 1
        return allowed

    def _has_reached(self, limits: dict[str, int]) -> bool:
        used = self._used()
        return any(used[what] >= most for what, most in limits.items())

    def _used(self) -> Counter[str]:
        records = self._recorder.journal.records
        for record in records[max(0, self._through + 1 - records[0].seq) :]:
            self._count(record)
        return self._tally

    def _count(self, record: Record) -> None:
        self._through = record.seq
        if record.type == SEAL:
            self._tally.clear()
            return
        if record.type == "round_opened":  # what came before it is not the round's
            for what in "incident", "input", "ruling":
                self._tally[what] = 0
        self._tally["bytes"] += len(record.line)
        if record.type == "input" and "refused" in record.data:
            self._tally[REFUSED] += 1
        elif record.type == "input" and record.data["do"] == FloorMeter.do:
            self._tally[RISE] += 1
        else:
            self._tally[record.type] += 1
