"""The inputs that make up a round's script, and what each does to the round."""

from dataclasses import replace

from controller.games.layout import ANTE, Decision
from controller.table import actions, dealing, fees, outages, stakes, watch
from controller.table import inputs as i
from controller.table.state import Entry, Lock, Refusal, Table


def play(table: Table, input: i.Input) -> None:
    """Take an input into the open round, and into its script unless it is refused."""
    script = table.round.script
    entry = script.entry(input)
    follow(table, entry)
    if isinstance(input, i.Discard | i.SetDiscard):
        entry = replace(entry, discarded=actions.discard_read(table.round, input.seat))
    script.entries.append(entry)


def follow(table: Table, entry: Entry) -> None:
    """Raises Refusal before it changes anything."""
    match input := entry.input:
        case i.Draw():
            dealing.take_card(table, entry, input.card)
        case i.Chips():
            _move_chips(table, input, entry.id)
        case i.Press() if not table.round.at_showdown:
            dealing.press_next(table)
        case i.KeyStake():
            actions.key_stake(table, input)
        case i.Fold():
            actions.fold(table, input.seat)
        case i.Discard() | i.SetDiscard():
            actions.name_discard(table, input, entry.discarded)
        case i.SetStake():
            _set_stake(table, input)
        case i.DeadHand():
            table.round.dead.add(table.dealt_seat(input.seat))
            stakes.find_returned(table.round)
        case i.Lost() | i.Found() | i.Restart():
            outages.track(table.felt, input)
    watch.judge_changes(table)


def sense(table: Table, chips: i.Chips) -> None:
    felt, spot = table.felt, chips.spot
    if felt.sensed.get(spot, 0) == chips.amount:
        return
    if spot not in felt.by_hand:
        felt.keyed.pop(spot, None)
    if chips.amount == 0:
        del felt.sensed[spot]
    else:
        felt.sensed[spot] = chips.amount


def _move_chips(table: Table, chips: i.Chips, entry: int) -> None:
    seat = chips.spot.seat
    fee_before = fees.fee_down(table, seat) if fees.exchange_offered(table) else 0
    sense(table, chips)
    if fee_before != 0:
        fees.note_lifted(table, seat, fee_before)
    watch.chips_moved(table, chips.spot, entry)


def _set_stake(table: Table, ruling: i.SetStake) -> None:
    round, stay = table.round, table.game.stay.name
    spot = table.spot(table.dealt_seat(ruling.seat), ruling.spot)
    if spot.seat in round.dead:
        raise Refusal(f"Seat {spot.seat}'s wagers are being returned")
    earlier = stakes.as_locked(table, spot)
    # A ruling doesn't say at which decision a bet was made, so no ante may follow from it.
    sizes = {step.size for step in table.game.steps if isinstance(step, Decision)}
    size = None if spot.wager == stay and len(sizes) > 1 else earlier.size
    round.locks[spot] = Lock(ruling.amount, earlier.sensed, size)
    stakes.find_returned(round)
    if spot.wager == stay and ruling.amount:
        round.folded.discard(spot.seat)
    elif spot.wager in (stay, ANTE) and stakes.is_undecided(table, spot.seat):
        if not _decides_later(table, spot.seat):
            stakes.fold(table, spot.seat)
        elif spot.wager == stay:
            del round.locks[spot]
            round.changes.pop(spot, None)
            table.felt.keyed.pop(spot, None)
    stakes.judge_limits(table, [spot])


def _decides_later(table: Table, seat: int) -> bool:
    round, steps = table.round, table.game.steps
    later = steps[steps.index(round.step) :] if round.step else ()
    return any(seat in round.payers or not step.payers_only for step in later)
