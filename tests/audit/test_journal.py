import hashlib
import json
import os
import shutil
import signal

import pytest

from controller.audit import sealed
from controller.audit.state_dir import InUse, StateDir
from controller.audit.telling import retelling
from controller.audit.telling.recall import frames, recent_records, recent_rounds
from controller.audit.writing import journal_db, recovery
from controller.audit.writing.journal import Journal
from controller.audit.writing.recovery import DamagedHistory, DamagedJournal, set_aside
from controller.audit.writing.trial import try_checkpoint
from controller.errors import BadInput, CheckFailed
from controller.table import dealing, machine
from tests.pit import STUD, heads_up, new_setup

SECOND = "As Kc 9s Kd 2h 7h Jh 3c 4s"


def sealed_bytes(state):
    return b"".join(path.read_bytes() for path in sealed.sealed_files(state.sealed))


def chain(state):
    lines, prev = sealed_bytes(state).splitlines(), "0" * 64
    records = [json.loads(line) for line in lines]
    for seq, (line, record) in enumerate(zip(lines, records, strict=True), 1):
        assert (record["seq"], record["prev"]) == (seq, prev)
        prev = hashlib.sha256(line).hexdigest()
    assert records[-1]["type"] == "seal"
    return records


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def crashed(state, open_pit, tmp_path):
    """The files as a power cut leaves them: one round sealed, and another open."""
    pit = open_pit(state)
    heads_up(pit).press()
    pit.journal.publish()
    pit.draw("Qs Qd 5c")
    return StateDir(shutil.copytree(state.root, tmp_path / "crashed"))


def test_the_card_that_closes_a_round_is_not_sealed_with_it(state, open_pit):
    pit = heads_up(open_pit(state))
    pit.settles = False
    pit.draw("Qs")
    pit.recorder.seal()
    pit.settle()
    pit.recorder.seal()
    pit.recorder.commit()
    pit.journal.publish()
    assert [record["type"] for record in chain(state)[-3:]] == [
        "round_closed",
        "checkpoint",
        "seal",
    ]
    assert b'"card":"Qs"' not in sealed_bytes(state)


def test_an_open_round_resumes_from_the_write_ahead_log(crashed, open_pit):
    assert open_pit(crashed).view["reads"] == ["1.1", "dealer.1", "1.2"]


def cut_log(private):
    log = private / "journal.db-wal"
    os.truncate(log, log.stat().st_size - 5000)


def flip_a_byte_of_the_log(private):
    with (private / "journal.db-wal").open("r+b") as log:
        log.seek(100)
        log.write(b"\xa5")


def edit_a_card(private):
    with journal_db.sqlite3.connect(private / "journal.db") as db:
        db.execute("UPDATE records SET line = replace(CAST(line AS TEXT), '5c\"', '6c\"')")


DAMAGE = [
    cut_log,
    flip_a_byte_of_the_log,
    edit_a_card,
    lambda private: (private / "journal.db-wal").unlink(),
    lambda private: [(private / name).unlink() for name in journal_db.FILES],
    lambda private: [(private / name).write_bytes(b"junk" * 2000) for name in journal_db.FILES],
]


@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_is_reported_and_left_as_it_is_until_it_is_set_aside(crashed, open_pit, damage):
    damage(crashed.private)
    before, history = contents(crashed.root), sealed_bytes(crashed)
    with pytest.raises(DamagedJournal, match="tablectl set-aside"):
        Journal(crashed)
    assert contents(crashed.root) == before

    evidence, _ = set_aside(crashed)
    kept = {path.name: content for path, content in contents(evidence).items()}
    assert kept == {
        path.name: content for path, content in before.items() if path.name in journal_db.FILES
    }
    pit = open_pit(crashed)
    heads_up(pit, SECOND).press()
    pit.journal.publish()
    assert sealed_bytes(crashed).startswith(history)
    assert [r["type"] for r in chain(crashed)].count("round_closed") == 2


