"""Connecting to the floor, without its secret ever reaching a message."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import psycopg
from psycopg import errors
from psycopg.conninfo import conninfo_to_dict

from controller.errors import BadInput, CheckFailed
from controller.floor.watched import Watched
from controller.stored.upgrades import FLOOR_MIGRATIONS, FromNewerRelease

Connection: TypeAlias = psycopg.Connection[tuple[Any, ...]]

# So that a server that has vanished is given up on, and not waited for.
_PATIENCE = {"connect_timeout": 10, "keepalives_idle": 10, "tcp_user_timeout": 30_000}
DEFAULTS = {**_PATIENCE, "fallback_application_name": "tablectl"}

NO_METERS = "this floor is too old to keep meters: run tablectl floor init"
NO_FLOOR = "this role finds no floor here, or one that is too old for this: run tablectl floor init"


class Unreachable(CheckFailed):
    """The database can't be used now. Trying again may work."""


@dataclass(frozen=True)
class Database:
    settings: dict[str, Any] = field(repr=False)

    @classmethod
    def at(cls, dsn: str) -> "Database":
        try:
            return cls(conninfo_to_dict(dsn))
        except psycopg.Error:  # its message quotes the text, password and all
            raise BadInput(
                "the DSN can't be read: write postgresql://user@host/database, or key=value pairs"
            ) from None

    def open(self, *, watched: bool = False) -> Connection:
        """A `watched` connection is for someone who is waiting, and gives up on a hung server."""
        settings = {**DEFAULTS, **self.settings}
        with explained():
            db = (Watched if watched else psycopg.Connection).connect(autocommit=True, **settings)
            if isinstance(db, Watched):
                db.watch(settings)
            # Whatever the server's default, a commit that we are told of must be on its disk, and
            # a table that has lost its power must not keep its connection for hours.
            db.execute(
                "SET search_path = floor; SET client_encoding = 'UTF8'; SET jit = off;"
                "SET tcp_keepalives_idle = 30; SET tcp_keepalives_interval = 10;"
                "SELECT set_config('synchronous_commit', 'local', false)"
                " WHERE current_setting('synchronous_commit') = 'off'"
            )
        return db

    @contextmanager
    def connect(self, *, watched: bool = False) -> Iterator[Connection]:
        with explained(), self.open(watched=watched) as db:
            yield db


def schema_version(db: Connection) -> int:
    """Refuses a floor that a newer release has migrated."""
    with explained():
        [(version,)] = db.execute("SELECT count(*) FROM floor.migrations")
    if version > len(FLOOR_MIGRATIONS):
        raise FromNewerRelease(f"the floor, at version {version},")
    return int(version)


def keeps(db: Connection, rows: str) -> bool:
    """Any role may ask. A floor that hasn't been migrated still takes records."""
    [(found,)] = db.execute("SELECT to_regclass(%s) IS NOT NULL", [f"floor.{rows}"])
    return bool(found)


def require_schema(db: Connection, rows: str, otherwise: str = NO_FLOOR) -> None:
    if not keeps(db, rows):
        raise CheckFailed(otherwise)


@contextmanager
def briefly(db: Connection, wait: str) -> Iterator[None]:
    """A transaction that tables may queue behind: it waits little for a lock, or for us."""
    with db.transaction():
        db.execute("SELECT set_config('lock_timeout', %s, true)", [wait])
        db.execute("SET LOCAL idle_in_transaction_session_timeout = '10s'")
        yield


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except (errors.InvalidSchemaName, errors.UndefinedTable):
        raise CheckFailed(NO_FLOOR) from None
    except errors.LockNotAvailable:
        raise Unreachable("the floor is busy, and nothing was changed: try again") from None
    except psycopg.Error as error:
        why = error.diag.message_primary or " ".join(str(error).split())
        if isinstance(error, psycopg.OperationalError):
            # A failed connection has no SQLSTATE: only its text shows that a server answered.
            what = "refused the connection" if "failed: FATAL:" in why else "can't be reached"
            raise Unreachable(f"the floor's database {what}: {why}") from None
        raise CheckFailed(f"the floor refused: {why}") from None
