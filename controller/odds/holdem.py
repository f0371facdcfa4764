"""Ultimate Texas Hold'em under best play, over every deal.

Each board, up to suit, is counted once: its 1,081 hands are ranked, and running totals for each
card say how many of the dealer's 990 hands each one beats. A first pass sums those values up to
flops and starts, which decides the play. A second counts how that play ends.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import combinations, combinations_with_replacement
from math import comb

import numpy as np

from controller.games.game import LOSE, Game, Verdict
from controller.games.layout import Decision, Place, Role
from controller.games.showing import Showing
from controller.odds.figures import MainGame, SideBetOdds, odds_from
from controller.odds.hands import SUIT_SWAPS, Array, ranked, row_of, subsets, up_to_suit
from controller.odds.payouts import Payouts
from controller.poker.cards import DECK, RANKS, SUITS
from controller.poker.ranking import Category, Hand, strength

HOLES = subsets(2).astype(np.intp)
HOLE_SWAPS = row_of(SUIT_SWAPS[:, HOLES])  # [renaming, hole]
DEALER_HANDS, FLOPS = comb(45, 2), np.array(list(combinations(range(5), 3)))
WINS = slice(0, 2)  # of the five outcomes in `Boards.outcomes`


class Boards:
    def __init__(self, game: Game) -> None:
        self.strengths = strengths = ranked()[0]
        level = {each: n for n, each in enumerate(strengths)}
        self.category = np.array([category for category, _ in strengths])
        self.qualifier = next(n for n, s in enumerate(strengths) if game.qualifies(Hand(*s, ())))

        # Without a flush a hand's level follows from its ranks; with one, from the suited cards.
        unsuited = {
            sum(5**rank for rank in ranks): level[
                strength([RANKS[r] + SUITS[i % 4] for i, r in enumerate(ranks)])
            ]
            for ranks in combinations_with_replacement(range(13), 7)
            if max(Counter(ranks).values()) <= 4
        }
        self._keys = np.array(sorted(unsuited))
        self._unsuited = np.array([unsuited[key] for key in self._keys], np.int16)
        self._suited = np.zeros(1 << 13, np.int16)
        for ranks in (each for size in (5, 6, 7) for each in combinations(range(13), size)):
            self._suited[sum(1 << r for r in ranks)] = level[strength([DECK[r] for r in ranks])]
        self._hole_keys, self._key_of_hole = np.unique(
            (5 ** (HOLES % 13)).sum(1), return_inverse=True
        )
        self._hole_bits = (1 << HOLES).sum(1)

    def each(
        self, progress: Callable[[float], None]
    ) -> Iterator[tuple[int, Array, Array, Array, Array]]:
        """A board's weight and flops, and its hands: their holes, categories and outcomes."""
        rows, weights, _ = up_to_suit(5)
        boards = subsets(5)[rows].astype(np.intp)
        for n, (board, weight, flops) in enumerate(
            zip(boards, weights, row_of(boards[:, FLOPS]), strict=True)
        ):
            if not n % 1000:
                progress(n / len(rows))
            holes, levels = self.rank(board.tolist())
            yield int(weight), flops, holes, self.category[levels], self.outcomes(holes, levels)

    def rank(self, board: list[int]) -> tuple[Array, Array]:
        bits = sum(1 << card for card in board)
        holes = np.flatnonzero(self._hole_bits & bits == 0)
        keys = self._hole_keys + sum(5 ** (card % 13) for card in board)
        levels = self._unsuited.take(self._keys.searchsorted(keys), mode="clip")[
            self._key_of_hole[holes]
        ]
        for shift in range(0, 52, 13):
            if (bits >> shift & 0x1FFF).bit_count() >= 3:
                levels = np.maximum(
                    levels, self._suited[(self._hole_bits[holes] | bits) >> shift & 0x1FFF]
                )
        return holes, levels

    def outcomes(self, holes: Array, levels: Array) -> Array:
        """How many dealer's hands each hand [beats unqualified, beats qualified, ties, loses to
        unqualified, loses to qualified]."""
        present = np.zeros(len(self.category), bool)
        present[levels] = True
        distinct = np.flatnonzero(present)
        step = np.zeros(len(present), np.intp)
        step[distinct] = np.arange(len(distinct))
        at, first, second = step[levels], HOLES[holes, 0], HOLES[holes, 1]
        # below[n, card]: the hands that hold this card and are weaker than the n-th level here.
        cells = np.concatenate([52 * at + 52 + first, 52 * at + 52 + second])
        below = np.bincount(cells, minlength=52 * (len(distinct) + 1)).reshape(-1, 52).cumsum(0)
        total, flat = below.sum(1) // 2, below.ravel()

        def weaker_than(n: Array | int) -> Array:
            """Among the hands that share no card with each hand. It holds both of its own."""
            return np.asarray(total[n] - flat[52 * n + first] - flat[52 * n + second] + (at < n))

        beaten, not_better = weaker_than(at), weaker_than(at + 1)
        unqualified = weaker_than(int(distinct.searchsorted(self.qualifier)))
        easy, lucky = np.minimum(beaten, unqualified), np.maximum(unqualified - not_better, 0)
        return np.stack(
            [easy, beaten - easy, not_better - beaten, lucky, DEALER_HANDS - not_better - lucky]
        )


