"""The tables' days, from the floor's copy."""

import json

from controller.audit.proving.source import StateSource
from controller.audit.searching.query import Search
from controller.floor.catalog import FloorCatalog
from controller.floor.database import Database
from controller.pit.reporting.report import report
from controller.pit.tray.days import days
from controller.pit.tray.openings import numbered
from controller.pit.tray.sheets import Sheets
from controller.poker.money import Currency
from tests.books.keeping import LOSES, kept
from tests.floor.test_floor import enrolled, push


def test_the_floor_adds_up_its_live_tables_in_each_currency(dsn, tmp_path, tablectl):
    euro = {"currency": Currency(symbol="€")}
    for table, setup in {"A": {}, "B": {}, "E": euro, "TRIAL": {"test": True}}.items():
        with kept(tmp_path / table, table=table, **{"test": False} | setup) as pit:
            for day in 1, 2:
                pit.at(f"2026-03-0{day} 08:00")
                pit.open()
                pit.does("buy_in", amount=100 * day)
                pit.deal(LOSES)
                pit.close(15 - 100 * day - (table == "B"))
            pit.publish()
        enrolled(dsn, pit.state, table)
        push(dsn, StateSource(pit.state))
    floor, second = FloorCatalog(Database.at(dsn)), Search(day="2026-03-02")
    floor.override_day(zone="UTC")
    found = days(floor, second)
    assert [(day["table"], day["day"], day["difference"]) for day in found] == [
        ("A", 2, "0.00"),
        ("B", 2, "-1.00"),
        ("E", 2, "0.00"),
    ]
    rows = report(floor, second, "day")
    assert [(row["currency"], row["drop"], row["win"]) for row in rows] == [
        ("$", "400.00", "29.00"),
        ("€", "200.00", "15.00"),
    ]
    assert "the tray is short" in Sheets(floor, numbered(floor, found[1]["log"], 2)).day_page()
    listed = tablectl("floor", "days", "--dsn", dsn, "--table", "trial", "--round", 2, "--json")
    assert [json.loads(listed.stdout)[key] for key in ("test", "day")] == [True, 2]


def test_a_floor_of_nothing_but_test_tables_shows_them(dsn, tmp_path, tablectl):
    with kept(tmp_path, table="TRIAL") as pit:
        pit.open()
        pit.publish()
    enrolled(dsn, pit.state, "TRIAL")
    push(dsn, StateSource(pit.state))
    [line] = tablectl("floor", "days", "--dsn", dsn, "--json").stdout.splitlines()
    assert json.loads(line)["test"]
