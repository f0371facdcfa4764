"""Short ASCII lines for a video recorder to overlay.

They are made from the public view and from sealed records alone, so they can't know a card early.
"""

import textwrap
import unicodedata
from collections.abc import Iterator

from controller.audit.proving.head import Head
from controller.audit.records import SEAL, Record
from controller.games.summary import payments
from controller.games.wording import action_words, apart, plain_amount
from controller.view.payouts import actions
from controller.view.shapes import Alerts, HandView, View, short_names, shows_table


class Commentary:
    def __init__(self) -> None:
        self._said: dict[object, object] = {}
        self._round = 0
        self._incident = 0

    def on_view(self, view: Alerts) -> Iterator[str]:
        if not shows_table(view):
            return
        table = view["table"] + (" TEST" if view["test"] else "")
        if view["round"] != self._round:
            self._round, self._said = view["round"], {"dealer": self._said.get("dealer")}
        for topic, text in _topics(view):
            if self._said.get(topic, "") != text:
                self._said[topic] = text
                yield from [f"{table} R{self._round} {text}"] if text else []
        for incident in view.get("recent", ()):
            if incident["number"] > self._incident:
                self._incident = incident["number"]
                yield f"{table} R{incident['round'] or self._round} !! {incident['text']}"

    def on_seal(self, records: list[Record]) -> Iterator[str]:
        """Each round's last line lets the video witness that the log wasn't cut."""
        closed = None
        for record in records:
            if record.type == "round_closed":
                closed = record.data["summary"]
            elif record.type == SEAL and closed:
                table = closed["table"] + (" TEST" if closed["test"] else "")
                ending = "VOID" if closed["outcome"] == "void" else "END"
                yield f"{table} R{closed['round']} {ending} SEAL {Head.of(record)}"
                closed = None


def encode(text: str, width: int, start: str, end: str) -> bytes:
    """Plain ASCII, in which nothing that was typed can pass for a marker."""
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    plain = "".join(char if char.isprintable() else " " for char in plain)
    for marker in filter(None, (start, end)):
        plain = plain.replace(marker, " ")
    return "".join(start + line + end for line in textwrap.wrap(plain, width)).encode()


def _topics(view: View) -> Iterator[tuple[object, str]]:
    dealer, short = view["dealt_by"], {n: each.upper() for n, each in short_names(view).items()}
    yield "dealer", f"DEALER {dealer['id']} {dealer['name']}" if dealer else "NO DEALER"
    if view["step"] == "betting":
        return
    for seat in view["seats"]:
        spots = seat["spots"].items()
        bets = [
            f"{short[n]} {plain_amount(s['stake'])}"
            for n, s in spots
            if s["stake"] and s.get("locked")
        ]
        folded = ["FOLD"] * (seat["state"] == "folded")
        yield seat["seat"], " ".join([f"S{seat['seat']}", *bets, *folded]) if bets else ""
    for meter in view["meters"] if view["step"] == "showdown" else ():
        if meter["amount"] and not meter["linked"]:  # the floor's moves all the time
            yield (meter["wager"], "meter"), f"{short[meter['wager']]} METER {meter['amount']}"
    yield "step", view["step"].upper().replace("_", " ")
    yield "held", "HOLD" if view["held"] else ""
    if view["step"] == "showdown":
        yield from _showdown(view, short)


def _showdown(view: View, short: dict[str, str]) -> Iterator[tuple[object, str]]:
    dealer, board = view["dealer"], " ".join(view["board"]["cards"])
    yield "board", board and f"BOARD {board}"
    qualifies = " NO QUALIFY" if dealer["qualifies"] is False else ""
    yield "house", f"DEALER {_hand(dealer)}{qualifies}" if dealer["size"] else ""
    for seat in reversed(view["seats"]):
        name, result = f"S{seat['seat']}", seat.get("result")
        if seat.get("cards"):
            yield (name, "hand"), f"{name} {_hand(seat)}"
        if result:
            words = [name, *["CORRECTED"] * result["corrected"]]
            for wager, settled in payments(result).items():
                words.append(f"{short[wager]} {actions(result)[wager]}")
                words += [f"TOKE {action_words(toke)}"] if (toke := apart(settled, "toke")) else []
            words += [f"MAX {plain_amount(cap['paid'])}"] if (cap := result.get("at_cap")) else []
            words += [f"NET {plain_amount(result['net'])}"] if result["net"] else []
            yield (name, "result"), " ".join(words)


def _hand(hand: HandView) -> str:
    return " ".join([*hand["cards"], (hand["hand"] or "").upper().replace("_", " ")]).strip()