def test_the_numbers_of_incidents_that_were_lost_are_not_used_again(state, open_pit):
    def stray(pit):
        pit.draw("As")
        return pit.recorded("incident")[0]["number"]

    pit = open_pit(state)
    pit.journal.publish()
    lost = stray(pit)
    pit.journal.close()
    (state.private / journal_db.DATABASE).write_bytes(b"junk" * 2000)
    evidence, mark = set_aside(state)
    pit = open_pit(state)
    pit.recorder.go_on_after_loss(mark, evidence.name, "test", "story")
    pit.table = pit.recorder.table
    assert stray(pit) > lost


def test_an_export_says_that_a_round_was_amended_and_can_add_that(state, open_pit, tablectl):
    pit = open_pit(state)
    for _ in range(3):
        heads_up(pit).press()
    pit.supervisor("amend", round=1, seat=1, pay=100)
    pit.recorder.seal()
    pit.recorder.commit()
    pit.journal.publish()
    export = "audit", "export", "--state", state.root, "--round"
    assert "Round 1 was amended" in tablectl(*export, 1).stderr
    assert tablectl(*export, 2).stderr == ""
    for rounds in "1", "1-3":
        whole = tablectl(*export, rounds, "--amendments").stdout
        assert tablectl("audit", "verify", "-", "--parts", input=whole).returncode == 0
        shown = json.loads(tablectl("audit", "show", "-", 1, "--json", input=whole).stdout)
        assert [each["adjustment"] for each in shown["amendments"]] == ["100.00"]


def test_a_sound_journal_is_not_set_aside(crashed):
    with pytest.raises(BadInput, match="the journal is sound"):
        set_aside(crashed)


def test_a_lost_key_stops_the_start(crashed):
    (crashed.private / recovery.KEY).unlink()
    with pytest.raises(DamagedHistory):
        Journal(crashed)


def die(*_):
    os.kill(os.getpid(), signal.SIGKILL)


def then_die(function):
    return lambda *arguments: die(function(*arguments))


def torn(keep):
    def append(folder, end, records, whole=sealed.append):
        written = whole(folder, end, records)
        start = end.size if end.file == written.file else 0
        os.truncate(folder / written.file, start + keep)
        os.truncate(folder / written.file, start + keep + 50)  # zeros, as a power cut can leave
        die()

    return append


KILLS = {
    "before the commit": (journal_db.Store, "commit", die),
    "before the mark": (os, "pwrite", die),
    "before the append": (sealed, "append", die),
    "with nothing appended": (sealed, "append", torn(0)),
    "in the append": (sealed, "append", torn(3000)),
    "before the sync": (os, "fsync", die),
    "before the prune": (journal_db.Store, "prune", die),
    "after the prune": (journal_db.Store, "prune", then_die(journal_db.Store.prune)),
}


@pytest.mark.parametrize("file_bytes", [1, sealed.FILE_BYTES], ids=["new file", "same file"])
@pytest.mark.parametrize("moment", KILLS)
@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_kill_at_any_step_of_sealing_loses_and_doubles_nothing(
    state, open_pit, monkeypatch, moment, file_bytes
):
    monkeypatch.setattr(sealed, "FILE_BYTES", file_bytes)
    if (child := os.fork()) == 0:
        try:
            pit = open_pit(state)
            pit.journal.publish()
            heads_up(pit)
            setattr(*KILLS[moment])
            pit.press()
            pit.journal.publish()
        finally:
            os._exit(1)
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL

    pit = open_pit(state)
    assert pit.step == ("showdown" if moment == "before the commit" else "betting")
    pit.press()
    heads_up(pit, SECOND).press()
    pit.journal.publish()
    assert [r["data"]["summary"]["round"] for r in chain(state) if r["type"] == "round_closed"] == [
        1,
        2,
    ]


