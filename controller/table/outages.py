"""Lost devices, damaged messages and restarts: whatever may have let something go unseen."""

from controller.table.dealing import seats_with_ante
from controller.table.incidents import holds, report
from controller.table.inputs import POWER, Damaged, Found, Lost, Outage, Restart
from controller.table.state import Felt, Incident, Table

RESTARTED = "The controller was off, and may have missed cards or chips"


def track(felt: Felt, outage: Outage) -> None:
    match outage:
        case Lost():
            felt.lost[outage.device] = outage
        case Found(device=device) if device == POWER:
            felt.starting = False
        case Found():
            felt.lost.pop(outage.device, None)
        case Restart():
            felt.starting, felt.lost = True, {}


def judge(table: Table, outage: Outage) -> None:
    match outage:
        case Lost() if _blinds(table.felt, outage):
            _gap(table, _lost_text(outage))
        case Damaged() if table.open_round and table.open_round.at_showdown:
            table.last_stray = table.now  # it may have been the next round's first card
        case Damaged():
            _gap(table, f"A message from the {outage.device} was damaged, and may have been a card")
        case Restart():
            table.engine = outage.engine
            _gap(table, RESTARTED)
            if table.open_round and table.open_round.engine != outage.engine:
                text = "The controller restarted as another version in the middle of the round"
                report(table, Incident("fault", text, cause=outage.engine))


def doubt_if_blind(table: Table) -> None:
    """In betting: a device that is still out counts from the moment that an ante goes down."""
    felt = table.felt
    if felt.starting:
        _gap(table, RESTARTED)
    for device in felt.lost.values():
        if _blinds(felt, device):
            _gap(table, _lost_text(device))


def _blinds(felt: Felt, device: Lost) -> bool:
    return device.role == "reader" or any(map(felt.is_used, device.spots))


def _lost_text(device: Lost) -> str:
    missed = "cards" if device.role == "reader" else "chips"
    return f"The {device.device} was {device.trouble}: {missed} may have gone unseen"


def _gap(table: Table, text: str) -> None:
    round = table.open_round
    if round is None:
        if table.doubt is None and seats_with_ante(table):
            table.doubt = text
            report(table, Incident("gap", text))
    elif not round.at_showdown and all(hold.text != text for hold in holds(table)):
        report(table, Incident("gap", text, cause=len(round.incidents)))