def solve(game: Game, progress: Callable[[float], None]) -> MainGame:
    boards, payouts = Boards(game), Payouts(game)
    # A bet worth making is worth making in full, so only each street's largest matters.
    sizes = [*(step.size.high for step in game.steps if isinstance(step, Decision)), 0]
    nets = np.array([_nets(boards, payouts, size) for size in sizes])  # [street, outcome, category]
    raises, flop_bets, best = _decide(boards, nets, lambda share: progress(share / 2))
    endings, folds = _count_endings(
        boards, nets, raises, flop_bets, lambda s: progress(0.5 + s / 2)
    )

    deals = int(endings.sum())
    gain = int((endings.astype(object) * nets.astype(object)).sum())
    assert gain == best, "the two passes must agree"
    names = [f"Play {size}x" if size else "Fold" for size in sizes]
    return MainGame(
        house_edge=Fraction(-gain, deals * payouts.scale),
        hit_rate=Fraction(int(endings[:-1, WINS].sum()), deals),
        plays={name: Fraction(int(n.sum()), deals) for name, n in zip(names, endings, strict=True)},
        side_bets={}
        if game.rules.side_bets_on_fold
        else _side_bets(game, payouts, boards, endings, folds),
    )


def _nets(boards: Boards, payouts: Payouts, stay: int) -> list[list[int]]:
    """By outcome and category. One that can't happen is never counted, whatever it is given."""
    strengths, q = boards.strengths, boards.qualifier
    middles = [int(np.median(np.flatnonzero(boards.category == category))) for category in Category]
    dealers = [[0] * 10, [q] * 10, middles, [q - 1] * 10, [-1] * 10]
    return [
        [payouts.net(stay, strengths[p], strengths[d]) for p, d in zip(middles, row, strict=True)]
        for row in dealers
    ]


def _decide(
    boards: Boards, nets: Array, progress: Callable[[float], None]
) -> tuple[Array, Array, int]:
    """Which starts raise, which holes bet on each flop, and the player's gain over all deals."""
    by_flop = np.zeros((comb(52, 3), len(HOLES)), np.int64)  # what betting gains over checking
    early, late = np.zeros((2, len(HOLES)), np.int64)
    for weight, flops, holes, category, outcomes in boards.each(progress):
        preflop, flop, river, fold = (nets[:, :, category] * outcomes).sum(1) * weight
        checked = np.maximum(river, fold)
        early[holes] += preflop
        late[holes] += checked
        gain = np.zeros(len(HOLES), np.int64)
        gain[holes] = flop - checked
        for row in flops:
            by_flop[row] += gain

    # Summing over every renaming of the suits gives each true total 24 times.
    flop_bets = np.zeros(by_flop.shape, np.int8)
    flop_gain = np.zeros(len(HOLES), np.int64)
    for row, weight in zip(*up_to_suit(3)[:2], strict=True):
        twins = row_of(SUIT_SWAPS[:, subsets(3)[row]])[:, None]
        gain = by_flop[twins, HOLE_SWAPS].sum(0) // 24
        flop_bets[twins, HOLE_SWAPS] = gain > 0
        flop_gain += weight * np.maximum(gain, 0)
    raising, checking = (
        total.astype(object)[HOLE_SWAPS].sum(0) // 24
        for total in (
            len(FLOPS) * early.astype(object),
            len(FLOPS) * late.astype(object) + flop_gain,
        )
    )
    return raising > checking, flop_bets, int(np.maximum(raising, checking).sum())


def _count_endings(
    boards: Boards, nets: Array, raises: Array, flop_bets: Array, progress: Callable[[float], None]
) -> tuple[Array, Array]:
    """The deals by [street, outcome, category], and the folded ones by hole."""
    endings, folds = np.zeros(nets.shape), np.zeros(len(HOLES))  # whole numbers, far below 2**53
    river_gain, categories = nets[2] - nets[3], np.arange(len(Category))
    for weight, flops, holes, category, outcomes in boards.each(progress):
        checks = ~raises[holes]
        on_flop = flop_bets[flops].sum(0)[holes] * checks
        undecided = len(FLOPS) * checks - on_flop
        on_river = undecided * ((river_gain[:, category] * outcomes).sum(0) > 0)
        streets = np.stack([len(FLOPS) * ~checks, on_flop, on_river, undecided - on_river]) * float(
            weight
        )
        ways = (streets[:, None] * outcomes).reshape(-1, len(holes))
        endings += (ways @ (category[:, None] == categories).astype(float)).reshape(nets.shape)
        folds[holes] += streets[-1] * DEALER_HANDS
    return endings.astype(np.int64), folds.astype(np.int64)


def _side_bets(
    game: Game, payouts: Payouts, boards: Boards, endings: Array, folds: Array
) -> dict[str, SideBetOdds]:
    """Where a fold loses them."""
    odds, deals = {}, int(endings.sum())
    for wager in (each for each in game.wagers.values() if each.role is Role.SIDE):
        verdicts = Counter[Verdict]({LOSE: int(folds.sum())})
        if wager.judged_on == game.hand_size:
            for hole, folded in zip(HOLES, folds, strict=True):
                cards = {Place(1, n): DECK[card] for n, card in enumerate(hole, 1)}
                verdicts[game.judge(wager.name, Showing(cards, 1))] += deals // len(HOLES) - int(
                    folded
                )
        else:
            for category, played in enumerate(endings[:-1].sum((0, 1))):
                hand = boards.strengths[boards.category.searchsorted(category)]
                verdict = payouts.verdicts([game.stay.name, wager.name], hand, hand)[wager.name]
                verdicts[verdict] += int(played)
        odds[wager.name] = odds_from(game, wager.name, verdicts)
    return odds
