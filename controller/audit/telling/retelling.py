"""A closed round, told again from its records: as a timeline, and as the display showed it.

Every step, stake, hand and result here is the recorded one. The log doesn't hold the prompts and
marks around them, so those are borrowed from playback, and only for as long as that agrees with it.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice, zip_longest

from typing_extensions import TypedDict

from controller import words
from controller.audit.playback import Playback
from controller.audit.records import FLOODED_RECORDS, Record
from controller.audit.telling.narration import narrate, narrate_event
from controller.audit.telling.recorded import Recorded
from controller.stored import codec
from controller.table.events import EVENTS
from controller.table.state import Table
from controller.view.public import public_view
from controller.view.shapes import View

# Playing a flooded round back takes minutes, so only its beginning has prompts and frames. Its
# timeline is whole.
FLOODED_TURNS = 200


class Frame(TypedDict):
    seq: int
    time: str
    what: list[str]
    view: View


@dataclass
class _Turn:
    """An input, and what it caused."""

    input: Record
    table: Table | None  # as it left it; None once playback has parted from the log
    events: list[Record] = field(default_factory=list)


class Retelling:
    def __init__(self, records: list[Record]) -> None:
        self._opened = next((r for r in records if r.type == "round_opened"), None)
        self._closed = next((r.data for r in records if r.type == "round_closed"), {})
        self._records, self._turns = records, list[_Turn]()
        self._most_turns = FLOODED_TURNS if len(records) > FLOODED_RECORDS else len(records)
        if self._opened:
            self._opening = codec.restore(self._opened.data)
            self._play_back(records[records.index(self._opened) + 1 :])

    def timeline(self) -> Iterator[tuple[Record, str]]:
        tables = {r.seq: turn.table for turn in self._turns for r in (turn.input, *turn.events)}
        for record in self._records if self._opened else ():
            if said := self._narrate(record, tables.get(record.seq)):
                yield record, said

    def frames(self) -> list[Frame]:
        """One for each thing that happened, until the round closed."""
        if self._opened is None:
            return []
        # What opened the round was recorded just before it, while the sensors settled.
        earlier = self._records[: self._records.index(self._opened)]
        waited = [each for each in earlier if each.type == "input" and "refused" not in each.data]
        news = waited[len(waited) - len(self._opening.waiting) :]

        frames: list[Frame] = []
        recorded = Recorded(self._closed.get("summary"), self._opening.game)
        last = self._opening
        for turn, following in islice(zip_longest(self._turns, self._turns[1:]), self._most_turns):
            news += [turn.input, *(event for event in turn.events if event.type == "ruling")]
            for event in turn.events:
                recorded.take(event)
            settles_next = following and following.input.data["do"] == "settled"
            if recorded.is_closed or (turn.table.waiting if turn.table else settles_next):
                continue
            said = [(each, text) for each in news if (text := self._narrate(each, turn.table))]
            news, last = [], turn.table or last
            if said:
                view = public_view(last) if turn.table else _without_prompts(public_view(last))
                recorded.write_over(view)
                first, what = said[0][0], [text for _, text in said]
                frames.append({"seq": first.seq, "time": first.time, "what": what, "view": view})
        return frames

    def _play_back(self, records: list[Record]) -> None:
        playback, agrees = Playback(self._opening), True
        for record in records:
            agrees = agrees and len(self._turns) < self._most_turns
            difference = agrees and next(playback.follow([record]))[1]
            if record.type == "input":
                self._turns.append(_Turn(record, playback.table))
            elif record.type in EVENTS:
                self._turns[-1].events.append(record)
            agrees = agrees and not difference
            if not agrees:
                self._turns[-1].table = None
        # Where the cards went wasn't always recorded, and then has to be borrowed too.
        rounds = [t.table.open_round for t in self._turns if t.table and t.table.open_round]
        self._arrivals = self._closed.get("arrivals", rounds[-1].script.arrivals if rounds else [])

    def _narrate(self, record: Record, table: Table | None) -> str | None:
        if record.type != "input":
            return narrate_event(record, self._opening.game, table)
        return narrate(record.data, self._opening.game, table, self._arrivals)


def _without_prompts(view: View) -> View:
    return {
        **view,
        "prompt": words.AS_RECORDED,
        "prompt_code": None,
        "next_card": None,
        "next_key": None,
        "next_key_code": None,
        "held": False,
        "holds": [],
    }
