"""An independent model of an honest round. It imports nothing of the controller.

It says what happens on the felt, in order, and what each seat is then owed, in cents.
"""

from dataclasses import dataclass, field
from decimal import Decimal

from phevaluator import evaluate_cards

DECK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
# The weakest of phevaluator's 7,462 values in each category, from a royal flush down.
WORST = (1, 10, 166, 322, 1599, 1609, 2467, 3325, 6185, 7462)
ACE_KING = evaluate_cards("As", "Kd", "4c", "3h", "2s")
BLIND = (500, 50, 10, 3, 1.5, 1, 0, 0, 0, 0)
TRIPS = (50, 40, 30, 8, 7, 4, 3, -1, -1, -1)
STUD_BET = (100, 50, 20, 7, 5, 4, 3, 2, 1, 1)
STUD_BONUS = (1000, 500, 200, 100, 60, 40, 3, -1, -1, -1)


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


@dataclass
class Round:
    """Moves are ("chips", seat, wager, dollars), ("card", card, place) and ("next",)."""

    deck: list
    moves: list = field(default_factory=list)
    stakes: dict = field(default_factory=dict)
    hands: dict = field(default_factory=dict)
    discards: dict = field(default_factory=dict)
    owed: dict = field(default_factory=dict)

    def bet(self, seat, wager, dollars):
        if dollars:
            self.stakes.setdefault(seat, {})[wager] = dollars
            self.moves.append(("chips", seat, wager, dollars))

    def deal(self, hands, burn=False):
        if burn:
            self.moves.append(("card", self.deck.pop(), "burn"))
        for hand in hands:
            self.hands.setdefault(hand, []).append(card := self.deck.pop())
            self.moves.append(("card", card, f"{hand}.{len(self.hands[hand])}"))

    def card_at(self, place):
        hand, index = place.split(".")
        return self.hands[int(hand) if hand.isdigit() else hand][int(index) - 1]

    def settle(self, seat, odds):
        stakes = self.stakes[seat]
        self.owed[seat] = {wager: int(100 * stake * odds[wager]) for wager, stake in stakes.items()}


def honest_round(chance, game, rules, seats=7):
    round = Round(chance.sample(DECK, 52))
    players = sorted(chance.sample(range(1, seats + 1), chance.randint(1, seats)))
    hands, size = [*players, "dealer"], 2 if game == "ultimate-holdem" else 5
    order = (
        [h for h in hands for _ in range(size)] if rules.get("deal") == "packets" else hands * size
    )
    (_holdem if size == 2 else _stud)(chance, round, players, order, rules)
    return round


def _holdem(chance, round, seats, order, rules):
    for seat in seats:
        round.bet(seat, "ante", ante := chance.choice((5, 10, 15, 25)))
        round.bet(seat, "blind", ante)
        round.bet(seat, "five_card_bonus", chance.choice((0, 5)))
        round.bet(seat, "pocket_aces_plus", chance.choice((0, 0, 1)))
    board = rules.get("board", "as_needed")
    round.deal(
        {"as_needed": order, "first": ["board"] * 5 + order, "after_hands": order + ["board"] * 5}[
            board
        ]
    )
    for multiples, cards in ((3, 4), 3), ((2,), 2), ((1,), 0):
        for seat in seats:
            if "play" not in round.stakes[seat] and chance.random() < 0.4:
                round.bet(seat, "play", round.stakes[seat]["ante"] * chance.choice(multiples))
        if cards and board == "as_needed":
            round.deal(["board"] * cards, burn="burn" in rules)
        else:
            round.moves.append(("next",))
    for seat in seats:
        cards = round.hands[seat], round.hands["dealer"], round.hands["board"]
        round.settle(seat, holdem_odds(*cards, played="play" in round.stakes[seat]))


def _stud(chance, round, seats, order, rules):
    for seat in seats:
        round.bet(seat, "ante", chance.choice((5, 10, 15, 25)))
        round.bet(seat, "bonus", chance.choice((0, 1)))
    round.deal(order)
    payers = [seat for seat in seats if rules.get("exchange", True) and chance.random() < 0.3]

    def decide(deciding):
        for seat in deciding:
            round.bet(seat, "bet", chance.choice((0, 2, 2)) * round.stakes[seat]["ante"])

    decide(seat for seat in seats if seat not in payers)
    for seat in payers:
        round.bet(seat, "exchange", round.stakes[seat]["ante"])
        round.discards[seat] = chance.choice(round.hands[seat])
        if chance.random() < 0.5:
            round.moves.append(("card", round.discards[seat], "discard"))
    round.deal(payers)
    decide(payers)
    round.moves.append(("next",))
    for seat in seats:
        own = round.hands[seat]
        final = [card for card in own if card != round.discards.get(seat)]
        round.settle(
            seat, stud_odds(own[:5], final, round.hands["dealer"], "bet" in round.stakes[seat])
        )


def paid(summary, leaving_out=()):
    """In cents, by the assumed stake where there is no other."""
    return {
        seat["seat"]: {
            name: int(Decimal(wager.get("assumed", wager)["net"]) * 100)
            for name, wager in seat["wagers"].items()
        }
        for seat in summary["seats"]
        if seat["seat"] not in leaving_out
    }


def owed_as_it_lay(summary):
    """What the model pays on the cards and stakes that a summary lists."""
    spare = iter(c for c in DECK if f"'{c}'" not in str(summary))
    fill = lambda cards: [next(spare) if card == "??" else card for card in cards]  # noqa: E731
    dealer, board, owed = fill(summary["dealer"]["cards"]), fill(summary["board"]), {}
    for seat in summary["seats"]:
        wagers = seat["wagers"]
        if all(wager["result"] == "returned" for wager in wagers.values()):
            owed[seat["seat"]] = dict.fromkeys(wagers, 0)
            continue
        final = fill(seat["cards"])
        if board:
            odds = holdem_odds(final, dealer, board, "play" in wagers)
        else:
            first = final[:4] + fill([seat["discard"]]) if seat.get("discard") else final
            odds = stud_odds(first, final, dealer, "bet" in wagers)
        owed[seat["seat"]] = {n: int(float(w["stake"]) * 100 * odds[n]) for n, w in wagers.items()}
    return owed
