"""Acting at a table through its wires. Each action waits until the daemon has taken it in."""

import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Literal, Protocol, TypeAlias, runtime_checkable

from controller.errors import BadInput
from controller.poker.cards import UNREAD, parse_cards
from controller.poker.money import Currency
from controller.table.values import Spot
from controller.view.shapes import Message, View
from hardware_sim.devices.modbus import ModbusUnit
from hardware_sim.devices.readers import Reader
from hardware_sim.screen import Badge, Refused, Screen

MAX_COUNT = 2**32 - 1  # what two registers hold
DAMAGE_SECONDS = 2.1  # a controller reports a noisy line no more often than this
REPEAT_SECONDS = 1.1  # and takes the same code within this time for a card at rest

Lead: TypeAlias = Literal["shoe", "spots"]
Counted: TypeAlias = Literal["cards", "damaged", "presses"]
WireFault: TypeAlias = Literal["noise", "split", "lost_byte", "echo", "bounce", "clean"]


class CannotDo(Exception):
    """This rig has no means of doing that."""


class Inputs(Protocol):
    def set(self, channel: int, value: int) -> None: ...


@runtime_checkable
class Pluggable(Protocol):
    def plug(self) -> None: ...
    def unplug(self) -> None: ...


@dataclass
class Bank:
    device: Inputs
    spots: list[Spot]  # by channel
    amounts: bool


