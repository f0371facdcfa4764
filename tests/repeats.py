"""`make test` tries every kind of case, and leaves more of the same to `make test-repeats`."""

import pytest


def case(*values, repeats, id=None, marks=()):
    return pytest.param(*values, id=id, marks=[*marks, *[pytest.mark.repeats] * repeats])


# For a test that finds its own cases.
kinds_and_then_all = pytest.mark.parametrize(
    "every", [pytest.param(False, id="each kind"), case(True, id="every one", repeats=True)]
)
