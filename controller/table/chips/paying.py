"""The payout check: at the showdown, what each spot comes to hold against what it is due.

Each spot has a track, the amounts that it has held since the cards were shown, until it is first
emptied. A track is judged afresh at every input, so a ruling that changes a result needs no more.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from controller.games.layout import envy_of
from controller.table.holds import report
from controller.table.round import Incident, Track
from controller.table.state import Table
from controller.table.values import Spot

OVER, SHORT, LEFT = "over", "short", "left"


class Due(NamedTuple):
    most: int  # the stake and its win together, with any toke's
    result: str

    @property
    def amount(self) -> int:
        return 0 if self.result == "lose" else self.most


class Wrong(NamedTuple):
    code: str
    found: int


def is_checking(table: Table) -> bool:
    round = table.open_round
    return bool(round and round.at_showdown and table.game.rules.check_payouts)


def check(table: Table, *, closing: bool = False) -> None:
    if not is_checking(table):
        return
    tracks = table.round.showdown.tracks
    for spot in filter(table.round.bets.has, table.round.bets.locks):
        due, before = _due(table, spot), tracks.get(spot)
        _follow(table, spot, due)
        if due and tracks[spot]:
            _judge(table, spot, due, moved=tracks[spot] != before, closing=closing)


def deadlines(table: Table) -> Iterator[int]:
    """When a winning stack that was lifted unpaid has been gone for too long."""
    for spot, track in table.round.showdown.tracks.items() if table.open_round else ():
        if track and track.emptied is not None and _may_return(table, track, _due(table, spot)):
            yield track.emptied + table.setup.grace_ms


def is_right(table: Table, spot: Spot) -> bool:
    track = table.round.showdown.tracks.get(spot)
    if not (track and (due := _due(table, spot))):
        return False
    return _wrong(track, due) is None and not _standing(table, spot)


def _due(table: Table, spot: Spot) -> Due | None:
    """None if it isn't known yet, or isn't checked."""
    game, seat = table.game, table.round.showdown.results.get(spot.seat)
    if seat is None or seat.over_cap or (wager := seat.wagers.get(spot.wager)) is None:
        return None
    # An award has no spot of its own, and may be laid on that of the wager that earned it.
    awards = {envy_of(spot.wager), *(each.name for each in game.awards if each.on == spot.wager)}
    handed_over = game.wagers[spot.wager].is_collected and wager.verdict.result != "lose"
    if wager.stake is None or handed_over or awards & seat.awards.keys():
        return None
    parts = filter(None, (wager, seat.tokes.get(spot.wager)))
    return Due(sum((p.stake or 0) + max(p.net or 0, 0) for p in parts), wager.verdict.result)


def _follow(table: Table, spot: Spot, due: Due | None) -> None:
    tracks, felt = table.round.showdown.tracks, table.felt
    level = felt.level(spot)
    if level is None or table.is_keyed_by_hand(spot):
        tracks[spot] = None
    if spot not in tracks:
        # An empty spot may be a light sensor's, whose stack was lifted. Only an amount tells.
        sensed = level or table.round.bets.locks[spot].sensed
        tracks[spot] = Track((level or 0,)) if sensed else None
    if (track := tracks[spot]) is None or level == track.now:
        return
    if not (track.emptied is None or _may_return(table, track, due) or _holding(table, spot)):
        return
    if level:
        tracks[spot] = Track((*track.held, level))
    else:
        tracks[spot] = None if felt.is_unseen(spot) else Track(track.held, emptied=table.now)


def _may_return(table: Table, track: Track, due: Due | None) -> bool:
    """A dealer lifts a stack to size a payout into it."""
    unpaid = due is not None and due.result == "win" and due.most not in track.held
    return unpaid and track.emptied is not None and table.now < track.emptied + table.setup.grace_ms


def _wrong(track: Track, due: Due) -> Wrong | None:
    """What would be wrong if the round closed now."""
    if due.result != "win" and not track.held[0]:
        return None  # it was emptied before the showdown, as a fold is
    # Only chips that were added count: a late bet may have been lying there.
    paid = max((after for before, after in pairwise(track.held) if after > before), default=0)
    if paid > due.most:
        return Wrong(OVER, paid)
    if due.result == "win" and due.most not in track.held:
        return Wrong(SHORT, paid or track.held[0])
    return Wrong(LEFT, track.now) if due.result == "lose" and track.now else None


def _judge(table: Table, spot: Spot, due: Due, *, moved: bool, closing: bool) -> None:
    round, earlier = table.round, _standing(table, spot)
    track = round.showdown.tracks[spot]
    assert track is not None
    if earlier:
        undone = moved and track.now == due.most and earlier.code != LEFT
        put_right = undone or _wrong(track, due) is None  # a ruling may have made it so
        # A paid loser that goes all at once is as it should be, but the player may have it.
        if put_right or (moved and track.now == due.amount):
            ended = replace(earlier, applies=False, put_right=put_right)
            round.incidents[round.incidents.index(earlier)] = ended
            held = (due.most, track.now) if track.now else (due.most,)  # it is watched afresh
            earlier, track = None, track._replace(held=held)
            round.showdown.tracks[spot] = track
    wrong = _wrong(track, due)
    gone = track.emptied is not None and not _may_return(table, track, due)
    if wrong is None or not (closing or wrong.code == OVER or (wrong.code == SHORT and gone)):
        return
    if earlier and earlier.code == wrong.code == SHORT:
        return  # it is being made up
    if earlier and earlier.resumed:
        if wrong.code != OVER or wrong.found <= table.setup.currency.minor(earlier.money["found"]):
            return
        earlier = None
    _report(table, spot, due, wrong, cause=earlier.cause if earlier else len(round.incidents))


def _report(table: Table, spot: Spot, due: Due, wrong: Wrong, cause: object) -> None:
    currency = table.setup.currency
    amounts = {"due": due.amount, "found": wrong.found}
    facts = {name: currency.spoken(amount) for name, amount in amounts.items()}
    code = "loser_paid" if (wrong.code, due.result) == (OVER, "lose") else wrong.code
    incident = Incident(
        "wrong_payout",
        code,
        facts | {"label": table.label(spot)},
        spot.seat,
        spot.wager,
        cause,
        money={name: currency.text(amount) for name, amount in amounts.items()},
    )
    report(table, incident)


def _standing(table: Table, spot: Spot) -> Incident | None:
    """Its latest wrong payout, unless that is over."""
    own = [i for i in table.round.incidents if (i.kind, i.seat, i.spot) == ("wrong_payout", *spot)]
    return own[-1] if own and own[-1].applies else None


def _holding(table: Table, spot: Spot) -> bool:
    incident = _standing(table, spot)
    return incident is not None and not incident.resumed
