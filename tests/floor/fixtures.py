"""One PostgreSQL for the session, and a database of its own for each test that asks."""

import itertools

import pytest

from controller.floor.admin import migrate
from controller.floor.database import Database
from hardware_sim import postgres
from tests.tools import require

NUMBERS = itertools.count()


@pytest.fixture(scope="session")
def server():
    require(postgres.binaries(), postgres.HOW_TO_GET)
    with postgres.private_postgres() as running:
        # Tests kill the server but never its machine, so all that was written outlasts them.
        with Database.at(running.dsn()).connect() as db:
            for setting in "fsync", "full_page_writes", "autovacuum":
                db.execute(f"ALTER SYSTEM SET {setting} = off")
            db.execute("SELECT pg_reload_conf()")
        yield running


def new_database(server, name=None, template="template1"):
    name = name or f"floor{next(NUMBERS)}"
    with Database.at(server.dsn()).connect() as db:
        db.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    return server.dsn(name)


@pytest.fixture(scope="session")
def migrated(server):
    """The name of a database to copy."""
    migrate(Database.at(new_database(server, "migrated")))
    return "migrated"


@pytest.fixture
def bare_dsn(server):
    """An empty database, as its administrator."""
    return new_database(server)


@pytest.fixture
def dsn(server, migrated):
    return new_database(server, template=migrated)
