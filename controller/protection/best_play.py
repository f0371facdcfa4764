"""Whether each decision follows best play, for a player who sees only what the rules show."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from controller.games.defaults import house_game
from controller.games.game import Game
from controller.games.holdem import Holdem
from controller.games.mississippi import MississippiStud
from controller.games.stud import Stud
from controller.games.three_card import ThreeCardPoker
from controller.odds.solving import holdem, mississippi, three_card
from controller.odds.solving.boards import hands_on, outcomes
from controller.odds.solving.hands import SUIT_SWAPS, Array, row_of, up_to_suit
from controller.odds.solving.levels import best_levels
from controller.odds.solving.showdowns import qualifying_level
from controller.odds.solving.stud_hand import Dealer, StudHands
from controller.odds.solving.sweep import KEPT
from controller.protection.charts import charts
from controller.protection.played import Choice, Played, Seat
from controller.protection.seeing import deck_without, numbers

_TIE = 1e-9


class Mark(NamedTuple):
    best: bool
    estimate: bool = False


class Marker(ABC):
    def __init__(self, game: Game) -> None:
        self.game = game

    @abstractmethod
    def marks(self, played: Played, seat: Seat) -> Iterator[Mark]:
        """One for each of the seat's choices."""


class HoldemMarker(Marker):
    """The river is counted under the house's Blind table, and the charts are for the default."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._nets, self._qualifier = holdem.street_nets(game), qualifying_level(game)
        usual = holdem.street_nets(house_game(Holdem.name))
        self._other_table = not np.array_equal(self._nets, usual)

    def marks(self, played: Played, seat: Seat) -> Iterator[Mark]:
        own, board = np.array(numbers(seat.cards)), numbers(played.board)
        for choice, decision in zip(seat.choices, self.game.decisions(), strict=False):
            bets = choice.move == "bet"
            if choice.step == "river":
                yield Mark(self._river(int(row_of(own)), board, bets=bets))
            elif choice.step == "flop":
                yield Mark(bets == self._bets_on_flop(own, board[:3]), self._other_table)
            elif bets and charts().raises[row_of(own)]:
                unknown = choice.antes is None
                yield Mark(
                    unknown or choice.antes == decision.size.high, unknown or self._other_table
                )
            else:
                yield Mark(bets == charts().raises[row_of(own)], self._other_table)

    def _bets_on_flop(self, own: Array, flop: list[int]) -> bool:
        examples, _, class_of = up_to_suit(3)
        renamed = row_of(SUIT_SWAPS[:, flop])
        kind = class_of[renamed[0]]
        hole = row_of(SUIT_SWAPS[(renamed == examples[kind]).argmax(), own])
        return bool(np.unpackbits(charts().flop_bets[kind])[hole])

    def _river(self, hole: int, board: list[int], *, bets: bool) -> bool:
        holes, levels = hands_on(board)
        n = (holes == hole).argmax()
        *_, bet, fold = self._nets[levels[n]] @ outcomes(levels, self._qualifier)[:, n]
        return bool(bet >= fold if bets else fold >= bet)


class StudMarker(Marker):
    """A discard that nobody was asked for is taken to have been the best one."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._hands = StudHands(game)

    def marks(self, played: Played, seat: Seat) -> Iterator[Mark]:
        hands, own, (up,) = self._hands, np.array(numbers(seat.cards)), numbers(played.up)
        dealer, (first, *again) = Dealer(up, deck_without([*own, up])), seat.choices
        worths = {"fold": hands.fold, "bet": hands.betting(best_levels(own), dealer).item()}
        draws = hands.exchanging(own, dealer) if self.game.fee else np.array([-np.inf])
        gone = seat.cards.index(seat.discard) if seat.discard else int(draws.argmax())
        assumed = first.move == "exchange" and not seat.discard
        taken = draws[gone] if first.move == "exchange" else worths[first.move]
        yield Mark(taken >= max(*worths.values(), *draws) - _TIE, assumed)
        if again and seat.draw:
            new = np.array(numbers([seat.draw]))
            worths["bet"] = hands.betting(
                best_levels(own[KEPT[gone]], new[None]), dealer, new
            ).item()
            yield Mark(worths[again[0].move] >= max(worths.values()) - _TIE, assumed)


class ThreeCardMarker(Marker):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        worths = three_card.worths(game)
        self._gains = worths.playing - worths.folding

    def marks(self, played: Played, seat: Seat) -> Iterator[Mark]:
        gain = int(self._gains[row_of(np.array(numbers(seat.cards)))])
        return (Mark(gain >= 0 if each.move == "bet" else gain <= 0) for each in seat.choices)


class MississippiMarker(Marker):
    """A bet that nobody keyed is taken to have been of the best size."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        pays = mississippi.pays_by_level(game)
        self._start = cache(
            lambda *own: mississippi.Start(game, pays, mississippi.boards_beside([*own])[0])
        )

    def marks(self, played: Played, seat: Seat) -> Iterator[Mark]:
        # With its suits renamed, a start is one of 169.
        swap = SUIT_SWAPS[row_of(SUIT_SWAPS[:, numbers(seat.cards)]).argmin()]
        own, board = np.sort(swap[numbers(seat.cards)]), swap[numbers(played.board)]
        start, turned = self._start(*own.tolist()), board - own.searchsorted(board)
        staked, assumed = 1.0, False
        for street, choice in enumerate(seat.choices):
            options = start.options(street, staked)[:, *turned[:street]]
            worths = dict[float, float](zip([0, *start.bets[street]], options, strict=True))
            assumed |= choice.move == "bet" and choice.antes is None
            antes = _antes_bet(choice, worths)
            yield Mark(worths.get(antes) == options.max(), assumed)
            staked += antes


def _antes_bet(choice: Choice, worths: dict[float, float]) -> float:
    if choice.move != "bet":
        return 0
    return choice.antes or max(filter(None, worths), key=worths.__getitem__)


MARKERS: dict[str, type[Marker]] = {
    Holdem.name: HoldemMarker,
    Stud.name: StudMarker,
    ThreeCardPoker.name: ThreeCardMarker,
    MississippiStud.name: MississippiMarker,
}
