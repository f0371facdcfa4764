"""Rounds that were dealt under a rule that has since been corrected. Their money may be owed."""

from typing import Any, TypeAlias

from typing_extensions import TypedDict

from controller.audit.playback import Playback
from controller.audit.proving.chain import Segment
from controller.audit.records import FLOODED_RECORDS, Record
from controller.games.errata import REVISION
from controller.games.summary import Money, ResultSummary, RoundSummary, payments, result_summary
from controller.stored import codec
from controller.stored.upgrades import upgraded
from controller.table.state import Table

Results: TypeAlias = dict[int, ResultSummary]


class OwedSeat(TypedDict):
    seat: int
    paid: Money  # the seat's net as recorded
    today: Money


class Owed(TypedDict):
    round: int
    revision: int
    settles: bool  # if not, today's rules would give no result, and no seat can be listed
    seats: list[OwedSeat]
    amended: bool  # later in the log, so it may have been put right already


def under_todays_rules(segment: Segment[Any]) -> Owed | None:
    if (opened := segment.first("round_opened")) is None:
        return None
    setup = upgraded("setup", opened.data["setup"])
    if setup["revision"] == REVISION or (closed := segment.first("round_closed")) is None:
        return None
    if len(segment.records) > FLOODED_RECORDS and closed.data["summary"]["outcome"] == "void":
        return None  # today's rules would take many minutes to void it too
    table = codec.restore(opened.data | {"setup": setup | {"revision": REVISION}})
    inputs = [r for r in segment.records if r.type == "input" and r.seq > opened.seq]

    then, now = _by_seat(closed.data["summary"]), _results(table, inputs)
    number, revision = opened.data["round"], setup["revision"]
    owed = Owed(round=number, revision=revision, settles=bool(now), seats=[], amended=False)
    for seat in sorted(then | now) if now else ():
        if _money(then.get(seat)) != _money(now.get(seat)):
            paid, today = _net(then.get(seat)), _net(now.get(seat))
            owed["seats"].append({"seat": seat, "paid": paid, "today": today})
    return owed if owed["seats"] or not now else None


def _results(table: Table, inputs: list[Record]) -> Results:
    """Every seat's, or none. A round may have them all and still be held, for want of a ruling."""
    playback = Playback(table)
    for _ in playback.follow(inputs):
        for event in playback.caused:
            if event.type == "round_closed":
                return _by_seat(event.data["summary"])
    round = playback.table.open_round if playback.table else None
    if round is None or not round.is_settled:
        return {}
    results = round.showdown.results.items()
    return {seat: result_summary(result, table.setup.currency) for seat, result in results}


def _by_seat(summary: RoundSummary) -> Results:
    return {seat["seat"]: seat for seat in summary["seats"]}


def _net(seat: ResultSummary | None) -> Money:
    return seat["net"] if seat else "0"


def _money(seat: ResultSummary | None) -> object:
    """With the odds, since a light sensor's round has nothing else."""
    return seat and (
        seat["net"],
        {name: (w["result"], w["odds"], w["net"]) for name, w in payments(seat).items()},
    )
