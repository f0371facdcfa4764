"""The demo's one actor: it does what the person clicks, or lets the table play itself."""

import queue
import random
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from typing import Literal

from controller.errors import BadInput, CheckFailed, suggest
from controller.files.schema import Model
from controller.games.catalog import GAMES, game_named
from controller.games.layout import BETTING
from controller.games.summary import Json
from controller.table.values import SpotName
from controller.view.notation import notation_of
from controller.view.shapes import View, shows_table
from hardware_sim.bench import DEALER, SUPERVISOR, virtual_table
from hardware_sim.console import CONSOLE_USER, console_process
from hardware_sim.demo import crew, day, jackpot, paying
from hardware_sim.demo.autoplay import Autoplay
from hardware_sim.demo.felt import Felt
from hardware_sim.demo.house import demo_layout, demo_rules
from hardware_sim.demo.mishaps import Mishap, mishaps_on
from hardware_sim.demo.picture import picture
from hardware_sim.demo.wrong_payouts import WRONG_PAYOUTS, put_right
from hardware_sim.process import free_port
from hardware_sim.table import CannotDo

TIMING = {"poll": 0.03, "debounce": 0.06, "grace": 1.5, "double_press": 0.4, "chatter": 20}
FRESH_SEATS = 1, 2, 3
WATCH_SECONDS = 0.25  # how often the idle actor looks for a hand-over
ON_ITS_OWN = "The table is playing by itself. Click anything on the felt to take over."
YOUR_TURN = "Click chips onto the spots, draw cards from the shoe, and press NEXT."
YOUR_PAYOUT = "Pay each win onto its spot and take the losers, or click Pay. Then press NEXT."


