"""Starting the table, keeping it going, and stopping it cleanly."""

import asyncio
import os
import resource
import signal
from contextlib import AsyncExitStack, closing, suppress

from controller import __version__, logs, words
from controller.audit.writing.journal import Journal
from controller.audit.writing.recorder import Recorder
from controller.daemon.config import Config
from controller.daemon.intake import Intake
from controller.daemon.link import Link
from controller.daemon.loop import TableLoop
from controller.daemon.outlets import outlets
from controller.daemon.packing import keep_packed
from controller.daemon.service import notify, say_serving
from controller.daemon.startup import record_start
from controller.daemon.wiring import Wiring, wire
from controller.display.control import advertised
from controller.display.desk import Desk
from controller.display.health import Monitor
from controller.display.server import serving, serving_monitor
from controller.logs import log
from controller.staff.roster import TABLE_STAFF, Roster
from controller.table.inputs import Restart


def run(config: Config) -> None:
    logs.configure(config.keys.log_level)
    os.umask(0o027)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a core dump would hold the cards
    with config.state.locked():
        wiring = wire(config)
        with closing(Journal(config.state)) as journal:
            asyncio.run(_serve(config, Recorder(journal, config.setup), wiring))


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
        AsyncExitStack() as later,
    ):
        if address := config.keys.monitor:
            offering = asyncio.create_task(_offer_monitor(loop, monitor, address, later))
            later.callback(offering.cancel)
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
            say_serving(port)
            later.callback(asyncio.create_task(keep_packed(recorder.journal)).cancel)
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


async def _offer_monitor(
    loop: TableLoop, monitor: Monitor, address: str, stack: AsyncExitStack
) -> None:
    """The table deals without its monitoring, whose address DHCP may not have given yet."""
    while True:
        try:
            await stack.enter_async_context(serving_monitor(monitor, address))
        except ValueError as problem:  # which is also what a name that can't be spelt raises
            loop.alert("monitor", words.NO_MONITOR.format(address=address), cause=str(problem))
            await asyncio.sleep(1)
        else:
            loop.alert("monitor", None)
            return
