"""Names, amounts and times in a search: on a table's index, on the floor, and through each door."""

import json
import unicodedata
from datetime import datetime, timedelta
from decimal import Decimal
from urllib.parse import urlencode

import pytest

from controller.audit.proving.source import StateSource
from controller.audit.searching.calendar import Calendar
from controller.audit.searching.query import Search
from controller.errors import BadInput
from controller.floor.catalog import FloorCatalog
from controller.floor.database import Database
from controller.pit.tray.days import days
from controller.poker.money import Currency
from controller.surveillance.access import AccessLog
from controller.table import inputs as i
from controller.table.setup import GamingDay
from controller.table.values import Person
from tests.books.keeping import WINS, kept
from tests.console import Client, running_console
from tests.floor.test_floor import enrolled, push
from tests.floor.test_pit import analyst
from tests.typed.forms import AMOUNTS, KORUNA, NOT_AMOUNTS

NAMES = {
    "Dvořák": ["dvorak", "DVOŘÁK", unicodedata.normalize("NFD", "Dvořák")],
    unicodedata.normalize("NFD", "Nováková"): ["NOVÁKOVÁ", "novakova"],
    "Łukasz Sørli": ["lukasz  sorli", "ŁUKASZ", "SØRLI"],
    "Weiß": ["weiss", "WEI\u1e9e"],
    "Ærø O\u2019Day": ["aero o'day"],
    "Y\u0131ld\u0131z İz": ["YILDIZ IZ"],
    "Ёлкин": ["ЕЛКИН"],
}
PRAGUE = GamingDay(zone="Europe/Prague", starts="02:30")


def dealt(folder, table="A", **currency):
    """Each dealer deals one round, an hour after the last, and seat 1 wins 17.50."""
    setup = {"test": False, "gaming_day": PRAGUE, "currency": Currency(**currency or KORUNA)}
    with kept(folder / table, table=table, **setup) as pit:
        pit.open()
        for n, name in enumerate(NAMES):
            pit.at(f"2026-11-03 {12 + n}:30")
            pit.take(i.SignIn, dealer=Person(str(n), name))
            pit.deal(WINS)
        return pit.state, pit.index()


def on_floor(dsn, state, table="A"):
    enrolled(dsn, state, table)
    push(dsn, StateSource(state))
    return FloorCatalog(Database.at(dsn))


def rounds(catalog, **typed):
    return [found.round for found in catalog.find(Search(**typed))]


@pytest.fixture(params=["table", "floor"])
def catalog(request, tmp_path):
    state, index = dealt(tmp_path)
    return index if request.param == "table" else on_floor(request.getfixturevalue("dsn"), state)


def test_names_times_and_amounts_read_alike_on_a_table_and_on_the_floor(catalog):
    for round, forms in enumerate(NAMES.values(), 1):
        for typed in forms:
            assert rounds(catalog, dealer=typed) == [round], typed
    assert rounds(catalog, dealer="dvorakova") == rounds(catalog, dealer="%") == []
    assert rounds(catalog, at="3. 11. 2026 15:00-17:00") == [3, 4]
    assert rounds(catalog, at="3. 11. 2026 3:30\u202fPM") == [3]
    for typed, amount in AMOUNTS.items():
        assert Search(min_win=typed).min_win == amount
        assert bool(rounds(catalog, min_win=typed)) == (amount <= Decimal("17.50")), typed
    for typed, why in NOT_AMOUNTS.items():
        with pytest.raises(ValueError, match=why):
            rounds(catalog, min_win=typed)


def test_on_a_floor_a_sign_picks_the_tables_of_that_currency(dsn, tmp_path):
    on_floor(dsn, dealt(tmp_path)[0])
    floor = on_floor(dsn, dealt(tmp_path, "B", symbol="KD", places=3)[0], "B")
    for typed, tables in ("1,50", "AB"), ("1,50 Kč", "A"), ("KD 1.500", "B"):
        assert {found.table for found in floor.find(Search(min_win=typed))} == set(tables)
    assert [day["table"] for day in days(floor, Search(min_win="1 Kč"))] == ["A"]
    with pytest.raises(BadInput, match="two ways"):
        rounds(floor, min_win="1.500")


def test_the_commands_and_the_console_read_the_same(tmp_path, tablectl):
    state, _ = dealt(tmp_path)
    asked = {"dealer": "dvorak", "day": "3. 11. 2026", "min_win": "7,50 Kč"}
    options = [f"--{name.replace('_', '-')}={typed}" for name, typed in asked.items()]
    found = tablectl("audit", "rounds", "--state", state.root, "--json", *options)
    assert json.loads(found.stdout)["round"] == 1
    with running_console(tmp_path, "console", "--state", state.root) as port:
        ask = Client(port).sign_in()
        assert len(json.loads(ask(f"rounds?{urlencode(asked)}")[1])["rounds"]) == 1
        for route in "rounds", "report", "players":
            for name, typed, why in ("min_win", "1.000", b"two ways"), ("at", "9pm EST", b"EST"):
                status, answer, _ = ask(f"{route}?{urlencode({name: typed})}")
                assert (status, why in answer) == (400, True), (route, name)


def test_the_access_log_finds_a_user_without_accents(tmp_path):
    entry = {"time": "2026-11-03T12:00:00.000Z", "user": "eye", "name": "Dvořák"}
    entry |= {"address": "", "did": "searched", "what": "", "console": ""}
    (path := tmp_path / "access.jsonl").write_text(json.dumps(entry) + "\n")
    found = AccessLog(path).newest("DVORAK", Search(), Calendar(PRAGUE))
    assert [each["name"] for _, each in found] == ["Dvořák"]


def test_the_floor_s_meters_take_amounts_as_a_table_does(dsn, tablectl):
    def meter(*words):
        return tablectl("floor", "meter", *words, "--dsn", dsn)

    assert "two ways" in meter("add", "Mega", "--seed", "10.000", "--contribution", "2%").stderr
    assert "leave off 'k'" in meter("add", "Mega", "--seed", "10k", "--contribution", "2%").stderr
    assert (
        "at 10,000." in meter("add", "Mega", "--seed", "10 000 €", "--contribution", "2,5%").stdout
    )
    assert (
        "at 11355.90" in meter("set", "Mega", "--amount", "11.355,90", "--reason", "Moved").stdout
    )


def test_the_analysts_gaming_day_is_the_reports_own(dsn, tmp_path):
    with kept(tmp_path, table="A", test=False, gaming_day=PRAGUE) as pit:
        for night in "2026-03-29", "2026-10-25":
            for minutes in range(0, 150, 20):
                pit.at(datetime.fromisoformat(f"{night} 00:00") + timedelta(minutes=minutes))
                pit.open()
                pit.deal()
                pit.close()
        pit.publish()
    on_floor(dsn, pit.state)
    for query in (
        "time, gaming_day FROM analysis.tray_entries",
        "opened, gaming_day FROM analysis.days",
    ):
        times, dates = zip(*analyst(dsn, f"SELECT {query} ORDER BY 1"), strict=True)
        assert list(dates) == sorted(dates) == [Calendar(PRAGUE).day_of(str(t)) for t in times]
        assert len(set(dates)) == 4