def test_an_input_that_breaks_the_machine_is_recorded_and_holds_the_round(
    state, open_pit, monkeypatch
):
    pit = open_pit(state)
    pit.chips(1, ante=5, blind=5)
    pit.draw("Ah")
    with monkeypatch.context() as broken:
        broken.setattr(dealing, "take_card", lambda *_: 1 / 0)
        pit.draw("Kc")
    [failed] = [record.data for record in pit.journal.records if "fault" in record.data]
    assert (failed["card"], "ZeroDivisionError" in failed["fault"]) == ("Kc", True)
    pit.journal.close()
    pit = open_pit(state)
    assert (pit.holds, pit.view["reads"]) == (["fault"], ["1.1"])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"test": False}, "journal of test table T1"),
        ({"table": "T2"}, "of its own"),
        ({"game": STUD}, "is open"),
    ],
)
def test_a_journal_serves_one_table_and_an_open_round_one_game(crashed, open_pit, change, message):
    with pytest.raises(BadInput, match=message):
        open_pit(crashed, **change)


def test_the_state_has_one_writer_and_its_two_parts_have_their_modes(state, open_pit):
    open_pit(state).journal.publish()
    with state.locked(), pytest.raises(InUse), state.locked():
        pass
    paths = state.private, state.private / recovery.KEY, *sealed.sealed_files(state.sealed)
    assert [path.stat().st_mode & 0o777 for path in paths] == [0o700, 0o600, 0o640]


def test_recall_reaches_back_across_files(state, open_pit, monkeypatch):
    monkeypatch.setattr(sealed, "FILE_BYTES", 100_000)
    pit = open_pit(state)
    for _ in range(60):
        heads_up(pit).press()
        pit.journal.publish()
    assert [each["round"] for each in recent_rounds(state.sealed)] == list(range(60, 0, -1))
    steps = frames(recent_records(state.sealed, 3))
    assert steps[1]["what"] == ["Card Kc to dealer, card 1"]
    assert (steps[-1]["view"]["round"], steps[-1]["view"]["seats"][0]["result"]["net"]) == (
        3,
        "17.50",
    )
    assert recent_records(state.sealed, 61) == []


def test_recall_needs_no_rule_to_give_the_places_stakes_and_results(state, open_pit, monkeypatch):
    pit = open_pit(state)
    heads_up(pit).press()
    pit.journal.publish()
    monkeypatch.setattr(machine, "advance", lambda *_: 1 / 0)
    steps = frames(recent_records(state.sealed, 1))
    assert "Card Kc to dealer, card 1" in [words for step in steps for words in step["what"]]
    view = steps[-1]["view"]
    assert (view["step"], view["dealer"]["call"]) == ("showdown", "Pair of kings, jack kicker")
    seat = view["seats"][0]
    assert (seat["spots"]["play"]["stake"], seat["result"]["net"]) == ("5.00", "17.50")


def test_check_tries_the_journal_and_leaves_it_as_it_was(crashed):
    before = contents(crashed.root)
    assert try_checkpoint(crashed, new_setup()).endswith("restores, in round 2.")
    with pytest.raises(CheckFailed, match=r"won't start.* is open"):
        try_checkpoint(crashed, new_setup(STUD))
    assert contents(crashed.root) == before


@pytest.mark.parametrize("damage", [*DAMAGE, lambda private: (private / recovery.KEY).unlink()])
def test_check_fails_on_whatever_would_stop_the_start(crashed, damage):
    damage(crashed.private)
    with pytest.raises(CheckFailed, match="damaged"):
        try_checkpoint(crashed, new_setup())


def test_check_tries_the_last_sealed_checkpoint_if_it_can_t_read_the_journal(crashed, tmp_path):
    shutil.rmtree(crashed.private)
    assert "last sealed checkpoint restores" in try_checkpoint(crashed, new_setup())
    assert try_checkpoint(StateDir(tmp_path / "new"), new_setup()) is None


def test_a_flooded_round_has_a_whole_timeline_and_few_frames(state, open_pit, monkeypatch):
    pit = open_pit(state)
    pit.chips(1, ante=5, blind=5)
    pit.draw("Ah" + " ??" * 40)
    pit.supervisor("void")
    pit.journal.publish()
    records = recent_records(state.sealed, 1)
    whole = list(retelling.Retelling(records).timeline())
    monkeypatch.setattr(retelling, "FLOODED_RECORDS", 50)
    monkeypatch.setattr(retelling, "FLOODED_TURNS", 5)
    told = retelling.Retelling(records)
    assert (list(told.timeline()), len(told.frames())) == (whole, 4)  # one was a settling
