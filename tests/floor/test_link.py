"""The whole way of a linked meter: the real daemon, its shipper and PostgreSQL."""

import signal
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from controller.display.control import call
from controller.floor.messages import ROUTE
from tests.console import running_console, sign_in
from tests.floor.linked import GAME, add, cards_for, felt, shipper_of, sql
from tests.sign.felts import open_sign, sent_to_sign
from tests.simulation.linked_floor import MISHAPS, run_floor
from tests.waiting import until


@pytest.fixture
def linked_table(dsn, new_table):
    with ExitStack() as stack:

        def start(name="T1", **config):
            table = new_table(GAME, {"table": name, **config}, rules=felt(), seats=2)
            shipper = shipper_of(table, dsn)
            stack.callback(shipper.stop, signal.SIGKILL)
            shipper.start()
            return table

        yield start


def meter_at(table, amount):
    table.screen.wait(f"a meter of {amount}", lambda view: view["meters"][0]["amount"] == amount)


def test_a_share_won_while_the_database_hangs_is_paid_when_it_is_back(
    server, dsn, linked_table, page, tmp_path
):
    add(dsn)
    meter_at(table := linked_table(), "1000.00")
    open_sign(page, table)
    expect(page.locator(".meter")).to_contain_text("$1,000.00")
    table.chips(1, ante=5, jackpot=1)
    table.draw(cards_for("100%"))
    with server.hung():
        table.press()
        table.supervisor("resume")
        meter_at(table, None)
        expect(page.locator(".amount")).to_have_text("Please ask the dealer")
        assert "no link to the floor" in table.view["notices"][0]
        assert table.view["holds"][0]["rulings"][0] == "key_share"
    meter_at(table, "1000.05")
    expect(page.locator(".meter:not(.hit)")).to_contain_text("$1,000.05")
    assert table.view["seats"][0]["result"]["hand_over"] == {"jackpot": "1000.20"}
    table.press()
    until(lambda: sql(dsn, "SELECT state FROM claims") == [("paid",)])
    own = "SELECT count(*) FROM pg_stat_activity WHERE usename IN (SELECT role FROM logs)"
    assert sql(dsn, own) == [(1,)]
    with running_console(tmp_path, "floor", "serve", "--dsn", dsn) as port:
        sign_in(page, port)
        expect(page.locator(".pit .linked tbody")).to_have_text("MegaTest$1,000.05T1")


def test_a_share_keyed_while_the_database_hangs_is_booked_once_as_it_was_paid(
    server, dsn, linked_table
):
    add(dsn)
    meter_at(table := linked_table(), "1000.00")
    table.chips(1, ante=5, jackpot=1)
    table.draw(cards_for("25%"))
    with server.hung():
        table.press()
        meter_at(table, None)
        table.supervisor("key_share", seat=1, amount=260)
        assert table.view["seats"][0]["result"]["hand_over"] == {"jackpot": "260.00"}
        table.press()
    shares = "SELECT amount, keyed FROM bookings WHERE kind = 'share' AND NOT reversed"
    until(lambda: sql(dsn, "SELECT 1 FROM rounds"))
    assert sql(dsn, shares) == [(260, True)]


def test_twin_rounds_look_the_same_on_the_link_and_on_the_floor(dsn, linked_table):
    add(dsn)
    meter_at(table := linked_table(), "1000.00")
    names = sql(dsn, "SELECT tablename FROM pg_tables WHERE schemaname = 'floor'")

    def floor():
        still = (name for (name,) in names if name != "heartbeats")
        return {name: sql(dsn, f"SELECT t::text FROM {name} t ORDER BY 1") for name in still}

    def outside(number, cards):
        """All that is said, up to the key that turns the cards up."""
        until(lambda: len(sql(dsn, "SELECT 1 FROM rounds")) == number - 1)
        table.chips(1, ante=5, jackpot=1)
        table.chips(2, ante=5, jackpot=1)
        before, said = floor(), []
        for card in cards.split():
            table.draw(card)
            _, question = call(table.screen.port, ROUTE, None, table.state.link_token.read_text())
            assert question.pop("closed") == number - 1
            said.append((question, table.view["meters"], sent_to_sign(table)))
        beat = "SELECT status - 'round' FROM heartbeats WHERE status ->> 'step' = 'decide'"
        said.append(until(lambda: sql(dsn, f"{beat} AND status -> 'round' = '{number}'")))
        assert floor() == before
        table.supervisor("void")
        table.clear()
        table.press()
        return said

    assert outside(1, cards_for("100%", "10%")) == outside(2, cards_for(None, None))


def test_the_account_balances_through_every_mishap_and_a_kill_of_the_database():
    tally = run_floor(seed=1, tables=2, rounds=15, database_kills=1, mishap_chance=1)
    assert all(tally[mishap.__name__.replace("_", " ")] for mishap in MISHAPS)
    assert all(tally[what] for what in ("PostgreSQL kills", "of them keyed", "claims reversed"))
