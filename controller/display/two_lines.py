"""The public view for a display of two short lines, as pages to show in turn."""

import textwrap
import unicodedata

from controller.games.layout import BETTING
from controller.games.summary import payments
from controller.games.wording import action_words, apart, plain_amount
from controller.view.notation import PLAIN, Notation
from controller.view.payouts import actions
from controller.view.shapes import Alerts, View, short_names, shows_table

Page = tuple[str, str]
OFF: Page = ("TABLE OFF", "")


def pages(view: Alerts, width: int, notation: Notation = PLAIN) -> list[Page]:
    found = _pages(view, width, notation)
    return [(_ascii(upper), _ascii(lower)) for upper, lower in found] if notation.locale else found


def _ascii(line: str) -> str:
    """A no-break space becomes a plain one, and "Kč" "Kc". A sign such as "€" is left out."""
    letters = unicodedata.normalize("NFKD", line)
    kept = (x for x in letters if x.isascii() or unicodedata.category(x) not in ("Mn", "Sc"))
    return " ".join("".join(kept).split())


def _pages(view: Alerts, width: int, notation: Notation) -> list[Page]:
    def wrapped(text: str) -> list[Page]:
        lines = [*textwrap.wrap(notation.sentence(text), width), ""]
        return list(zip(lines[::2], lines[1::2], strict=False))

    if view["stopped"] or not shows_table(view):
        return [("TABLE STOPPED", "Call a technician")]
    if view["held"]:
        first, mendable = view["holds"][0], view["prompt_code"] == "put_right"
        advice = f"Put seat {first['seat']} right" if mendable else "Call a supervisor"
        return [("** HOLD **", advice), *wrapped(first["text"])]
    if view["prompt_code"] == "closed":
        return [("TABLE CLOSED", "")]
    if view["next_key_code"] == "close":
        return [(whose, notation.figures(action)) for whose, action in _results(view)]
    if view["next_card"] and view["step"] != BETTING and view["prompt_code"] != "problem":
        return [(view["step"].upper().replace("_", " "), f"> {view['next_card']['words']}")]
    return wrapped(view["prompt"])


def _results(view: View) -> list[Page]:
    dealer, short = view["dealer"], short_names(view)
    shown: list[Page] = []
    if dealer["hand"]:
        hand = dealer["hand"].replace("_of_a_kind", " of kind").replace("_", " ")
        shown.append((f"Dealer {hand}", "Qualifies" if dealer["qualifies"] else "Does not qualify"))
    for seat in reversed(view["seats"]):
        if not (result := seat.get("result")):
            continue
        name, cap, said = f"S{seat['seat']}", result.get("at_cap"), actions(result)
        if cap:
            shown.append((f"{name} table maximum", f"PAY {plain_amount(cap['paid'])}"))
        for wager, settled in payments(result).items():
            if not (cap and wager in cap["wagers"]):
                shown.append((f"{name} {short[wager]}", said[wager]))
            if toke := apart(settled, "toke"):
                shown.append((f"{name} {short[wager]} toke", action_words(toke)))
    return shown or [("Press NEXT", "")]
