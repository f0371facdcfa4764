"""Players, cash and slips, followed across a floor."""

import lzma
import subprocess

import psycopg
import pytest

from controller.audit.searching.query import Search
from controller.floor.admin import migrate
from controller.floor.catalog import FloorCatalog
from controller.floor.database import Database
from controller.pit.exceptions.listing import exceptions
from controller.pit.rating.cash import CashAround
from controller.pit.rating.players import players
from hardware_sim import postgres
from tests.books.keeping import kept
from tests.players.dealing import columns, deal, json_lines, ship
from tests.protection.logs import indexed
from tests.releases.frozen import RELEASES, thaw
from tests.tools import require

RULES = {"report_cash": 10_000}


def buys(pit, time, card, amount):
    pit.at(time)
    pit.does("seat_player", seat=1, player=card)
    pit.does("buy_in", seat=1, amount=amount)


@pytest.fixture
def floor(dsn, tmp_path):
    with (
        kept(tmp_path / "1", rules=RULES, table="T1", test=False) as first,
        kept(tmp_path / "2", table="T2", test=False) as second,
        kept(tmp_path / "3", rules=RULES, table="TRAIN") as training,
    ):
        first.open()
        second.open()
        buys(first, "2026-03-01 20:00", "11", 6000)
        deal(first, 1)
        buys(first, "2026-03-01 21:00", "22", 6000)
        buys(first, "2026-03-01 22:00", "33", 6000)
        buys(first, "2026-03-01 23:00", "44", 6000)
        first.does("fill", chips={5: 1}, slip="F-1")
        buys(training, "2026-03-01 23:30", "22", 9000)
        buys(second, "2026-03-02 02:00", "11", 4000.5)
        deal(second, 1)
        second.does("fill", chips={5: 1}, slip="F-1")
        buys(second, "2026-03-02 03:00", "22", 4000)  # which reaches the limit, and no more
        buys(second, "2026-03-02 04:00", "33", 6000)
        second.does("strike", entry=5)
        buys(second, "2026-03-02 06:01", "44", 6000)  # the next gaming day
        for pit in first, second, training:
            ship(dsn, pit)
    return FloorCatalog(Database.at(dsn))


def test_a_card_s_cash_is_added_up_over_its_gaming_day(floor):
    passed = [("11", "2026-03-01", "10000.50", ["T1", "T2"], "2026-03-02T02:00:00.000Z")]
    for search in Search(), Search(table="T1"), Search(since="2026-03-02 01:00"):
        found = CashAround(floor, search).reportable()
        assert columns(found, "player", "gaming_day", "amount", "tables", "time") == passed
    assert CashAround(floor, Search(day="2026-03-02")).reportable() == []


def test_the_floor_s_commands_follow_a_card_and_a_slip(floor, dsn, tablectl):
    kinds = "--kind", "reportable_cash", "--kind", "slip_twice"
    cash, slip = json_lines(tablectl("floor", "events", "--dsn", dsn, *kinds, "--json"))
    assert cash["text"] == (
        "Card 11 bought in for $10,000.50 at T1 and T2 in the gaming day of 2026-03-01, "
        "over $10,000.00"
    )
    assert slip["table"] == "T2"
    assert slip["text"].startswith("Slip F-1 was already taken at T1")
    [card] = json_lines(tablectl("floor", "players", "--dsn", dsn, "--card", 11, "--json"))
    assert (card["tables"], card["rounds"], card["net"]) == (["T1", "T2"], 2, "35.00")
    [there] = players(floor, Search(table="T2", hand="flush"))
    assert (there["rounds"], there["buy_ins"], there["rounds_judged"]) == (1, "4000.50", 2)
    assert columns(exceptions(floor, Search(table="T1", dealer="test")), "kind") == [
        "fill",
        "reportable_cash",
    ]


def test_cash_keyed_before_its_card_follows_the_card_across_tables(dsn, tmp_path):
    for table in "T1", "T2":
        with kept(tmp_path / table, rules=RULES, table=table, test=False) as pit:
            pit.does("buy_in", seat=1, amount=6000)
            pit.does("seat_player", seat=1, player="11")
            deal(pit, 1)
            ship(dsn, pit)
    found = CashAround(FloorCatalog(Database.at(dsn)), Search()).reportable()
    assert columns(found, "player", "amount") == [("11", "12000.00")]
    with psycopg.connect(dsn) as analyst:
        rows = analyst.execute("SELECT player, amount FROM analysis.buy_ins").fetchall()
    assert rows == [("11", 12000)]


def test_cash_is_reported_before_any_round_has_been_dealt(tmp_path, dsn):
    with kept(tmp_path, rules=RULES, test=False) as pit:
        buys(pit, "2026-03-01 20:00", "11", 10_001)
        ship(dsn, pit)
        for catalog in pit.index(), FloorCatalog(Database.at(dsn)):
            assert columns(CashAround(catalog, Search()).reportable(), "amount") == ["10001.00"]
            assert len(exceptions(catalog, Search())) == 1  # the table's own incident


def test_the_first_release_s_floor_lists_what_its_tables_do(tmp_path):
    dump = lzma.decompress((RELEASES[0] / "floor.sql.xz").read_bytes())
    frozen = thaw(RELEASES[0] / "ultimate-holdem.tar.xz", tmp_path)
    names, search = ("seq", "time", "kind", "round", "by", "text"), Search(table=frozen.table)
    own = columns(exceptions(indexed(frozen.state.root)[0], search), *names)
    assert len(own) > 20
    psql = require(postgres.binaries(), postgres.HOW_TO_GET) / "psql"
    with postgres.private_postgres() as server:  # the dump makes its own roles
        subprocess.run([psql, "-qv", "ON_ERROR_STOP=1", server.dsn()], input=dump, check=True)
        migrate(database := Database.at(server.dsn()))
        floor = FloorCatalog(database)
        assert columns(exceptions(floor, search), *names)[-len(own) :] == own
        assert sum(columns(players(floor, search), "rounds")) > 20
