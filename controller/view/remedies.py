"""Each hold, with the rulings that could mend it as things stand, the best first."""

from controller.games.incidents import CLAIMED, INCIDENTS, STALL
from controller.table import holds
from controller.table.chips import stakes
from controller.table.round import Incident, Round
from controller.table.state import Table
from controller.table.values import Spot
from controller.view.shapes import HoldView

_CARD_KINDS = ("unread_card", "duplicate_card", "extra_card")


def hold_view(table: Table, hold: Incident) -> HoldView:
    round = table.round
    return {
        **holds.describe(hold),
        "index": round.incidents.index(hold),
        "number": hold.number,
        "at": card_number(round, hold),
        "rulings": [*_remedies(table, hold), "void"],
    }


def card_number(round: Round, incident: Incident) -> int | None:
    """Of its card; or, for a gap, the number that a card missed in it would take."""
    if incident.kind in _CARD_KINDS:
        return next(n for n, read in enumerate(round.reads, 1) if read.entry == incident.cause)
    if incident.kind not in ("gap", "fault") or _is_about_chips(incident):
        return None
    later = {e.id for e in round.script.entries if e.id > incident.after and not e.missed}
    numbers = (n for n, read in enumerate(round.reads, 1) if read.entry in later)
    return next(numbers, len(round.reads) + 1)


def _remedies(table: Table, hold: Incident) -> list[str]:
    round, remedies = table.round, INCIDENTS[hold.kind].remedies
    match hold.kind:
        case "invalid_bet" if hold.seat not in round.bets.seats:
            return ["resume", "set_seats"]
        case "invalid_bet" if hold.seat and hold.spot:
            unkeyed = hold.code == "unkeyed" and hold.seat in round.bets.folded
            wrong = unkeyed or stakes.wrong_size(table, Spot(hold.seat, hold.spot))
            return list(remedies) if wrong and hold.seat not in round.bets.dead else ["resume"]
        case "large_payout" if hold.code == CLAIMED:
            return [] if hold.spot in table.linked else ["key_share"]
        case "gap" if _is_about_chips(hold):
            return ["set_stake", "resume"]
        case "gap" if hold.code == "reader_lost" and not _has_missed_card(round, hold):
            return ["missed_card", "resume", "set_stake"]
        case "extra_card" if table.game.fee:
            return [*remedies, "set_stake"]  # it may be for a fee that no sensor saw
    if not round.at_showdown:
        # Whether a resume would do depends on where a duplicate's twin lies, which is sealed.
        return [name for name in remedies if name != "enter_card"]
    stuck = hold in holds.needing_a_ruling(round)
    return [name for name in remedies if not (stuck and name == "resume")]


def _is_about_chips(gap: Incident) -> bool:
    return gap.code == STALL or gap.code.startswith("sensors")


def _has_missed_card(round: Round, gap: Incident) -> bool:
    before = round.reads[: (card_number(round, gap) or 1) - 1][-1:]
    return any(round.script.entries[round.script.position(read.entry)].missed for read in before)
