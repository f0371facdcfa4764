"""What is said of a player's evidence, in the console and on the command line alike."""

from math import floor

from typing_extensions import TypedDict

from controller.audit.searching.calendar import Calendar
from controller.errors import counted, listed
from controller.pit.rating.players import Review

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


class Verdict(TypedDict):
    headline: str
    reasons: list[str]


def verdict(review: Review, calendar: Calendar) -> Verdict:
    case = review["case"]
    if not (trail := case["trail"]):
        why = case["why_not"] or ""
        return {"headline": "Not judged", "reasons": [f"{why[:1].upper()}{why[1:]}."]}
    whole = "all of this card's play" if review["ratings"][0]["player"] else "this whole stay"
    judged = (
        f"Judged on {whole}, whatever was searched for: {counted(len(trail), 'round')} at "
        f"{listed(dict.fromkeys(point['table'] for point in trail))}, from "
        f"{calendar.words(trail[0]['closed'])} to {calendar.words(trail[-1]['closed'])}."
    )
    bound, highest = f"{case['bound']:,.0f}", times(max(0, *(p["log10"] for p in trail)))
    if not (at := case["flagged_at"]):
        reason = (
            f"The evidence has never been above {highest}, and the bound is {bound}. "
            "That doesn't prove that no card is seen."
        )
        return {"headline": "Not a suspect", "reasons": [reason, judged]}
    reasons = [
        f"The decisions fit cards that were face down. The likeliest guess is {case['guess']}.",
        f"The evidence passed {bound} in round {at['round']} at {at['table']}, and reached "
        f"{highest}. An honest player passes that bound at most once in {bound}.",
        judged,
    ]
    return {"headline": "Suspect: review the video", "reasons": reasons}


def times(power: float) -> str:
    """A factor, given as a power of ten."""
    if abs(power) >= 6:
        return "10" + f"{power:.0f}".translate(_RAISED)
    return f"{10**power:,.{max(0, 1 - floor(power))}f}"
