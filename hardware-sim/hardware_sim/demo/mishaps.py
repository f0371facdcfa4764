"""Things that go wrong at a real table, one button each, for training."""

from collections.abc import Callable
from itertools import takewhile

from controller.errors import BadInput, counted
from controller.games.game import Game
from controller.games.layout import ANTE, BETTING, SHOWDOWN, Deal, Role, Wager
from controller.poker.cards import DECK
from controller.table.values import Spot
from hardware_sim.demo import crew
from hardware_sim.demo.felt import Felt
from hardware_sim.demo.stacking import best_hand
from hardware_sim.patrons.strategy import stake_near, with_ante

Mishap = Callable[[Felt], str]
"""Makes it happen, and says what the trainee should do about it."""

MISHAPS: dict[str, Mishap] = {}
_NEEDS: dict[str, Callable[[Game], object]] = {}

CHECK_THEN_RESUME = "A supervisor checks that the screen matches the felt, and chooses Resume."


def mishap(label: str, needs: Callable[[Game], object] = bool) -> Callable[[Mishap], Mishap]:
    """`needs` finds what it takes on a felt, if not every felt has that."""
    _NEEDS[label] = needs
    return lambda happen: MISHAPS.setdefault(label, happen)


def mishaps_on(game: Game) -> dict[str, Mishap]:
    return {label: happen for label, happen in MISHAPS.items() if _NEEDS[label](game)}


def _needing_an_ante(game: Game) -> list[Wager]:
    """Side bets first."""
    wagers = (w for w in game.wagers.values() if w.opens and w.name not in game.entries)
    taken = (wager for wager in wagers if stake_near(game, wager, 1))
    return sorted(taken, key=lambda wager: wager.role is not Role.SIDE)


def _highest_ante(game: Game) -> int:
    return game.limits.get(ANTE, (None, None))[1] or 0


@mishap("Late bet")
def late_bet(felt: Felt) -> str:
    bench, spot = felt.bench, _locked_ante(felt)
    if not bench.bank.amounts:
        opening = (each for each in bench.bank.spots if felt.game.wagers[each.wager].opens)
        if not (empty := [s for s in opening if not (bench.felt.get(s) or felt.staked(s))]):
            raise BadInput("A light sensor sees chips come only to an empty spot, and none is.")
        spot = empty[0]
    felt.add_chips(spot, felt.game.currency.minor(25))
    return (
        f"Seat {spot.seat} added chips to its {felt.game.wagers[spot.wager].label} after the lock. "
        f"The locked stake stands{_unless_held(felt, 'late_bet')}: take the late chips off."
    )


@mishap("Pinched bet")
def pinched_bet(felt: Felt) -> str:
    spot = _locked_ante(felt)
    felt.add_chips(spot, 0)
    return (
        f"Seat {spot.seat} took its {felt.game.labels[spot.wager]} back, which is reported unless "
        "it is folding. "
        f"Have the chips put back. The locked stake stands{_unless_held(felt, 'bet_reduced')}."
    )


@mishap("Wrong bet", needs=_needing_an_ante)
def wrong_bet(felt: Felt) -> str:
    _between_rounds(felt)
    game, side = felt.game, _needing_an_ante(felt.game)[0]
    crew.lay_bets(felt, 1, with_ante(game, 0) | {side.name: stake_near(game, side, 5)})
    return (
        f"Seat 1 has a {side.label} and no Ante. Mend that before the first card. If the other "
        "seats are dealt, the round is held: a supervisor chooses Resume, and the bet is returned."
    )


@mishap("Over the limit", needs=_highest_ante)
def over_the_limit(felt: Felt) -> str:
    _between_rounds(felt)
    ante = 2 * _highest_ante(felt.game)
    crew.lay_bets(felt, 1, with_ante(felt.game, ante))
    return (
        f"Seat 1 bets {felt.game.currency.spoken(ante)}, over the maximum. Have it cut down "
        "before the first card. If it locks, it is reported and plays in full."
    )


@mishap("Unread card")
def unread_card(felt: Felt) -> str:
    _card_is_due(felt)
    felt.draw(unread=True)
    return (
        f"The shoe couldn't read card {_last(felt)}. Deal on. If a result depends on it, the "
        "showdown is held: a supervisor reads it off the felt, and chooses Enter a card."
    )


@mishap("Duplicate card")
def duplicate_card(felt: Felt) -> str:
    _locked_ante(felt)
    _shoe_is_in(felt)
    # A paying seat's own card would be taken for its discard.
    theirs = [card for seat in felt.payers(felt.bench.view) for card in felt.spread.cards(seat)]
    for drawn in felt.spread.drawn:
        if drawn.read and drawn.card not in theirs:
            felt.pass_through(drawn.card, aside="duplicate")
            return (
                f"Card {_last(felt)} is a second read of a card that was already dealt, and the "
                f"felt shows it aside. The deck is sound. {_burn_it(felt)}"
            )
    raise BadInput("The shoe hasn't read a card yet: deal another first.")


@mishap("Extra card")
def extra_card(felt: Felt) -> str:
    view = felt.bench.view
    if felt.due(view) or view["counting"] or view["step"] == SHOWDOWN:
        raise BadInput("Wait until no card is due: at the last decision, or with no Ante down.")
    felt.draw()
    if not felt.spread.drawn:
        return "That card belongs to no round. The dealer puts it back, and presses NEXT."
    return f"Card {_last(felt)} wasn't due, and lies aside. {CHECK_THEN_RESUME}"


