"""Rounds that were dealt under a rule that has since been corrected. Their money may be owed."""

from typing import Any

from typing_extensions import TypedDict

from controller.audit.playback import Playback
from controller.audit.proving.chain import Segment
from controller.games.errata import REVISION, errata_since
from controller.games.summary import Money, RoundSummary, SeatSummary, payments
from controller.stored import codec
from controller.stored.upgrades import upgraded


class OwedSeat(TypedDict):
    seat: int
    paid: Money  # the seat's net as recorded
    today: Money


class Owed(TypedDict):
    round: int
    revision: int
    closes: bool  # if not, today's rules would still be waiting, and no seat can be listed
    seats: list[OwedSeat]


def under_todays_rules(segment: Segment[Any]) -> Owed | None:
    opened, closed = segment.first("round_opened"), segment.first("round_closed")
    if not (opened and closed):
        return None
    setup = codec.read_setup(opened.data["setup"])
    if not errata_since(setup.revision):
        return None
    todays = upgraded("setup", opened.data["setup"]) | {"revision": REVISION}
    table = codec.restore(opened.data | {"setup": todays})

    recorded: RoundSummary = closed.data["summary"]
    owed = Owed(round=recorded["round"], revision=setup.revision, closes=False, seats=[])
    playback = Playback(table)
    for _ in playback.follow(
        r for r in segment.records if r.type == "input" and r.seq > opened.seq
    ):
        for event in playback.caused:
            if event.type == "round_closed":
                seats = _seats_paid_otherwise(recorded, event.data["summary"])
                return {**owed, "closes": True, "seats": seats} if seats else None
    return owed


def _seats_paid_otherwise(recorded: RoundSummary, today: RoundSummary) -> list[OwedSeat]:
    then, now = ({seat["seat"]: seat for seat in each["seats"]} for each in (recorded, today))
    return [
        {"seat": number, "paid": _net(then.get(number)), "today": _net(now.get(number))}
        for number in sorted(then | now)
        if _money(then.get(number)) != _money(now.get(number))
    ]


def _net(seat: SeatSummary | None) -> Money:
    return seat["net"] if seat else "0"


def _money(seat: SeatSummary | None) -> object:
    """With the odds, since a light sensor's round has nothing else."""
    return seat and (
        seat["net"],
        {name: (w["result"], w["odds"], w["net"]) for name, w in payments(seat).items()},
    )
