"""The rig mode, against a daemon that the rig didn't start, over linked ptys."""

import subprocess
import sys
import threading
from functools import partial
from pathlib import Path

import pytest
import yaml

from hardware_sim.bench import DEALER, KEY_PIN, SUPERVISOR
from hardware_sim.devices.pins import Header

SCENARIOS = Path(__file__).parents[1] / "scenarios"
FIXTURE_TEST = """
def test_a_first_card(table):
    table.chips(1, ante=5, blind=5)
    table.draw("Ah")
    assert table.view["step"] == "deal"
"""
FELT = """{side_bets: {jackpot: {label: Jackpot, cards: [seat], stake: 1, pays: {AA: 100%},
  meter: {seed: 100, contribution: 20%}}}}"""
ONE_STAKE = f"""
game: mississippi-stud
rules: {FELT}
steps:
  - chips: {{seat: 2, ante: 5, jackpot: 1}}
  - draw: 2c 7d
  - chips: {{seat: 2, third_street: 10}}
  - draw: 9h Js 4c
  - expect: {{step: showdown, net: {{2: -16}}}}
  - press: next
  - expect: {{meters: {{jackpot: 100.20}}}}
"""


@pytest.fixture
def rigged(tmp_path):
    """Wires a rig to a table that is yet to start. Gives a function that runs pytest on the rig."""
    header, done = Header(tmp_path / "rig pins"), threading.Event()

    def jumper(controller):
        while not done.wait(0.002):
            controller.header.ground(KEY_PIN, header.output(4))

    def wire(controller):
        for far, name in (controller.shoe.wire, "shoe"), (controller.bank.device.wire, "spots"):
            near = controller.wire(f"rig {name}")
            near.on_receive, far.on_receive = far.send, near.send
        controller.start()
        controller.hire_staff()
        threading.Thread(target=jumper, args=[controller], daemon=True).start()
        return partial(run, controller)

    def run(controller, *files, key=4, shoe=(), power_cut=(), **spots):
        rig = {
            "display": controller.screen.port,
            "dealer": {"id": DEALER.id, "pin": DEALER.pin},
            "supervisor": {"id": SUPERVISOR.id, "pin": SUPERVISOR.pin},
            "shoe": {"port": str(controller.folder / "rig shoe"), **dict(shoe)},
            "spots": {"port": str(controller.folder / "rig spots"), "reads": "amounts", **spots},
            "next_key": key,
            "power_cut": list(power_cut),
        }
        (tmp_path / "rig.yaml").write_text(yaml.safe_dump(rig))
        options = "-rs", "--noconftest", "-p", "no:cacheprovider", "--rig=rig.yaml"
        return subprocess.run(
            [sys.executable, "-m", "pytest", *options, *files],
            cwd=tmp_path,
            env=controller.daemon.environment | header.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        ).stdout

    yield wire
    done.set()


def test_scenarios_drive_a_separate_controller_and_skip_what_the_rig_cannot_do(
    new_table, rigged, tmp_path
):
    controller = new_table(config={"started": False})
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
    output = rigged(controller)(*files, wagers=controller.config["sensors"][0]["wagers"])
    assert "5 passed, 2 skipped" in output, output
    assert "shoe-unplugged.yaml, line 6: it has no way to unplug the shoe" in output
    assert "it needs a controller with the game caribbean-stud" in output


def test_a_rig_follows_the_felt_and_each_scenario_begins_at_the_seed(new_table, rigged, tmp_path):
    controller = new_table("mississippi-stud", {"started": False}, rules=yaml.safe_load(FELT))
    wired = "ante third_street fourth_street fifth_street three_card_bonus jackpot"
    controller.config["sensors"][0]["wagers"] = wired.split()
    (folder := tmp_path / "scenarios").mkdir()
    for name in "first", "second":
        (folder / f"{name}.yaml").write_text(ONE_STAKE)
    run = rigged(controller)
    (folder / "third.yaml").write_text(ONE_STAKE + "  - power: cut")
    assert "1 failed, 2 passed" in (output := run(folder, power_cut=["./relay"])), output
    assert "`power_cut` failed: [Errno 2] No such file or directory: './relay'" in output
    output = run(folder, wagers=["ante", "jackpto"])
    assert "spots.wagers" in output, output
    assert "jackpto isn't on the controller's felt; did you mean jackpot?" in output


def test_a_rig_with_serial_ports_only_presses_next_on_the_screen(new_table, rigged):
    gateway = {"registers": "holding", "word_order": "low_first", "stop_bits": 2}
    controller = new_table(config={"started": False}, reader="barcode", modbus=gateway)
    output = rigged(controller)(
        SCENARIOS / "holdem-one-press.yaml",  # which has a press that is refused, too
        key=None,
        shoe={"driver": "barcode", "ends": "tab"},
        wagers=controller.config["sensors"][0]["wagers"],
        **gateway,
    )
    assert "1 passed" in output, output


@pytest.mark.table(game="caribbean-stud", seats=2, sensors="presence")
def test_the_table_fixture_builds_what_its_mark_asks_for(table):
    table.chips(2, ante=5)
    assert (table.view["game"], table.view["seats"][-1]["spots"]["ante"]["stake"]) == (
        "caribbean-stud",
        "?",
    )
