"""The one line that tells the dealer what to do next, and where the next card goes."""

from controller.games.layout import BURN, DEALER, Deal, Place
from controller.games.summary import Json
from controller.poker.cards import DECK
from controller.table import dealing, deck, fees, lifecycle, stakes
from controller.table.incidents import holds
from controller.table.state import Table
from controller.table.values import Spot


def prompt(table: Table) -> str:
    round, count = table.open_round, table.deck.count
    if count:
        due = len(DECK) - len(deck.already_out(table, count))
        return f"Counting the {count.what}: {len(count.cards)} of {due}. Press NEXT when done"
    if round is None:
        return _betting(table)
    if round.step is None:
        return _showdown(table)
    if isinstance(round.step, Deal):
        return round.step.prompt
    if problem := next(iter(problems(table).items()), None):
        return f"Seat {problem[0].seat}: {problem[1]}"
    if paid := fees.fees_paid(table, card_at=table.now):
        if not fees.fees_paid(table, card_at=None):  # the dealer took it, or the player did
            return f"Fee lifted: draw for {dealing.seats_name(paid)}, or press NEXT"
        return f"When all have acted, draw for {dealing.seats_name(paid)}"
    following = dealing.step_after(table, paid=False)
    then = following.prompt.lower() if isinstance(following, Deal) else "press NEXT"
    if not stakes.deciding_seats(table):
        return f"No decisions left: {then}"
    return f"{round.step.prompt}, then {then}"


def problems(table: Table) -> dict[Spot, str]:
    """What is wrong on spots that are about to lock, while the dealer can still mend it."""
    if table.open_round is None:
        spots = [spot for spot in table.setup.spots if table.game.wagers[spot.wager].opens]
    else:
        paying = fees.fees_paid(table, card_at=None)
        spots = [
            fees.fee_spot(table, seat) if seat in paying else Spot(seat, table.game.stay.name)
            for seat in stakes.deciding_seats(table)
        ]
    found = {s: stakes.wrong_size(table, s) or stakes.outside_limits(table, s) for s in spots}
    return {spot: problem for spot, problem in found.items() if problem}


def next_card(table: Table) -> Json | None:
    step, place = _next_place(table)
    if step is None or place is None or table.deck.count:
        return None
    words = "Burn" if place.hand == BURN else dealing.place_name(place).split(",")[0].capitalize()
    if place == step.face_up and place.hand == DEALER:
        words += ", face up"
    return {"hand": place.hand, "index": place.number, "words": words}


def next_key(table: Table) -> str | None:
    """What `next` would do now, if anything."""
    round = table.open_round
    if table.deck.count:
        return "End count"
    if round is None:
        return "Clear" if table.strays or table.void_until or table.deck.verdict else None
    if round.at_showdown:
        return None if lifecycle.why_not_close(table) else "New round"
    if dealing.why_not_next(table):
        return None
    return "Continue" if dealing.step_after(table, paid=False) else "Showdown"


def _next_place(table: Table) -> tuple[Deal | None, Place | None]:
    round = table.open_round
    if round and isinstance(round.step, Deal):
        return round.step, round.due[0]
    if round is None:
        seats = () if table.void_until else dealing.seats_with_ante(table)
        step = table.game.steps[0] if seats else None
    elif round.decision:
        paid = tuple(fees.fees_paid(table, card_at=table.now))
        step, seats = dealing.step_after(table, paid=bool(paid)), paid or round.seats
    else:
        return None, None
    if not isinstance(step, Deal):
        return None, None
    return step, dealing.places_of(table, step, seats)[0]


def _betting(table: Table) -> str:
    if table.void_until:
        return "Round void: return every wager, then press NEXT"
    if table.strays:
        return "Stray card: put it back and shuffle, then press NEXT"
    if problem := next(iter(problems(table).items()), None):
        return f"Seat {problem[0].seat}: {problem[1]}"
    if table.dealer is None:
        return "Sign in to open the table"
    return "Deal when the bets are down" if dealing.seats_with_ante(table) else "Place your bets"


def _showdown(table: Table) -> str:
    round, held = table.round, holds(table)
    if held:
        return "Call a supervisor before paying"
    if round.discards_needed:
        return f"Seat {round.discards_needed[-1]}: tap the card that was discarded"
    return f"Settle from seat {round.playing[-1]}, then press NEXT"
