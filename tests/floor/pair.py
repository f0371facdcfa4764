"""A primary and its streaming standby on loopback, over TLS, set up as docs/floor.md says."""

import signal
import subprocess
from contextlib import contextmanager
from dataclasses import dataclass

from hardware_sim.postgres import Postgres, private_postgres
from hardware_sim.process import free_port
from tests.floor.linked import sql
from tests.tools import tool
from tests.waiting import until

SETTINGS = b"""
listen_addresses = '127.0.0.1'
max_connections = 600
ssl = on
log_lock_waits = on
"""
ACCESS = b"""
hostssl casino all 127.0.0.1/32 scram-sha-256
hostssl replication standby 127.0.0.1/32 scram-sha-256
"""
_CERTIFICATE = (
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 90 -subj /CN=floor "
    "-addext subjectAltName=IP:127.0.0.1 -keyout server.key -out server.crt"
)


@dataclass
class Pair:
    primary: Postgres
    standby: Postgres
    dsn: str  # the owner's, who is no superuser, to whichever is the primary

    def held_by(self, server):
        [(records,)] = sql(server.dsn("casino"), "SELECT coalesce(sum(seq), 0) FROM logs")
        return records

    def catch_up(self):
        [(place,)] = sql(self.primary.dsn(), "SELECT pg_current_wal_lsn()")
        until(lambda: sql(self.standby.dsn(), "SELECT pg_last_wal_replay_lsn() >= %s", place)[0][0])

    def cut_replication(self):
        sql(self.standby.dsn(), "ALTER SYSTEM SET primary_conninfo = ''")
        sql(self.standby.dsn(), "SELECT pg_reload_conf()")
        until(lambda: not sql(self.primary.dsn(), "SELECT pid FROM pg_stat_replication"))

    def fail_over(self):
        """Returns how many records the standby had missed."""
        lost = self.held_by(self.primary) - self.held_by(self.standby)
        self.primary.signal_all(signal.SIGKILL)
        assert sql(self.standby.dsn(), "SELECT pg_promote()") == [(True,)]
        return lost


@contextmanager
def pair(folder, **environment):
    subprocess.run(
        [tool("openssl"), *_CERTIFICATE.split()], cwd=folder, check=True, capture_output=True
    )
    with private_postgres(free_port(), **environment) as primary:
        for name in "server.key", "server.crt":
            primary.add(name, (folder / name).read_bytes())
        primary.add("postgresql.conf", SETTINGS)
        primary.add("pg_hba.conf", ACCESS)
        sql(primary.dsn(), "CREATE ROLE owner LOGIN CREATEROLE PASSWORD 'of-the-owner'")
        sql(primary.dsn(), "CREATE ROLE standby LOGIN REPLICATION PASSWORD 'of-the-standby'")
        sql(primary.dsn(), "CREATE DATABASE casino OWNER owner")
        primary.stop()
        primary.start(**environment)
        source = (
            f"host=127.0.0.1 port={primary.port} user=standby password=of-the-standby "
            f"sslmode=verify-full sslrootcert={primary.folder}/data/server.crt"
        )
        with private_postgres(free_port(), source, **environment) as standby:
            dsn = (
                f"postgresql://owner:of-the-owner@127.0.0.1:{primary.port},127.0.0.1:{standby.port}"
                f"/casino?target_session_attrs=read-write&sslmode=verify-full"
                f"&sslrootcert={folder}/server.crt"
            )
            yield Pair(primary, standby, dsn)
