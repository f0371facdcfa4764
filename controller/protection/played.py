"""A sealed round's cards and decisions, as they were recorded before the showdown.

What is entered once the cards are up may depend on them quite honestly: a player only speaks up
for a bet that would have won. So a decision is what locked at its step, whatever came later.
"""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any, Literal, NamedTuple

from controller.audit.records import Record
from controller.games.game import Game
from controller.games.layout import ANTE, SHOWDOWN, Decision, Role
from controller.games.summary import Json, Money, SeatSummary
from controller.poker.cards import DECK, Card
from controller.table.values import Spot, parse_spot

# After one of these, a bet may have locked at another step than the one that it was made in.
_OUT_OF_STEP = {"unread_card", "duplicate_card", "extra_card", "gap", "fault"}

Move = Literal["bet", "check", "fold", "exchange"]


class Choice(NamedTuple):
    step: str
    move: Move
    antes: float | None = None  # a bet's size, if anybody knows it


class Seat(NamedTuple):
    cards: tuple[Card, ...]  # as first dealt
    choices: tuple[Choice, ...]
    draw: Card | None = None
    discard: Card | None = None  # often known only because the dealer qualified
    overruled: bool = False  # a supervisor changed its wagers, so its choices may be wrong


class Played(NamedTuple):
    up: tuple[Card, ...]  # the dealer's that are dealt face up
    hole: tuple[Card, ...]  # and face down
    board: tuple[Card, ...]
    set_aside: tuple[Card, ...]
    seats: dict[int, Seat]

    def others(self) -> list[Card]:
        """Every card that is out, but the dealer's and the board."""
        held = (card for seat in self.seats.values() for card in (*seat.cards, seat.draw) if card)
        return [*held, *self.set_aside]


def read_round(game: Game, records: Iterable[Record]) -> Played | None:
    """None for a round that can't be trusted: a void, or one whose cards went astray."""
    decisions = _Decisions(game)
    for record in records:
        if record.type == "round_closed":
            return decisions.played(record.data["summary"])
        if record.type in ("step", "locked", "incident", "ruling"):
            decisions.take(record.type, record.data)
    return None


class _Decisions:
    def __init__(self, game: Game) -> None:
        self._game, self._step, self._sound = game, "", True
        self._locked: set[Spot] = set()
        self._choices: dict[int, list[Choice]] = {}
        self._deciding: set[int] = set()
        self._overruled: set[int] = set()

    def take(self, type: str, data: Json) -> None:
        if type == "ruling":
            self._rule(data["before"], data["after"])
        elif self._step == SHOWDOWN:
            return
        elif type == "locked":
            spots = set(map(parse_spot, data["stakes"]))
            self._locked |= spots
            self._deciding |= {spot.seat for spot in spots if spot.wager == ANTE}
        elif type == "step":
            self._end_step()
            self._step = data["step"]
        elif self._step and data["kind"] in _OUT_OF_STEP:
            self._sound = False

    def played(self, summary: Json) -> Played | None:
        if summary["outcome"] != "settled" or not self._sound:
            return None
        seats = {seat["seat"]: self._seat(seat) for seat in summary["seats"] if seat["cards"]}
        dealer, aside = summary["dealer"]["cards"], tuple(summary.get("set_aside", ()))
        up = tuple(dealer[place.number - 1] for place in self._game.places_of(["up_card"]))
        hole = tuple(card for card in dealer if card not in up)
        played = Played(up, hole, tuple(summary["board"]), aside, seats)
        cards = [*dealer, *played.board, *played.others()]
        return played if len({*cards} & {*DECK}) == len(cards) else None

    def _rule(self, before: Mapping[str, Any], after: Mapping[str, Any]) -> None:
        if not self._step:
            return
        for fact, value in after.items():
            what, _, where = fact.partition(" ")
            seat, _, wager = where.partition(".")
            if what in ("card", "seats", "step"):
                self._sound = False
            elif what in ("folded", "returned"):
                self._overruled |= {*(value or ())} ^ {*(before[fact] or ())}
            elif what == "fee" or (
                what == "stake" and self._game.wagers[wager].role is not Role.SIDE
            ):
                self._overruled.add(int(seat))

    def _end_step(self) -> None:
        for decision in (each for each in self._game.decisions() if each.name == self._step):
            for seat in self._deciding - self._overruled:
                move = self._move(seat, decision)
                self._choices.setdefault(seat, []).append(Choice(decision.name, move))
                if move == "fold" or all((seat, stay) in self._locked for stay in self._game.stays):
                    self._deciding.remove(seat)

    def _move(self, seat: int, decision: Decision) -> Move:
        fee = self._game.fee
        if decision.offers_exchange and fee and (seat, fee.name) in self._locked:
            return "exchange"
        if (seat, decision.spot) in self._locked:
            return "bet"
        return "fold" if decision.folds else "check"

    def _seat(self, seat: SeatSummary) -> Seat:
        stakes = {name: wager["stake"] for name, wager in seat["wagers"].items()}
        spots = {decision.name: decision.spot for decision in self._game.decisions()}
        choices = tuple(
            each._replace(antes=_antes(stakes.get(spots[each.step]), stakes.get(ANTE)))
            if each.move == "bet"
            else each
            for each in self._choices.get(seat["seat"], ())
        )
        draw, discard = seat.get("draw"), seat.get("discard")
        first = [discard if card == draw and discard else card for card in seat["cards"]]
        return Seat(tuple(first), choices, draw, discard, seat["seat"] in self._overruled)


def _antes(stake: Money, ante: Money) -> float | None:
    return float(Decimal(stake) / Decimal(ante)) if stake and ante and Decimal(ante) else None
