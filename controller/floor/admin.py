"""Creating the floor, and enrolling tables. Neither keeps a shipper waiting for long."""

import secrets
import time
from collections.abc import Iterator
from fnmatch import fnmatch
from importlib.resources import files

from psycopg import errors, sql

from controller.errors import BadInput, listed
from controller.floor.database import (
    Connection,
    Database,
    Unreachable,
    briefly,
    require_schema,
    schema_version,
)
from controller.floor.dsn import dsn_for
from controller.stored.upgrades import FLOOR_MIGRATIONS

# By the migration that brought them.
_TABLE_MAY_CALL = (
    ("own_log", "append", "beat", "raise_alarm"),
    ("join_meter", "claim"),
    (),
    ("logs_of", "holes_in", "contradicts", "last_round"),
)
_ONE_AT_A_TIME = "SELECT pg_advisory_xact_lock(hashtext('tablectl floor init'))"
_HOLDERS = """
    SELECT DISTINCT format('%s (pid %s)', coalesce(nullif(application_name, ''), usename), pid)
    FROM pg_locks JOIN pg_stat_activity USING (pid) JOIN pg_class c ON c.oid = relation
    WHERE datname = current_database() AND relnamespace::regnamespace::text IN ('floor', 'analysis')
        AND coalesce(xact_start < now() - interval '0.4s', true) LIMIT 5"""

TRIES, REST_SECONDS = 5, 1.0  # of a migration, between which shippers catch up
SPARE_CONNECTIONS = 40  # for a console, `floor verify`, a backup and a few analysts


def migrate(database: Database) -> tuple[int, int]:
    """Bring the schema up to date, all or nothing. Returns its version before and after."""
    with database.connect() as db:
        for rest in [0] + [REST_SECONDS] * (TRIES - 1):
            time.sleep(rest)
            try:
                return _migrate(db), len(FLOOR_MIGRATIONS)
            except errors.LockNotAvailable:
                holders = [name for (name,) in db.execute(_HOLDERS)]
    raise Unreachable(
        f"the floor is in use by {listed(holders) or 'another session'}, and waiting would hold "
        "up the tables. Nothing was changed: run floor init again when that has finished"
    )


def _migrate(db: Connection) -> int:
    with briefly(db, "500ms"):  # less than `deadlock_timeout`, so that it is we who give way
        db.execute(_ONE_AT_A_TIME)
        db.execute("CREATE SCHEMA IF NOT EXISTS floor")
        db.execute("CREATE TABLE IF NOT EXISTS floor.migrations (name text PRIMARY KEY)")
        before = schema_version(db)
        for name in FLOOR_MIGRATIONS[before:]:
            for script in sorted(files("controller.floor").iterdir(), key=str):
                if fnmatch(script.name, name):
                    db.execute(script.read_bytes())
            db.execute("INSERT INTO floor.migrations VALUES (%s)", [name])
    return before


def room_for_tables(database: Database) -> tuple[int, int]:
    """How many tables are enrolled, and how many the server has connections for."""
    with database.connect() as db:
        [(enrolled, connections)] = db.execute(
            """SELECT count(*), current_setting('max_connections')::int - (
                SELECT sum(setting::int) FROM pg_settings WHERE name LIKE '%reserved_connections')
            FROM floor.logs WHERE retired IS NULL"""
        )
    return enrolled, max(connections - SPARE_CONNECTIONS, 0)


def enroll(
    database: Database, table: str, key: str, replace: str | None, *, restored: bool = False
) -> str:
    """Pin a table's key, and return the DSN of its role. Enrolling it again renews the password.

    `replace` is the reason for retiring the table's present key. That log stays, and is closed.
    A `restored` table keeps its earlier roles: its spare may have one, and a dead Pi may wake.
    """
    with database.connect() as db, briefly(db, "10s"):
        schema_version(db)
        if restored:
            require_schema(db, "successions")
        db.execute(_ONE_AT_A_TIME)
        known = "SELECT name, role, retired IS NULL FROM floor.logs WHERE key = %s"
        owner, role, in_use = db.execute(known, [key]).fetchone() or (None, None, False)
        if owner and not (owner == table and in_use):
            raise BadInput(f"that key has been enrolled before, for table {owner}")
        role = role or _add_log(db, table, key, replace, restored=restored)
        for other in () if restored else list(_other_roles(db, table, role)):
            db.execute(sql.SQL("ALTER ROLE {} NOLOGIN").format(sql.Identifier(other)))
        return dsn_for(database, db, role, _make_role(db, role))


def _add_log(db: Connection, table: str, key: str, why: str | None, *, restored: bool) -> str:
    role = f"tablectl_{table.lower()}_{key[:8]}"
    # A table that was restored twice may have a log in between, which the floor never saw in use.
    follower = """SELECT l.enrolled FROM floor.successions s JOIN floor.logs l USING (log)
        WHERE s.name = %s AND s.follows_key = %s"""
    since = restored and db.execute(follower, [table, key]).fetchone()
    why = why or ("a spare took over" if restored else None)
    if not since:
        _retire(db, table, why)
    db.execute(
        "INSERT INTO floor.logs (name, key, role, retired, retired_why) VALUES (%s,%s,%s,%s,%s)",
        [table, key, role, *((*since, why) if since else (None, None))],
    )
    db.execute("DELETE FROM alarms WHERE kind = 'not_enrolled' AND strpos(text, %s) > 0", [key])
    return role


def _retire(db: Connection, table: str, why: str | None) -> None:
    retire = """UPDATE floor.logs SET retired = now(), retired_why = %s
        WHERE name = %s AND retired IS NULL"""
    if db.execute(retire, [why, table]).rowcount and not why:
        raise BadInput(
            f"table {table} is enrolled with another key. If it was restored from a backup, add "
            '--restored. If its Pi or key has been replaced otherwise, add --replace "why"'
        )


def _other_roles(db: Connection, table: str, role: str) -> Iterator[str]:
    others = """SELECT role FROM floor.logs JOIN pg_roles ON rolname = role
        WHERE name = %s AND role <> %s AND rolcanlogin"""
    return (other for (other,) in db.execute(others, [table, role]))


def _make_role(db: Connection, role: str) -> str:
    password, name = secrets.token_urlsafe(24), sql.Identifier(role)
    # Hashed here, so that the server's own log can't hold it either.
    hashed = db.pgconn.encrypt_password(password.encode(), role.encode(), b"scram-sha-256").decode()
    exists = db.execute("SELECT FROM pg_roles WHERE rolname = %s", [role]).rowcount
    verb = sql.SQL("ALTER" if exists else "CREATE")
    db.execute(
        sql.SQL("{} ROLE {} LOGIN CONNECTION LIMIT 8 PASSWORD {}").format(verb, name, hashed)
    )
    db.execute(sql.SQL("GRANT USAGE ON SCHEMA floor TO {}").format(name))
    allowed = (each for some in _TABLE_MAY_CALL[: schema_version(db)] for each in some)
    functions = sql.SQL(", ").join(sql.Identifier("floor", each) for each in allowed)
    db.execute(sql.SQL("GRANT EXECUTE ON FUNCTION {} TO {}").format(functions, name))
    return password
