"""What is known of the spots and devices, whether or not a round is open."""

from dataclasses import dataclass, field

from controller.table.inputs import POWER, Chips, Found, Lost, Outage, Restart
from controller.table.values import Amount, Draft, Level, Spot, SpotName


@dataclass
class Felt(Draft):
    sensed: dict[SpotName, Level] = field(default_factory=dict)
    keyed: dict[SpotName, Amount] = field(default_factory=dict)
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
        return self.keyed[spot] if spot in self.keyed else self.level(spot)

    def is_used(self, spot: Spot) -> bool:
        return spot not in self.by_hand and spot.seat not in self.closed_seats

    def is_unknown(self, spot: Spot) -> bool:
        blind = self.starting or any(spot in device.spots for device in self.lost.values())
        return blind and self.is_used(spot) and spot not in self.keyed

    def sense(self, chips: Chips) -> None:
        spot = chips.spot
        if self.sensed.get(spot, 0) == chips.amount:
            return
        if spot not in self.by_hand:
            self.keyed.pop(spot, None)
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
