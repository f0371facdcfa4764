"""A damaged record costs the floor only its own round, and hides no fork."""

import json
from decimal import Decimal

import pytest

from controller.audit.proving.source import StateSource, open_export
from controller.audit.sealed import sealed_files
from controller.floor.admin import enroll
from controller.floor.database import Database
from controller.floor.shipping import Refused, Shipper
from tests import logs
from tests.books.keeping import kept
from tests.floor.linked import account, add, linked_pit, sql
from tests.floor.test_floor import enrolled, push, stored
from tests.floor.test_pit import AWKWARD, analyst
from tests.in_process import tablectl


@pytest.fixture
def table(tmp_path):
    """Six rounds in one opening."""
    with kept(tmp_path / "state") as pit:
        pit.open()
        for _ in range(6):
            pit.deal()
        pit.close(-105)
        pit.publish()
    return pit.state


def closing(lines, round):
    """The index of the record that closes it."""
    return [i for i, line in enumerate(lines) if b'"type":"round_closed"' in line][round - 1]


def spoiled(lines, at):
    return [*lines[:at], lines[at].replace(b'"time":"2', b'"time":"3', 1), *lines[at + 1 :]]


def send(dsn, folder, lines):
    with open_export(logs.save(folder / "export.jsonl", lines)) as source:
        return push(dsn, source)


