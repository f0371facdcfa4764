"""How cards and the `next` key move a round through its steps."""

from controller.errors import listed
from controller.games.layout import ANTE, BOARD, BURN, DEALER, Deal, Place, Step
from controller.poker.cards import UNREAD, Card
from controller.table import fees, stakes, watch
from controller.table.incidents import rejudge_duplicates, report
from controller.table.state import Entry, Incident, Read, Refusal, Round, Table
from controller.table.values import Level, Spot


def seats_with_ante(table: Table) -> tuple[int, ...]:
    seats = range(1, table.setup.seats + 1)
    return tuple(seat for seat in seats if table.felt.stake(Spot(seat, ANTE)) != 0)


def begin(table: Table, round: Round) -> None:
    """Lock the opening wagers and start on the first step."""
    table.open_round = round
    round.seats = round.script.seats or seats_with_ante(table)
    opening = [spot for spot in table.setup.spots if table.game.wagers[spot.wager].opens]
    stakes.lock(table, opening)
    stakes.find_returned(round)
    stakes.judge_locked(table, opening)
    _enter(table, table.game.steps[0])


def take_card(table: Table, entry: Entry, card: Card) -> None:
    round = table.round
    if entry.burned:
        read = Read(entry.id, card, "burn")
    elif not entry.entered and _take_discard(table, card):
        round.reads.append(Read(entry.id, card, "discard"))
        return
    else:
        if round.decision and card_ends_decision(table, card_at=entry.input.ms):
            _end_decision(table, fees.fees_paid(table, card_at=entry.input.ms))
        read = _place(round, entry, card)
    seen_before = any(earlier.card == card for earlier in round.reads)
    round.reads.append(read)

    name = f"Card {len(round.reads)}"
    if read.use == "extra":
        report(table, Incident("extra_card", f"{name} was drawn when none was due", cause=entry.id))
    if card == UNREAD:
        text = f"{name} wasn't read" + (f" ({place_name(read.place)})" if read.place else "")
        report(table, Incident("unread_card", text, _seat_of(read.place), cause=entry.id))
    elif seen_before:
        report_duplicate(table, read)
    if isinstance(round.step, Deal) and not round.due:
        _enter(table, step_after(table, paid=bool(round.payers)))


def report_duplicate(table: Table, read: Read) -> None:
    text = f"Card {table.round.reads.index(read) + 1} has come out twice in this round"
    report(table, Incident("duplicate_card", text, cause=read.entry))
    rejudge_duplicates(table.round)


def press_next(table: Table) -> None:
    if why := why_not_next(table):
        raise Refusal(why)
    _end_decision(table, {})


def why_not_next(table: Table) -> str | None:
    """Why `next` can't end this step, for any step before the showdown."""
    if table.round.due:
        return f"A card is due: {place_name(table.round.due[0])}"
    if paid := fees.fees_paid(table, card_at=None):
        return f"A new card is due: {seats_name(paid)} paid to exchange"
    if card_ends_decision(table, card_at=None):
        return "The next card ends this step"
    for seat in stakes.deciding_seats(table):
        stay = Spot(seat, table.game.stay.name)
        for spot in [stay, fees.fee_spot(table, seat)] if fees.exchange_offered(table) else [stay]:
            if table.felt.is_unknown(spot):
                label = table.game.wagers[spot.wager].label
                return f"Seat {seat}: the {label} sensor doesn't answer. Key the stake"
        if problem := stakes.wrong_size(table, stay):
            return f"Seat {seat}: {problem}"
    return None


def card_ends_decision(table: Table, *, card_at: int | None) -> bool:
    return isinstance(step_after(table, paid=bool(fees.fees_paid(table, card_at=card_at))), Deal)


def step_after(table: Table, *, paid: bool) -> Step | None:
    steps = table.game.steps
    later = steps[steps.index(table.round.step) + 1 :]
    return next((step for step in later if paid or not step.payers_only), None)


def places_of(table: Table, deal: Deal, seats: tuple[int, ...]) -> list[Place]:
    burn = [Place(BURN, 1)] if deal.name in table.game.rules.burn else []
    return burn + deal.places(seats)


def place_name(place: Place) -> str:
    if place.hand == BURN:
        return "burn"
    hand = place.hand if place.hand in (DEALER, BOARD) else f"seat {place.hand}"
    return f"{hand}, card {place.number}"


def seats_name(seats: dict[int, Level] | tuple[int, ...] | list[int]) -> str:
    return f"seat{'s' if len(seats) > 1 else ''} {listed(seats)}"


def _enter(table: Table, step: Step | None) -> None:
    round = table.round
    round.step = step
    if isinstance(step, Deal):
        round.due = places_of(table, step, round.payers if step.payers_only else round.seats)
    table.emit("step", round=round.number, step=table.step)


def _end_decision(table: Table, paid: dict[int, Level]) -> None:
    round, decision = table.round, table.round.decision
    assert decision
    deciding, locked = stakes.deciding_seats(table), []
    if decision.offers_exchange:
        round.payers = tuple(paid)
        round.discards = {seat: n for seat, n in round.discards.items() if seat in paid}
        for seat in round.seats:
            spot = fees.fee_spot(table, seat)
            stakes.lock_at(table, spot, paid.get(seat, 0), table.game.wagers[spot.wager].size)
            locked.append(spot)
    for seat in deciding:
        spot = Spot(seat, table.game.stay.name)
        if seat in paid:
            continue  # its cards rest on the Bet box, which is read when it decides again
        if table.felt.stake(spot) != 0:
            stakes.lock(table, [spot])
            locked.append(spot)
        elif decision.folds:
            stakes.fold(table, seat)
    stakes.judge_locked(table, locked)
    _enter(table, step_after(table, paid=bool(paid)))
    watch.judge_changes(table)  # now, since one card can lead straight into the next decision


def _place(round: Round, entry: Entry, card: Card) -> Read:
    if not round.due:
        return Read(entry.id, card, "extra")
    place = round.due.pop(0)
    if place.hand == BURN:
        return Read(entry.id, card, "burn")
    round.cards[place] = card
    return Read(entry.id, card, "dealt", place)


def _take_discard(table: Table, card: Card) -> bool:
    """A paying seat's own card, passed over a reader, is its discard and takes no place."""
    round = table.round
    if table.game.fee is None or round.at_showdown or card == UNREAD:
        return False
    paying = fees.fees_paid(table, card_at=table.now)
    for seat in paying or round.payers:
        for number in range(1, table.game.hand_size + 1):
            if round.cards[Place(seat, number)] == card:
                if paying:
                    fees.pin(table, seat, paying[seat])
                return round.discards.setdefault(seat, number) == number
    return False


def _seat_of(place: Place | None) -> int | None:
    return place.hand if place and isinstance(place.hand, int) else None
