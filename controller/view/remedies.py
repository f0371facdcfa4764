"""Each hold, with the rulings that could mend it as things stand, the best first."""

from controller.games.incidents import INCIDENTS
from controller.table import holds
from controller.table.chips import stakes
from controller.table.round import Incident, Round
from controller.table.state import Table
from controller.table.values import Spot
from controller.view.shapes import HoldView

_CARD_KINDS = ("unread_card", "duplicate_card", "extra_card")


def hold_view(table: Table, hold: Incident) -> HoldView:
    round = table.round
    numbers = (n for n, read in enumerate(round.reads, 1) if read.entry == hold.cause)
    return {
        **holds.describe(hold),
        "index": round.incidents.index(hold),
        "number": hold.number,
        "at": next(numbers) if hold.kind in _CARD_KINDS else None,
        "rulings": [*_remedies(table, hold), "void"],
    }


def _remedies(table: Table, hold: Incident) -> list[str]:
    round, remedies = table.round, INCIDENTS[hold.kind].remedies
    match hold.kind:
        case "invalid_bet" if hold.seat not in round.bets.seats:
            return ["resume", "set_seats"]
        case "invalid_bet" if hold.seat and hold.spot:
            unkeyed = hold.code == "unkeyed" and hold.seat in round.bets.folded
            wrong = unkeyed or stakes.wrong_size(table, Spot(hold.seat, hold.spot))
            return list(remedies) if wrong and hold.seat not in round.bets.dead else ["resume"]
        case "gap" if hold.code.startswith("sensors"):
            return ["set_stake", "resume"]
        case "gap" if hold.code == "reader_lost" and not _has_missed_card(round):
            return ["missed_card", "resume", "set_stake"]
        case "extra_card" if table.game.fee:
            return [*remedies, "set_stake"]  # it may be for a fee that no sensor saw
    if not round.at_showdown:
        # Whether a resume would do depends on where a duplicate's twin lies, which is sealed.
        return [name for name in remedies if name != "enter_card"]
    stuck = hold in holds.needing_a_ruling(round)
    return [name for name in remedies if not (stuck and name == "resume")]


def _has_missed_card(round: Round) -> bool:
    return any(entry.missed for entry in round.script.entries)
