"""From a seat's stakes and cards to money."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from controller.games.errata import NO_MAXIMUM_NO_BET
from controller.games.game import LOSE, RETURNED, Bounds, Game, Verdict
from controller.games.layout import ANTE, Role
from controller.games.showing import NotKnown, Showing

Stakes = Mapping[str, int | None]
"""By wager. None is a wager whose amount nobody knows."""


class WagerResult(NamedTuple):
    stake: int | None
    verdict: Verdict
    net: int | None


@dataclass(frozen=True)
class SeatResult:
    wagers: Mapping[str, WagerResult]  # in paying order
    folded: bool = False
    over_cap: int = 0
    awards: Mapping[str, WagerResult] = field(default_factory=dict)  # only those that were won
    tokes: Mapping[str, WagerResult] = field(default_factory=dict)  # in none of the seat's figures
    assumed: "SeatResult | None" = None  # the same verdicts, with assumed stakes for unknown ones

    @property
    def wins(self) -> list[WagerResult]:
        won = [wager for wager in self.wagers.values() if wager.verdict.result == "win"]
        return [*won, *self.awards.values()]

    @property
    def paid(self) -> int:
        """What the wins with known stakes come to."""
        return sum(win.net or 0 for win in self.wins) - self.over_cap

    @property
    def net(self) -> int | None:
        nets = [each.net for each in (*self.wagers.values(), *self.awards.values())]
        return None if None in nets else sum(net or 0 for net in nets) - self.over_cap


def plays_alone(game: Game, wagers: Container[str]) -> bool:
    """Whether a seat with these wagers plays side bets only: it has no decision, and can't fold."""
    return ANTE not in wagers and any(name in wagers for name in game.entries)


def has_folded(game: Game, wagers: Container[str]) -> bool:
    return not plays_alone(game, wagers) and not all(name in wagers for name in game.stays)


def is_in_action(game: Game, side_bet: str, wagers: Container[str]) -> bool:
    return side_bet in wagers and (game.survives_fold(side_bet) or not has_folded(game, wagers))


def closed_by_limits(game: Game, limits: Mapping[str, Bounds]) -> set[str]:
    """A side bet with a maximum of 0 takes no stake, so whatever is put on it goes back."""
    shut = (name for name, (_, high) in limits.items() if high == 0 and name in game.wagers)
    sides = {name for name in shut if game.wagers[name].role is Role.SIDE}
    return sides if game.mends(NO_MAXIMUM_NO_BET) else set()


def settle_seat(
    game: Game, stakes: Stakes, showing: Showing, closed: Container[str] = ()
) -> SeatResult:
    """Raises NotKnown, with every unread card that matters, if any verdict can't be given.

    A share of a meter is left with no amount: that depends on the other seats.
    """
    alone, folded = plays_alone(game, stakes), has_folded(game, stakes)
    missing: list[NotKnown] = []
    wagers: dict[str, WagerResult] = {}
    awards: dict[str, WagerResult] = {}
    for name in filter(stakes.__contains__, game.wagers):
        try:
            returned = name in closed or (alone and game.wagers[name].role is not Role.SIDE)
            verdict = RETURNED if returned else _verdict(game, name, showing, folded=folded)
            wagers[name] = _priced(game, stakes[name], verdict, collected=name in game.progressives)
        except NotKnown as why:
            missing.append(why)
    for award in () if folded or alone else game.awards:
        try:
            if award.on in stakes and (verdict := game.by_table(award.name, showing, LOSE)).odds:
                awards[award.name] = _priced(game, stakes[award.on], verdict)
        except NotKnown as why:
            missing.append(why)
    if missing:
        raise NotKnown((place for why in missing for place in why.places), missing[0].question)
    return under_seat_cap(game, SeatResult(wagers, folded, 0, awards))


def return_stakes(game: Game, stakes: Stakes) -> SeatResult:
    names = filter(stakes.__contains__, game.wagers)
    return SeatResult({name: _priced(game, stakes[name], RETURNED) for name in names})


def with_tokes(game: Game, result: SeatResult, tokes: Mapping[str, int]) -> SeatResult:
    priced = {name: _priced(game, tokes[name], result.wagers[name].verdict) for name in tokes}
    return replace(result, tokes=priced) if priced else result


def with_assumed(game: Game, result: SeatResult, assumed: Mapping[str, int]) -> SeatResult:
    def priced(known: WagerResult, on: str) -> WagerResult:
        return _priced(game, assumed[on], known.verdict) if on in assumed else known

    if not assumed:
        return result
    wagers = {name: priced(each, name) for name, each in result.wagers.items()}
    won = (award for award in game.awards if award.name in result.awards)
    awards = {award.name: priced(result.awards[award.name], award.on) for award in won}
    likely = SeatResult(wagers, result.folded, 0, {**result.awards, **awards})
    return replace(result, assumed=under_seat_cap(game, likely))


def capped_wins(game: Game, result: SeatResult) -> list[WagerResult]:
    """Those that count toward the caps. A share of a meter never does."""
    named = (
        each for name, each in {**result.wagers, **result.awards}.items() if name in game.capped
    )
    return [each for each in named if each.verdict.result == "win" and not each.verdict.share]


def under_seat_cap(game: Game, result: SeatResult) -> SeatResult:
    if game.max_payout is None:
        return result
    won = sum(win.net or 0 for win in capped_wins(game, result))
    return replace(result, over_cap=max(0, won - game.max_payout))


def _verdict(game: Game, name: str, showing: Showing, *, folded: bool) -> Verdict:
    if game.wagers[name].role is Role.FEE or (folded and not game.survives_fold(name)):
        return LOSE
    return game.judge(name, showing)


def _priced(
    game: Game, stake: int | None, verdict: Verdict, *, collected: bool = False
) -> WagerResult:
    """What the dealer hands over is rounded down to a chip, and it includes a collected stake."""
    if stake is None or verdict.share:
        return WagerResult(stake, verdict, None)
    if verdict.odds:
        win = stake * verdict.odds.numerator // verdict.odds.denominator
        return WagerResult(
            stake, verdict, max(0, win - (win + stake * collected) % game.smallest_chip)
        )
    return WagerResult(stake, verdict, -stake if verdict.result == "lose" else 0)