@mishap("Exposed card")
def exposed_card(felt: Felt) -> str:
    _card_is_due(felt)
    if _ends_with_a_card(felt) and len(felt.spread.places()) - _placed(felt) == 1:
        raise BadInput("Every bet is down, so it does no harm if the last card is seen.")
    felt.draw(aside="exposed")
    return (
        f"Card {_last(felt)} fell face up, and lies aside. No sensor sees that, so the screen "
        f"has given it a place. {_burn_it(felt)}"
    )


@mishap("Noisy cable")
def noisy_cable(felt: Felt) -> str:
    _shoe_is_in(felt)
    felt.bench.spoil("noise")
    return f"A message from the shoe was damaged, but it wasn't a card. {_after_a_gap(felt)}"


@mishap("Shoe cable")
def shoe_cable(felt: Felt) -> str:
    if "shoe" not in felt.bench.unplugged:
        felt.bench.unplug("shoe")
        return "The shoe is unplugged, and cards now pass unseen. Press again to plug it in."
    felt.bench.plug("shoe")
    missed = list(takewhile(lambda drawn: not drawn.seen, reversed(felt.spread.drawn)))
    if not missed:
        return f"The shoe is back, and missed no card. {_after_a_gap(felt)}"
    unopened = not felt.is_shown(felt.bench.view)
    return (
        f"The shoe is back, and missed {counted(len(missed), 'card')}, starting at card "
        f"{_last(felt) - len(missed) + 1}. {'Draw on, to open the round. ' * unopened}"
        "A supervisor chooses Missed card, and then Resume. At the showdown, Enter a card gives "
        "the faces that matter."
    )


@mishap("Sensor cable")
def sensor_cable(felt: Felt) -> str:
    if "spots" not in felt.bench.unplugged:
        felt.bench.unplug("spots")
        return "The sensors are unplugged, and chips now move unseen. Press again to plug them in."
    felt.bench.plug("spots")
    return (
        "The sensors are back. A stake that locked meanwhile may be wrong, and need Correct a "
        f"stake first, as may the later bets of a seat that was folded. {_after_a_gap(felt)}"
    )


@mishap("Power cut")
def power_cut(felt: Felt) -> str:
    felt.bench.cut_power()
    return f"The controller lost power, and has come back where it was. {_after_a_gap(felt)}"


@mishap("Software fault")
def software_fault(felt: Felt) -> str:
    _locked_ante(felt)
    felt.bench.upgrade()
    return f"The controller came back as another version. {CHECK_THEN_RESUME}"


@mishap("Unshuffled deck")
def unshuffled_deck(felt: Felt) -> str:
    _between_rounds(felt)
    felt.next_deck = list(DECK)
    return (
        "This round comes from a deck in order, which is reported when it closes. Then change the "
        "deck: the dealer counts the whole of the new one, or a supervisor chooses Deck changed."
    )


@mishap("Big win")
def big_win(felt: Felt) -> str:
    _between_rounds(felt)
    felt.bench.clear()
    crew.open_seat(felt, 1, ante=25, side=25)
    felt.lay(1, dict.fromkeys(felt.game.progressives, 0))  # a jackpot has a button of its own
    line, felt.planted = best_hand(felt.game, 1, felt.chance)
    confirm = "At the showdown a supervisor checks the hand, and chooses Resume. "
    return (
        f"Deal seat 1, and it gets a {line.label.lower()}. "
        f"{confirm * bool(felt.game.confirm_payout)}On light sensors the dealer must key its "
        "stakes too."
    )


def _unless_held(felt: Felt, kind: str) -> str:
    held = kind in felt.game.rules.hold_on
    return ", and a supervisor chooses Resume" if held else ", and no ruling is needed"


def _last(felt: Felt) -> int:
    return len(felt.spread.drawn)


def _placed(felt: Felt) -> int:
    return sum(lying.step is not None for lying in felt.spread.lying())


def _ends_with_a_card(felt: Felt) -> bool:
    return isinstance(felt.game.steps[-1], Deal)


def _burn_it(felt: Felt) -> str:
    view, when = felt.bench.view, "Before the showdown,"
    if view["step"] == SHOWDOWN:
        when = "Deal the real last card. Then"
    elif _ends_with_a_card(felt):
        when = "The screen is a card ahead, and would show the hands too soon. So at once"
    behind = len(view["reads"]) < _last(felt)
    return (
        f"{when} a supervisor {'adds the missed cards, ' * behind}chooses Burn a "
        f"card, with number {_last(felt)}, and then Resume if the round is still held."
    )


def _after_a_gap(felt: Felt) -> str:
    view = felt.bench.view
    if view["held"]:
        return CHECK_THEN_RESUME
    if any(note["code"] == "doubt" for note in view["notes"]):
        return f"An Ante is down, so the first card will hold the round. {CHECK_THEN_RESUME}"
    return "No bet depended on it, so nothing is held."


def _locked_ante(felt: Felt) -> Spot:
    """Or else a side bet that is played alone."""
    view = felt.bench.view
    seats = [s for s in view["seats"] if s["state"] in ("in", "deciding", "exchanging")]
    if not seats or view["step"] == SHOWDOWN:
        raise BadInput("That happens during a round: deal a card first.")
    spots = (Spot(seat["seat"], name) for name in felt.game.entries for seat in seats)
    return next(filter(felt.staked, spots), Spot(seats[0]["seat"], ANTE))


def _between_rounds(felt: Felt) -> None:
    if felt.bench.view["step"] != BETTING or felt.spread.drawn:
        raise BadInput("That happens before the first card: finish the round, or take a fresh one.")


def _card_is_due(felt: Felt) -> None:
    _shoe_is_in(felt)
    if not felt.due(felt.bench.view):
        raise BadInput("That happens when a card is due.")


def _shoe_is_in(felt: Felt) -> None:
    if "shoe" in felt.bench.unplugged:
        raise BadInput("The controller would hear nothing of it: plug the shoe in first.")
