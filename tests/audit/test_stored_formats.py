"""Each archive in tests/fixtures is a state directory that a release wrote: never remake one."""

import json
import shutil
from pathlib import Path

import pytest

from hardware_sim.bench import Layout, virtual_table

FIXTURES = sorted((Path(__file__).parents[1] / "fixtures").glob("state-*.tar.gz"))


@pytest.mark.filterwarnings("ignore:.*filter extracted")
@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: path.name)
def test_a_stored_state_opens_whole_and_its_open_round_goes_on(fixture, tmp_path, tablectl):
    shutil.unpack_archive(fixture, tmp_path)
    with virtual_table(Layout(game="ultimate-holdem"), started=False, state=str(tmp_path)) as table:
        table.start()
        assert table.view["reads"] == ["1.1", "dealer.1", "1.2"]
        table.supervisor("resume")
        table.draw("Kd 2h 7h Jh 3c 4s")
        table.chips(1, play=5)
        table.press()
        table.press()

    for check in "verify", "replay", "report":
        assert tablectl("audit", check, "--state", tmp_path).returncode == 0
    rounds = [
        json.loads(line)
        for line in tablectl("audit", "rounds", "--state", tmp_path, "--json").stdout.splitlines()
    ]
    nets = [[seat["net"] for seat in each["seats"]] for each in rounds]
    assert nets == [*json.loads((tmp_path / "nets.json").read_text()), ["17.50"]]
    assert any(each["amendments"] for each in rounds)


def test_there_is_a_fixture():
    assert FIXTURES
