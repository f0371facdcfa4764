"""A player's case, from the floor's copy of several tables."""

from controller.audit.proving.source import StateSource
from controller.audit.searching.query import Search
from controller.audit.state_dir import StateDir
from controller.floor.catalog import FloorCatalog
from controller.floor.database import Database
from controller.protection.cases import Cases
from tests import logs
from tests.floor.test_floor import enrolled, push
from tests.protection.logs import case_of


def test_the_floor_makes_one_case_of_two_tables_whose_rounds_have_the_same_numbers(dsn, tmp_path):
    for seed, table in enumerate(["EAST", "WEST"]):
        logs.history(tmp_path / table, 5, table, seed=seed)
        state = StateDir(tmp_path / table)
        enrolled(dsn, state, table)
        push(dsn, StateSource(state))
    floor = FloorCatalog(Database.at(dsn))
    case = Cases(floor).case([(found, (3,)) for found in floor.find(Search(tests=True))])

    east, west = case_of(tmp_path / "EAST", 3), case_of(tmp_path / "WEST", 3)
    assert case["trail"][: east["rounds_judged"]] == east["trail"]
    assert {point["table"] for point in case["trail"]} == {"EAST", "WEST"}
    assert case["decisions"] == east["decisions"] + west["decisions"]


def test_a_round_whose_copy_was_changed_is_left_out_until_it_is_put_right(dsn, tmp_path):
    state = logs.history(tmp_path, 5)
    enrolled(dsn, state, "SIM")
    push(dsn, StateSource(state))
    floor = FloorCatalog(Database.at(dsn))
    played = [(found, (3,)) for found in floor.find(Search(tests=True))]

    def judged_after(old, new):
        change = "UPDATE segments SET lines = replace(lines, ?, ?) WHERE seq = ? RETURNING seq"
        floor.select(change, [old, new, played[-1][0].seq])
        return Cases(floor).case(played)["rounds_judged"], len(floor.flaws())

    assert judged_after('"dealt_by"', '"dealt_bye"') == (4, 1)
    assert judged_after('"dealt_bye"', '"dealt_by"') == (5, 0)
