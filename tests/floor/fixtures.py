"""One PostgreSQL for the session, and a database of its own for each test that asks."""

import itertools
from contextlib import contextmanager

import pytest

from controller.floor.admin import migrate
from controller.floor.database import Database
from hardware_sim import postgres
from tests.floor.linked import sql
from tests.tools import require

NUMBERS = itertools.count()


@pytest.fixture(scope="session")
def server():
    require(postgres.binaries(), postgres.HOW_TO_GET)
    with postgres.private_postgres() as running:
        # Tests kill the server but never its machine, so all that was written outlasts them.
        for setting in "fsync", "full_page_writes", "autovacuum":
            sql(running.dsn(), f"ALTER SYSTEM SET {setting} = off")
        sql(running.dsn(), "SELECT pg_reload_conf()")
        yield running


@contextmanager
def new_database(server, template="template1"):
    """Gives its name. Its many files are quick to remove only until they have reached the disk."""
    name = f"floor{next(NUMBERS)}"
    sql(server.dsn(), f"CREATE DATABASE {name} TEMPLATE {template}")
    yield name
    sql(server.dsn(), f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(scope="session")
def migrated(server):
    """The name of a database to copy."""
    with new_database(server) as name:
        migrate(Database.at(server.dsn(name)))
        yield name


@pytest.fixture
def bare_dsn(server):
    """An empty database, as its administrator."""
    with new_database(server) as name:
        yield server.dsn(name)


@pytest.fixture
def dsn(server, migrated):
    with new_database(server, migrated) as name:
        yield server.dsn(name)
