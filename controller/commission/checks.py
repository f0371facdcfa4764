"""What `doctor` can find out without anyone touching the table."""

import os
import re
import shutil
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from controller.daemon.clock import is_synchronised
from controller.daemon.config import Config
from controller.daemon.hardware import SETTLE_MARGIN, ModbusSensors
from controller.errors import counted
from controller.staff.roster import TABLE_STAFF, Roster
from drivers import gpio
from drivers.device import DeviceError

SLOW_SYNC_MS = 50  # a dealer can draw faster than a card that syncs this slowly is shown
POLLS_A_LOCK = 3  # the one under way, a new one, and one to see that a late chip has held still


class Finding(NamedTuple):
    verdict: Literal["ok", "warn", "FAIL"]
    subject: str
    detail: str


def run_checks(config: Config) -> Iterator[Finding]:
    yield from map(_port, dict.fromkeys(port for port, _ in config.keys.ports_used()))
    if any(config.keys.pins_used()):
        yield _gpio(config)
    yield from modbus_lines(config)
    yield _clock()
    yield _disk(config)
    yield _sync(config.state.private)
    yield _staff(config)


def modbus_lines(config: Config) -> Iterator[Finding]:
    """Whether each line is fast enough to tell the table its bets while a lock waits."""
    keys, seconds = config.keys, defaultdict[str, float](float)
    for bank in keys.sensors:
        if isinstance(bank, ModbusSensors):
            seconds[f"{bank.port} at {bank.framing}"] += bank.block(keys.seats).seconds(
                bank.framing
            )
    for line, taken in seconds.items():
        detail = f"reading every spot takes {taken:.2f} s"
        if POLLS_A_LOCK * taken > keys.timing.debounce + SETTLE_MARGIN:
            yield Finding("warn", line, f"{detail}, too long to confirm bets in time: raise `baud`")
        else:
            yield Finding("ok", line, detail)


def _port(port: str) -> Finding:
    path = Path(port)
    if "://" in port:
        return Finding("ok", port, "a URL, tried below")
    if not path.exists():
        present = ", ".join(map(str, Path("/dev/serial/by-id").glob("*"))) or "none"
        return Finding("FAIL", port, f"doesn't exist: plug it in. Adapters present: {present}")
    if not os.access(path, os.R_OK | os.W_OK):
        return Finding("FAIL", port, f"no permission: run as a user in the group {path.group()}")
    if re.fullmatch(r"/dev/tty(USB|ACM)\d+", port):
        return Finding("warn", port, "this name can change at a boot: use /dev/serial/by-id")
    return Finding("ok", port, "present, and ours to open")


def _gpio(config: Config) -> Finding:
    """The inputs' pins are tried when their devices connect."""
    try:
        if lamp := config.keys.lamp:
            gpio.Lamp(gpio.load_library(), lamp.pin, active_low=lamp.active == "low")
        return Finding("ok", "GPIO", f"library at {gpio.load_library().__file__}")
    except DeviceError as error:
        return Finding("FAIL", "GPIO", str(error))


def _clock() -> Finding:
    now = time.strftime("%Y-%m-%d %H:%M:%S %Z")
    if is_synchronised():
        return Finding("ok", "Clock", f"{now}, synchronised")
    return Finding("warn", "Clock", f"{now}, not synchronised: times may not match the video")


def _disk(config: Config) -> Finding:
    free, floor = shutil.disk_usage(config.state.private).free >> 20, config.keys.warn_below_mb
    if free < floor:
        return Finding(
            "FAIL", "Disk", f"{free:,} MiB free, under {floor:,}: run audit archive --to"
        )
    return Finding("ok", "Disk", f"{free:,} MiB free")


def _sync(folder: Path) -> Finding:
    times = []
    with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
        for _ in range(20):
            began = time.perf_counter()
            file.write(bytes(4096))
            os.fsync(file.fileno())
            times.append(1000 * (time.perf_counter() - began))
    detail = f"{statistics.median(times):.1f} ms, at worst {max(times):.1f}"
    if statistics.median(times) > SLOW_SYNC_MS:
        return Finding(
            "warn", "Sync", f"{detail}: every card waits for this, so use faster storage"
        )
    return Finding("ok", "Sync", detail)


def _staff(config: Config) -> Finding:
    roster = Roster(config.state.private / TABLE_STAFF)
    if roster.damage:
        return Finding("warn", "Staff", roster.damage)
    roles = [member.role for member in roster.members.values()]
    detail = ", ".join(counted(roles.count(role), role) for role in ("dealer", "supervisor"))
    if {"dealer", "supervisor"} <= set(roles):
        return Finding("ok", "Staff", detail)
    return Finding("warn", "Staff", f"{detail}: add them with tablectl staff add")
