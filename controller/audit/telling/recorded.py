"""What the log says of a round, so far. No rule is applied here."""

from typing import cast

from controller.audit.records import Record
from controller.games.game import Game
from controller.games.layout import SHOWDOWN
from controller.games.summary import (
    HandSummary,
    IncidentSummary,
    Money,
    ResultSummary,
    RoundSummary,
)
from controller.table.events import ResultEvent
from controller.table.values import Spot, parse_spot
from controller.view.payouts import result_view
from controller.view.shapes import HandView, SeatView, View


class Recorded:
    def __init__(self, summary: RoundSummary | None, game: Game) -> None:
        self._summary, self._game = summary, game
        self._step = ""
        self._stakes: dict[Spot, Money] = {}
        self._incidents: list[IncidentSummary] = []
        self._results: dict[int, ResultEvent] = {}
        self.is_closed = False

    def take(self, record: Record) -> None:
        match record.type, record.data:
            case "step", {"step": step}:
                self._step = step
            case "locked", {"stakes": stakes}:
                self._stakes |= {parse_spot(spot): stake for spot, stake in stakes.items()}
            case "ruling", {"after": after}:
                for fact, value in after.items():
                    what, _, spot = fact.partition(" ")
                    if what == "stake" and value is None:
                        self._stakes.pop(parse_spot(spot), None)
                    elif what == "stake":
                        self._stakes[parse_spot(spot)] = None if value == "unknown" else value
            case "incident", {"round": int(), "kind": kind, "text": text}:
                self._incidents.append({"kind": kind, "text": text})
            case "result", {"seat": seat, "wagers": wagers}:
                self._results[seat] = record.data  # type: ignore[assignment]
                self._stakes |= {Spot(seat, name): w["stake"] for name, w in wagers.items()}
            case "result_withdrawn", {"seat": seat}:
                del self._results[seat]
            case "round_closed", _:
                self.is_closed = True

    def write_over(self, view: View) -> None:
        view["step"] = self._step
        unseen = self._incidents[len(view["incidents"]) :]
        view["incidents"] += [{**incident, "held": False, "mended": False} for incident in unseen]
        for (seat, wager), stake in self._stakes.items():
            spot = view["seats"][seat - 1]["spots"][wager]
            spot["locked"], spot["stake"] = True, stake or spot["stake"] or "?"
        if self._step == SHOWDOWN and self._summary:
            self._write_hands(view, self._summary)
        for each in view["seats"]:
            self._write_result(each)

    def _write_hands(self, view: View, summary: RoundSummary) -> None:
        """The summary has the hands as they ended. A ruling or a tap may have changed them."""
        seats = [(view["seats"][seat["seat"] - 1], seat) for seat in reversed(summary["seats"])]
        if "cards" not in view["dealer"]:  # playback never came as far as the showdown
            view["board"]["cards"] = summary["board"]
            _copy_hand(summary["dealer"], view["dealer"])
            for order, (shown, seat) in enumerate(seats, 1):
                _copy_hand(seat, shown)
                shown["order"], shown["state"] = order, "folded" if seat["folded"] else "in"
        if view["board"]["cards"] != summary["board"]:
            return
        if _is_same_hand(view["dealer"], summary["dealer"]):
            _copy_hand(summary["dealer"], view["dealer"])
            view["dealer"]["qualifies"] = summary["dealer"]["qualifies"]
        for shown, seat in seats:
            if _is_same_hand(shown, seat):
                if shown["call"] != seat["call"] or "call_lines" not in shown:
                    shown["call_lines"] = ["", seat["call"] or ""]  # the second line can wrap
                _copy_hand(seat, shown)

    def _write_result(self, seat: SeatView) -> None:
        borrowed, event = seat.pop("result", None), self._results.get(seat["seat"])
        if event is None:
            return
        figures = {
            key: value for key, value in event.items() if key in ResultSummary.__annotations__
        }
        seat["result"] = result_view(
            self._game,
            cast(ResultSummary, figures),
            corrected=event["corrected"],
            call_supervisor=bool(borrowed and borrowed["call_supervisor"]),
        )


def _is_same_hand(shown: HandView, ended: HandSummary) -> bool:
    """Whether both are called, and on the same cards."""
    return bool(shown.get("hand") and ended["hand"] and shown["cards"] == ended["cards"])


def _copy_hand(ended: HandSummary, shown: HandView) -> None:
    shown["cards"], shown["best_five"] = ended["cards"], ended["best_five"]
    shown["hand"], shown["call"] = ended["hand"], ended["call"]
