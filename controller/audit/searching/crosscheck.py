"""Seeing that an index, or a floor, holds exactly the rows that a log's records give."""

from itertools import islice

from controller.audit.searching.catalog import Catalog
from controller.audit.searching.rows import COLUMNS, Rows


class Crosscheck:
    """Of one log, up to record `last`. It is given the rows of each segment in turn."""

    def __init__(self, catalog: Catalog, log: int, last: int) -> None:
        self._stored = {
            name: catalog.stream(
                f"SELECT {', '.join(columns)} FROM {name} WHERE log = ? AND seq <= ? ORDER BY 1, 2",
                [log, last],
            )
            for name, columns in COLUMNS.items()
            if name != "setups" and catalog.keeps(name)
        }
        self._setups = set(catalog.select("SELECT id, setup FROM setups WHERE log = ?", [log]))
        self._right = True

    def compare(self, rows: Rows) -> None:
        self._right = (
            self._right
            and self._setups.issuperset(rows["setups"])
            and all(
                list(islice(stored, len(rows[name]))) == rows[name]
                for name, stored in self._stored.items()
            )
        )

    def passes(self) -> bool:
        """Once every segment has been compared."""
        return self._right and not any(next(rest, None) for rest in self._stored.values())
