"""An independent model of an honest round. It imports nothing of the controller.

It says what happens on the felt, in order, and what each seat is then owed, in cents.
"""

from dataclasses import dataclass, field
from decimal import Decimal

from tests.simulation.paytables import (
    STREETS,
    holdem_odds,
    mississippi_odds,
    stud_odds,
    three_card_odds,
)

DECK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]


@dataclass
class Round:
    """Moves are ("chips", seat, wager, dollars), ("card", card, place) and ("next",)."""

    deck: list
    moves: list = field(default_factory=list)
    stakes: dict = field(default_factory=dict)
    hands: dict = field(default_factory=dict)
    discards: dict = field(default_factory=dict)
    owed: dict = field(default_factory=dict)  # apart from the progressive
    stays: tuple = ()  # the bets that a seat must make, not to fold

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
        self.owed[seat] = priced(self.stakes[seat], odds)

    def jackpot_hands(self):
        board, seats = self.hands.get("board", []), self.stakes.items()
        return {seat: (self.hands[seat] + board)[:5] for seat, bets in seats if "jackpot" in bets}


def priced(stakes, odds):
    stakes = {wager: stake for wager, stake in stakes.items() if wager != "jackpot"}
    if odds.get("ante_bonus"):
        stakes["ante_bonus"] = stakes["ante"]
    return {wager: int(100 * stake * odds[wager]) for wager, stake in stakes.items()}


def honest_round(chance, game, rules, seats=7):
    round = Round(chance.sample(DECK, 52))
    players = sorted(chance.sample(range(1, seats + 1), chance.randint(1, seats)))
    play, size, round.stays = GAMES[game]
    hands = players if play is _mississippi else [*players, "dealer"]
    for seat in players if "jackpot" in rules.get("side_bets", ()) else ():
        round.bet(seat, "jackpot", chance.choice((0, 1, 1)))
    order = (
        [h for h in hands for _ in range(size)] if rules.get("deal") == "packets" else hands * size
    )
    play(chance, round, players, order, rules)
    return round


def _opening_deal(round, order, board, rules):
    """Says whether the board is still to come."""
    when = rules.get("board", "as_needed")
    round.deal({"as_needed": order, "first": board + order, "after_hands": order + board}[when])
    return when == "as_needed"


def _holdem(chance, round, seats, order, rules):
    for seat in seats:
        round.bet(seat, "ante", ante := chance.choice((5, 10, 15, 25)))
        round.bet(seat, "blind", ante)
        round.bet(seat, "five_card_bonus", chance.choice((0, 5)))
        round.bet(seat, "pocket_aces_plus", chance.choice((0, 0, 1)))
    as_needed = _opening_deal(round, order, ["board"] * 5, rules)
    for multiples, cards in ((3, 4), 3), ((2,), 2), ((1,), 0):
        for seat in seats:
            if "play" not in round.stakes[seat] and chance.random() < 0.4:
                round.bet(seat, "play", round.stakes[seat]["ante"] * chance.choice(multiples))
        if cards and as_needed:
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


def _three_card(chance, round, seats, order, rules):
    for seat in seats:
        round.bet(seat, "ante", ante := chance.choice((0, 5, 10, 15, 25)))
        round.bet(seat, "pair_plus", chance.choice((0, 5, 10)) if ante else 5)
    round.deal(order)
    for seat in seats:
        round.bet(seat, "play", chance.choice((0, 1, 1)) * round.stakes[seat].get("ante", 0))
    round.moves.append(("next",))
    for seat, bets in round.stakes.items():
        cards = round.hands[seat], round.hands["dealer"]
        round.settle(seat, three_card_odds(*cards, "play" in bets, "ante" in bets))


def _mississippi(chance, round, seats, order, rules):
    for seat in seats:
        round.bet(seat, "ante", chance.choice((5, 10, 15, 25)))
        round.bet(seat, "three_card_bonus", chance.choice((0, 5)))
    as_needed, left = _opening_deal(round, order, ["board"] * 3, rules), seats
    for street in STREETS:
        for seat in left:
            round.bet(seat, street, chance.choice((0, 1, 1, 2, 3, 3)) * round.stakes[seat]["ante"])
        left = [seat for seat in left if street in round.stakes[seat]]
        round.deal(["board"], burn="burn" in rules) if as_needed else round.moves.append(("next",))
    for seat in seats:
        round.settle(seat, mississippi_odds(round.hands[seat], round.hands["board"], seat in left))


GAMES = {
    "ultimate-holdem": (_holdem, 2, ("play",)),
    "caribbean-stud": (_stud, 5, ("bet",)),
    "three-card-poker": (_three_card, 3, ("play",)),
    "mississippi-stud": (_mississippi, 2, STREETS),
}


def paid(summary, leaving_out=()):
    """In cents, by the assumed stake where there is no other."""
    return {
        seat["seat"]: {
            name: int(Decimal(wager.get("assumed", wager)["net"]) * 100)
            for name, wager in (seat["wagers"] | seat.get("awards", {})).items()
        }
        for seat in summary["seats"]
        if seat["seat"] not in leaving_out
    }


def owed_as_it_lay(summary, meter):
    """What the model pays on the cards and stakes that a summary lists."""
    spare = iter(c for c in DECK if f"'{c}'" not in str(summary))
    fill = lambda cards: [next(spare) if card == "??" else card for card in cards]  # noqa: E731
    dealer, board, owed, hands = fill(summary["dealer"]["cards"]), fill(summary["board"]), {}, {}
    for seat in summary["seats"]:
        bets = {name: float(wager["stake"]) for name, wager in seat["wagers"].items()}
        if all(wager["result"] == "returned" for wager in seat["wagers"].values()):
            owed[seat["seat"]] = dict.fromkeys(bets, 0)
            continue
        first = final = fill(seat["cards"])
        played = all(name in bets for name in GAMES[summary["game"]][2])
        match summary["game"]:
            case "ultimate-holdem":
                odds = holdem_odds(final, dealer, board, played)
            case "caribbean-stud":
                first = final[:4] + fill([seat["discard"]]) if seat.get("discard") else final
                odds = stud_odds(first, final, dealer, played)
            case "three-card-poker":
                odds = three_card_odds(final, dealer, played, "ante" in bets)
            case _:
                odds = mississippi_odds(final, board, played)
        owed[seat["seat"]] = priced(bets, odds)
        if "jackpot" in bets:
            hands[seat["seat"]] = (first + board)[:5]
    won = meter.settle(hands)
    return {seat: nets | won.get(seat, {}) for seat, nets in owed.items()}
