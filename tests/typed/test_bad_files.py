"""Paths that lead nowhere, and files with one bad line or far too much in them."""

import json

import pytest

from controller.errors import BadInput
from controller.files.text import MAX_CHARACTERS
from controller.games.calculator import settle_line
from tests.daemon.test_config import load
from tests.typed.test_amounts import HAND

GOOD = json.dumps(HAND | {"bets": {"ante": 5}})
NO_HOME = "~no-such-user/x"


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("/var/lib/tablectl", NO_HOME, r"line \d: state: '~no-such-user' is nobody's home"),
        ("driver: beetek", f"driver: barcode\n    codes: {NO_HOME}", "codes: .* nobody's home"),
        ("/var/lib/tablectl", '"a\\0b"', "state: .* can't be the path"),
        ("/var/lib/tablectl", "x" * 5000, "state: .* can't be the path"),
        ("seats: 7", "seats: " + "9" * 100_000, "seats: has too many digits"),
        ("flush: 7", "flush: " + "9" * 100_000, "flush: .* too long"),
    ],
    ids=range(6),
)
def test_a_config_is_refused_in_one_short_line(tmp_path, old, new, why):
    with pytest.raises(BadInput, match=why) as refusal:
        load(tmp_path, old, new)
    assert len(str(refusal.value)) < 400


def test_a_home_is_found_where_no_shell_has_looked_for_it(tmp_path, tablectl, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "hands.jsonl").write_text(GOOD)
    assert tablectl("settle", "~/hands.jsonl").returncode == 0
    for words in ("audit", "verify", f"--state={NO_HOME}"), ("odds", NO_HOME):
        refused = tablectl(*words)
        assert (refused.returncode, "nobody's home" in refused.stderr) == (2, True)
    for path in NO_HOME, "a\0b", "\ud800":
        with pytest.raises(BadInput, match=r"rules: .*(nobody's home|can't be the path)"):
            settle_line(json.dumps(HAND | {"bets": {"ante": 5}, "rules": path}), 1)


def test_each_bad_line_is_named_and_the_others_are_settled(tmp_path, tablectl):
    bad = {
        b"x" * (3 * MAX_CHARACTERS): "is over the limit",
        b'{"game": "\xff\xfe"}': "isn't UTF-8",
        GOOD.replace("5}", '5}, "currency": {"places": 1e999999999}').encode(): "too large",
        GOOD.replace("5}", "9" * 100_000 + "}").encode(): "too long",
        GOOD.replace("ante", "\\u001b[2J").encode(): r"'\x1b[2J'",
    }
    lines = [GOOD.encode(), *bad, GOOD.encode().ljust(MAX_CHARACTERS), b"x" * 2 * MAX_CHARACTERS]
    (path := tmp_path / "hands.jsonl").write_bytes(b"\n".join(lines))
    done = tablectl("settle", path, "--json")
    assert [json.loads(line)["round"] for line in done.stdout.splitlines()] == [1, 7]
    expected = [*enumerate(bad.values(), 2), (8, "is over the limit")]
    for said, (number, why) in zip(done.stderr.splitlines(), expected, strict=True):
        assert f"line {number}: " in said
        assert why in said
    assert done.returncode == 2
