"""The pit's books on the floor: its notes, its views, and the migration that brings them."""

import json
import lzma
import subprocess
from datetime import date, datetime
from decimal import Decimal

import pytest

from controller.audit.proving.chain import read_segments
from controller.audit.proving.source import BadLog, StateSource
from controller.audit.searching import rows
from controller.audit.searching.query import Search
from controller.audit.writing.journal_db import Mark
from controller.floor import admin, parcels
from controller.floor.catalog import FloorCatalog
from controller.floor.database import Database
from controller.pit.rating.cash import buy_ins
from controller.pit.tray.days import days
from controller.poker.money import Currency
from controller.table import inputs as i
from hardware_sim import postgres
from tests.books.keeping import LOSES, deal_a_share_and_envy, deal_a_toke_an_award_and_a_cap, kept
from tests.floor.linked import sql
from tests.floor.test_floor import enrolled, push
from tests.in_process import tablectl
from tests.pit import STUD, THREE_CARD, heads_up
from tests.releases.frozen import FIXTURES

AWKWARD = 'Zoë "王" 🂡 \\ \0 \ud800 ,"refused": "type":"tray" "data":{'


def ship(dsn, pit):
    pit.publish()
    push(enrolled(dsn, pit.state, pit.table.setup.table), StateSource(pit.state))


def analyst(dsn, query):
    return sql(f"{dsn} options='-c floor.tests=on -c role=tablectl_reader'", query)


def every_note(pit):
    for type in sorted(rows.NOTED - {"tray", "seated", "created"}):
        facts = {"digest": "d", "digest_changed": False, "lost_round": None, "seconds": 1e-7}
        pit.recorder.note(type, name=AWKWARD, **facts)
    pit.open()
    pit.does("seat_player", seat=1, player="77")
    pit.presence = True
    pit.chips(1, ante=5, blind=5)
    pit.does("stake", seat=1, spot="ante", amount=5)  # in good time, so it is no note
    heads_up(pit)
    pit.recorder.note("sign_in_failed", id=AWKWARD)
    assert pit.dealer("stake", seat=6, spot="ante", amount=5)  # refused
    pit.does("stake", seat=1, spot="play", amount=5)
    pit.press()
    heads_up(pit)
    assert pit.dealer("same_stakes") is None
    pit.press()


def python_notes(state):
    segments = read_segments(StateSource(state))
    return [note for segment in segments for note in rows.rows_of(segment)["notes"]]


@pytest.mark.parametrize("when", ["as they come", "from the release's shipper", "on migrating"])
def test_sql_picks_the_same_notes_as_python(bare_dsn, tmp_path, monkeypatch, when):
    database = Database.at(bare_dsn)
    with monkeypatch.context() as older, kept(tmp_path) as pit:
        if when == "on migrating":
            older.setattr(admin, "FLOOR_MIGRATIONS", admin.FLOOR_MIGRATIONS[:1])
        if when == "from the release's shipper":
            released = {
                name: rows.COLUMNS[name] for name in ("rounds", "seats", "events", "setups")
            }
            older.setattr(parcels, "COLUMNS", released)
        admin.migrate(database)
        every_note(pit)
        ship(bare_dsn, pit)
    admin.migrate(database)
    expected = python_notes(pit.state)
    assert {note[3] for note in expected} == {*rows.NOTED, "input"}
    keyed = [(note[2], json.loads(note[4])["do"]) for note in expected if note[3] == "input"]
    assert keyed == [(1, "stake"), (2, "same_stakes")]
    assert sql(bare_dsn, "SELECT seq, time, round, type, data FROM notes ORDER BY seq") == expected
    assert FloorCatalog(database).verify_log(1).rounds == 2


