import pytest

from tests.books.keeping import kept
from tests.players.dealing import peeking


@pytest.fixture
def pit(tmp_path):
    with kept(tmp_path / "state") as pit:
        yield pit


@pytest.fixture(scope="session")
def peeked(tmp_path_factory):
    return peeking(tmp_path_factory.mktemp("peeked"))
