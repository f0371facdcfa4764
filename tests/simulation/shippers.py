"""Many tables' shippers in one process, each with its own role and connection.

They are the real `Follower` and `Shipper`. No daemon runs: rounds that were dealt beforehand are
appended to each table's `sealed/` as a daemon would, and the live port has nothing to tell.
"""

import asyncio
import json
import sys
import time
from pathlib import Path

from controller import logs
from controller.audit.proving.source import StateSource
from controller.audit.state_dir import StateDir
from controller.floor.database import Database
from controller.floor.following import Follower
from controller.floor.shipping import Shipper


class TimedShipper(Shipper):
    """Prints when each append that the floor took began and ended, and which server took it."""

    def _append(self, db, who, parcel):
        began, taken = time.time(), super()._append(db, who, parcel)
        sys.stdout.write(json.dumps([self.table, db.info.port, began, time.time()]) + "\n")
        sys.stdout.flush()
        return taken


async def _quiet_table(_, writer):
    writer.write(b"HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\n\r\n")
    while not writer.is_closing():
        writer.write(b":\n\n")
        await asyncio.sleep(1)


async def follow(folders):
    live = await asyncio.start_server(_quiet_table, "127.0.0.1", 0)
    port = live.sockets[0].getsockname()[1]
    async with asyncio.TaskGroup() as tasks:
        for folder in folders:
            database = Database.at((folder / "floor.dsn").read_text())
            shipper = TimedShipper(StateSource(StateDir(folder)))
            tasks.create_task(Follower(database, shipper).follow(port))
            await asyncio.sleep(0.1)  # tables aren't in step


if __name__ == "__main__":
    logs.configure("warning")
    asyncio.run(follow(map(Path, sys.argv[1:])))
