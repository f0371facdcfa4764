"""Parts of a round summary in words, for terminals, paper and video overlays."""

from collections.abc import Mapping

from controller.games.summary import HandSummary, ResultSummary, WagerSummary, payments

ACTIONS = {"win": "PAY", "lose": "TAKE", "push": "PUSH", "returned": "RETURN"}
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
    rows = [
        (
            labels.get(name, name),
            "unknown" if w["stake"] is None else w["stake"],
            f"{ACTIONS[w['result']]} {w['odds'] or ''}",
            w["net"] or "",
        )
        for name, w in payments(seat).items()
    ]
    if "over_cap" in seat:
        rows.append(("Over the maximum", "", "", f"-{seat['over_cap']}"))
    return [*rows, ("Net", "", "", seat["net"] or "unknown")]


def plain_amount(text: str) -> str:
    """Without cents, unless it has some."""
    whole, _, fraction = text.partition(".")
    return text if fraction.strip("0") else whole


def action_words(wager: WagerSummary) -> str:
    """For a narrow line: "PAY 7.50", "PAY 3:2" on an unknown stake, "TAKE"."""
    odds = wager["odds"]
    paid = plain_amount(wager["net"] or odds) if odds else ""
    return f"{ACTIONS[wager['result']]} {paid}".strip()
