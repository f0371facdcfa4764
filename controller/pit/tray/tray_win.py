"""What rounds did to a tray, by their recorded results."""

from dataclasses import dataclass
from decimal import Decimal

from controller.audit.searching.rows import Facts


@dataclass
class TrayWin:
    """Every wager, award, toke and cap. The cage pays a meter's share, so its stake stays."""

    known: Decimal = Decimal(0)
    assumed: Decimal = Decimal(0)  # what the unknown stakes won, where they have an assumption
    unknown_stakes: int = 0
    assumed_stakes: int = 0

    def add(self, facts: Facts) -> None:
        shares = {(seat, name) for seat, name, _, _ in facts.get("shares", ())}
        for seat, name, stake, result, net in (*facts["wagers"], *facts.get("tokes", ())):
            if stake is None:
                self.unknown_stakes += result != "returned"
            else:
                self.known += Decimal(stake) if (seat, name) in shares else -Decimal(net)
        for _, _, _, result, net in facts.get("assumed", ()):
            self.assumed_stakes += result != "returned"
            self.assumed -= Decimal(net)
        for _, _, net, assumed in facts.get("awards", ()):
            self.known -= Decimal(net or 0)
            self.assumed -= Decimal(assumed or 0)
        self.known += sum(Decimal(amount or 0) for amount in facts["over_cap"])

    @property
    def computed(self) -> Decimal | None:
        return None if self.unknown_stakes else self.known

    @property
    def estimated(self) -> Decimal | None:
        return None if self.unknown_stakes > self.assumed_stakes else self.known + self.assumed
