"""Who sits where, and how much cash each has bought in with during the gaming day."""

from dataclasses import replace

from controller import words
from controller.table.chips import assuming
from controller.table.day.book import Line
from controller.table.day.entries import BuyIn, SeatPlayer
from controller.table.day.reminders import remind
from controller.table.events import SeatedEvent
from controller.table.state import Refusal, Table


def seat_player(table: Table, input: SeatPlayer) -> None:
    seat = table.seat(input.seat)
    if input.player and seat in table.felt.closed_seats:
        raise Refusal(words.SEAT_CLOSED.format(seat=seat))
    if input.player is None or input.player != table.players.cards.get(seat):
        assuming.forget(table, seat)
        free(table, seat)
        table.emit("seated", SeatedEvent(seat=seat, player=input.player, by=input.by))
    if input.player:
        table.players.cards[seat] = input.player


def free(table: Table, seat: int) -> None:
    """A card's cash is kept, since its player may come back."""
    players = table.players
    players.cards.pop(seat, None)
    players.away.pop(seat, None)
    if players.cash.pop(_at(seat), None):
        _disown(table, {_at(seat)})


def count_cash(table: Table, buy_in: BuyIn) -> str | None:
    """Add a buy-in to its buyer's, and say who that is. One with no seat is judged alone."""
    players, limit, seat = table.players, table.game.report_cash, buy_in.seat
    if limit is None:
        return None
    if buy_in.gaming_day != players.gaming_day:
        _disown(table, set(players.cash))
        players.gaming_day, players.cash, players.away = buy_in.gaming_day, {}, {}
    buyer, before = None, 0
    if seat:
        buyer = players.cards.get(seat, _at(seat))
        before = players.cash.get(buyer, 0)
        players.cash[buyer] = before + buy_in.amount
        if seat not in players.cards:
            players.away[seat] = 0
    if before <= limit < before + buy_in.amount:
        spoken = table.setup.currency.spoken
        facts = {"amount": spoken(before + buy_in.amount), "limit": spoken(limit), "at": f"{seat}"}
        remind(table, "reportable_cash", "seated" if seat else "standing", facts, seat)
    return buyer


def take_back(table: Table, line: Line) -> None:
    if line.buyer:
        table.players.cash[line.buyer] -= line.amount


def remember_round(table: Table) -> None:
    """A player with no card is known only by the seat, until it has sat out for a while."""
    away = table.players.away
    for seat in list(away):
        away[seat] = 0 if seat in table.round.bets.playing else away[seat] + 1
        if away[seat] >= assuming.ROUNDS_REMEMBERED:
            free(table, seat)


def _at(seat: int) -> str:
    return f"seat {seat}"


def _disown(table: Table, buyers: set[str]) -> None:
    """Striking these buyers' lines must take nothing off whoever comes next."""
    lines = table.day.lines
    table.day.lines = tuple(replace(x, buyer=None) if x.buyer in buyers else x for x in lines)
