"""A whole floor across a month's end, a verify, a dump and a failover: `make floor-soak`."""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from pathlib import Path

from controller.audit.proving.chain import read_segments
from controller.audit.proving.source import StateSource
from controller.audit.state_dir import StateDir
from controller.errors import counted
from hardware_sim import postgres
from tests import logs
from tests.floor.linked import sql
from tests.floor.pair import pair
from tests.in_process import tablectl
from tests.waiting import until

PROCESSES = 4
ROUND_SECONDS = 10  # nine times a real table's pace
TO_MIDNIGHT, AFTER_MIDNIGHT, UNREPLICATED, AFTER_FAILOVER = 60, 30, 20, 40  # seconds
ROUNDS = (TO_MIDNIGHT + AFTER_MIDNIGHT + UNREPLICATED + AFTER_FAILOVER) // ROUND_SECONDS
_CONNECTIONS = """SELECT count(*), count(DISTINCT usename), count(*) FILTER (WHERE ssl)
    FROM pg_stat_activity JOIN pg_stat_ssl USING (pid) WHERE usename LIKE 'tablectl\\_%'"""
_DUMP_HOLDS = """SELECT pid FROM pg_locks JOIN pg_stat_activity USING (pid)
    WHERE application_name = 'pg_dump' AND relation = 'floor.segments'::regclass"""


class Table:
    def __init__(self, folder, number):
        self.name = f"T{number}"
        dealt = logs.history(folder / "dealt" / self.name, ROUNDS, self.name, seed=number)
        self.key, self.lines = logs.key_of(dealt), logs.lines_of(dealt)
        self.segments = [
            b"".join(record.line + b"\n" for record in segment.records)
            for segment in read_segments(StateSource(dealt))
        ]
        self.state = StateDir(folder / self.name)
        self.state.sealed.mkdir(parents=True)
        self.seal_next()

    def seal_next(self):
        with (self.state.sealed / "000000000001.jsonl").open("ab") as file:
            file.write(self.segments.pop(0))


def say(words):
    print(f"{datetime.now(UTC):%T} {words}", flush=True)


def floor(*words):
    done = tablectl("floor", *words)
    assert done.returncode == 0, done.stderr
    return done


def clock_before_month_s_end(seconds):
    """Gives when the server's month will end, by our clock, and the environment that does it."""
    if not (library := next(Path("/usr/lib").glob("*/faketime/libfaketime.so.1"), None)):
        sys.exit("This needs libfaketime: `sudo apt install libfaketime`")
    now = datetime.now(UTC)
    month = (now.replace(day=1) + timedelta(31)).replace(day=1, hour=0, minute=0, second=0)
    ahead = round((month - now).total_seconds()) - seconds
    faked = {"LD_PRELOAD": str(library), "FAKETIME_DONT_FAKE_MONOTONIC": "1"}
    return now.timestamp() + seconds, faked | {"FAKETIME": f"{ahead:+d}"}


@contextmanager
def dealing(tables, rounds):
    """The tables take even turns, until each has sealed so many more."""

    def deal(began):
        for turn in range(rounds):
            for place, table in enumerate(tables):
                due = began + ROUND_SECONDS * (turn + place / len(tables))
                time.sleep(max(0, due - time.monotonic()))
                if table.segments:
                    table.seal_next()

    with ThreadPoolExecutor(1) as dealer:
        done = dealer.submit(deal, time.monotonic())
        yield
        done.result()


@contextmanager
def running(command, **options):
    with subprocess.Popen(list(map(str, command)), **options) as process:
        try:
            yield process
        finally:
            process.kill()


def verify_until(moment):
    """Gives how many runs that took. They follow one another at once."""
    runs = 0
    while time.time() < moment:
        command = [sys.executable, "-m", "controller", "floor", "verify"]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        runs += 1
    return runs


def cross_the_month(servers, midnight, tables):
    primary = servers.primary.dsn("casino")
    time.sleep(max(0, midnight - 15 - time.time()))
    # Nobody reads the dump until afterwards, so it keeps its locks, as a long one would.
    command = [postgres.binaries() / "pg_dump", primary]
    with running(command, stdout=subprocess.PIPE) as dump:
        until(lambda: sql(primary, _DUMP_HOLDS))
        assert time.time() < midnight, "the month ended too soon"
        runs = verify_until(midnight + AFTER_MIDNIGHT)
        assert sql(primary, _DUMP_HOLDS)
        size = len(dump.stdout.read())
        assert dump.wait() == 0
    months = "SELECT count(DISTINCT log) FROM segments GROUP BY tableoid ORDER BY min(received)"
    assert sql(primary, months) == [(len(tables),)] * 2
    assert sql(primary, _CONNECTIONS) == [(len(tables),) * 3]
    verifying = f"{counted(runs, 'run')} of floor verify"
    say(f"The month turned under {verifying}, and a pg_dump of {size >> 20} MiB")
    say(f"{len(tables)} tables have a connection each, over TLS")


