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
        yield running


@pytest.fixture
def bare_dsn(server):
    """An empty database, as its administrator."""
    name = f"floor{next(NUMBERS)}"
    with Database.at(server.dsn()).connect() as db:
        db.execute(f"CREATE DATABASE {name}")
    return server.dsn(name)


@pytest.fixture
def dsn(bare_dsn):
    migrate(Database.at(bare_dsn))
    return bare_dsn
