"""The daemon's end of the link, with its clock and the floor's answers in the test's hands."""

import asyncio
from contextlib import ExitStack
from decimal import Decimal

import pytest

from controller.audit.writing.journal import Journal
from controller.audit.writing.recorder import Recorder
from controller.daemon.config import load_config
from controller.daemon.link import RISE_SECONDS, Link
from controller.daemon.loop import TableLoop
from controller.display.control import call
from controller.floor.messages import ROUTE, SILENT_SECONDS
from hardware_sim.bench import Layout, virtual_table
from tests.jackpots import NOTHING, ROYAL, jackpot_rules, meter, show_down
from tests.pit import STUD, Pit

RULES = jackpot_rules(meter={"linked": "Mega"})


class Linked(Pit):
    def __init__(self, config):
        super().__init__(recorder=Recorder(Journal(config.state), config.setup))
        self.loop, self.seconds = TableLoop(config, self.recorder), 0
        self.link = Link(self.loop, lambda: self.seconds)

    def run(self, work):
        async def on_the_loop():
            self.loop.flush()
            result = await work()
            self.loop.flush()
            return result

        result = asyncio.run(on_the_loop())
        self.table = self.recorder.table
        return result

    def ask(self):
        return self.run(self.link.question)

    def answer(self, amount, question=None, **more):
        question = question or self.ask()
        values = [{"offer": question["offers"][0], "amount": amount, "contribution": "0.2"}]
        self.run(lambda: self.link.hear({"closed": question["closed"], "values": values, **more}))
        return meter(self)

    def pass_time(self, seconds):
        async def second():
            self.link.drop_if_silent()

        self.seconds += seconds
        self.run(second)
        return meter(self)


@pytest.fixture
def pit():
    with ExitStack() as stack:
        bench = stack.enter_context(
            virtual_table(Layout(game=STUD, seats=7, rules=RULES), started=False)
        )
        config = load_config(bench.write_config())
        stack.enter_context(config.state.locked())
        pit = Linked(config)
        assert (meter(pit), pit.answer(50000)) == (None, "50000.00")
        yield pit


def test_silence_drops_the_link_and_an_answer_brings_it_back(pit):
    assert pit.pass_time(SILENT_SECONDS - 1) == pit.answer(50000) == "50000.00"
    assert pit.pass_time(SILENT_SECONDS - 1) == "50000.00"
    assert (pit.pass_time(1), pit.answer(50001)) == (None, "50001.00")


def test_a_rise_is_recorded_every_few_seconds_and_a_fall_at_once(pit):
    assert pit.answer(50001) == "50000.00"
    pit.pass_time(RISE_SECONDS)
    assert (pit.answer(50002), pit.answer(10000)) == ("50002.00", "10000.00")


def test_a_value_that_was_read_before_the_last_close_is_passed_over(pit):
    question = show_down(pit, NOTHING).ask()
    assert not pit.press()
    assert pit.answer(50000, question) == "50000.20"


def test_an_award_that_crosses_with_a_ruling_is_passed_over(pit):
    show_down(pit, ROYAL, NOTHING).supervisor("resume")
    question, award = pit.ask(), {"wager": "jackpot", "round": 1, "claim": 1, "shares": {1: 50000}}
    pit.supervisor("dead_hand", seat=1)
    pit.answer(10000, question, awards=[award])
    assert pit.table.round.showdown.claims["jackpot"].awarded is None


def test_a_claim_that_the_floor_refuses_can_be_keyed_and_the_screen_says_why(pit):
    show_down(pit, ROYAL, NOTHING).supervisor("resume")
    refused = {"wager": "jackpot", "round": 1, "claim": 1, "refusal": "round 1 is sealed"}
    assert pit.answer(50000, awards=[refused]) is None
    assert [*pit.loop.alerts.values()] == ["The Progressive is closed: round 1 is sealed"]
    assert not pit.supervisor("key_share", seat=1, amount=50000)
    assert not pit.press()
    assert (pit.answer(10000), pit.loop.alerts) == ("10000.00", {})


@pytest.mark.parametrize(
    ("keys", "limit"),
    [
        ({}, None),
        ({"test": False}, "218047.36"),
        ({"test": False, "favours_player": ["jackpot"]}, None),
    ],
)
def test_a_live_table_offers_to_join_only_up_to_the_seed_that_leaves_the_house_an_edge(keys, limit):
    with virtual_table(Layout(game=STUD, rules=RULES), started=False, **keys) as bench:
        config = load_config(bench.write_config())
        with config.state.locked():
            [offer] = Linked(config).ask()["offers"]
    assert offer["break_even"] == limit


def test_the_route_takes_the_shipper_s_token_alone_and_refuses_what_it_can_t_read(new_table):
    table = new_table(STUD, rules=RULES)
    path, port = table.state.link_token, table.screen.port
    token = path.read_text()
    [offer] = call(port, ROUTE, None, token)[1]["offers"]
    good = {"values": [{"offer": offer, "amount": "20000"}]}
    for other in "", table.screen.token(table.supervisor_badge):
        assert {call(port, ROUTE, body, other)[0] for body in (None, good)} == {403}
    for amount in "NaN", "-1", "1e400", "lots":
        assert call(port, ROUTE, {"values": [{"offer": offer, "amount": amount}]}, token)[0] == 400
    assert (path.stat().st_mode & 0o777, call(port, ROUTE, good, token)[0]) == (0o640, 200)
    assert Decimal(table.screen.catch_up()["meters"][0]["amount"]) == 20000
    table.stop()
    assert not path.exists()
