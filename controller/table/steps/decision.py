"""A decision: seats bet on its spot, check or fold. The next deal's card ends it, or the key."""

from controller import words
from controller.games.errata import UNKEYED_IS_NO_FOLD
from controller.games.layout import Deal, Decision
from controller.table.chips import stakes, watch
from controller.table.holds import report
from controller.table.round import Incident
from controller.table.state import Table
from controller.table.steps.kind import Kind, enter, step_after
from controller.table.values import Spot


class Deciding(Kind, name="decision"):
    def before_card(self, table: Table, card_at: int) -> None:
        if isinstance(step_after(table, card_at).step, Deal):
            self.end(table, card_at)

    def card_due(self, table: Table) -> str | None:
        return words.CARD_ENDS_STEP if isinstance(step_after(table, None).step, Deal) else None

    def bet_in_doubt(self, table: Table) -> str | None:
        for seat in stakes.deciding_seats(table):
            for spot in filter(table.felt.is_unknown, self.spots(table, seat)):
                return words.SENSOR_UNKNOWN.format(seat=seat, label=table.label(spot))
            spot = bet_spot(table, seat)
            if problem := stakes.wrong_size(table, spot) or unkeyed(table, spot):
                return words.AT_SEAT.format(seat=seat, problem=problem)
        return None

    def end(self, table: Table, card_at: int | None) -> None:
        following = step_after(table, card_at)
        stakes.judge_locked(table, self.lock(table, card_at))
        enter(table, following)
        watch.judge_changes(table)  # now, since one card can lead straight into the next decision

    def about_to_lock(self, table: Table) -> list[Spot]:
        return [bet_spot(table, seat) for seat in stakes.deciding_seats(table)]

    def spots(self, table: Table, seat: int) -> list[Spot]:
        """Where a seat's choice shows."""
        return [bet_spot(table, seat)]

    def lock(self, table: Table, card_at: int | None) -> list[Spot]:
        """Take each seat's choice as it lies, and say which spots that locked."""
        return take_bets(table, stakes.deciding_seats(table))


def bet_spot(table: Table, seat: int) -> Spot:
    return Spot(seat, _decision(table).spot)


def unkeyed(table: Table, spot: Spot) -> str | None:
    """A reminder, where no sensor would see the bet that keeps a seat from folding."""
    decision = table.open_round and table.open_round.decision
    if not (decision and decision.folds and decision.spot == spot.wager):
        return None
    waiting = table.is_keyed_by_hand(spot) and spot not in table.felt.keyed
    if waiting and table.game.mends(UNKEYED_IS_NO_FOLD):
        return words.KEY_IT.format(label=table.label(spot))
    return None


def take_bets(table: Table, seats: list[int]) -> list[Spot]:
    locked = []
    for spot in (bet_spot(table, seat) for seat in seats):
        if table.felt.stake(spot) != 0:
            stakes.lock(table, [spot])
            locked.append(spot)
        elif _decision(table).folds:
            if unkeyed(table, spot):  # a card ended the step, and a card can't be refused
                facts = {"label": table.label(spot)}
                report(table, Incident("invalid_bet", "unkeyed", facts, spot.seat, spot.wager))
            stakes.fold(table, spot.seat)
        elif table.is_keyed_by_hand(spot) and table.game.mends(UNKEYED_IS_NO_FOLD):
            table.felt.keyed.pop(spot, None)  # a check now says nothing of the next decision
    return locked


def _decision(table: Table) -> Decision:
    decision = table.round.decision
    assert decision
    return decision
