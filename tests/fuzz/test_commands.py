import random
from collections import Counter

from controller import words
from hardware_sim.bench import Layout
from tests.fuzz.commands import Fuzzer, fuzz


def test_no_command_breaks_the_table_or_its_log():
    tally = fuzz(seed=1, amount=400)
    assert all(tally[f"commands in {phase}"] > 20 for phase in ("betting", "play", "showdown"))
    assert all(tally[f"commands answered {status}"] > 20 for status in (200, 400, 409))


def test_the_fuzzer_voids_a_round_that_it_has_made_too_full_to_hear_the_felt(new_table):
    table = new_table()
    table.chips(1, ante=5, blind=5)
    table.draw("Ah Kc")
    for cards in 42, 30, 52:  # the last passes both limits, so no loss of a device is recorded
        table.supervisor("missed_card", cards=cards)
    view = table.screen.catch_up()
    assert (view["alerts"], view["lost"]) == ([words.ONLY_A_VOID], [])
    Fuzzer(table, Layout(game=view["game"]).house(), random.Random(0), Counter()).play_on()
    assert table.screen.catch_up()["step"] == "betting"
