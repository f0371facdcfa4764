"""What is known of the spots and devices, whether or not a round is open."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from controller.table.inputs import POWER, Chips, Found, Lost, Outage, Restart
from controller.table.values import Amount, Draft, Level, Spot, SpotName


@dataclass(frozen=True)
class Lapsed:
    """What the dealer had said of a spot, kept in case its sensor goes back to `level` in time."""

    level: Level
    keyed: Amount | None
    toke: Amount | None
    until: int


@dataclass
class Felt(Draft):
    sensed: dict[SpotName, Level] = field(default_factory=dict)
    keyed: dict[SpotName, Amount] = field(default_factory=dict)  # the player's own, with no toke
    tokes: dict[SpotName, Amount] = field(default_factory=dict)
    lapsed: dict[SpotName, Lapsed] = field(default_factory=dict)
    uncollected: tuple[SpotName, ...] = ()  # stakes of the last round, until they move
    by_hand: tuple[SpotName, ...] = ()
    closed_seats: tuple[int, ...] = ()
    lost: dict[str, Lost] = field(default_factory=dict)
    starting: bool = False

    def level(self, spot: Spot) -> Level:
        """The sensor's last reading, unless a supervisor has set that sensor aside."""
        return 0 if spot in self.by_hand else self.sensed.get(spot, 0)

    def stake(self, spot: Spot) -> Level:
        """What a lock would take now."""
        if spot.seat in self.closed_seats:
            return 0
        if spot in self.keyed:
            return self.keyed[spot]
        level = self.level(spot)
        return level - self.tokes.get(spot, 0) if level else level

    def is_used(self, spot: Spot) -> bool:
        return spot not in self.by_hand and spot.seat not in self.closed_seats

    def is_unknown(self, spot: Spot) -> bool:
        return self.is_unseen(spot) and self.is_used(spot) and spot not in self.keyed

    def is_unseen(self, spot: Spot) -> bool:
        if not self.lost:
            return self.starting
        return self.starting or any(spot in device.spots for device in self.lost.values())

    @property
    def misses_cards(self) -> bool:
        return self.starting or any(device.role == "reader" for device in self.lost.values())

    def key(self, spot: Spot, amount: int) -> None:
        self.keyed[spot] = amount
        self.lapsed.pop(spot, None)
        if not amount:
            self.tokes.pop(spot, None)

    def copy_spots(self, other: "Felt", spots: Iterable[Spot]) -> None:
        for spot in spots:
            self.lapsed.pop(spot, None)
            _copy(spot, other.sensed, self.sensed)
            _copy(spot, other.keyed, self.keyed)
            _copy(spot, other.tokes, self.tokes)

    def forget_keying(self) -> None:
        self.keyed, self.tokes, self.lapsed = {}, {}, {}

    def sense(self, chips: Chips, grace_ms: int) -> None:
        spot = chips.spot
        if self.sensed.get(spot, 0) == chips.amount:
            return
        self.uncollected = tuple(each for each in self.uncollected if each != spot)
        if spot not in self.by_hand:
            self._lapse(chips, grace_ms)
        if chips.amount == 0:
            del self.sensed[spot]
        else:
            self.sensed[spot] = chips.amount

    def track(self, outage: Outage) -> None:
        match outage:
            case Lost():
                self.lost[outage.device] = outage
            case Found(device=device) if device == POWER:
                self.starting = False
            case Found():
                self.lost.pop(outage.device, None)
            case Restart():
                self.starting, self.lost = True, {}

    def _lapse(self, chips: Chips, grace_ms: int) -> None:
        """A keyed stake lapses at any change, and a toke when chips leave: it lies on top."""
        spot, level = chips.spot, chips.amount
        keyed, toke = self.keyed.pop(spot, None), self.tokes.get(spot)
        if toke and level is not None and (level <= toke or level < (self.level(spot) or 0)):
            del self.tokes[spot]
        earlier = self.lapsed.pop(spot, None)
        if earlier is None or earlier.until <= chips.ms:
            if grace_ms and (keyed is not None or toke):
                self.lapsed[spot] = Lapsed(self.level(spot), keyed, toke, chips.ms + grace_ms)
        elif earlier.level != level:
            self.lapsed[spot] = earlier
        else:
            if earlier.keyed is not None:
                self.keyed[spot] = earlier.keyed
            if earlier.toke:
                self.tokes[spot] = earlier.toke


def _copy(spot: Spot, source: dict[Spot, Any], target: dict[Spot, Any]) -> None:
    target.pop(spot, None)
    if spot in source:
        target[spot] = source[spot]
