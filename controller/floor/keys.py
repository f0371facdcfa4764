"""The floor's logs, one for each key that a table has had, and how each follows another."""

from typing_extensions import TypedDict

from controller.audit.searching.catalog import Catalog
from controller.floor.database import Connection, require_schema

_LOGS = """
    SELECT l.log, l.name, l.key, l.seq, l.retired_why,
        (SELECT round FROM rounds WHERE log = l.log ORDER BY seq LIMIT 1),
        (SELECT round FROM rounds WHERE log = l.log ORDER BY seq DESC LIMIT 1)
    FROM logs l WHERE lower(l.name) = lower(coalesce(?, l.name))
    ORDER BY l.name, l.retired, l.log"""
_RESTORES = (
    "SELECT log, follows_log, follows_key, follows_seq, follows_round, verdict FROM restores"
)
_UNSEALED_CLAIMS = """
    SELECT c.log, c.round, c.meter, (SELECT sum((x ->> 'amount')::numeric)
        FROM jsonb_array_elements(c.awarded) x)
    FROM claims c JOIN logs l USING (log) WHERE c.state = 'awarded' AND (l.retired IS NOT NULL
        OR c.round < (SELECT round FROM rounds WHERE log = l.log ORDER BY seq DESC LIMIT 1))
    ORDER BY c.log, c.round"""
_VERDICTS = {
    "agrees": "Restored from {old} after round {round}, and the floor's copy agrees",
    "awaited": "Restored from {old} after round {round}. The floor lacks its record {seq}, so far",
    "differs": "Restored from {old} after round {round}, but the floor holds another record {seq}",
    "unknown": "Restored from {old}, which is not one of this table's on the floor",
}


class Log(TypedDict):
    log: int
    table: str
    key: str
    records: int
    retired: str | None  # why
    first_round: int | None
    last_round: int | None
    follows: str | None  # the verdict on what a restored log's first record says
    holes: list[list[int]]  # the first and last record of each
    notes: list[str]


def logs(catalog: Catalog, table: str | None = None) -> list[Log]:
    """By table, and then in the order of their use."""
    found = {
        log: Log(
            log=log,
            table=name,
            key=key,
            records=seq,
            retired=retired,
            first_round=first,
            last_round=last,
            follows=None,
            holes=[],
            notes=[],
        )
        for log, name, key, seq, retired, first, last in catalog.select(_LOGS, [table])
    }
    if catalog.keeps("holes"):
        _add_notes(catalog, found)
    return list(found.values())


def _add_notes(catalog: Catalog, found: dict[int, Log]) -> None:
    for log, old, key, seq, round, verdict in catalog.select(_RESTORES):
        if own := found.get(log):
            name = f"log {old}" if old else f"the log of key {key[:8]}"
            own["follows"] = verdict
            own["notes"].append(_VERDICTS[verdict].format(old=name, round=round, seq=seq))
    for log, first, last, why in catalog.select(
        "SELECT log, first, last, why FROM holes ORDER BY first"
    ):
        if own := found.get(log):
            own["holes"].append([first, last])
            rounds = catalog.flaw(log, first, why).lacking
            own["notes"].append(f"Lacks records {first} to {last}, and so {rounds} ({why})")
    for log, round, meter, amount in catalog.select(_UNSEALED_CLAIMS):
        if own := found.get(log):
            own["notes"].append(
                f"Meter {meter} awarded {amount:,f} in round {round}, whose seal has not come. "
                "If the cage didn't pay it, put it back with floor meter set"
            )


def last_round(db: Connection, table: str) -> tuple[int, int]:
    """The last that was sealed, and the last that was begun. The table or a reader may ask."""
    require_schema(db, "successions")
    [(sealed, begun)] = db.execute("SELECT * FROM floor.last_round(%s)", [table])
    return sealed, begun
