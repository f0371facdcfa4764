import pytest

from tests.books.keeping import kept


@pytest.fixture
def pit(tmp_path):
    with kept(tmp_path / "state") as pit:
        yield pit
