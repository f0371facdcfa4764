"""Whatever a release stored opens whole, and reads as it did then."""

import json
import lzma
import subprocess

import pytest

from controller.audit.searching.query import Search
from controller.audit.state_dir import StateDir
from controller.floor.catalog import FloorCatalog
from controller.floor.database import Database
from hardware_sim import postgres
from hardware_sim.bench import virtual_table
from hardware_sim.player import play_on
from hardware_sim.scenario import load_scenario
from tests.releases.frozen import FIXTURES, RELEASES, name_of, thaw
from tests.releases.readings import lost_from, read, read_state
from tests.tools import require


def finish_open_round(frozen):
    scenario = load_scenario(frozen.folder / "finish.yaml")
    config = {"state": str(frozen.state.root), "table": frozen.table}
    with virtual_table(scenario.script, started=False, **config) as table:
        table.start()  # with the staff that the release hired
        assert play_on(table, scenario) is None


def test_its_rounds_are_shown_recalled_and_reported_as_they_were(frozen):
    readings = frozen.readings
    assert any(each["rulings"] for each in readings["summaries"])
    assert any(each["amendments"] for each in readings["summaries"])
    assert list(lost_from(read_state(frozen.state.root), readings)) == []


def test_its_open_round_is_finished_and_the_whole_log_verifies_and_replays(frozen, tablectl):
    assert any(frozen.state.sealed.glob("*.gz"))
    finish_open_round(frozen)
    for check in "verify", "replay":
        done = tablectl("audit", check, "--state", frozen.state.root, "--json")
        assert (done.returncode, done.stderr) == (0, "")
        assert json.loads(done.stdout)["rounds"] == len(frozen.readings["summaries"]) + 1


def test_its_backup_makes_a_spare_the_same_table(frozen, tmp_path, tablectl):
    if not (backup := frozen.folder / "table.backup").exists():
        pytest.skip("this release made no backups")
    spare = StateDir(tmp_path / "spare")
    assert tablectl("restore", backup, "--state", spare.root).returncode == 0
    [old] = spare.earlier()
    assert list(lost_from(read_state(old.root), frozen.readings)) == []


def test_the_first_release_s_late_remedies_replay_and_are_listed_as_paid_otherwise(
    tmp_path, tablectl
):
    """It doubled a Play, dealt a clean round, and forgot a fee twice, the last with no discard."""
    path = tmp_path / "log.jsonl"
    path.write_bytes(lzma.decompress((FIXTURES / "0.1.0" / "late-remedies.jsonl.xz").read_bytes()))
    done = tablectl("audit", "replay", path, "--json")
    found = json.loads(done.stdout)
    assert (done.returncode, found["rounds"], found["differences"]) == (0, 4, 0)
    assert {each["round"]: each["seats"] for each in found["paid_otherwise"]} == {
        1: [{"seat": 1, "paid": "45.00", "today": "35.00"}],
        3: [{"seat": 1, "paid": "10.00", "today": "0.00"}],
        4: [],
    }


@pytest.mark.parametrize("release", RELEASES, ids=name_of)
def test_its_floor_opens_and_takes_the_rounds_that_follow(release, tmp_path, tablectl):
    psql = require(postgres.binaries(), postgres.HOW_TO_GET) / "psql"
    with postgres.private_postgres() as server:
        dump, dsn = lzma.decompress((release / "floor.sql.xz").read_bytes()), server.dsn()
        subprocess.run([psql, "-qv", "ON_ERROR_STOP=1", dsn], input=dump, check=True)
        assert tablectl("floor", "init", "--dsn", dsn).returncode == 0
        catalog, rounds = FloorCatalog(Database.at(dsn)), {}
        for path in release.glob("*.tar.xz"):
            frozen = thaw(path, tmp_path / path.name)
            found = read(catalog, Search(table=frozen.table))
            assert list(lost_from(found, frozen.readings)) == []
            finish_open_round(frozen)
            assert tablectl("floor", "push", frozen.state.root, "--dsn", dsn).returncode == 0
            rounds[frozen.table] = len(found["summaries"]) + 1
        verified = tablectl("floor", "verify", "--dsn", dsn, "--json").stdout.splitlines()
        assert {each["table"]: each["rounds"] for each in map(json.loads, verified)} == rounds
        terms = "--seed", 100, "--contribution", "20%"
        assert tablectl("floor", "meter", "add", "Mega", *terms, "--dsn", dsn).returncode == 0
        assert list(catalog.select("SELECT meter FROM analysis.meters")) == [(100,)]
