"""Lost devices, damaged messages, restarts, stalls and faults: whatever may go unseen."""

from controller.games.errata import EVERY_GAP_HOLDS
from controller.games.incidents import STALL
from controller.games.layout import Deal
from controller.table.chips import moves
from controller.table.chips.felt import Felt
from controller.table.chips.stakes import seats_to_deal
from controller.table.holds import holds, report
from controller.table.inputs import Chips, Damaged, Draw, Fault, Found, Lost, Outage, Restart
from controller.table.round import Entry, Incident
from controller.table.script import play
from controller.table.state import Gap, Table
from controller.table.steps.kind import kind_now

_STALL = Gap(STALL)


def take(table: Table, outage: Outage) -> None:
    round, lost = table.open_round, table.felt.lost.copy()
    if round:
        play(table, outage, _track, blind=isinstance(outage, Damaged | Restart))
    else:
        table.felt.track(outage)
    match outage:
        case Lost() if _blinds(table.felt, outage):
            _gap(table, _loss(outage))
        case Found() if round and outage.device in lost:
            _after_loss(table, lost[outage.device])
        case Damaged() if round and round.at_showdown:
            table.last_stray = table.now  # it may have been the next round's first card
        case Damaged():
            _gap(table, Gap("damage", outage.device))
        case Restart():
            table.engine, table.linked = outage.engine, {}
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


def before_key(table: Table) -> None:
    """The key says that no card was drawn. With a reader still out, nothing bears that out."""
    if kind_now(table).may_have_dealt(table):
        for device in table.felt.lost.values():
            _after_loss(table, device)


def before_results(table: Table) -> None:
    """The key is refused while a bet's sensor is out. A card that ends the play can't be."""
    round = table.open_round
    if round and round.at_showdown and isinstance(table.game.steps[-1], Deal):
        for device in table.felt.lost.values():
            if device.role == "sensors" and _is_unanswered(table, device):
                report(table, _loss(device).incident(cause=len(round.incidents)))


def stall_matters(table: Table) -> bool:
    """Whether a stall would be news: in play, or with a card waiting that may open a round."""
    if table.open_round and not table.open_round.at_showdown:
        return not _is_holding(table, _STALL)
    return table.doubt is None and any(isinstance(input, Draw) for input in table.waiting)


def stall(table: Table) -> None:
    if table.open_round and not table.open_round.at_showdown:
        _gap(table, _STALL)
    else:
        table.doubt = table.doubt or _STALL


def fault(table: Table, fault: Fault) -> None:
    """Do as little as possible: any other part of the machine may be what failed."""
    table.now = max(table.now, fault.ms)
    round = table.open_round
    for input in table.waiting:
        if isinstance(input, Chips):
            table.sense(input)
            if round:
                round.script.entries.append(round.script.entry(input, moves.move_chips, blind=True))
    table.waiting, table.void_until = [], None
    if round:
        round.watch.changes = {}
        round.script.entries.append(round.script.entry(fault, _mark, blind=True))
    else:
        table.doubt = Gap("failure")
    report(table, Incident("fault", "failure", cause=table.now))


def _track(table: Table, outage: Outage, entry: Entry) -> None:
    table.felt.track(outage)


def _mark(table: Table, fault: Fault, entry: Entry) -> None:
    """It is in the script only to say where a card may have been missed."""


def _after_loss(table: Table, device: Lost) -> None:
    if _is_unanswered(table, device) and table.game.mends(EVERY_GAP_HOLDS):
        _gap(table, _loss(device))


def _is_unanswered(table: Table, device: Lost) -> bool:
    """A resume answered for what went unseen until then, and not for anything since."""
    round = table.round
    locked = any(
        read.ended_step and read.entry > round.script.resumed_after for read in round.reads
    )
    mattered = _blinds(table.felt, device) and (device.role == "reader" or locked)
    return mattered and not _is_holding(table, _loss(device))


def _is_holding(table: Table, gap: Gap) -> bool:
    return any(hold.matter == gap.incident().matter for hold in holds(table))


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
    elif not round.at_showdown and (
        table.game.mends(EVERY_GAP_HOLDS) or not _is_holding(table, gap)
    ):
        report(table, gap.incident(cause=len(round.incidents)))
