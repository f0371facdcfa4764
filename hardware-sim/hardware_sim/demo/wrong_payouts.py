"""A dealer's mistakes in paying, one button each. Each deals the round that it needs."""

from collections.abc import Callable
from dataclasses import dataclass

from controller.errors import BadInput
from controller.games.layout import ANTE, SHOWDOWN, Decision, Role
from controller.games.settlement import settle_seat
from controller.games.showing import Showing
from controller.poker.cards import Card
from controller.table.values import Spot
from hardware_sim.demo import crew, paying
from hardware_sim.demo.felt import Felt
from hardware_sim.demo.spread import Spread

SEATS = 3
SHUFFLES = 2000
HIGHEST_ODDS = 3  # or a supervisor might have a win to confirm too
MEND = "Click Put it right, or mend the spot yourself, and the hold clears. It stays on record."


@dataclass(frozen=True)
class WrongPayout:
    result: str  # of the wager that it happens to
    left: Callable[[int, int], int]  # on the spot, from what is due and the stake
    story: str

    def __call__(self, felt: Felt) -> str:
        bench = felt.bench
        spot = _deal_for(felt, self.result)
        due = next(each.amount for each in paying.owed(felt) if each.spot == spot)
        left = self.left(due, bench.felt[spot])
        paying.pay_all(felt, but=spot)
        paying.pay(felt, spot, left)
        while bench.view["next_key_code"] == "close":  # some are found only at the close
            bench.press()
        whose = f"seat {spot.seat}'s {felt.game.labels[spot.wager]}"
        return f"The dealer {self.story.format(whose)}. {MEND}"


WRONG_PAYOUTS = {
    "Overpaid": WrongPayout("win", lambda due, stake: due + stake, "paid too much on {}"),
    "Push paid": WrongPayout("push", lambda due, stake: due + stake, "paid {}, which pushed"),
    "Paid short": WrongPayout(
        "win", lambda due, stake: due - (due - stake) // 5, "paid {} short, and pressed NEXT"
    ),
    "Loser left": WrongPayout(
        "lose", lambda due, stake: stake, "left {} down, though it lost, and pressed NEXT"
    ),
}


def put_right(felt: Felt) -> None:
    if not any(paying.unpaid(felt)):
        raise BadInput("There is no spot to pay, take or put right just now.")
    paying.pay_all(felt)


def _deal_for(felt: Felt, result: str) -> Spot:
    """From any state to a showdown with no folds. Gives a spot that has that result."""
    bench, game = felt.bench, felt.game
    seats = crew.seats_in_use(bench.view)[:SEATS]
    why = "The demo dealt a round for a wrong payout"
    deck, spot = _stack(felt, tuple(seats), result)
    crew.clear_table(felt, why)
    for seat in seats:
        crew.open_seat(felt, seat, ante=25)
    felt.next_deck = deck
    for step in game.steps:
        if isinstance(step, Decision) and step is game.decisions(step.spot)[0]:
            for seat in seats:
                bet = felt.staked(Spot(seat, ANTE)) * step.size.low
                crew.lay_bets(felt, seat, {step.spot: bet})
        elif not (isinstance(step, Decision) or step.payers_only):
            felt.draw_all_due()
    while bench.view["next_key_code"] in ("continue", "showdown"):
        bench.press()
    if bench.view["held"]:
        bench.supervisor("resume", reason=why)
    if bench.view["step"] != SHOWDOWN or spot not in (each.spot for each in paying.owed(felt)):
        raise BadInput("The table's limits or rulings got in the way of that round.")
    return spot


def _stack(felt: Felt, seats: tuple[int, ...], result: str) -> tuple[list[Card], Spot]:
    game = felt.game
    places = Spread(game, seats=seats).places()
    stakes = {name: 1 for name, w in game.wagers.items() if w.role in (Role.OPENING, Role.STAY)}
    for _ in range(SHUFFLES):
        deck = felt.shuffled()
        cards = dict(zip(places, deck, strict=False))
        verdicts = {
            Spot(seat, name): wager.verdict
            for seat in seats
            for name, wager in settle_seat(game, stakes, Showing(cards, seat)).wagers.items()
        }
        fitting = [spot for spot, verdict in verdicts.items() if verdict.result == result]
        if fitting and all(verdict.gain <= HIGHEST_ODDS for verdict in verdicts.values()):
            return deck, fitting[0]
    raise BadInput(f"This felt has no main wager that is likely to {result}.")
