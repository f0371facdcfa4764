"""From a seat's stakes and cards to money."""

from collections.abc import Mapping
from dataclasses import dataclass

from controller.games.game import LOSE, RETURNED, Game, Verdict
from controller.games.layout import Place, Role
from controller.games.showing import NotKnown, Showing

Stakes = Mapping[str, int | None]
"""By wager. None is a wager whose amount nobody knows."""


@dataclass(frozen=True)
class Settled:
    stake: int | None
    verdict: Verdict
    net: int | None


@dataclass(frozen=True)
class SeatResult:
    wagers: Mapping[str, Settled]  # in paying order
    folded: bool = False
    over_cap: int = 0

    @property
    def wins(self) -> list[Settled]:
        return [wager for wager in self.wagers.values() if wager.verdict.result == "win"]

    @property
    def paid(self) -> int:
        """What the wins with known stakes come to."""
        return sum(win.net or 0 for win in self.wins) - self.over_cap

    @property
    def net(self) -> int | None:
        nets = [wager.net for wager in self.wagers.values()]
        return None if None in nets else sum(net or 0 for net in nets) - self.over_cap


def settle_seat(game: Game, stakes: Stakes, showing: Showing) -> SeatResult:
    """Raises NotKnown, with every unread card that matters, if any verdict can't be given."""
    folded = game.stay.name not in stakes
    wagers: dict[str, Settled] = {}
    unknown: list[Place] = []
    for name in filter(stakes.__contains__, game.wagers):
        try:
            verdict = _verdict(game, name, showing, folded=folded)
            wagers[name] = _settled(game, stakes[name], verdict)
        except NotKnown as missing:
            unknown += missing.places
    if len(wagers) < len(stakes):
        raise NotKnown(unknown)
    won = SeatResult(wagers).paid
    return SeatResult(wagers, folded, max(0, won - (game.max_payout or won)))


def return_stakes(game: Game, stakes: Stakes) -> SeatResult:
    names = filter(stakes.__contains__, game.wagers)
    return SeatResult({name: _settled(game, stakes[name], RETURNED) for name in names})


def _verdict(game: Game, name: str, showing: Showing, *, folded: bool) -> Verdict:
    role = game.wagers[name].role
    survives_fold = role is Role.SIDE and game.rules.side_bets_on_fold
    if role is Role.FEE or (folded and not survives_fold):
        return LOSE
    return game.judge(name, showing)


def _settled(game: Game, stake: int | None, verdict: Verdict) -> Settled:
    if stake is None:
        return Settled(None, verdict, None)
    if verdict.odds:
        win = stake * verdict.odds.numerator // verdict.odds.denominator
        return Settled(stake, verdict, win - win % game.smallest_chip)
    return Settled(stake, verdict, -stake if verdict.result == "lose" else 0)
