"""Every kind of incident: what it holds, what mends it, and its words. None may name a card."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal, TypeAlias

IncidentKind: TypeAlias = Literal[
    "late_bet",
    "bet_reduced",
    "outside_limits",
    "invalid_bet",
    "unread_card",
    "duplicate_card",
    "extra_card",
    "gap",
    "fault",
    "large_payout",
    "suspect_deck",
    "wrong_payout",
    "reportable_win",
    "reportable_cash",
    "tray_differs",
]


class Holds(Enum):
    NOTHING = auto()  # unless the house option `hold_on` lists it
    RESULTS = auto()  # no new result appears, and the round can't close
    NEEDED_RESULTS = auto()  # likewise, but only while a result depends on its card
    CLOSE = auto()


@dataclass(frozen=True)
class Definition:
    holds: Holds
    remedies: tuple[str, ...]  # the rulings to offer, best first; a void mends anything
    words: Mapping[str, str]  # by the code of what happened
    stands: bool = False  # it happened wherever the cards went, so moving them can't undo it


SHARE, CLAIMED = "share", "claimed"  # the codes of a large payout that comes from a meter
STALL = "stall"  # the code of a gap that hid no card, but only when the chips moved
_FAILED = "The controller failed on an input, and may have missed a card or chips"

INCIDENTS: dict[IncidentKind, Definition] = {
    "late_bet": Definition(
        Holds.NOTHING,
        ("resume", "set_stake", "set_seats", "dead_hand"),
        {"moved": "Seat {seat}: chips added to {label} after it locked"},
    ),
    "bet_reduced": Definition(
        Holds.NOTHING,
        ("resume", "set_stake", "dead_hand"),
        {"moved": "Seat {seat}: chips taken from {label} after it locked"},
    ),
    "outside_limits": Definition(
        Holds.NOTHING,
        ("resume", "set_stake"),
        {"locked": "Seat {seat}: {problem}"},
    ),
    "invalid_bet": Definition(
        Holds.RESULTS,
        ("set_stake", "resume", "dead_hand"),
        {"locked": "Seat {seat}: {problem}", "unkeyed": "Seat {seat} folded: no {label} was keyed"},
    ),
    "unread_card": Definition(
        Holds.NEEDED_RESULTS,
        ("enter_card", "resume", "dead_hand"),
        {
            "dealt": "Card {number} wasn't read ({place})",
            "aside": "Card {number} wasn't read",
        },
    ),
    "duplicate_card": Definition(
        Holds.RESULTS,
        ("burn_card", "enter_card", "resume"),
        {"twice": "Card {number} has come out twice in this round"},
    ),
    "extra_card": Definition(
        Holds.RESULTS,
        ("resume", "burn_card", "set_seats"),
        {
            "none_due": "Card {number} was drawn when none was due",
            "no_ante": "A card was drawn with no Ante down",
            "after_void": "A card was drawn after the void",
        },
    ),
    "gap": Definition(
        Holds.RESULTS,
        ("resume", "missed_card", "set_stake"),
        {
            "restart": "The controller was off, and may have missed cards or chips",
            "failure": _FAILED,
            STALL: "The controller stalled: a bet may have been made after its card",
            "stray": "A card came out just before the round opened, and may belong to it",
            "damage": "A message from the {device} was damaged, and may have been a card",
            "reader_lost": "The {device} was not answering: cards may have gone unseen",
            "reader_chattering": "The {device} was chattering: cards may have gone unseen",
            "sensors_lost": "The {device} was not answering: chips may have gone unseen",
            "sensors_chattering": "The {device} was chattering: chips may have gone unseen",
        },
        stands=True,
    ),
    "fault": Definition(
        Holds.RESULTS,
        ("resume", "missed_card"),
        {
            "failure": _FAILED,
            "upgrade": "The controller restarted as another version in the middle of the round",
        },
        stands=True,
    ),
    "large_payout": Definition(
        Holds.CLOSE,
        ("resume", "set_stake"),
        {
            "amount": "Seat {seat} wins {amount} before losses: a supervisor confirms",
            "assumed": "Seat {seat} wins an assumed {amount} before losses: a supervisor confirms",
            "odds": "Seat {seat} wins at {won} to {staked}: a supervisor confirms the payout",
            SHARE: "Seat {seat} wins {share} of the {label}{amount}: a supervisor confirms it",
            CLAIMED: "Seat {seat} wins {share} of the {label}: waiting for the floor's amount",
        },
        stands=True,
    ),
    "suspect_deck": Definition(
        Holds.NOTHING,
        ("resume",),
        {
            "same_order": "The cards came in the same order as in the last round: check the deck",
            "sorted": "The cards came in sorted order: check the deck",
            "absent": "One card hasn't come out for longer than chance allows: check the deck",
            "count": "The {what} count is wrong: {counted} cards counted, {due} due",
        },
        stands=True,
    ),
    "wrong_payout": Definition(
        Holds.CLOSE,
        ("resume", "set_stake"),
        {
            "over": "Seat {seat}: {label} is overpaid. It should hold {due}, not {found}",
            "short": "Seat {seat}: {label} isn't paid right. It should hold {due}, not {found}",
            "loser_paid": "Seat {seat}: {label} lost, and was paid. Take all {found}",
            "left": "Seat {seat}: {label} lost, and is still down. Take the {found}",
        },
        stands=True,
    ),
    "reportable_win": Definition(
        Holds.CLOSE,
        ("resume", "set_stake"),
        {
            "won": "Seat {seat} wins {amount} on {label}: a supervisor reports it",
            "assumed": "Seat {seat} wins an assumed {amount} on {label}: a supervisor reports it",
            "unknown": "Seat {seat} wins {odds} on {label}: a supervisor may have to report it",
        },
        stands=True,
    ),
    "reportable_cash": Definition(
        Holds.NOTHING,
        ("resume",),
        {
            "seated": "Seat {at} has bought in for {amount} today, over {limit}: tell a supervisor",
            "standing": "A buy-in of {amount} is over {limit}: tell a supervisor",
        },
    ),
    "tray_differs": Definition(
        Holds.NOTHING,
        ("resume",),
        {
            "total": "The tray opened with {opener}, but last closed with {closer}",
            "chips": "The tray opened with {opener}, as it last closed, but in other chips",
        },
    ),
}
INCIDENT_KINDS = tuple(INCIDENTS)
