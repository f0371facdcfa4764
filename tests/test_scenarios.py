from pathlib import Path
from typing import get_args

from controller.display.desk import COMMANDS
from controller.games.rules import IncidentKind
from hardware_sim.scenario import load_scenario

FILES = sorted(Path(__file__).with_name("scenarios").glob("*.yaml"))
NEEDS_A_FLOOR = {"key_share"}  # a scenario has none: floor/test_link.py plays these


def test_every_incident_action_and_ruling_has_a_scenario():
    steps = [step for file in FILES for step in load_scenario(file).script.steps]
    expects = [step.expect for step in steps if step.expect]
    expected = {
        kind for each in expects for kind in (*(each.incidents or ()), *(each.warnings or ()))
    }
    commands = {command["do"] for step in steps if (command := step.dealer or step.supervisor)}
    assert (expected, commands) == (set(get_args(IncidentKind)), COMMANDS.keys() - NEEDS_A_FLOOR)
