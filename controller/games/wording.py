"""Parts of a round summary in words, for terminals, paper and video overlays."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Final, Literal

from controller.games.summary import HandSummary, ResultSummary, WagerSummary, payments

ACTIONS = {"win": "PAY", "lose": "TAKE", "push": "PUSH", "returned": "RETURN"}
_APART: Final = ("assumed", "toke")
QUALIFIES: dict[object, str] = {True: ", qualifies", False: ", does not qualify", None: ""}


def hand_words(hand: HandSummary) -> str:
    words = " ".join(hand["cards"])
    if "draw" in hand:
        words += f" (drew {hand['draw']} for {hand['discard'] or 'a card not named'})"
    if hand["best_five"]:
        words += f": {hand['call']} ({' '.join(hand['best_five'])})"
    return words + QUALIFIES[hand.get("qualifies")] + (", folded" if hand.get("folded") else "")


def money_rows(seat: ResultSummary, labels: Mapping[str, str]) -> list[tuple[str, str, str, str]]:
    """Each wager's name, stake, action and net, and then the seat's net."""
    rows = []
    for name, wager in payments(seat).items():
        rows.append(_row(labels.get(name, name), wager))
        rows += [_row(f"  {kind}", each) for kind in _APART if (each := apart(wager, kind))]
    if "over_cap" in seat:
        rows.append(("Over the maximum", "", "", f"-{seat['over_cap']}"))
    rows.append(("Net", "", "", seat["net"] or "unknown"))
    if assumed := seat.get("assumed"):
        rows.append(("  assumed", "", "", assumed["net"] or "unknown"))
    return rows


def apart(wager: WagerSummary, kind: Literal["assumed", "toke"]) -> WagerSummary | None:
    """Its assumed money or its toke, as a wager with the same verdict."""
    if (money := wager.get(kind)) is None:
        return None
    return WagerSummary(
        stake=money["stake"], result=wager["result"], odds=wager["odds"], net=money["net"]
    )


def _row(label: str, wager: WagerSummary) -> tuple[str, str, str, str]:
    stake = "unknown" if wager["stake"] is None else wager["stake"]
    terms = wager["odds"] or wager.get("share", "")
    if "share" in wager and wager["net"]:  # its net is less than is paid: the stake isn't returned
        terms = f"{Decimal(wager['net']) + Decimal(stake)} ({terms})"
    return label, stake, f"{ACTIONS[wager['result']]} {terms}", wager["net"] or ""


def plain_amount(text: str) -> str:
    """Without cents, unless it has some."""
    whole, _, fraction = text.partition(".")
    return text if fraction.strip("0") else whole


def action_words(wager: WagerSummary) -> str:
    """For a narrow line: "PAY 7.50", "PAY 3:2" on an unknown stake, "TAKE"."""
    terms = wager["net"] or wager["odds"] or wager.get("share", "")
    paid = plain_amount(terms) if wager["result"] == "win" else ""
    return f"{ACTIONS[wager['result']]} {paid}".strip()
