"""What the model pays on each wager of each game, as a multiple of its stake."""

from phevaluator import evaluate_cards

RANKS = "23456789TJQKA"
STREETS = "third_street", "fourth_street", "fifth_street"
# The weakest of phevaluator's 7,462 values in each category, from a royal flush down.
WORST = (1, 10, 166, 322, 1599, 1609, 2467, 3325, 6185, 7462)
ACE_KING = evaluate_cards("As", "Kd", "4c", "3h", "2s")
BLIND = (500, 50, 10, 3, 1.5, 1, 0, 0, 0, 0)
TRIPS = (50, 40, 30, 8, 7, 4, 3, -1, -1, -1)
STUD_BET = (100, 50, 20, 7, 5, 4, 3, 2, 1, 1)
STUD_BONUS = (1000, 500, 200, 100, 60, 40, 3, -1, -1, -1)
MISSISSIPPI = (500, 100, 40, 10, 6, 4, 3, 2, None, -1)
# Among three cards, from a high card up.
PAIR_PLUS, ANTE_BONUS = (-1, 1, 3, 6, 30, 40), (0, 0, 0, 1, 4, 5)


def pays(table, value):
    return next(odds for odds, worst in zip(table, WORST, strict=True) if value <= worst)


def holdem_odds(own, dealer, board, played):
    mine, theirs = evaluate_cards(*own, *board), evaluate_cards(*dealer, *board)
    won = (mine < theirs) - (mine > theirs)
    ranks, suited = {card[0] for card in own}, own[0][1] == own[1][1]
    aces = 40 if ranks == {"A"} else 4 if len(ranks) == 1 else -1
    if "A" in ranks and ranks & {"K", "Q", "J"}:
        aces = 20 if suited else 10
    side = {"five_card_bonus": pays(TRIPS, mine), "pocket_aces_plus": aces}
    if not played:
        return side | {"ante": -1, "blind": -1}
    blind = pays(BLIND, mine) if won == 1 else won
    return side | {"ante": won if theirs <= 6185 else 0, "blind": blind, "play": won}


def stud_odds(first, final, dealer, played):
    side = {"bonus": pays(STUD_BONUS, evaluate_cards(*first)), "exchange": -1}
    mine, theirs = evaluate_cards(*final), evaluate_cards(*dealer)
    won = (mine < theirs) - (mine > theirs)
    if not played:
        return side | {"ante": -1}
    if theirs > ACE_KING:
        return side | {"ante": 1, "bet": 0}
    return side | {"ante": won, "bet": pays(STUD_BET, mine) if won == 1 else won}


def three_cards(cards):
    """Its class from a high card up, and then what breaks a tie. The higher wins."""
    ranks = sorted((RANKS.index(card[0]) for card in cards), reverse=True)
    ranks = [1, 0, -1] if ranks == [12, 1, 0] else sorted(ranks, key=ranks.count, reverse=True)
    suited, different = len({card[1] for card in cards}) == 1, len(set(ranks))
    if different == 3 and ranks[0] - ranks[2] == 2:
        return 5 if suited else 3, ranks
    return {1: 4, 2: 1, 3: 2 * suited}[different], ranks


def three_card_odds(own, dealer, played, ante=True):
    mine, theirs = three_cards(own), three_cards(dealer)
    if not ante:
        return {"pair_plus": PAIR_PLUS[mine[0]], "play": 0}
    if not played:
        return {"ante": -1, "pair_plus": -1}
    won = (mine > theirs) - (mine < theirs)
    main = {"ante": won, "play": won} if theirs >= (0, [10]) else {"ante": 1, "play": 0}
    return main | {"pair_plus": PAIR_PLUS[mine[0]], "ante_bonus": ANTE_BONUS[mine[0]]}


def mississippi_odds(own, board, played):
    odds = pays(MISSISSIPPI, evaluate_cards(*own, *board)) if played else -1
    if odds is None:
        ranks = [card[0] for card in (*own, *board)]
        pair = max(ranks, key=ranks.count)
        odds = 1 if pair in "JQKA" else 0 if pair in "6789T" else -1
    bonus = {"three_card_bonus": PAIR_PLUS[three_cards(board)[0]]}
    return bonus | dict.fromkeys(("ante", *STREETS), odds)
