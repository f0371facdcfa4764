"""Where a table's openings begin, in a line of logs."""

from controller.audit.searching.catalog import Catalog
from controller.audit.searching.succession import Line, Place

TRAY = "e.log = ? AND e.type = 'tray'"
OPENS, CLOSES = '%"do":"open_table"%', '%"do":"close_table"%'
_OPENERS = f"SELECT e.time, e.seq FROM notes e WHERE {TRAY} AND e.data LIKE ?"
_COUNT = f"""SELECT e.seq, e.data LIKE ? FROM notes e
    WHERE {TRAY} AND (e.data LIKE ? OR e.data LIKE ?) ORDER BY e.seq {{}} LIMIT 1"""


class Openers:
    """The opening counts that begin an opening. Those that don't are in `resuming`.

    A table that is restored from a backup may take itself for closed, and must then be opened
    before it deals. If its earlier log ended open, that count only resumes the same opening, since
    the tray and the drop box are the same.
    """

    def __init__(self, catalog: Catalog, line: Line) -> None:
        self._catalog, self.line = catalog, line
        self.resuming: set[Place] = set()
        was_open = False
        for turn, log in enumerate(line.logs if line.logs[1:] else ()):
            values = [OPENS, log, OPENS, CLOSES]
            for seq, opens in catalog.select(_COUNT.format("ASC"), values):
                if opens and was_open:
                    self.resuming.add(Place(turn, seq))
            for _, opens in catalog.select(_COUNT.format("DESC"), values):
                was_open = opens

    def during(self, since: str | None, until: str | None) -> set[Place]:
        """Those made in a period, and the one before."""
        found = self._find("e.time >= ? AND e.time < ?", since or "", until or "9")
        if since:
            found += sorted(self._find("e.time < ? ORDER BY e.time DESC LIMIT 1", since))[-1:]
        return {place for _, place in found}

    def next_two(self, at: Place, *, back: bool = False) -> list[Place]:
        """From a place on, or back."""
        sql = f"{_OPENERS} AND e.seq BETWEEN ? AND ? ORDER BY e.seq {'DESC' * back} LIMIT 3"
        line = self.line
        found = {
            Place(line.logs.index(log), seq)
            for log, *span in (line.spans(Place(0, 0), at) if back else line.spans(at, line.end))
            for _, seq in self._catalog.select(sql, [log, OPENS, *span])
        }
        return sorted(found - self.resuming, reverse=back)[:2]

    def _find(self, which: str, *values: object) -> list[tuple[str, Place]]:
        return [
            (time, place)
            for turn, log in enumerate(self.line.logs)
            for time, seq in self._catalog.select(f"{_OPENERS} AND {which}", [log, OPENS, *values])
            if (place := Place(turn, seq)) not in self.resuming
        ]