DAMAGE = {
    "a changed record": lambda lines, at: spoiled(lines, at),
    "a changed seal": lambda lines, at: spoiled(lines, at + 2),
    "bytes that are no text": lambda lines, at: [*lines[:at], b"\0\xff" * 9, *lines[at + 1 :]],
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_the_floor_goes_on_past_damage_names_the_hole_and_fills_it_later(
    dsn, table, tmp_path, damage
):
    def floor(*words):
        return tablectl("floor", *words, "--dsn", dsn)

    enrolled(dsn, table)
    lines, [file] = logs.lines_of(table), sealed_files(table.sealed)
    logs.save(file, DAMAGE[damage](lines, closing(lines, 3)))
    pushed = floor("push", table.root)
    assert (pushed.returncode, f"{file}, line" in pushed.stderr) == (1, True)
    assert {kind for (kind,) in sql(dsn, "SELECT kind FROM alarms")} == {"bad_log", "hole"}

    verified, listed = floor("verify"), floor("rounds", "--json")
    assert (verified.returncode, "5 rounds verified" in verified.stdout) == (1, True)
    assert "and so round 3 of table T1" in verified.stdout
    assert [json.loads(line)["round"] for line in listed.stdout.splitlines()] == [1, 2, 4, 5, 6]
    assert (listed.returncode, "lack round 3" in listed.stderr) == (1, True)
    assert floor("rounds", "--round", "4-6").returncode == floor("show", 4).returncode == 0
    assert json.loads(floor("days", "--json").stdout)["computed_win"] is None
    assert analyst(dsn, "SELECT win, computed_win FROM analysis.days") == [(-105, None)]
    (tmp_path / "part").write_text(floor("export", "--round", "4-6").stdout)
    assert tablectl("audit", "verify", "--parts", tmp_path / "part").returncode == 0

    logs.save(file, lines)
    assert floor("push", table.root).returncode == floor("verify").returncode == 0
    assert (stored(dsn), sql(dsn, "SELECT * FROM holes")) == (lines, [])


def test_a_running_shipper_fills_a_hole_once_its_file_is_put_back(dsn, table):
    lines, [file] = logs.lines_of(table), sealed_files(table.sealed)
    logs.save(file, spoiled(lines, closing(lines, 3)))
    shipper = Shipper(StateSource(table))
    with Database.at(enrolled(dsn, table)).connect() as db:
        assert [bool(shipper.push(db)) for _ in range(3)] == [True, False, False]
        assert shipper.damage == []  # it isn't read again while nothing changes
        logs.save(file, lines)
        shipper.push(db)
    assert (stored(dsn), sql(dsn, "SELECT * FROM holes")) == (lines, [])


def test_a_key_that_was_never_used_hides_no_test_table(dsn, table):
    push(enrolled(dsn, table), StateSource(table))
    enroll(Database.at(dsn), "T2", "ab" * 32, None)
    assert "T1" in tablectl("floor", "report", "--by", "table", "--json", "--dsn", dsn).stdout


def test_a_lost_first_file_costs_its_own_rounds_and_the_table_is_still_a_test_table(dsn, table):
    own, lines = enrolled(dsn, table), logs.lines_of(table)
    cut = closing(lines, 2) + 3
    sealed_files(table.sealed)[0].unlink()
    logs.save(table.sealed / f"{cut + 1:012d}.jsonl", lines[cut:])
    assert push(own, StateSource(table)) == len(lines) - cut
    assert sql(dsn, "SELECT first, last, test FROM holes, logs") == [(1, cut, True)]
    assert "4 rounds verified" in tablectl("floor", "verify", "--dsn", dsn).stdout


def test_damage_to_what_the_floor_already_holds_costs_nothing(dsn, table, tmp_path):
    own, lines = enrolled(dsn, table), logs.lines_of(table)
    seal = closing(lines, 3) + 2
    send(own, tmp_path, lines[: seal + 1])
    send(own, tmp_path, spoiled(lines, seal))
    assert (stored(dsn), sql(dsn, "SELECT kind FROM alarms")) == (lines, [("bad_log",)])


def test_damage_hides_no_rewritten_history_before_it_or_in_its_place(dsn, table, tmp_path):
    own, lines = enrolled(dsn, table), logs.lines_of(table)
    send(own, tmp_path, held := lines[: closing(lines, 3) + 3])

    def rewritten(round):
        return logs.rebuilt(spoiled(lines, closing(lines, round)), logs.own_key(table))

    # The floor's last seal, and the link to it, are both under the damage.
    with pytest.raises(Refused, match="fork"):
        send(own, tmp_path, spoiled(spoiled(rewritten(2), closing(lines, 3)), closing(lines, 4)))
    assert stored(dsn) == held

    send(own, tmp_path, spoiled(lines, closing(lines, 4)))
    hole = [(len(held) + 1, closing(lines, 4) + 3)]
    other = "\n".join(map(bytes.decode, rewritten(4)[hole[0][0] - 1 : hole[0][1]]))
    assert sql(own, "SELECT append('T1', %s, '{}')", [other])[0][0].startswith("fork")
    assert sql(dsn, "SELECT first, last FROM holes") == hole


def test_a_hole_excuses_no_other_loss_from_the_floor_s_copy(dsn, table, tmp_path):
    lines = logs.lines_of(table)
    send(enrolled(dsn, table), tmp_path, spoiled(lines, closing(lines, 3)))
    for name in "segments", "rounds", "seats", "events":
        span = closing(lines, 3) + 4, closing(lines, 4) + 3
        sql(dsn, f"DELETE FROM {name} WHERE seq BETWEEN %s AND %s", *span)
    assert "the table did send" in tablectl("floor", "verify", "--dsn", dsn).stderr


def test_a_round_that_comes_late_feeds_its_meter_once(dsn, tmp_path):
    add(dsn)
    with linked_pit(dsn, tmp_path, "T1") as pit:
        pit.exchange()
        for _ in range(3):
            pit.deal(None)
            pit.press()
        pit.recorder.commit()
        pit.recorder.journal.publish()
        lines = logs.lines_of(pit.state)
        send(pit.dsn, tmp_path, spoiled(lines, closing(lines, 2)))
        assert account(dsn)["contributions"] == Decimal("0.51")
        assert (bool(pit.push()), pit.push()) == (True, 0)
    assert account(dsn)["contributions"] == Decimal("0.765")
    assert sql(dsn, "SELECT sealed FROM joined") == [(3,)]


def test_whatever_the_release_signed_is_shipped_verified_and_read(dsn, table, tmp_path):
    records = list(map(json.loads, logs.lines_of(table)))
    at = closing(logs.lines_of(table), 2)
    records[at]["data"]["summary"]["dealt_by"] = {"id": "1", "name": AWKWARD}
    incident = {"round": 2, "number": 1, "kind": "late_bet", "text": AWKWARD + "\udc00\\u0000"}
    refused = {"do": "stake", "spot": AWKWARD + "x" * (3 << 20), "refused": "no such spot"}
    for type, data in ("incident", incident), ("input", refused):
        records.insert(at, records[at] | {"type": type, "data": data})
    lines = logs.rebuilt(map(json.dumps, records), logs.own_key(table))
    own = enrolled(dsn, table)
    send(own, tmp_path, lines)
    assert stored(dsn) == lines
    assert tablectl("floor", "verify", "--dsn", dsn).returncode == 0
    readable = AWKWARD.replace("\0", "�").replace("\ud800", "�")
    assert analyst(dsn, "SELECT text FROM analysis.incidents WHERE kind = 'late_bet'") == [
        (readable + "�\\u0000",)
    ]
    assert analyst(dsn, "SELECT dealer_name FROM analysis.rounds WHERE round = 2") == [(readable,)]


def test_the_floor_checks_every_link_of_a_batch_for_itself(dsn, table):
    own, lines = enrolled(dsn, table), logs.lines_of(table)
    cut, at = closing(lines, 1) + 3, closing(lines, 2)
    renumbered = lines[at + 2].replace(b'"seq":', b'"seq":1', 1)
    for bad in spoiled(lines, at)[: at + 3], [*lines[: at + 2], renumbered]:
        batch = [b"\n".join(part).decode() for part in (bad[:cut], bad[cut:])]
        [(refusal,)] = sql(own, "SELECT append('T1', %s, '{}')", batch)
        assert refusal.startswith(f"fork: the records from {cut + 1} on")
    assert stored(dsn) == []