@pytest.mark.parametrize(
    "tampering",
    [
        "UPDATE notes SET data = replace(data, '10000.00', '9000.00')",
        "DELETE FROM notes WHERE type = 'tray'",
        "INSERT INTO notes SELECT log, seq + 1, time, round, type, data FROM notes WHERE seq = 1",
    ],
)
def test_verify_catches_a_changed_note(dsn, tmp_path, tampering):
    with kept(tmp_path) as pit:
        pit.open()
        ship(dsn, pit)
    catalog = FloorCatalog(Database.at(dsn))
    catalog.verify_log(1)
    sql(dsn, tampering)
    with pytest.raises(BadLog, match="search rows don't match"):
        catalog.verify_log(1)


def test_the_release_s_floor_verifies_as_it_is_asks_for_init_and_migrates(tmp_path):
    dump = lzma.decompress((FIXTURES / "0.1.0/floor.sql.xz").read_bytes())
    with postgres.private_postgres() as server:  # the dump brings its own roles
        dsn = server.dsn()
        load = [postgres.binaries() / "psql", "-qv", "ON_ERROR_STOP=1", dsn]
        subprocess.run(load, input=dump, check=True, capture_output=True)

        def floor(*words):
            return tablectl("floor", *words, "--dsn", dsn)

        before = floor("verify")
        assert (before.returncode, "rounds verified" in before.stdout) == (0, True)
        for command in "days", "players", "events":
            refused = floor(command, "--tests")
            assert (refused.returncode, "run tablectl floor init" in refused.stderr) == (1, True)
        assert floor("show", 1, "--log", 1).returncode == 0
        assert floor("init").returncode == 0
        assert floor("verify").stdout == before.stdout
        assert {"created", "started"} <= {type for (type,) in sql(dsn, "SELECT type FROM notes")}
        views = "SELECT viewname FROM pg_views WHERE schemaname = 'analysis'"
        counts = {
            view: analyst(dsn, f"SELECT count(v::text) FROM analysis.{view} v")[0][0]
            for (view,) in sql(dsn, views)
        }
        assert min(counts[view] for view in ("rounds", "rulings", "amendments")) > 0


def corrections_and_amendments(pit):
    pit.open(1000)
    pit.count("recount", 10_000)
    pit.does("seat_player", seat=1, player="77")
    pit.does("buy_in", seat=1, amount=5000)
    pit.does("strike", entry=3)
    pit.does("buy_in", seat=1, amount=500)
    pit.does("buy_in", amount=40)
    pit.does("fill", chips={100: 1}, slip="F1")
    pit.does("credit", chips={100: 3}, slip="C1")
    pit.deal()
    pit.close()
    pit.count("recount", 9500)
    pit.does("amend", round=1, seat=1, collect=1)
    pit.deal()
    pit.at("2026-03-02 05:00")
    pit.open(9500)
    pit.does("count_drop", amount=480)
    pit.does("amend", round=1, seat=1, pay=100)
    pit.at("2026-03-02 09:00")
    pit.deal(LOSES)


def unknown_stakes_a_lost_round_and_two_currencies(pit):
    pit.open()
    pit.does("seat_player", seat=1, player="77")
    pit.does("buy_in", seat=1, amount=250)
    pit.deal()
    pit.presence = True
    pit.deal(LOSES)
    pit.close(-2.5)
    pit.open()
    pit.deal(LOSES)
    pit.close()
    pit.open()
    pit.recorder.go_on_after_loss(Mark(seq=0, round=4), "set-aside", "9", "the card failed")
    pit.table = pit.recorder.table
    pit.close()
    pit.open()
    euros = pit.table.setup.model_copy(update={"currency": Currency(symbol="€")})
    pit.take(i.Configure, setup=euros)
    pit.deal()
    pit.close()


def a_toke_an_award_and_a_cap(pit):
    pit.open()
    deal_a_toke_an_award_and_a_cap(pit)
    pit.close(-51)


def a_share_and_envy(pit):
    pit.open()
    deal_a_share_and_envy(pit)
    pit.close(-988)


