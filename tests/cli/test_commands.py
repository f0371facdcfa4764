import json
import os
import subprocess
import sys
from pathlib import Path

import click
import pytest

from controller.cli.main import tablectl as root
from hardware_sim.bench import Layout, virtual_table
from tests import in_process

SCENARIOS = Path(__file__).parents[1] / "scenarios"
HAND = (
    '{"game":"caribbean-stud","player":"9c 9d 4h 4s 2c","dealer":"As Kd 7c 5d 3h",'
    '"bets":{"ante":10,"bet":20}}'
)


def every_command(group):
    yield group
    for name in group.list_commands(None) if isinstance(group, click.Group) else ():
        yield from every_command(group.get_command(None, name))


@pytest.mark.parametrize("command", [*every_command(root)], ids=lambda command: command.name)
def test_every_command_s_help_has_an_example(command):
    assert "Example" in command.help


def test_settle_reports_a_bad_line_and_settles_the_others(tablectl):
    done = tablectl(
        "settle",
        "-",
        "--json",
        input=f"\ufeff{HAND}\r\n\r\n{HAND.replace('9d', 'As')}\n{{oops\n{HAND}",
    )
    assert [json.loads(line)["seats"][0]["net"] for line in done.stdout.splitlines()] == [
        "50.00"
    ] * 2
    assert done.returncode == 2
    assert "line 3: As can't be in the hand twice" in done.stderr
    assert "line 4: not valid JSON" in done.stderr


def test_settle_speaks_to_people(tablectl):
    words = " ".join(tablectl("settle", "-", input=HAND).stdout.split())
    assert "Two pair, nines and fours, two kicker" in words
    assert "Bet 20.00 PAY 2:1 40.00" in words


@pytest.mark.parametrize(
    "words", [["settle"], ["run", "--config"], ["sim", "play"], ["staff", "list", "--config"]]
)
def test_a_missing_file_is_one_line_and_status_2(tablectl, words):
    done = tablectl(*words, "absent.file")
    assert (done.returncode, done.stderr) == (
        2,
        "tablectl: absent.file: can't be read: No such file or directory\n",
    )


@pytest.mark.parametrize(
    ("step", "status", "message"),
    [
        (
            "expect: {step: flop, net: {1: 5}}",
            1,
            'expected step "flop", found "betting"; expected net 5 for seat 1',
        ),
        ("dealer: {do: fold, seat: 1}", 1, "expected fold to be taken, but: No round is open"),
        ("dealer: {do: void}", 1, "That takes a supervisor"),
        ("draw: Ah Kx", 2, "'Kx' is not a card"),
        ("chips: {seat: 7, ante: 5}", 2, "should be from 1 to 6"),
        ("chips: {seat: 1, bet: 5}", 2, "unknown spot"),
        ("supervisor: {do: set_stake, seat: 1, spot: ante}", 2, "amount: is missing"),
        ("pres: next", 2, "did you mean press?"),
    ],
)
def test_a_failed_or_wrong_step_is_named_with_its_line(tablectl, tmp_path, step, status, message):
    (file := tmp_path / "story.yaml").write_text(
        f"game: ultimate-holdem\nsteps:\n  - press: next\n  - {step}\n"
    )
    done = tablectl("sim", "play", file)
    assert (done.returncode, f"{file}, line 4: " in done.stderr, message in done.stderr) == (
        status,
        True,
        True,
    )


def test_sim_play_keeps_a_state_and_writes_a_view_for_each_step(tablectl, tmp_path):
    file, views = SCENARIOS / "stud-exchange.yaml", tmp_path / "views.jsonl"
    done = tablectl(
        "sim", "play", file, file, "--json", "--state", tmp_path / "state", "--views", views
    )
    assert [json.loads(line)["round"] for line in done.stdout.splitlines()] == [1, 2]
    assert (
        json.loads(views.read_text().splitlines()[0])["seats"][0]["spots"]["ante"]["stake"]
        == "10.00"
    )
    assert done.returncode == 0, done.stderr


def test_staff_rotate_between_stopped_tables(tablectl, tmp_path):
    layout, listed = Layout(game="caribbean-stud"), tmp_path / "staff.json"
    with virtual_table(layout, started=False) as one, virtual_table(layout, started=False) as two:
        first, second = ("--config", one.write_config()), ("--config", two.write_config())
        add = ("staff", "add", "1", "Test Dealer", "--role", "dealer", *first)
        assert tablectl(*add, input="1111\n").returncode == 0
        assert "is taken" in tablectl(*add, input="2222\n").stderr
        tablectl("staff", "export", listed, *first)
        tablectl("staff", "import", listed, *second)
        assert (
            '"type":"staff_changed"'
            in tablectl("audit", "export", "--state", two.state.root).stdout
        )
        two.start()
        two.sign_in()
        assert two.view["dealt_by"] == {"id": "1", "name": "Test Dealer"}


def test_a_pasted_name_is_listed_in_a_locale_that_lacks_its_letters(tablectl, tmp_path):
    users = "--users", tmp_path / "users.json"
    name = "Test\xa0\u0141"
    tablectl("staff", "add", "eye", name, "--role", "surveillance", *users, input="long enough")
    done = tablectl("staff", "list", *users, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert "Test \\u0141" in done.stdout


def test_a_number_too_large_to_read_is_named_with_its_line(tablectl):
    done = tablectl("settle", "-", input=HAND.replace("10", "1e" + "9" * 22))
    assert (done.returncode, "line 1: has a number too large" in done.stderr) == (2, True)


def test_a_history_s_table_is_named_as_a_config_would_name_it(tablectl, tmp_path):
    words = "sim", "history", "caribbean-stud", "--rounds", 1, "--state", tmp_path
    assert tablectl(*words, "--table", 'a "b').returncode == 2
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("typed", ["1,000", "1 000", "1'000", "1000"])
def test_every_count_takes_thousands_as_people_write_them(typed):
    options = [
        option
        for command in every_command(root)
        for option in command.params
        if isinstance(option, click.Option) and isinstance(option.type, click.IntRange)
    ]
    large = [option for option in options if (option.type.max or 1000) >= 1000]
    assert {option.type(typed, option) for option in large} == {1000}


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("audit rounds --last 1.000", "1.000 could be read two ways: write 1000 or 1"),
        ("audit rounds --last 1,5", "'1,5' is not a whole number"),
        ("doctor --patience nan", "'nan' is not a number"),
        ("console --idle-minutes nan", "'nan' is not a number"),
        ("console --idle-minutes 1,440.5", "1440.5 is not in the range"),
    ],
)
def test_a_doubtful_number_is_refused(words, message):
    done = in_process.tablectl(*words.split())
    assert done.returncode == 2
    assert message in done.stderr


def test_commands_that_serve_nothing_do_not_load_the_web_server():
    modules = ", ".join(f"controller.cli.{name}" for name in ("audit", "check", "floor", "staff"))
    program = f"import sys, {modules}; print({{'aiohttp', 'numpy'}} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"
