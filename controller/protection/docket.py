"""A catalog's rounds, each judged once. It needs NumPy."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from functools import cache

from controller.audit.proving.chain import understanding
from controller.audit.searching.catalog import Catalog, Found
from controller.protection.judging import game_of, judge_batches
from controller.protection.played import Played, read_round
from controller.protection.verdicts import Entry, Judged, Verdicts

BATCH = 100
MANY = 1500  # rounds, from which other processes are worth their start-up


class Docket:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog, self._verdicts = catalog, Verdicts()
        self._setup = cache(self._read_setup)
        self._altered: set[str] = set()  # no verdict is kept for these: they may be put right

    def judge(self, rounds: Sequence[Found], progress: Callable[[float], None]) -> None:
        keys = self._keys()
        named = {_name(keys, found): found for found in rounds}
        self._forget_replaced(named, keys)
        known = self._verdicts.seals(list(named))
        new = [(name, found) for name, found in named.items() if name not in known]
        new.sort(key=lambda each: each[1].setup)  # since best play is prepared for each in turn
        parts = [new[start : start + BATCH] for start in range(0, len(new), BATCH)]
        seals: dict[str, str] = {}
        batches = (list(self._read(part, seals)) for part in parts)
        judged = judge_batches(batches, many=len(new) >= MANY)
        for done, (part, verdicts) in enumerate(zip(parts, judged, strict=True), 1):
            self._verdicts.put(
                Entry(name, keys[found.log], seals.pop(name), each)
                for (name, found), each in zip(part, verdicts, strict=True)
                if name in seals
            )
            progress(done / len(parts))

    def judged(self, rounds: Sequence[Found]) -> list[Judged]:
        keys = self._keys()
        names = [_name(keys, found) for found in rounds]
        known = self._verdicts.get(names)
        while set(names) - known.keys() - self._altered:
            self.judge(rounds, lambda _: None)
            known = self._verdicts.get(names)
        return [
            known.get(name) or Judged(game_of(self._setup(found.setup)).name, None, {})
            for name, found in zip(names, rounds, strict=True)
        ]

    def _read(
        self, part: list[tuple[str, Found]], seals: dict[str, str]
    ) -> Iterator[tuple[str, Played | None]]:
        for name, found in part:
            setup, played = self._setup(found.setup), None
            if segment := self._catalog.segment_if_good(found.log, found.seq):
                seals[name] = segment.seal.hash
                with understanding(segment):
                    played = read_round(game_of(setup), segment.records)
            else:
                self._altered.add(name)
            yield setup, played

    def _forget_replaced(self, named: dict[str, Found], keys: dict[int, str]) -> None:
        """A seal's hash covers all that came before it, so a log's newest speaks for the rest."""
        seals = self._verdicts.seals(list(named))
        newest = {named[name].log: name for name in sorted(seals, key=lambda n: named[n].seq)}
        for log, name in newest.items():
            segment = self._catalog.segment_if_good(log, named[name].seq)
            if segment and segment.seal.hash != seals[name]:
                self._verdicts.forget(keys[log])

    def _keys(self) -> dict[int, str]:
        return dict(self._catalog.select("SELECT log, key FROM logs"))

    def _read_setup(self, id: str) -> str:
        [(text,)] = self._catalog.select("SELECT setup FROM setups WHERE id = ? LIMIT 1", [id])
        return str(text)


def _name(keys: dict[int, str], found: Found) -> str:
    """The same in a table's own index and on the floor."""
    parts = keys[found.log], found.seq, found.opened, found.closed, found.setup, found.facts
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]