class Click(Model):
    do: Literal[
        "play", "take_over", "fresh", "layout", "mishap", "jackpot", "day",
        "chips", "clear", "draw", "deal", "discard", "pay", "next",
    ]  # fmt: skip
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
        rules: Json | None,
        locale: str | None,
        state: Path,
        origins: list[str],
        publish: Callable[[Json], None],
        seed: int | None,
    ) -> None:
        self._rules = {name: demo_rules(name) for name in GAMES}
        if rules is not None:
            self._rules[game] = rules
        self._layout = demo_layout(game, "amounts", self._rules[game])
        self._config: Json = {
            "table": "DEMO",
            "state": str(state),
            "timing": TIMING,
            "locale": locale,
            "chips": list(day.CHIP_VALUES),
            "display": {"port": free_port(), "framed_by": origins},
        }
        self.notation = notation_of(locale, [self._layout.currency])
        self._publish, self._chance = publish, random.Random(seed)
        self._clicks: queue.Queue[tuple[Click, Future[None]] | None] = queue.Queue()
        self._felt: Felt
        self._autoplay: Autoplay | None = None
        self._lesson, self._lesson_round = "", 0  # what to do about the last mishap
        self._walks_the_day = False
        self._token, self._token_for = "", object()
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
                    crew.hire_pit_boss(bench)
                    felt = Felt(bench, self._layout.house(), self._chance)
                    jackpot.run_up_meters(felt)
                    if self.ready.is_set():
                        felt.deck = self._felt.deck  # the last round's stub may yet be counted
                        self._autoplay = self._autoplay and Autoplay(felt)
                    else:
                        self._autoplay = Autoplay(felt)
                        console.start()
                    self._felt = felt
                    self._share_session()
                    felt.on_change = self._show
                    self.ready.set()
                    rebuilding = self._act()
                    felt.on_change = lambda: None
        finally:
            console.stop()

    def _act(self) -> bool:
        layout, wait = self._layout, 0.5
        while self._layout is layout:
            self._share_session()
            self._show()
            try:
                item = self._clicks.get(timeout=wait)
            except queue.Empty:
                wait = self._autoplay.move() if self._autoplay else WATCH_SECONDS
                continue
            if item is None:
                return False
            self._answer(*item)
            wait = WATCH_SECONDS
        return True

    def _answer(self, click: Click, done: Future[None]) -> None:
        if not done.set_running_or_notify_cancel():
            return
        try:
            self._do(click)
        except (BadInput, CheckFailed, CannotDo) as problem:
            done.set_exception(CheckFailed(problem))
        else:
            self._share_session()
            self._show()
            done.set_result(None)

    def _do(self, click: Click) -> None:
        felt, bench = self._felt, self._felt.bench
        if click.do != "layout":
            self._autoplay = None
        match click.do:
            case "play":
                self._autoplay, self._lesson, self._walks_the_day = Autoplay(felt), "", False
            case "day":
                self._clear_table("The demo cleared the table for its day")
                self._walks_the_day = True
            case "fresh":
                self._clear_table("The demo began a fresh round")
                for seat in FRESH_SEATS:
                    if bench.view["seats"][seat - 1]["state"] != "closed":
                        crew.open_seat(felt, seat, ante=25, side=5)
            case "layout":
                game = game_named(click.game or self._layout.game).name
                sensors = click.sensors or self._layout.sensors
                layout = demo_layout(game, sensors, self._rules[game])
                if layout != self._layout:
                    self._clear_table("The demo changed its table")
                    self._layout = layout
            case "mishap":
                if click.name not in (mishaps := mishaps_on(felt.game) | self._wrong_payouts()):
                    raise BadInput(f"unknown mishap; {suggest(click.name, mishaps)}")
                self._teach(mishaps[click.name](felt))
            case "jackpot":
                self._teach(jackpot.stack_for_jackpot(felt))
                self._autoplay = Autoplay(felt)
            case "chips":
                if not click.spot:
                    raise BadInput("Say which spot the chips are for.")
                felt.add_chips(click.spot, bench.currency.minor(click.amount))
            case "clear":
                felt.sweep()
            case "draw" | "deal" if paying.is_under_way(felt):
                # The card would lock what has just been paid as the next round's bets.
                raise BadInput("Payouts are checked here: pay, sweep and press NEXT, and then bet.")
            case "draw":
                felt.draw()
            case "deal":
                felt.draw_all_due()
            case "discard":
                felt.discard(click.card)
            case "pay":
                put_right(felt)
                self._lesson = ""
            case "next":
                bench.press()

    def _wrong_payouts(self) -> dict[str, Mishap]:
        return dict(WRONG_PAYOUTS) if self._felt.game.rules.check_payouts else {}

    def _teach(self, lesson: str) -> None:
        self._lesson = lesson
        self._lesson_round = max(self._felt.bench.view["round"], self._felt.spread.round)

    def _clear_table(self, why: str) -> None:
        crew.clear_table(self._felt, why)
        self._lesson = ""

    def _share_session(self) -> None:
        """The page hands the display a session at each load, so it must be the present dealer's."""
        bench = self._felt.bench
        dealer = bench.view["dealt_by"]
        if (token_for := (dealer, bench.daemon.pid)) != self._token_for:  # a restart ends them all
            self._token, self._token_for = "", token_for
            with suppress(CheckFailed):  # locked out: the display says so, at its own sign-in
                self._token = crew.join_dealer(bench) if dealer else ""

    def _hint(self, view: View) -> str:
        """A mishap's lesson stays up until the next round is dealt, since remedies come late."""
        spread = self._felt.spread
        if self._lesson and not (spread.drawn and spread.round > self._lesson_round):
            return self._lesson
        if self._autoplay:
            return ON_ITS_OWN
        if self._walks_the_day and view["step"] == BETTING:
            return day.next_step(view)
        checked = self._felt.game.rules.check_payouts and view["next_key_code"] == "close"
        return YOUR_PAYOUT if checked else YOUR_TURN

    def _show(self) -> None:
        bench = self._felt.bench
        if not shows_table(view := bench.screen.view):
            return
        self._publish(
            {
                "display": f"http://127.0.0.1:{bench.screen.port}/#token={self._token}",
                "sign": f"http://127.0.0.1:{bench.screen.port}/sign",
                "games": {name: game.title for name, game in GAMES.items()},
                "game": view["game"],
                "sensors": self._layout.sensors,
                "auto": bool(self._autoplay),
                "hint": self.notation.sentence(self._hint(view)),
                "staff": [vars(DEALER), vars(SUPERVISOR)],
                "mishaps": list(mishaps_on(self._felt.game)),
                "wrong_payouts": list(self._wrong_payouts()),
                "jackpot": bool(jackpot.stackable(self._felt.game)),
                "unplugged": sorted(bench.unplugged),
                "lamp": view["held"],
                "felt": picture(self._felt, view),
                "counting": view["counting"],
                "console": {"address": f"http://127.0.0.1:{self._console_port}/", **CONSOLE_USER},
            }
        )
