"""Creating the floor, and enrolling tables."""

import secrets
from importlib.resources import files

from psycopg import sql
from psycopg.conninfo import make_conninfo

from controller.errors import BadInput
from controller.floor.database import Connection, Database, schema_version
from controller.stored.upgrades import FLOOR_MIGRATIONS

# By the migration that brought them.
_TABLE_MAY_CALL = (
    "floor.own_log, floor.append, floor.beat, floor.raise_alarm",
    "floor.join_meter, floor.claim",
)


def migrate(database: Database) -> tuple[int, int]:
    """Bring the schema up to date, all or nothing. Returns its version before and after."""
    with database.connect() as db, db.transaction():
        db.execute("SELECT pg_advisory_xact_lock(hashtext('tablectl floor init'))")
        db.execute("CREATE SCHEMA IF NOT EXISTS floor")
        db.execute("CREATE TABLE IF NOT EXISTS floor.migrations (name text PRIMARY KEY)")
        before = schema_version(db)
        for name in FLOOR_MIGRATIONS[before:]:
            db.execute((files("controller.floor") / name).read_bytes())
            db.execute("INSERT INTO floor.migrations VALUES (%s)", [name])
    return before, len(FLOOR_MIGRATIONS)


def enroll(database: Database, table: str, key: str, replace: str | None) -> str:
    """Pin a table's key, and return the DSN of its role. Enrolling it again renews the password.

    `replace` is the reason for retiring the table's present key. That log stays, and is closed.
    """
    with database.connect() as db, db.transaction():
        schema_version(db)
        db.execute("LOCK floor.logs IN SHARE ROW EXCLUSIVE MODE")
        mine = "SELECT key, role FROM floor.logs WHERE name = %s AND retired IS NULL"
        old_key, role = db.execute(mine, [table]).fetchone() or (None, None)
        if old_key != key:
            for (owner,) in db.execute("SELECT name FROM floor.logs WHERE key = %s", [key]):
                raise BadInput(f"that key has been enrolled before, for table {owner}")
            if old_key:
                _retire(db, table, role, replace)
            role = f"tablectl_{table.lower()}_{key[:8]}"
            db.execute(
                "INSERT INTO floor.logs (name, key, role) VALUES (%s, %s, %s)", [table, key, role]
            )
        password = _make_role(db, role)
        where = {"host": db.info.host, "port": str(db.info.port), "dbname": db.info.dbname}
    tls = {name: value for name, value in database.settings.items() if name == "sslmode"}
    return make_conninfo("", **where, **tls, user=role, password=password)


def _retire(db: Connection, table: str, role: str, reason: str | None) -> None:
    if not reason:
        raise BadInput(
            f"table {table} is enrolled with another key. If its Pi or key has been replaced, "
            'add --replace "why"'
        )
    db.execute(
        "UPDATE floor.logs SET retired = now(), retired_why = %s WHERE role = %s", [reason, role]
    )
    db.execute(sql.SQL("ALTER ROLE {} NOLOGIN").format(sql.Identifier(role)))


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
    functions = sql.SQL(", ".join(_TABLE_MAY_CALL[: schema_version(db)]))
    db.execute(sql.SQL("GRANT EXECUTE ON FUNCTION {} TO {}").format(functions, name))
    return password