def check(servers, tables):
    dsn = servers.standby.dsn("casino")
    until(lambda: servers.held_by(servers.standby) == sum(len(x.lines) for x in tables), 120)
    own = "SELECT lines FROM segments s JOIN logs USING (log) WHERE name = %s ORDER BY s.seq"
    for table in tables:
        held = [
            line for (text,) in sql(dsn, own, table.name) for line in text.encode().split(b"\n")
        ]
        assert held == table.lines, f"the floor's copy of {table.name} differs"
    verified = [json.loads(line) for line in floor("verify", "--json").stdout.splitlines()]
    assert [each["rounds"] for each in verified] == [ROUNDS] * len(tables)
    assert sql(dsn, "SELECT * FROM alarms") == []
    for server in servers.primary, servers.standby:
        # PostgreSQL logs any wait of over a second. One to extend a file is only a slow disk.
        waits = re.findall(r"waiting for \w+ on (?!extension).*", server.log.read_text())
        assert waits == [], waits[:3]
    say("Neither server logged a wait for a lock on a table or a row")
    records = sum(len(table.lines) for table in tables)
    say(f"{records:,} records of {ROUNDS * len(tables):,} rounds are there once each, and verify")


def report(appends, servers, midnight, killed):
    """An append is (table, port, began, ended)."""

    def stalls(these):
        took, ends = sorted(end - began for *_, began, end in these), sorted(x[3] for x in these)
        lull = max(later - end for end, later in pairwise(ends))
        return (
            f"{len(these):,} appends took {took[len(took) // 2]:.3f} s at the median and "
            f"{took[-1]:.2f} s at most, and the longest time with none was {lull:.2f} s"
        )

    around = [x for x in appends if midnight - 15 <= x[3] <= midnight + AFTER_MIDNIGHT]
    say(f"Around midnight, {stalls(around)}")
    back = {}
    for table, port, _, ended in sorted(appends, key=lambda append: append[3]):
        if port == servers.standby.port:
            back.setdefault(table, ended - killed)
    first, last = min(back.values()), max(back.values())
    say(f"After the kill, the first table was back in {first:.1f} s, and the last in {last:.1f} s")
    near = [x for x in appends if killed - UNREPLICATED <= x[3] <= killed + AFTER_FAILOVER]
    say(f"Around the failover, {stalls(near)}")


def soak(folder, count):
    say(f"Dealing {ROUNDS} rounds at each of {count} tables")
    tables = [Table(folder, number) for number in range(1, count + 1)]
    with pair(folder) as servers, ExitStack() as stack:
        os.environ["TABLECTL_DSN"] = servers.dsn
        say(" ".join(floor("init").stdout.split()))
        for table in tables:
            saved = table.state.root / "floor.dsn"
            enrolled = floor("enroll", table.name, "--key", table.key, "--save", saved)
            assert "WARNING" not in enrolled.stderr
        midnight, environment = clock_before_month_s_end(TO_MIDNIGHT)
        for server in servers.primary, servers.standby:
            server.stop()
            server.start(**environment)
        say(f"Enrolled. The servers' clocks say {sql(servers.dsn, 'SELECT now()')[0][0]:%F %T %Z}")

        outputs = [folder / f"appends-{share}" for share in range(PROCESSES)]
        for share, output in enumerate(outputs):
            own = [table.state.root for table in tables[share::PROCESSES]]
            command = [sys.executable, "-m", "tests.simulation.shippers", *own]
            files = (stack.enter_context(x.open("w")) for x in (output, output.with_suffix(".log")))
            stack.enter_context(running(command, stdout=next(files), stderr=next(files)))
        with dealing(tables, (TO_MIDNIGHT + AFTER_MIDNIGHT) // ROUND_SECONDS):
            cross_the_month(servers, midnight, tables)
        loads = [os.getloadavg()[0]]
        with dealing(tables, max(len(table.segments) for table in tables)):
            servers.catch_up()
            servers.cut_replication()
            time.sleep(UNREPLICATED)
            killed, lost = time.time(), servers.fail_over()
            assert lost, "the standby missed nothing, so this shows less than it should"
            say(f"Killed the primary, and promoted a standby that had missed {lost:,} records")
        loads.append(os.getloadavg()[0])
        check(servers, tables)
        appends = [json.loads(x) for output in outputs for x in output.read_text().splitlines()]
        report(appends, servers, midnight, killed)
        say(f"The load on {os.cpu_count()} cores was {loads[0]:.1f}, and then {loads[1]:.1f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=200)
    with tempfile.TemporaryDirectory(prefix="tablectl-soak-") as folder:
        soak(Path(folder), parser.parse_args().tables)
    print("Every check passed.")


if __name__ == "__main__":
    main()