class WiredTable:
    def __init__(
        self,
        screen: Screen,
        shoe: Reader,
        bank: Bank,
        key: Callable[[bool], None] | None,
        currency: Currency,
        badges: tuple[Badge, Badge],
    ) -> None:
        self.screen, self.shoe, self.bank, self.currency = screen, shoe, bank, currency
        self.dealer_badge, self.supervisor_badge = badges
        self.felt: dict[Spot, int] = {}  # what the sensors have under them, in minor units
        self.unplugged: set[Lead] = set()
        self.stuck: set[Spot] = set()
        self._key, self._bounces = key, False
        self._last_sent, self._last_time = "", 0.0

    @property
    def view(self) -> Message:
        return self.screen.wait("the sensors to settle", lambda view: not view["settling"])

    def sign_in(self) -> str:
        token = self.screen.token(self.dealer_badge)
        self.screen.catch_up()
        return token

    def chips(self, seat: int, **amounts: object) -> None:
        self.lay({Spot(seat, name): self.currency.minor(typed) for name, typed in amounts.items()})

    def clear(self) -> None:
        self.lay(dict.fromkeys(self.felt, 0))

    def lay(self, amounts: Mapping[Spot, int], *, wait: bool = True) -> None:
        # Chips leave before others arrive, as one hand would move them.
        for spot, amount in sorted(amounts.items(), key=lambda item: item[1] > 0):
            if spot not in self.bank.spots:
                raise CannotDo(f"no output is wired to spot {spot}")
            if amount > MAX_COUNT:
                raise BadInput(f"spot {spot} can't hold that much")
            if spot in self.stuck:
                continue
            for level in [amount, self.felt.get(spot, 0)] * (4 * self._bounces):
                self.bank.device.set(self.bank.spots.index(spot), level)
                time.sleep(0.007)
            self.felt[spot] = amount
            self.bank.device.set(self.bank.spots.index(spot), amount)
        if wait and "spots" not in self.unplugged:
            self.screen.wait("the chips to be sensed", self._senses_felt)

    def draw(self, cards: object) -> None:
        for card in parse_cards(cards, allow_unread=True):
            if card == UNREAD and not self.shoe.reports_unread:
                raise CannotDo("this reader doesn't notice a card that it can't read")
            send = partial(self.shoe.draw, card)
            if self.shoe.loses_a_byte:
                self._send("damaged", DAMAGE_SECONDS, send)
            else:
                self._send(card, REPEAT_SECONDS * bool(self.shoe.codes), send)

    def press(self) -> None:
        """With no wire to the key, the dealer uses the screen's. A refused press is no failure."""
        before = self.view["wire"]["presses"]
        if self._key is None:
            self.sign_in()
            with suppress(Refused):
                self.dealer("next")
            self.screen.catch_up()
            self.screen.wait("the sensors to settle", lambda view: not view["settling"])
            return
        self._key(True)
        try:
            self._wait_for_count("presses", before + 1)
        finally:
            self._key(False)
        self.screen.wait("the key to come up", lambda view: not view["wire"]["key_down"])

    def dealer(self, do: str, **fields: object) -> None:
        self.screen.command(self.dealer_badge, {"do": do, **fields})

    def supervisor(self, do: str, **fields: object) -> None:
        if do.lower() in ("open_table", "recount") and self.view["dealt_by"] is None:
            self.sign_in()  # closing the table signed the dealer out, who signs a count too
        self.screen.command(self.supervisor_badge, {"do": do, "reason": "scenario", **fields})

    def unplug(self, what: Lead) -> None:
        self._lead(what).unplug()
        self.unplugged.add(what)
        self._wait_for_leads()

    def plug(self, what: Lead) -> None:
        if what in self.unplugged:
            self._lead(what).plug()
            self.unplugged.remove(what)
            self._wait_for_leads()

    def spoil(self, fault: WireFault) -> None:
        """`split`, `echo` and `bounce` last until `clean`; `lost_byte` spoils the next card."""
        device = self.bank.device
        if fault == "noise":
            self._send("damaged", DAMAGE_SECONDS, self.shoe.make_noise)
        elif fault == "lost_byte":
            self.shoe.loses_a_byte = True
        elif fault == "echo":
            if not isinstance(device, ModbusUnit):
                raise CannotDo("only a Modbus line can echo")
            device.echo = not device.dialect.echo  # either way, not what the config says
            self.unplugged.add("spots")
        elif fault == "clean":
            self.shoe.splits = self._bounces = False
            self.stuck.clear()
            if isinstance(device, ModbusUnit) and device.echo != device.dialect.echo:
                device.echo = device.dialect.echo
                self.unplugged.discard("spots")
        self.shoe.splits |= fault == "split"
        self._bounces |= fault == "bounce"
        self._wait_for_leads()

    def cut_power(self) -> None:
        raise CannotDo("it has no way to cut the controller's power")

    def upgrade(self) -> None:
        raise CannotDo("it can't change the controller's software")

    def _send(self, what: str, apart: float, send: Callable[[], None]) -> None:
        """The same thing twice running must be `apart` seconds apart to count twice."""
        if what == self._last_sent:
            time.sleep(max(0, self._last_time + apart - time.monotonic()))
        counter: Counted = "damaged" if what == "damaged" else "cards"
        before = self.view["wire"][counter]
        send()
        if "shoe" not in self.unplugged:
            self._wait_for_count(counter, before + 1)
        self._last_sent, self._last_time = what, time.monotonic()

    def _lead(self, what: Lead) -> Pluggable:
        lead = self.shoe.wire if what == "shoe" else self.bank.device
        if not isinstance(lead, Pluggable):
            raise CannotDo(f"it has no way to unplug the {what}")
        return lead

    def _wait_for_leads(self) -> None:
        self.screen.wait("the cable to be noticed", lambda v: len(v["lost"]) == len(self.unplugged))

    def _wait_for_count(self, name: Counted, count: int) -> None:
        self.screen.wait(
            f"the daemon to count {count} {name}",
            lambda view: view["wire"][name] >= count and not view["settling"],
        )

    def _senses_felt(self, view: View) -> bool:
        def shown(amount: int) -> str | None:
            return self.currency.text(amount or None) if self.bank.amounts or not amount else "?"

        return not view["settling"] and all(
            view["seats"][spot.seat - 1]["spots"][spot.wager]["sensed"] == shown(amount)
            for spot, amount in self.felt.items()
        )
