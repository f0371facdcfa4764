from importlib.resources import files

import pytest

from controller.daemon.config import load_config
from controller.errors import BadInput

SAMPLE = (files("controller.config") / "table.yaml").read_text()
MODBUS = (
    "  - {driver: modbus, name: rail, port: /dev/a, reads: amounts, spots: [unused]}\n\nnext_key"
)


def load(tmp_path, old="", new=""):
    assert old in SAMPLE
    (path := tmp_path / "table.yaml").write_text(SAMPLE.replace(old, new, 1))
    return load_config(path)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("ultimate-holdem", "Ultimate-Holdem"),
        ("driver: gpio", "driver: GPIO"),
        ("[ante, blind", "[ANTE, Blind"),
        ("confirm_payout: 2500", "confirm_payout: $2,500"),
        ("flush: 7", "flush: 7:1"),
        ("full_house: 8", "full_house: 08"),
    ],
)
def test_other_spellings_give_the_same_table(tmp_path, old, new):
    assert load(tmp_path, old, new).setup == load(tmp_path).setup


def test_a_config_too_large_to_record_is_refused(tmp_path):
    sites = ", ".join(f"'http://{'x' * 100}{n}'" for n in range(1000))
    with pytest.raises(BadInput, match="over 64 KiB"):
        load(tmp_path, "seats: 7", f"display: {{framed_by: [{sites}]}}")


@pytest.mark.parametrize(
    ("old", "new", "at", "message"),
    [
        ("seats: 7", "seets: 7", "seets", "unknown key; did you mean seats?"),
        ("# chips: [500,", "chips: [0,", "chips:", "worth nothing"),
        ("# chips: [500,", "chips: [0.001,", "chips:", "decimal places"),
        ("  confirm_payout", "  check_payouts: true\n  confirm_payout", "sensors:", "needs them"),
        ("symbol: $", 'symbol: "\\e[2J"', "currency: {sym", "should be printable"),
        ("seats: 7", "seats: 8", "seats", "less than or equal to 7"),
        ("seats: 7", "seats: seven", "seats", "should be a whole number, not 'seven'"),
        ("table: T1", "table: T 1", "table:", "letters, digits"),
        ("ultimate-holdem", "ultimate-holdum", "game", "did you mean ultimate-holdem?"),
        ("confirm_payout", "confirm_payot", "confirm_payot", "did you mean confirm_payout?"),
        ("max: 500", "max: 1", "limits", "min is above max"),
        ("straight: 4", "straight: 40", "straight: 40", "pays more than flush"),
        ("straight: 4", "straight: 4 on 1", "4 on 1", "is not odds"),
        ("        full_house: 8\n", "", "pays:", "but not full_house"),
        ("pocket_aces_plus:", "pocket_aces:", "pocket_aces:", "did you mean pocket_aces_plus?"),
        ("driver: beetek", "driver: betek", "betek", "did you mean beetek?"),
        ("/dev/serial", "spy:///dev/serial", "spy", "not a pyserial URL that a table can use"),
        (
            "pin: 26",
            "pin: 13",
            "next_key",
            "used by both the sensor bank's data line and the NEXT key",
        ),
        (", pocket_aces_plus]", "]", "sensors:", "no sensor for 1.pocket_aces_plus"),
        ("[ante, blind", "[ante, ante, blind", "wagers:", "1.ante already has an input"),
        ("[1, 0, 1, 1, 0]", "[1, 1]", "check:", "a broken chain from an empty table"),
        ("\nnext_key", MODBUS.replace("name: rail, ", ""), "modbus", "give each device a name"),
        ("\nnext_key", MODBUS.replace("unused", "8.ante"), "modbus", "there is no seat 8"),
        ("\nnext_key", MODBUS.replace("amounts", "amounts, scale: 0"), "modbus", "scale"),
    ],
)
def test_a_mistake_is_named_with_its_line_and_its_fix(tmp_path, old, new, at, message):
    lines = SAMPLE.replace(old, new, 1).splitlines()
    line = next(n for n, text in enumerate(lines, 1) if at in text.split("#")[0])
    with pytest.raises(BadInput) as refused:
        load(tmp_path, old, new)
    assert f"table.yaml, line {line}: " in str(refused.value)
    assert message in str(refused.value)


def test_a_live_table_must_state_its_side_bets_and_a_test_table_need_not(tmp_path):
    stated = SAMPLE[SAMPLE.index("    pocket_aces_plus:") : SAMPLE.index("readers:")]
    with pytest.raises(BadInput, match="pocket_aces_plus: is missing: a live table states"):
        load(tmp_path, stated, "")
    assert load(tmp_path, stated, "test: true\n").setup.test


def test_a_live_table_refuses_a_side_bet_that_favours_the_player_unless_that_is_meant(tmp_path):
    with pytest.raises(BadInput, match=r"gives the player an edge of 5\.43%"):
        load(tmp_path, "pair: 4\n", "pair: 6\n")
    assert load(
        tmp_path, "pair: 4\n", "pair: 6\nfavours_player: [pocket_aces_plus]\n"
    ).keys.favours_player
