"""The rig mode, against a daemon that the rig didn't start, over linked ptys."""

import subprocess
import sys
import threading
from pathlib import Path

import pytest
import yaml

from controller.audit.proving.source import StateSource
from controller.audit.searching.index import Index
from controller.audit.state_dir import StateDir
from hardware_sim.bench import DEALER, KEY_PIN, SUPERVISOR
from hardware_sim.devices.pins import Header
from hardware_sim.player import play_scenario
from hardware_sim.scenario import load_scenario
from hardware_sim.transcribe import transcribe

SCENARIOS = Path(__file__).parents[1] / "scenarios"
FIXTURE_TEST = """
def test_a_first_card(table):
    table.chips(1, ante=5, blind=5)
    table.draw("Ah")
    assert table.view["step"] == "deal"
"""


def test_scenarios_drive_a_separate_controller_and_skip_what_the_rig_cannot_do(new_table, tmp_path):
    controller, header, done = (
        new_table(config={"started": False}),
        Header(tmp_path / "rig pins"),
        threading.Event(),
    )
    for far, name in (controller.shoe.wire, "rig shoe"), (controller.bank.device.wire, "rig spots"):
        near = controller.wire(name)
        near.on_receive, far.on_receive = far.send, near.send
    controller.start()
    controller.hire_staff()

    def jumper():
        while not done.wait(0.002):
            controller.header.ground(KEY_PIN, header.output(4))

    rig = {
        "display": controller.screen.port,
        "dealer": {"id": DEALER.id, "pin": DEALER.pin},
        "supervisor": {"id": SUPERVISOR.id, "pin": SUPERVISOR.pin},
        "shoe": {"port": str(controller.folder / "rig shoe")},
        "spots": {
            "port": str(controller.folder / "rig spots"),
            "reads": "amounts",
            "wagers": controller.config["sensors"][0]["wagers"],
        },
        "next_key": 4,
    }
    (tmp_path / "rig.yaml").write_text(yaml.safe_dump(rig))
    (tmp_path / "test_fixture.py").write_text(FIXTURE_TEST)
    names = (
        "outside-limits",
        "closed-seat",
        "dead-hand",
        "holdem-one-press",
        "shoe-unplugged",
        "stud-exchange",
    )
    files = ["test_fixture.py", *(SCENARIOS / f"{name}.yaml" for name in names)]
    threading.Thread(target=jumper, daemon=True).start()
    words = [
        sys.executable,
        "-m",
        "pytest",
        "-rs",
        "--noconftest",
        "-p",
        "no:cacheprovider",
        "--rig=rig.yaml",
        *files,
    ]
    output = subprocess.run(
        words,
        cwd=tmp_path,
        env=controller.daemon.environment | header.environment,
        capture_output=True,
        text=True,
    ).stdout
    done.set()
    assert "5 passed, 2 skipped" in output, output
    assert "shoe-unplugged.yaml, line 6: it has no way to unplug the shoe" in output
    assert "it needs a controller with the game caribbean-stud" in output


@pytest.mark.table(game="caribbean-stud", seats=2, sensors="presence")
def test_the_table_fixture_builds_what_its_mark_asks_for(table):
    table.chips(2, ante=5)
    assert (table.view["game"], table.view["seats"][-1]["spots"]["ante"]["stake"]) == (
        "caribbean-stud",
        "?",
    )


@pytest.mark.parametrize(
    "name",
    ["stud-exchange", "shoe-unplugged", "cards-on-the-bet-box", "duplicate-card", "closed-seat"],
)
def test_an_audited_round_becomes_a_scenario_that_plays_the_same(name, tmp_path):
    [original] = play_scenario(load_scenario(SCENARIOS / f"{name}.yaml"), tmp_path / "state").rounds
    index = Index(StateSource(StateDir(tmp_path / "state")))
    index.refresh()
    found = index.one(1)
    (file := tmp_path / "again.yaml").write_text(
        transcribe(index.segment(found.log, found.seq).records)
    )
    again = play_scenario(load_scenario(file))
    assert again.failure is None
    assert [each | {"closed": None} for each in again.rounds] == [original | {"closed": None}]
