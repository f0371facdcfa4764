"""The machine's tables are whole, its shapes are as declared, and its parts keep to themselves."""

import re
from pathlib import Path
from typing import get_args

import pytest
from pydantic import ConfigDict, TypeAdapter

from controller import table, words
from controller.audit.playback import Playback
from controller.audit.proving.chain import read_segments
from controller.audit.proving.source import StateSource
from controller.games.incidents import INCIDENTS, IncidentKind
from controller.stored.codec import INPUTS
from controller.table import inputs as i
from controller.table.events import EVENTS
from controller.table.machine import HANDLERS
from controller.view.public import public_view
from controller.view.shapes import View
from tests.releases.frozen import STATES, name_of, thaw

ROOT = Path(table.__file__).parents[2]


def test_only_the_exchange_s_own_modules_know_of_fees_and_discards():
    folder = Path(table.__file__).parent
    own = "steps/exchange.py", "steps/fees.py", "steps/discards.py"
    knowing = [
        p for p in folder.rglob("*.py") if re.search("(?i)fee|exchange|discard", p.read_text())
    ]
    assert {str(p.relative_to(folder)) for p in knowing} == {"inputs.py", *own}


def test_every_input_has_a_handler_in_some_phase():
    handled = {input for row in HANDLERS.values() for input in row}
    assert set(INPUTS.values()) - handled == {i.Settled, i.Stalled, i.Fault}  # none has a phase


def test_every_incident_and_code_is_defined():
    assert set(INCIDENTS) == set(get_args(IncidentKind))
    assert {remedy for each in INCIDENTS.values() for remedy in each.remedies} <= set(INPUTS)
    assert (set(words.PROMPTS), set(words.KEYS)) == (
        set(get_args(words.PromptCode)),
        set(get_args(words.KeyCode)),
    )


def checker(shape):
    exact = ConfigDict(extra="forbid", strict=True)
    adapter = TypeAdapter(list[shape], config=exact)
    return lambda value: adapter.validate_python([value]) == [value]


@pytest.mark.parametrize("path", STATES, ids=name_of)
def test_events_and_views_have_just_their_declared_shapes(path, tmp_path):
    segments = read_segments(StateSource(thaw(path, tmp_path).state))
    playback, fits = Playback(), {type: checker(shape) for type, shape in EVENTS.items()}
    is_view, seen = checker(View), set()
    for record, _ in playback.follow(r for segment in segments for r in segment.records):
        if record.type == "input" and playback.caused:
            assert is_view(public_view(playback.table))
            assert all(fits[event.type](event.data) for event in playback.caused)
            seen.update(event.type for event in playback.caused)
    assert seen >= set(EVENTS) - {"result_withdrawn", "meter", "claim", "tray", "seated"}


def test_the_walk_through_one_card_names_what_is_there():
    text = (ROOT / "docs" / "architecture.md").read_text()
    stops = re.findall(r"\[`([\w.]+)`\]\(\.\./([\w/.-]+)\)", text)
    assert len(stops) > 15
    for name, file in stops:
        source = (ROOT / file).read_text()
        assert all(
            re.search(rf"(def|class|function) {p}\b|^{p}\b", source, re.M) for p in name.split(".")
        )
