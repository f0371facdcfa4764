"""Each change to the rules that would settle old inputs otherwise.

A round records the revision that it was dealt under, and is followed by that one for ever. So the
old behaviour stays in the code, behind `if not game.mends(ERRATUM)`.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Erratum:
    name: str
    revision: int  # the first that has the correction
    sentence: str  # what earlier rounds got wrong, for whoever must decide if money is owed


# Each revision, with the first version of the software that deals by it. One that has been
# released takes no more errata: add the next, and raise the version.
REVISIONS = {1: "0.1.0", 2: "0.1.2", 3: "0.1.3"}
REVISION = max(REVISIONS)

MISSED_IN_ITS_GAP = Erratum(
    "missed_in_its_gap",
    2,
    "A missed card was placed at the ruling or the next read, so bets made after it counted as "
    "made before it.",
)
EVERY_GAP_HOLDS = Erratum(
    "every_gap_holds",
    2,
    "A second gap like one that was holding went unreported, as did a device that stayed lost "
    "after a resume.",
)
SHOWDOWN_STANDS = Erratum(
    "showdown_stands",
    2,
    "At the showdown, a ruling that left a bet the wrong size was refused, so a round that needed "
    "two rulings could only be voided.",
)
ONE_HOLD_A_CARD = Erratum(
    "one_hold_a_card",
    2,
    "An unread card that a ruling moved held the round twice, and a duplicate could hold it after "
    "it was burned.",
)
ASIDE_STAYS_ASIDE = Erratum(
    "aside_stays_aside",
    2,
    "A card that had been set aside could be dealt by a later ruling that added no place for it.",
)
HOLDS_STOP_THE_CLOCK = Erratum(
    "holds_stop_the_clock",
    2,
    "A lifted exchange fee lapsed while the round was held or the table was down, and its new "
    "card became an extra one.",
)
FEE_STAYS_PAID = Erratum(
    "fee_stays_paid",
    2,
    "An exchange fee was forgotten when its card was burned, or its hand was ruled dead.",
)
FEE_UNDOES_FOLD = Erratum(
    "fee_undoes_fold",
    2,
    "A seat that the dealer had folded stayed folded when a supervisor gave it an exchange fee.",
)
ENTERED_IS_NO_DISCARD = Erratum(
    "entered_is_no_discard",
    2,
    "A read could be taken for a discard because a supervisor had since entered the same card.",
)
LIFTED_STAYS_KEYED = Erratum(
    "lifted_stays_keyed",
    2,
    "A keyed stake was forgotten when its chips were lifted for a moment.",
)
REPEAT_FOLLOWS_ANTE = Erratum(
    "repeat_follows_ante",
    2,
    "Repeating the last stakes fixed a wager that should have followed a new Ante, and was refused "
    "after the first card.",
)
UNKEYED_IS_NO_FOLD = Erratum(
    "unkeyed_is_no_fold",
    2,
    "A seat whose bet is keyed by hand was folded if the dealer forgot to key it.",
)
CAP_NEEDS_STAKE = Erratum(
    "cap_needs_stake",
    2,
    "A large win on an unknown stake could close without the maximum payout being applied.",
)
VOID_NEEDS_ROUND = Erratum(
    "void_needs_round",
    2,
    "A void between rounds dropped keyed stakes, and set the next round's first cards aside.",
)
NO_MAXIMUM_NO_BET = Erratum(
    "no_maximum_no_bet",
    3,
    "A side bet whose maximum was 0 was still paid or taken, instead of being returned.",
)

ERRATA = tuple(each for each in tuple(globals().values()) if isinstance(each, Erratum))


def errata_since(revision: int) -> list[Erratum]:
    return [erratum for erratum in ERRATA if erratum.revision > revision]
