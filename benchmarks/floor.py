"""Taking rounds in, and finding one, on a real PostgreSQL."""

import random
import statistics

from benchmarks.common import history, report, timed
from controller.audit.proving.source import StateSource
from controller.audit.sealed import last_seal
from controller.audit.searching.query import Search
from controller.audit.searching.rows import COLUMNS
from controller.floor.admin import enroll, migrate
from controller.floor.catalog import FloorCatalog
from controller.floor.database import Database
from controller.floor.shipping import Shipper
from hardware_sim.postgres import private_postgres

ROUNDS, NEEDED = 2000, 6  # a second, for 500 tables at 40 rounds an hour


def copy_lines(db, source):
    db.execute("CREATE TABLE public.bare (line text)")
    with db.cursor().copy("COPY public.bare FROM STDIN") as copy:
        for _, line in source.lines():
            copy.write_row([line.decode()])


def grow_to(db, tables):
    """More tables, as copies of the first one's rows: dealing them all would take half an hour."""
    [(have,)] = db.execute("SELECT count(*) FROM logs")
    new = f"generate_series({have + 1}, {tables}) n"
    db.execute(f"INSERT INTO logs (name, key, role) SELECT 'T' || n, n, 'none' FROM {new}")
    for name, columns in (COLUMNS | {"segments": ("seq", "hash", "received", "lines")}).items():
        db.execute(
            f"INSERT INTO {name} SELECT n, {', '.join(columns)} FROM {name}, {new} WHERE log = 1"
        )
    db.execute("ANALYZE")


def finding_ms(catalog, searches):
    def find(search):
        assert [catalog.summary(found) for found in catalog.find(search, 100)]

    return 1000 * statistics.median(timed(lambda s=search: find(s)) for search in searches)


def run():
    state, chance = history(ROUNDS), random.Random(1)
    with private_postgres() as server, Database.at(server.dsn()).connect() as db:
        admin, source = Database.at(server.dsn()), StateSource(state)
        migrate(admin)
        with Database.at(
            enroll(admin, "SIM", last_seal(state.sealed)[0].data["key"], None)
        ).connect() as own:
            rate = ROUNDS / timed(lambda: Shipper(source).push(own))
        report("rounds taken in, against 500 tables' need", rate, NEEDED, "a second", at_least=10)
        report(
            "the same, against a bare COPY",
            rate,
            ROUNDS / timed(lambda: copy_lines(db, source)),
            "a second",
            at_least=0.5,
        )

        catalog = FloorCatalog(admin)
        times = chance.sample([closed for (closed,) in db.execute("SELECT closed FROM rounds")], 30)
        searches = {
            "by number": [Search(table="SIM", round=chance.randint(1, ROUNDS)) for _ in range(100)],
            "by time and seat": [Search(table="SIM", at=time, seat=3) for time in times],
        }
        found = []
        for tables in 10, 100:
            grow_to(db, tables)
            found.append({how: finding_ms(catalog, each) for how, each in searches.items()})
        for how in searches:
            report(
                f"finding a round {how}, 200,000 / 20,000",
                found[1][how],
                found[0][how],
                "ms",
                at_most=2,
            )
        [(size,)] = db.execute(
            "SELECT pg_database_size(current_database()) - pg_total_relation_size('public.bare')"
        )
        print(f"  A round takes {size / (100 * ROUNDS) / 1024:.1f} KiB with its indexes.")
