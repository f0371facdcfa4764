"""Acting at a table through its wires. Each action waits until the daemon has taken it in."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from controller.errors import BadInput
from controller.games.summary import Json
from controller.poker.cards import parse_cards
from controller.poker.money import Currency
from controller.table.values import Spot
from hardware_sim.devices.shoe import Shoe
from hardware_sim.screen import Badge, Screen

MAX_COUNT = 2**32 - 1  # what two registers hold


@dataclass
class Bank:
    device: Any
    spots: list[Spot]  # by channel
    amounts: bool


class Table:
    def __init__(
        self,
        screen: Screen,
        shoe: Shoe,
        bank: Bank,
        key: Callable[[bool], None],
        currency: Currency,
        badges: tuple[Badge, Badge],
    ) -> None:
        self.screen, self.shoe, self.bank, self.currency = screen, shoe, bank, currency
        self.dealer_badge, self.supervisor_badge = badges
        self.felt: dict[Spot, int] = {}  # in minor units
        self.unplugged: set[str] = set()
        self._key = key

    @property
    def view(self) -> Json:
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
            if spot not in self.bank.spots or amount > MAX_COUNT:
                raise BadInput(f"this table has no spot {spot} that can hold that")
            self.felt[spot] = amount
            self.bank.device.set(self.bank.spots.index(spot), amount)
        if wait and "spots" not in self.unplugged:
            self.screen.wait("the chips to be sensed", self._senses_felt)

    def draw(self, cards: object) -> None:
        for card in parse_cards(cards, allow_unread=True):
            before = self.view["wire"]["cards"]
            self.shoe.draw(card)
            if "shoe" not in self.unplugged:
                self._wait_for_count("cards", before + 1)

    def press(self) -> None:
        before = self.view["wire"]["presses"]
        self._key(True)
        try:
            self._wait_for_count("presses", before + 1)
        finally:
            self._key(False)
        self.screen.wait("the key to come up", lambda view: not view["wire"]["key_down"])

    def dealer(self, do: str, **fields: Any) -> None:
        self.screen.command(self.dealer_badge, {"do": do, **fields})

    def supervisor(self, do: str, **fields: Any) -> None:
        self.screen.command(self.supervisor_badge, {"do": do, "reason": "scenario", **fields})

    def unplug(self, what: Literal["shoe", "spots"]) -> None:
        if what not in self.unplugged:
            self.unplugged.add(what)
            self._cable(what).unplug()
            self._wait_for_cables()

    def plug(self, what: Literal["shoe", "spots"]) -> None:
        if what in self.unplugged:
            self.unplugged.remove(what)
            self._cable(what).plug()
            self._wait_for_cables()

    def _cable(self, what: str) -> Any:
        return self.shoe.wire if what == "shoe" else self.bank.device

    def _wait_for_cables(self) -> None:
        self.screen.wait("the cable to be noticed", lambda v: len(v["lost"]) == len(self.unplugged))

    def _wait_for_count(self, name: str, count: int) -> None:
        self.screen.wait(
            f"the daemon to take {count} {name}",
            lambda view: view["wire"][name] >= count and not view["settling"],
        )

    def _senses_felt(self, view: Json) -> bool:
        def shown(amount: int) -> str | None:
            return self.currency.text(amount or None) if self.bank.amounts or not amount else "?"

        return not view["settling"] and all(
            view["seats"][spot.seat - 1]["spots"][spot.wager]["sensed"] == shown(amount)
            for spot, amount in self.felt.items()
        )
