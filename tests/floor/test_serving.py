"""Serving many tables: their DSNs, their connections, the locks they meet, and a failover."""

from contextlib import contextmanager

from psycopg.conninfo import conninfo_to_dict

from controller.audit.proving.source import StateSource
from controller.floor import admin
from controller.floor.database import Database
from tests import logs
from tests.books.keeping import kept
from tests.floor.linked import sql
from tests.floor.pair import pair
from tests.floor.test_floor import enrolled, following, push, stored
from tests.in_process import tablectl
from tests.waiting import until

IMPATIENT = "options='-c statement_timeout=5s'"  # so that a stall fails, and doesn't hang
MONTHS = "SELECT inhrelid::regclass::text FROM pg_inherits WHERE inhparent = 'segments'::regclass"


@contextmanager
def holding(dsn, statement):
    with Database.at(dsn).connect() as db, db.transaction():
        db.execute(statement)
        yield


def test_a_table_s_dsn_has_every_setting_but_the_admin_s_credentials(
    server, dsn, tmp_path, monkeypatch
):
    (services := tmp_path / "services").write_text("[casino]\nkeepalives_count=3\nuser=admin\n")
    for name, value in {"PGSERVICEFILE": services, "PGSSLROOTCERT": "/etc/ca.crt"}.items():
        monkeypatch.setenv(name, str(value))
    kept = {
        "host": f"/nowhere,{server.folder}",
        "port": "5433,5432",
        "dbname": conninfo_to_dict(dsn)["dbname"],
        "target_session_attrs": "read-write",
        "sslmode": "disable",
        "connect_timeout": "4",
    }
    own = "service=casino password=x sslcert=a.crt sslkey=a.key sslpassword=y passfile=/p"
    words = " ".join(f"{name}={value}" for name, value in kept.items())
    admins = Database.at(f"{words} {own} options='-c role=admin -c jit=off'")
    saved = conninfo_to_dict(admin.enroll(admins, "T1", "ab" * 32, None))
    assert len(saved.pop("password")) > 20
    inherited = {"keepalives_count": "3", "sslrootcert": "/etc/ca.crt", "options": "-c jit=off"}
    assert saved == kept | inherited | {"user": "tablectl_t1_abababab"}


def test_init_and_enroll_warn_when_there_are_more_tables_than_connections(dsn):
    def floor(*words):
        return tablectl("floor", *words, "--dsn", dsn)

    assert "has connections for 57 tables" in floor("init").stdout
    others = "SELECT 'T' || n, n::text, 'none' FROM generate_series(1, 56) n"
    sql(dsn, f"INSERT INTO logs (name, key, role) {others}")
    assert "WARNING" not in floor("enroll", "A", "--key", "a1" * 32).stderr
    for words in ["enroll", "B", "--key", "b1" * 32], ["init"]:
        assert "58 tables enrolled, and max_connections has room for 57" in floor(*words).stderr


def test_no_append_waits_for_a_reader_an_old_month_or_the_next_one(dsn, tmp_path):
    with kept(tmp_path, table="T1") as pit:
        pit.publish()
        own = f"{enrolled(dsn, pit.state, 'T1')} {IMPATIENT}"

        def deal():
            pit.deal()
            pit.publish()
            assert push(own, StateSource(pit.state))

        months = sorted(name for (name,) in sql(dsn, MONTHS))
        sql(dsn, f"DROP TABLE {', '.join(months)}")
        with holding(dsn, "SELECT FROM segments"):  # as verify and pg_dump do
            deal()
        assert (len(months), sorted(name for (name,) in sql(dsn, MONTHS))) == (2, months)

        sql(dsn, f"DROP TABLE {months[1]}")
        with holding(dsn, "ANALYZE segments"):
            deal()
        old = "PARTITION OF segments FOR VALUES FROM ('2020-01-01') TO ('2020-02-01')"
        sql(dsn, f"CREATE TABLE segments_2020_01 {old}")
        with holding(dsn, "LOCK segments_2020_01"):  # as while it is moved to another disk
            deal()
    with holding(dsn, "UPDATE logs SET seq = seq"):  # as in a long append
        admin.enroll(Database.at(f"{dsn} {IMPATIENT}"), "T2", "cd" * 32, None)


def test_a_migration_gives_way_and_names_who_is_in_it(bare_dsn, monkeypatch):
    with monkeypatch.context() as older:
        older.setattr(admin, "FLOOR_MIGRATIONS", admin.FLOOR_MIGRATIONS[:1])
        admin.migrate(Database.at(bare_dsn))
    monkeypatch.setattr(admin, "TRIES", 1)
    with holding(f"{bare_dsn} application_name=ledger", "SELECT FROM analysis.rounds"):
        refused = tablectl("floor", "init", "--dsn", f"{bare_dsn} {IMPATIENT}")
    assert (refused.returncode, "in use by ledger (pid" in refused.stderr) == (1, True)
    assert admin.migrate(Database.at(bare_dsn))[0] == 1


def test_a_shipper_sends_again_what_a_promoted_standby_missed(tmp_path, monkeypatch):
    with pair(tmp_path) as servers, kept(tmp_path / "state") as pit:
        monkeypatch.setenv("TABLECTL_DSN", servers.dsn)
        pit.publish()
        key, saved = logs.key_of(pit.state), tmp_path / "floor.dsn"
        assert "connections for 557 tables" in tablectl("floor", "init").stdout
        assert (
            "server.crt" in tablectl("floor", "enroll", "T1", "--key", key, "--save", saved).stderr
        )
        servers.catch_up()
        servers.cut_replication()
        pit.deal()
        pit.publish()
        with following(saved.read_text(), pit.state, tmp_path):
            until(lambda: stored(servers.dsn) == logs.lines_of(pit.state), 60)
            assert servers.fail_over() == len(logs.lines_of(pit.state))
            pit.deal()
            pit.publish()
            until(lambda: stored(servers.dsn) == logs.lines_of(pit.state), 60)
        assert "2 rounds verified" in tablectl("floor", "verify").stdout
