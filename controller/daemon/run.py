"""Starting the table, keeping it going, and stopping it cleanly."""

import asyncio
import os
import resource
import signal
from contextlib import closing, nullcontext, suppress

from controller import __version__, logs
from controller.audit.writing.journal import WRITE_ERRORS, Journal
from controller.audit.writing.recorder import Recorder
from controller.daemon.config import Config
from controller.daemon.intake import Intake
from controller.daemon.link import Link
from controller.daemon.loop import TableLoop
from controller.daemon.notify import notify
from controller.daemon.outlets import outlets
from controller.daemon.startup import record_start
from controller.daemon.wiring import Wiring, wire
from controller.display.control import advertised
from controller.display.desk import Desk
from controller.display.health import Monitor
from controller.display.server import serving, serving_monitor
from controller.errors import CheckFailed
from controller.logs import log
from controller.staff.roster import TABLE_STAFF, Roster
from controller.table.inputs import Restart


def run(config: Config) -> None:
    logs.configure(config.keys.log_level)
    os.umask(0o027)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a core dump would hold the cards
    with config.state.locked():
        wiring = wire(config)
        try:
            with closing(Journal(config.state)) as journal:
                asyncio.run(_serve(config, Recorder(journal, config.setup), wiring))
        except WRITE_ERRORS as error:
            # Not bad input: once there is room, starting again is the cure.
            raise CheckFailed(
                f"{config.state.root}: the journal can't be written: {error}"
            ) from None


async def _serve(config: Config, recorder: Recorder, wiring: Wiring) -> None:
    stopping = asyncio.Event()
    for stop_signal in signal.SIGTERM, signal.SIGINT:
        asyncio.get_running_loop().add_signal_handler(stop_signal, stopping.set)

    loop = TableLoop(config, recorder)
    desk = Desk(loop, Roster(config.state.private / TABLE_STAFF), config.state.sealed)
    port, monitor = config.keys.display.port, Monitor(loop.feed)
    loop.after_show.append(monitor.on_view)
    link = Link(loop)
    # The port is taken first: a table that can't start must leave no trace of a restart.
    async with (
        serving(desk, monitor, port, config.keys.display.framed_by, link, config.notation),
        serving_monitor(monitor, config.keys.monitor) if config.keys.monitor else nullcontext(),
    ):
        record_start(config, recorder)
        with (
            outlets(loop, wiring.lamp),
            advertised(config.state, port, desk.control_token),
            link.offered(),
        ):
            loop.take(Restart(ms=loop.clock.now(), engine=__version__))
            loop.flush()
            intake = Intake(loop, wiring.devices)
            intake.start()
            log.info("ready", table=config.setup.table, port=port, key=recorder.journal.public_key)
            notify("READY=1")
            while not stopping.is_set():
                notify("WATCHDOG=1")
                desk.housekeep()
                link.drop_if_silent()
                loop.housekeep()
                with suppress(TimeoutError):
                    await asyncio.wait_for(stopping.wait(), 1)
            notify("STOPPING=1")
            await asyncio.to_thread(intake.stop)
            desk.record_unlisted()
            loop.stop()
    log.info("stopped")
