"""What the table drives besides its screen. Each is fed from the public view or from `sealed/`."""

import asyncio
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager

from controller.daemon.hardware import Cctv
from controller.daemon.loop import TableLoop
from controller.surveillance import cctv
from drivers import readings
from drivers.gpio import Lamp
from drivers.outputs import ListeningOutput, Output, PortOutput

CCTV_BACKLOG = 200  # lines: a few rounds


@contextmanager
def outlets(loop: TableLoop, lamp: Lamp | None) -> Iterator[None]:
    keys = loop.config.keys
    with ExitStack() as stack:
        if lamp:
            loop.after_show.append(lambda view: lamp.light(view.get("held") or view["stopped"]))
        for number, recorder in enumerate(keys.cctv, 1):
            _feed_recorder(
                loop, recorder, _start(loop, stack, f"CCTV link {number}", _link(recorder))
            )
        yield


def _link(recorder: Cctv) -> Output:
    if recorder.port:
        return PortOutput(recorder.port, recorder.baud, CCTV_BACKLOG)
    host, _, port = str(recorder.listen).partition(":")
    return ListeningOutput(host, int(port), CCTV_BACKLOG)


def _feed_recorder(loop: TableLoop, recorder: Cctv, output: Output) -> None:
    commentary = cctv.Commentary()

    def send(lines: Iterable[str]) -> None:
        for line in lines:
            output.send(cctv.encode(line, recorder.width, recorder.start, recorder.end))

    loop.after_show.append(lambda view: send(commentary.on_view(view)))
    loop.after_seal.append(lambda records: send(commentary.on_seal(records)))


def _start(loop: TableLoop, stack: ExitStack, name: str, output: Output) -> Output:
    def note(reading: readings.Reading) -> None:
        why = reading.why if isinstance(reading, readings.Disconnected) else ""
        loop.alert(name, f"The {name} is not answering" if why else None, cause=why)
        loop.flush_soon()

    def post(reading: readings.Reading) -> None:
        call_soon(note, reading)

    call_soon = asyncio.get_running_loop().call_soon_threadsafe
    output.start(post)
    stack.callback(output.join)
    stack.callback(output.stop)
    return output
