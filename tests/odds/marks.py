import os

import pytest

slow = pytest.mark.skipif(not os.environ.get("ALL_ODDS"), reason="slow: run `make odds`")
together = pytest.mark.xdist_group("odds")  # they share the ranking of every hand
