from tests.fuzz.commands import fuzz


def test_no_command_breaks_the_table_or_its_log():
    tally = fuzz(seed=1, amount=400)
    assert all(tally[f"commands in {phase}"] > 20 for phase in ("betting", "play", "showdown"))
    assert all(tally[f"commands answered {status}"] > 20 for status in (200, 400, 409))
