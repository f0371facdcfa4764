"""The public view for a display of two short lines, as pages to show in turn."""

import textwrap

from controller.games.summary import Json
from controller.games.wording import action_words, plain_amount

Page = tuple[str, str]
OFF: Page = ("TABLE OFF", "")


def pages(view: Json, width: int) -> list[Page]:
    def wrapped(text: str) -> list[Page]:
        lines = [*textwrap.wrap(text, width), ""]
        return list(zip(lines[::2], lines[1::2], strict=False))

    if view["stopped"]:
        return [("TABLE STOPPED", "Call a technician")]
    if view["held"]:
        return [("** HOLD **", "Call a supervisor"), *wrapped(view["holds"][0]["text"])]
    if view["step"] == "showdown" and view["next_key"] == "New round":
        return _results(view)
    if view["next_card"] and view["step"] != "betting" and not view["prompt"].startswith("Seat"):
        return [(view["step"].upper().replace("_", " "), f"> {view['next_card']['words']}")]
    return wrapped(view["prompt"])


def _results(view: Json) -> list[Page]:
    dealer, short = view["dealer"], {wager["name"]: wager["short"] for wager in view["wagers"]}
    shown: list[Page] = []
    if dealer["hand"]:
        shown.append(
            (_hand("Dealer", dealer), "Qualifies" if dealer["qualifies"] else "Does not qualify")
        )
    for seat in reversed(view["seats"]):
        if not (result := seat.get("result")):
            continue
        name, capped = f"S{seat['seat']}", "over_cap" in result
        if capped:
            shown.append((f"{name} table maximum", f"PAY {plain_amount(result['paid'])}"))
        for wager, settled in result["wagers"].items():
            if not (capped and settled["odds"]):
                shown.append((f"{name} {short[wager]}", action_words(settled)))
    return shown or [("Press NEXT", "")]


def _hand(name: str, hand: Json) -> str:
    return f"{name} {hand['hand'].replace('_of_a_kind', ' of kind').replace('_', ' ')}"
