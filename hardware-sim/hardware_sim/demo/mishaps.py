"""Things that go wrong at a real table, one button each, for training."""

from collections.abc import Callable

from controller.errors import BadInput
from controller.games.layout import ANTE, BETTING, DEALER, SHOWDOWN, Deal, Role
from controller.poker.cards import DECK
from controller.table.values import Spot
from hardware_sim.demo.felt import Felt

Mishap = Callable[[Felt], str]
"""Makes it happen, and says what the trainee should do about it."""

MISHAPS: dict[str, Mishap] = {}


def mishap(label: str) -> Callable[[Mishap], Mishap]:
    return lambda happen: MISHAPS.setdefault(label, happen)


@mishap("Late bet")
def late_bet(felt: Felt) -> str:
    spot = _locked_ante(felt)
    if not felt.bench.bank.amounts:
        spots = (each for each in felt.bench.bank.spots if felt.game.wagers[each.wager].opens)
        spot = next((each for each in spots if not felt.bench.felt.get(each)), spot)
    felt.add_chips(spot, felt.game.currency.minor(25))
    return f"Seat {spot.seat} added chips after the lock. The locked stake stands."


@mishap("Pinched bet")
def pinched_bet(felt: Felt) -> str:
    spot = _locked_ante(felt)
    felt.add_chips(spot, 0)
    return f"Seat {spot.seat} took the Ante back. Unless it is folding, that is an incident."


@mishap("Wrong bet")
def wrong_bet(felt: Felt) -> str:
    _between_rounds(felt)
    side = next(wager for wager in felt.game.wagers.values() if wager.role is Role.SIDE)
    felt.bench.chips(1, ante=0, **{side.name: 5})
    return "Seat 1 has a side bet and no Ante. Mend it now, or the first card holds the round."


@mishap("Over the limit")
def over_the_limit(felt: Felt) -> str:
    _between_rounds(felt)
    _open_seat(felt, 1000)
    if not felt.bench.bank.amounts:
        return "Seat 1 bets 1,000, over the maximum. A light sensor can't tell: key the Ante."
    return "Seat 1 is over the maximum. If it locks, it plays in full and is reported."


@mishap("Unread card")
def unread_card(felt: Felt) -> str:
    _card_is_due(felt)
    felt.draw(unread=True)
    return "The shoe couldn't read that card. Deal on: a supervisor enters it at the showdown."


@mishap("Duplicate card")
def duplicate_card(felt: Felt) -> str:
    _locked_ante(felt)
    if not (read := [card for card in felt.drawn if card not in felt.unread]):
        raise BadInput("The shoe hasn't read a card yet: deal another first.")
    felt.draw(read[0])
    return "That card has already come out. A supervisor burns it, or voids the round."


@mishap("Extra card")
def extra_card(felt: Felt) -> str:
    view = felt.bench.view
    if view["next_card"] or view["step"] == SHOWDOWN:
        raise BadInput("Wait until no card is due: at the last decision, or with no Ante down.")
    felt.draw()
    return "No card was due, so it is set aside. Inside a round, a supervisor resumes."


@mishap("Exposed card")
def exposed_card(felt: Felt) -> str:
    _card_is_due(felt)
    felt.draw()
    return f"The {felt.drawn[-1]} fell face up. No sensor sees that: have a supervisor burn it."


@mishap("Noisy cable")
def noisy_cable(felt: Felt) -> str:
    felt.bench.shoe.make_noise()
    return "A damaged message may have been a card. A supervisor checks the felt, and resumes."


@mishap("Shoe cable")
def shoe_cable(felt: Felt) -> str:
    if "shoe" in felt.bench.unplugged:
        felt.bench.plug("shoe")
        return "The shoe is back. A supervisor accounts for each missed card, and resumes."
    felt.bench.unplug("shoe")
    return "The shoe is unplugged, and cards now pass unseen. Press again to plug it in."


@mishap("Sensor cable")
def sensor_cable(felt: Felt) -> str:
    if "spots" in felt.bench.unplugged:
        felt.bench.plug("spots")
        return "The sensors are back. A supervisor checks the stakes, and resumes."
    felt.bench.unplug("spots")
    return "The sensors are unplugged, so stakes must be keyed. Press again to plug them in."


@mishap("Power cut")
def power_cut(felt: Felt) -> str:
    felt.bench.cut_power()
    return "The controller was killed and has started again, with the round where it was."


@mishap("Software fault")
def software_fault(felt: Felt) -> str:
    _locked_ante(felt)
    felt.bench.upgrade()
    return "The controller came back as another version. A supervisor checks the felt, or voids."


@mishap("Unshuffled deck")
def unshuffled_deck(felt: Felt) -> str:
    felt.next_deck = list(DECK)
    return "The next round comes from a deck in order. It is reported when the round closes."


@mishap("Big win")
def big_win(felt: Felt) -> str:
    _between_rounds(felt)
    felt.bench.clear()
    _open_seat(felt, 25, side=25)
    royal = ["As", "Ks", "Qs", "Js", "Ts"]
    rest = [card for card in felt.shuffled() if card not in royal]
    places = [p for step in felt.game.steps if isinstance(step, Deal) for p in step.places([1])]
    deck = [royal.pop() if royal and place.hand != DEALER else rest.pop() for place in places]
    felt.next_deck = deck + rest
    return "Deal seat 1 alone, and it gets a royal flush. A supervisor confirms the payout."


def _open_seat(felt: Felt, ante: int, side: int = 0) -> None:
    wagers = [wager for wager in felt.game.wagers.values() if wager.opens]
    felt.bench.chips(1, **{w.name: ante if w.role is Role.OPENING else side for w in wagers})


def _locked_ante(felt: Felt) -> Spot:
    view = felt.bench.view
    seats = [seat["seat"] for seat in view["seats"] if seat["state"] in ("in", "deciding")]
    if not seats or view["step"] == SHOWDOWN:
        raise BadInput("That happens during a round: deal a card first.")
    return Spot(seats[0], ANTE)


def _between_rounds(felt: Felt) -> None:
    if felt.bench.view["step"] != BETTING:
        raise BadInput("That happens before the first card: finish this round first.")


def _card_is_due(felt: Felt) -> None:
    if not felt.bench.view["next_card"]:
        raise BadInput("That happens when a card is due.")
