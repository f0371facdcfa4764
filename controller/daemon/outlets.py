"""What the table drives besides its screen. Each is fed from the public view or from `sealed/`."""

import asyncio
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager

from controller import words
from controller.daemon.hardware import Cctv
from controller.daemon.loop import TableLoop
from controller.display import two_lines
from controller.surveillance import cctv
from controller.view.notation import Notation
from controller.view.shapes import Alerts
from drivers import cd5220, readings
from drivers.gpio import LampOutput
from drivers.outputs import ListeningOutput, Output, PortOutput

PAGE_SECONDS = 1.5
CCTV_BACKLOG = 200  # lines: a few rounds


@contextmanager
def outlets(loop: TableLoop, lamp: LampOutput | None) -> Iterator[None]:
    keys = loop.config.keys
    with ExitStack() as stack:
        if lamp:
            _start(loop, stack, "alarm lamp", lamp)
            loop.after_show.append(
                lambda view: lamp.light(bool(view.get("held") or view["stopped"]))
            )
        for number, recorder in enumerate(keys.cctv, 1):
            link = _link(recorder)
            _start(loop, stack, f"CCTV link {number}", link)
            _feed_recorder(loop, recorder, link)
        if small := keys.small_display:
            display = cd5220.Cd5220(small.port, small.baud)
            _start(loop, stack, "small display", display)
            pager = _Pager(display, loop.config.notation)
            loop.after_show.append(pager.on_view)
            stack.callback(pager.turn_off)
        yield


class _Pager:
    """Shows a view's pages in turn, from the first whenever they change."""

    def __init__(self, display: cd5220.Cd5220, notation: Notation) -> None:
        self._display, self._notation = display, notation
        self._pages: list[two_lines.Page] = []
        self._timer: asyncio.Handle | None = None

    def on_view(self, view: Alerts) -> None:
        self._set(two_lines.pages(view, cd5220.WIDTH, self._notation))

    def turn_off(self) -> None:
        self._set([two_lines.OFF])

    def _set(self, pages: list[two_lines.Page]) -> None:
        if pages != self._pages:
            self._pages = pages
            self._turn(0)

    def _turn(self, page: int) -> None:
        if self._timer:
            self._timer.cancel()
        self._display.show(*self._pages[page % len(self._pages)])
        self._timer = asyncio.get_running_loop().call_later(PAGE_SECONDS, self._turn, page + 1)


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


def _start(loop: TableLoop, stack: ExitStack, name: str, output: Output) -> None:
    def note(reading: readings.Reading) -> None:
        why = reading.why if isinstance(reading, readings.Disconnected) else ""
        loop.alert(name, words.DEVICE_LOST.format(device=name) if why else None, cause=why)
        loop.flush_soon()

    def post(reading: readings.Reading) -> None:
        call_soon(note, reading)

    call_soon = asyncio.get_running_loop().call_soon_threadsafe
    stack.enter_context(output.running(post))
