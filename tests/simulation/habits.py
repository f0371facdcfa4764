"""An honest round as people really play it. Like the model, it imports nothing of the controller.

Beside the model's moves there are ("cover", seat, wager, bool) for cards that rest on a spot,
("take", seat, wager) for chips that the dealer collects, and ("hurry", bool) around the seconds in
which a fee is off the felt and its card not yet drawn.
"""


def with_habits(chance, round):
    moves = list(round.moves)
    payers = [seat for seat in round.stakes if "exchange" in round.stakes[seat]]
    stay = round.stays[-1]
    folders = [seat for seat, bets in round.stakes.items() if "ante" in bets and stay not in bets]
    if payers:
        moves = _exchanging(chance, round, moves, payers)
    for seat in folders:
        folding = [("cover", seat, "exchange", True)] * (stay == "bet" and chance.random() < 0.5)
        folding += [("take", seat, "ante")] * (chance.random() < 0.5)
        early = stay == "bet" and payers and seat not in payers
        at = _first_new_card(moves, hurry=True) if early else len(moves) - 1
        moves[at:at] = folding
    locked = [move[0] for move in moves].index("card") + 1
    for seat in round.jackpot_hands():
        moves.insert(locked + chance.randrange(2), ("take", seat, "jackpot"))
    return moves


def _exchanging(chance, round, moves, payers):
    for seat in payers:
        at = moves.index(("chips", seat, "exchange", round.stakes[seat]["ante"])) + 1
        moves.insert(at, ("cover", seat, "bet", True))
    before = [seat for seat in payers if chance.random() < 0.4]
    first = _first_new_card(moves)
    last = first + len(payers)
    moves[last:last] = [
        *(("take", seat, "exchange") for seat in payers if seat not in before),
        *(("cover", seat, "bet", False) for seat in payers),
    ]
    taking = [("take", seat, "exchange") for seat in before]
    moves[first : first + 1] = [("hurry", True), *taking, moves[first], ("hurry", False)]
    return moves


def _first_new_card(moves, hurry=False):
    if hurry:
        return moves.index(("hurry", True))
    return next(n for n, move in enumerate(moves) if move[0] == "card" and move[2].endswith(".6"))
