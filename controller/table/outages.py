"""Lost devices, damaged messages, restarts and faults: whatever may let something go unseen."""

from controller.table.chips import moves
from controller.table.chips.felt import Felt
from controller.table.chips.stakes import seats_to_deal
from controller.table.holds import holds, report
from controller.table.inputs import Chips, Damaged, Fault, Lost, Outage, Restart
from controller.table.round import Entry, Incident
from controller.table.script import play
from controller.table.state import Gap, Table


def take(table: Table, outage: Outage) -> None:
    round = table.open_round
    if round:
        play(table, outage, _track)
    else:
        table.felt.track(outage)
    match outage:
        case Lost() if _blinds(table.felt, outage):
            _gap(table, _loss(outage))
        case Damaged() if round and round.at_showdown:
            table.last_stray = table.now  # it may have been the next round's first card
        case Damaged():
            _gap(table, Gap("damage", outage.device))
        case Restart():
            table.engine = outage.engine
            _gap(table, Gap("restart"))
            if round and round.engine != outage.engine:
                report(table, Incident("fault", "upgrade", cause=outage.engine))


def doubt_if_blind(table: Table) -> None:
    """In betting: a device that is still out counts from the moment that an ante goes down."""
    felt = table.felt
    if felt.starting:
        _gap(table, Gap("restart"))
    for device in felt.lost.values():
        if _blinds(felt, device):
            _gap(table, _loss(device))


def fault(table: Table, fault: Fault) -> None:
    """Do as little as possible: any other part of the machine may be what failed."""
    table.now = max(table.now, fault.ms)
    round = table.open_round
    for input in table.waiting:
        if isinstance(input, Chips):
            table.felt.sense(input)
            if round:
                round.script.entries.append(round.script.entry(input, moves.move_chips))
    table.waiting, table.void_until = [], None
    if round:
        round.watch.changes = {}
    else:
        table.doubt = Gap("failure")
    report(table, Incident("fault", "failure", cause=table.now))


def _track(table: Table, outage: Outage, entry: Entry) -> None:
    table.felt.track(outage)


def _blinds(felt: Felt, device: Lost) -> bool:
    return device.role == "reader" or any(map(felt.is_used, device.spots))


def _loss(device: Lost) -> Gap:
    what = "reader" if device.role == "reader" else "sensors"
    return Gap(f"{what}_{'chattering' if device.chattering else 'lost'}", device.device)


def _gap(table: Table, gap: Gap) -> None:
    round = table.open_round
    if round is None:
        if table.doubt is None and seats_to_deal(table):
            table.doubt = gap
            report(table, gap.incident())
    elif not round.at_showdown:
        incident = gap.incident(cause=len(round.incidents))
        if all(hold.matter != incident.matter for hold in holds(table)):
            report(table, incident)
