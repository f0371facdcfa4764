"""How often the house win falls in the report's range: `python -m tests.books.coverage`.

Rounds are dealt from shuffled decks to near-best players, and paid by the game's own settlement.
Each trial draws its rounds from that pool. The arguments are the pool's size and the trials.
"""

import random
import sys
from collections import Counter
from decimal import Decimal

from controller.games.layout import BOARD, Role
from controller.games.settlement import settle_seat
from controller.games.showing import Showing
from controller.pit.expected import Expected
from controller.pit.reporting.chance import Chance
from controller.poker.cards import DECK, rank_of
from controller.poker.ranking import Category
from tests.pit import HOLDEM, MISSISSIPPI, STUD, THREE_CARD, new_setup

METER = Decimal(50_000)
FELTS = {
    "three card": (THREE_CARD, {}),
    "mississippi": (MISSISSIPPI, {}),
    "stud, jackpot": (STUD, {"exchange": False, "side_bets": {"jackpot": "stud-progressive"}}),
    "hold'em": (HOLDEM, {}),
}
TWO = rank_of("2c")


def ranks(cards):
    return sorted((rank_of(card) - TWO + 2 for card in cards), reverse=True)


def three_card(game, own, board):
    made = game.ranking.best(tuple(own)).category != Category.HIGH_CARD
    return {"play": 1} if made or ranks(own) >= [12, 6, 4] else {}


def stud(game, own, board):
    return (
        {"bet": 2}
        if game.ranking.best(tuple(own)).category >= Category.PAIR
        or ranks(own) >= [14, 13, 11, 8, 3]
        else {}
    )


def mississippi(game, own, board):
    bets = {}
    for seen, street in enumerate(game.stays):
        cards = own + board[:seen]
        held, suited = ranks(cards), len({card[1] for card in cards}) == 1
        pair = max((rank for rank, n in Counter(held).items() if n > 1), default=0)
        points = sum((rank >= 6) + (rank >= 11) for rank in held)
        run = len(set(held)) == len(held) and held[0] - held[-1] <= 2 + seen and seen
        if pair >= 6 or (pair and len(set(held)) <= max(seen, 1)) or (suited and seen == 2):
            bets[street] = 3
        elif pair or points >= 2 + seen or (suited and seen) or (run and held[-1] >= 4):
            bets[street] = 1
        else:
            break
    return bets


def holdem(game, own, board):
    (high, low), suited = ranks(own), own[0][1] == own[1][1]
    least = {14: 2, 13: 2 if suited else 5, 12: 6 if suited else 8, 11: 8 if suited else 10}
    if high == low > 2 or low >= least.get(high, 15):
        return {"play": 4}
    if high == low or {high, low} & {*ranks(board[:3])}:
        return {"play": 2}
    hand, shared = game.ranking.best((*own, *board)), game.ranking.best(tuple(board))
    kickers = sum(rank not in ranks(board) for rank in range(high + 1, 15))
    return (
        {"play": 1}
        if hand.category > shared.category or 4 * kickers + 3 * len({*ranks(board)}) < 21
        else {}
    )


PLAYERS = {THREE_CARD: three_card, STUD: stud, MISSISSIPPI: mississippi, HOLDEM: holdem}


def dealt_round(game, seats, chance):
    """As a report reads it."""
    deck = chance.sample(DECK, len(DECK))
    cards = {place: deck.pop() for place in game.full_deal(range(1, seats + 1))}
    hands = {
        hand: [c for p, c in sorted(cards.items(), key=lambda x: x[0][1]) if p.hand == hand]
        for hand in (BOARD, *range(1, seats + 1))
    }
    facts, won = (
        {"wagers": [], "awards": [], "meters": dict.fromkeys(game.progressives, str(METER))},
        0,
    )
    for seat in range(1, seats + 1):
        ante = chance.choice((500, 1000, 1000, 2500))
        stakes = {name: ante for name, wager in game.wagers.items() if wager.role is Role.OPENING}
        stakes |= {
            n: w.stake or 500
            for n, w in game.wagers.items()
            if w.role is Role.SIDE and chance.random() < 0.7
        }
        stakes |= {
            n: times * ante
            for n, times in PLAYERS[game.name](game, hands[seat], hands[BOARD]).items()
        }
        result = settle_seat(game, stakes, Showing(cards, seat))
        for name, wager in result.wagers.items():
            net = (
                wager.net / 100
                if wager.net is not None
                else float(METER * wager.verdict.share) - wager.stake / 100
            )
            facts["wagers"].append([seat, name, wager.stake / 100, wager.verdict.result, net])
            won -= net
        for name, award in result.awards.items():
            facts["awards"].append([seat, name, award.net / 100, None])
            won -= award.net / 100
    return facts, won


def pool(felt, seats, size, seed=1):
    name, rules = FELTS[felt]
    terms, chance = Expected(new_setup(name, rules)), random.Random(seed)
    return terms, [dealt_round(terms.setup.house, seats, chance) for _ in range(size)]


def coverage(terms, rounds, length, trials, seed=1):
    """The shares of trials that end below the range, in it, and above it."""
    chance, ends = random.Random(seed), Counter()
    for _ in range(trials):
        luck, won = Chance(), 0
        for facts, net in chance.choices(rounds, k=length):
            luck.add(facts, facts, terms)
            won += net
        low, high = luck.range()
        ends[(won >= low) + (won > high)] += 1
    return [ends[side] / trials for side in range(3)]


def main(size=6000, trials=300, felts=FELTS):
    for felt in felts:
        terms, rounds = pool(felt, seats=5, size=size)
        for length in 30, 300:
            below, inside, above = coverage(terms, rounds, length, trials)
            print(f"{felt}, {length} rounds: {inside:.1%} ({below:.1%} below, {above:.1%} above)")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
