"""The demo's one actor: it does what the person clicks, or lets the table play itself."""

import queue
import random
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from typing import Literal

from controller.errors import BadInput, CheckFailed
from controller.files.schema import Model
from controller.games.catalog import GAMES
from controller.games.summary import Json
from controller.table.values import MAX_SEATS, SpotName
from controller.view.shapes import shows_table
from hardware_sim.bench import DEALER, SUPERVISOR, Layout, virtual_table
from hardware_sim.console import CONSOLE_USER, console_process
from hardware_sim.demo.autoplay import Autoplay
from hardware_sim.demo.felt import Felt
from hardware_sim.demo.mishaps import MISHAPS
from hardware_sim.process import free_port

RULES = {"limits": {"ante": {"min": 5, "max": 500}}, "confirm_payout": 1000}
TIMING = {"poll": 0.03, "debounce": 0.06, "grace": 1.5, "double_press": 0.4, "chatter": 20}
ON_ITS_OWN = "The table is playing by itself. Click anything on the felt to take over."
YOUR_TURN = "Click chips onto the spots, draw cards from the shoe, and press NEXT."


class Click(Model):
    do: Literal["auto", "chips", "clear", "draw", "deal", "next", "discard", "mishap", "layout"]
    on: bool = False
    spot: SpotName | None = None
    amount: str = "0"
    card: str | None = None
    name: str = ""
    game: str | None = None
    sensors: Literal["amounts", "presence"] | None = None


class Show:
    def __init__(
        self,
        game: str,
        state: Path,
        origins: list[str],
        publish: Callable[[Json], None],
        seed: int | None,
    ) -> None:
        self._layout = Layout(game=game, seats=MAX_SEATS, rules=RULES)
        self._config: Json = {
            "table": "DEMO",
            "state": str(state),
            "timing": TIMING,
            "display": {"port": free_port(), "framed_by": origins},
        }
        self._publish, self._chance = publish, random.Random(seed)
        self._clicks: queue.Queue[tuple[Click, Future[None]] | None] = queue.Queue()
        self._auto, self._hint, self._token = True, ON_ITS_OWN, ""
        self._state, self._console_port = state, free_port()
        self.ready = threading.Event()

    def click(self, click: Click) -> Future[None]:
        done: Future[None] = Future()
        self._clicks.put((click, done))
        return done

    def stop(self) -> None:
        self._clicks.put(None)

    def run(self) -> None:
        """Until `stop`. A change of game or sensors rebuilds the table on the same journal."""
        live_port = str(self._config["display"]["port"])
        arguments = ["console", "--state", str(self._state), "--live-port", live_port]
        console, rebuilding = console_process(arguments, self._state, self._console_port), True
        try:
            while rebuilding:
                with virtual_table(self._layout, **self._config) as bench:
                    self._felt = Felt(bench, self._layout.house(), self._chance)
                    self._token = bench.sign_in()
                    bench.screen.on_view = self._show
                    if not self.ready.is_set():
                        console.start()
                        self.ready.set()
                    rebuilding = self._act(Autoplay(self._felt))
                    bench.screen.on_view = lambda _: None
        finally:
            console.stop()

    def _act(self, autoplay: Autoplay) -> bool:
        layout, wait = self._layout, 0.5
        while self._layout is layout:
            self._show(self._felt.bench.screen.view)
            try:
                item = self._clicks.get(timeout=wait if self._auto else None)
            except queue.Empty:
                with suppress(CheckFailed):  # a person may have been quicker, on the display
                    wait = autoplay.move()
                continue
            if item is None:
                return False
            click, done = item
            self._auto, wait = click.on or (click.do == "layout" and self._auto), 0.1
            try:
                self._hint = self._do(click) or (ON_ITS_OWN if self._auto else YOUR_TURN)
            except (BadInput, CheckFailed) as problem:
                self._hint = str(problem)
            self._show(self._felt.bench.screen.view)
            if done.set_running_or_notify_cancel():
                done.set_result(None)
        return True

    def _do(self, click: Click) -> str | None:
        felt, bench = self._felt, self._felt.bench
        match click.do:
            case "chips" if click.spot:
                felt.add_chips(click.spot, bench.currency.minor(click.amount))
            case "clear":
                bench.clear()
            case "draw":
                felt.draw()
            case "deal":
                felt.draw_all_due()
            case "next":
                bench.press()
            case "discard" if click.card in felt.drawn:
                felt.draw(click.card)
            case "mishap" if click.name in MISHAPS:
                pid, hint = bench.daemon.pid, MISHAPS[click.name](felt)
                if bench.daemon.pid != pid:  # a restart ends every session
                    self._token = bench.sign_in()
                return hint
            case "layout":
                self._change_layout(click)
        return None

    def _change_layout(self, click: Click) -> None:
        bench = self._felt.bench
        changes = click.model_dump(include={"game", "sensors"}, exclude_none=True)
        layout = self._layout.model_copy(update=changes)
        layout.house()
        bench.plug("spots")
        bench.clear()
        bench.supervisor("void", reason="The demo changed its table")
        while bench.view["next_key"]:
            bench.press()
        self._layout = layout

    def _show(self, view: Json) -> None:
        if not shows_table(view):
            return
        felt, bench = self._felt, self._felt.bench
        self._publish(
            {
                "display": f"http://127.0.0.1:{bench.screen.port}/#token={self._token}",
                "games": {name: game.title for name, game in GAMES.items()},
                "game": view["game"],
                "sensors": self._layout.sensors,
                "auto": self._auto,
                "hint": self._hint,
                "staff": [vars(DEALER), vars(SUPERVISOR)],
                "mishaps": list(MISHAPS),
                "unplugged": sorted(bench.unplugged),
                "lamp": view["held"],
                "wagers": view["wagers"],
                "seats": [seat["state"] for seat in view["seats"]],
                "chips": {str(s): bench.currency.text(n) for s, n in dict(bench.felt).items() if n},
                "hands": felt.as_seen(view),
                "counting": view["counting"],
                "console": {"address": f"http://127.0.0.1:{self._console_port}/", **CONSOLE_USER},
            }
        )
