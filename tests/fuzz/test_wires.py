from tests.fuzz.wires import fuzz


def test_bad_bytes_break_no_driver_and_no_log():
    tally = fuzz(seed=1, amount=300)
    assert tally["spoiled messages"] > 500
    assert tally["good cards read afterwards"] > 100
