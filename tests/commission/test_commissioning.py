import re
import subprocess
import sys
from contextlib import contextmanager
from importlib.resources import files

import pytest

from controller.commission.template import READERS, WIRINGS, config_text
from controller.daemon.codes import code_warnings, load_codes
from controller.daemon.config import load_config
from controller.games.catalog import GAMES
from controller.games.defaults import house_game
from controller.table.values import Spot
from hardware_sim.bench import KEY_PIN
from tests import in_process


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("wiring", "reader"), [*zip(WIRINGS, [*READERS, READERS[0]], strict=True)])
def test_every_config_that_init_writes_is_a_valid_live_table(tmp_path, game, wiring, reader):
    for seats in range(1, 5 if wiring == "pins" else 8):
        (path := tmp_path / "table.yaml").write_text(
            config_text(house_game(game), "T7", seats, wiring, reader)
        )
        assert load_config(path).setup.house.rules.paytables == house_game(game).rules.paytables


def test_the_sample_config_is_what_init_writes_and_init_replaces_nothing(tablectl, tmp_path):
    tablectl("init", path := tmp_path / "table.yaml")
    assert path.read_text() == (files("controller.config") / "table.yaml").read_text()
    assert "exists already" in tablectl("init", path).stderr
    assert "use --wiring chain" in tablectl("init", "--wiring", "pins").stderr
    printed = " ".join(tablectl("check", path).stdout.split())
    assert "5-Card Bonus: house edge 3.4979%" in printed
    assert "26 37 the NEXT key" in printed
    assert "7 ante 4B, blind 4A, play 5H" in printed


@contextmanager
def talking(table, *words):
    command = [sys.executable, "-m", "controller", *words, "--config", table.write_config()]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, env=table.daemon.environment
    ) as process:
        try:
            yield process
        finally:
            process.terminate()


def test_doctor_walks_the_table_and_catches_crossed_wires(new_table):
    table, findings = new_table("caribbean-stud", seats=1, config={"started": False}), []
    wired = {"Ante": "bonus", "Bonus": "ante", "Bet": "bet", "Exchange fee": "exchange"}
    with talking(table, "doctor") as doctor:
        for line in map(str.strip, doctor.stdout):
            if line.startswith("Put a chip on seat 1 "):
                table.lay({Spot(1, wired[line[21:]]): 500}, wait=False)
            elif line.startswith("Press"):
                assert table.lamp
                table.header.ground(KEY_PIN, True)
            elif line.startswith("Draw"):
                table.shoe.draw("As")
            findings.append(line)
        assert doctor.wait() == 1
    assert [line for line in findings if line.startswith("FAIL")] == [
        "FAIL  seat 1 Ante: seat 1 Bonus answered instead: the wires are crossed",
        "FAIL  seat 1 Bonus: seat 1 Ante answered instead: the wires are crossed",
    ]
    assert {"ok    seat 1 Bet: $5", "ok    NEXT key: on", "ok    shoe: the shoe read As"} <= set(
        findings
    )


def test_doctor_notices_words_in_the_wrong_order(new_table):
    table = new_table(seats=1, modbus={"word_order": "low_first"}, config={"started": False})
    del table.config["sensors"][0]["word_order"]
    with talking(table, "doctor") as doctor:
        next(line for line in doctor.stdout if line.startswith("Put a chip"))
        table.lay({table.bank.spots[0]: 500}, wait=False)
        assert "$327,680, which is no chip: check `word_order`" in doctor.stdout.readline()


@pytest.mark.parametrize(
    ("changes", "status", "said"),
    [
        (
            ["registers: holding", "words: 2", "word_order: LOW_FIRST", "stop_bits: 2"],
            0,
            "19200 8N2, unit 1, holding registers, low word first",
        ),
        (["baud: 2400", "words: 2"], 0, "takes 0.67 s, too long to confirm bets"),
        (["word_order: low_first"], 2, "add `words: 2`"),
        (["reads: presence", "registers: holding"], 2, "is for amounts"),
        (["stop_bits: 3"], 2, "stop_bits"),
    ],
)
def test_check_says_what_a_modbus_unit_must_be_set_to(tmp_path, changes, status, said):
    text = config_text(house_game("ultimate-holdem"), "T7", 7, "modbus-amounts", "barcode")
    for change in changes:
        text = re.sub(rf"\b{change.split()[0]} \w+", change, text)
    text = re.sub("port: .*RS485.*", "port: a", text).replace("/dev/serial/by-id/REPLACE-WITH", "")
    (path := tmp_path / "table.yaml").write_text(text.replace("/var/lib/tablectl", "."))
    done = in_process.tablectl("check", path)
    assert (done.returncode, said in " ".join((done.stdout + done.stderr).split())) == (
        status,
        True,
    )


def test_a_code_that_is_part_of_another_card_s_is_warned_of():
    assert not any(code_warnings({"0017": "2c", "0042": "3c", "17": "2c"}))
    assert "2c, '1', is part of the code of Kc" in next(code_warnings({"1": "2c", "12": "Kc"}))


def test_doctor_and_teach_refuse_to_run_beside_the_daemon(new_table, tablectl):
    table = new_table(reader="barcode")
    for command in "doctor", "teach":
        done = tablectl(command, "--config", table.config_file)
        assert (done.returncode, "a table is running" in done.stderr) == (2, True)
    table.stop()
    table.shoe.wire.unplug()
    lines = tablectl("doctor", "--config", table.config_file).stdout
    assert "shoe: doesn't exist" in lines
    assert "FAIL  GPIO: no GPIO library" in lines
    assert "Staff: 1 dealer, 1 supervisor\n" in lines


@pytest.mark.parametrize(("reader", "ends"), [("barcode", "pause"), ("pn532", None)])
def test_teach_learns_a_deck_and_the_table_then_reads_it(new_table, reader, ends):
    table = new_table(reader=reader, scanner_ends=ends, config={"started": False})
    (table.folder / "codes.yaml").write_text("0099: 2c  # another deck\n")
    with talking(table, "teach", "--from", "Js") as teach:
        for card in "Js", "Qs", "Js", "Ks", "As":
            said = teach.stdout.readline()
            table.shoe.draw(card)
            assert card != "Ks" or "already known as Js" in said
        assert teach.wait() == 0
    assert list(load_codes(table.folder / "codes.yaml").items())[0] == ("0099", "2c")  # noqa: RUF015
    table.start()
    table.chips(1, ante=5, blind=5)
    table.draw("As Js")
    table.shoe.draw("5d")
    table.screen.wait("an untaught card to be a gap", lambda view: view["held"])
    assert table.view["reads"] == ["1.1", "dealer.1"]