def an_overpayment(pit):
    pit.does("seat_player", seat=1, player="88")
    heads_up(pit)
    pit.chips(1, ante=10, play=10, blind=20)
    pit.chips(1, blind=12.5)
    pit.press()


def assert_the_days_agree(dsn):
    catalog = FloorCatalog(Database.at(dsn))
    expected = sorted(days(catalog, Search(tests=True)), key=lambda day: (day["log"], day["day"]))
    money = "opener fills credits drop closer win computed_win estimated_win difference buy_ins"
    readers = dict.fromkeys([*money.split(), "counted_drop"], Decimal)
    readers |= dict.fromkeys(["log", "day", "rounds", "unknown_stakes"], int)
    readers |= dict.fromkeys(["opened", "closed"], datetime.fromisoformat)
    readers |= {"gaming_day": date.fromisoformat, "currency": str, "hold": pytest.approx}
    columns = ", ".join(readers).replace("hold", "hold::float")
    found = analyst(dsn, f"SELECT {columns} FROM analysis.days ORDER BY log, day")
    assert [dict(zip(readers, row, strict=True)) for row in found] == [
        {key: None if day[key] is None else read(day[key]) for key, read in readers.items()}
        for day in expected
    ]
    return expected


def test_the_views_agree_with_the_books(dsn, tmp_path):
    jackpot = {"from": "stud-progressive", "stake": 1, "envy": {"royal_flush": 1000}}
    jackpot["meter"] = {"seed": 10_000, "contribution": "20%"}
    for table, story, *game in [
        ("T1", corrections_and_amendments),
        ("T2", unknown_stakes_a_lost_round_and_two_currencies),
        ("T3", a_toke_an_award_and_a_cap, THREE_CARD, {"max_payout": 50}),
        ("T4", a_share_and_envy, STUD, {"side_bets": {"jackpot": jackpot}}),
        ("T5", an_overpayment, "ultimate-holdem", {"check_payouts": True}),
    ]:
        with kept(tmp_path / table, *game, table=table) as pit:
            story(pit)
            ship(dsn, pit)

    catalog, expected = FloorCatalog(Database.at(dsn)), assert_the_days_agree(dsn)
    differences = [day["difference"] for day in expected]
    assert differences == ["197.50", *[None] * 5, "0.00", "0.00"]

    def view(query):
        return analyst(dsn, "SELECT {} FROM analysis.{} ORDER BY 1, 2".format(*query.split(" of ")))

    cash = view("player, gaming_day, amount, tables of buy_ins")
    day = date(2026, 3, 1)
    assert cash == [("77", day, 750, ["T1", "T2"]), (None, day, 40, ["T1"])]
    assert sum(each.amount for each in buy_ins(catalog, Search(tests=True))) == 790
    assert view("entry, kind, amount of tray_entries WHERE struck") == [(3, "buy_in", 5000)]
    assert view("round, adjustment, supervisor_id of amendments") == [(1, -1, "9"), (1, 100, "9")]
    assert view("table_name, round, adjustments of rounds WHERE adjustments <> 0") == [
        ("T1", 1, 99)
    ]
    assert view("table_name, round of rounds WHERE table_closed") == [("T1", 2)]
    assert view("round, kind, reason of rulings WHERE log = 4") == [(1, "resume", "story")]
    assert view("round, seat, player of players WHERE log = 2") == [(1, 1, "77"), (2, 1, "77")]
    assert view("wager, stake, net of tokes") == [("ante", 1, 1)]
    assert view("award, net of awards WHERE log = 3") == [("ante_bonus", 40)]
    assumed = view("wager, stake, net of assumed_stakes WHERE round = 2")
    assert assumed == [(wager, 5, -5) for wager in ("ante", "blind", "play")]
    wrong = view("spot, due, found, dealer_id, player of wrong_payouts WHERE spot = 'blind'")
    assert wrong == [("blind", Decimal("12.5"), 20, "1", "88")]
    assert sql(dsn, "SELECT * FROM analysis.days") == []  # they are test tables
