"""Who sits where, and how much cash each has bought in with during the gaming day."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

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
    if input.player and input.player == table.players.cards.get(seat):
        return
    seated = SeatedEvent(seat=seat, player=input.player, by=input.by)
    if input.player and (entries := _claim(table, seat, input.player)):
        seated["buy_ins"] = entries
    assuming.forget(table, seat)
    free(table, seat)
    table.emit("seated", seated)
    if input.player:
        table.players.cards[seat] = input.player


def free(table: Table, seat: int) -> None:
    """A card's cash is kept, since its player may come back."""
    players = table.players
    players.cards.pop(seat, None)
    players.away.pop(seat, None)
    _amend(table, lambda line: line.seat == seat, awaits_card=False)
    if players.cash.pop(_at(seat), None):
        _disown(table, {_at(seat)})


def count_cash(table: Table, buy_in: BuyIn) -> str | None:
    """Add a buy-in to its buyer's, and say who that is. One with no seat is judged alone."""
    players, seat = table.players, buy_in.seat
    if table.game.report_cash is None:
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
    _report_if_passed(table, seat, before, before + buy_in.amount)
    return buyer


def take_back(table: Table, line: Line) -> None:
    if line.buyer:
        table.players.cash[line.buyer] -= line.amount


def remember_round(table: Table) -> None:
    """A player with no card is known only by the seat, until it has sat out for a while."""
    _amend(table, lambda line: line.awaits_card, awaits_card=False)
    away = table.players.away
    for seat in list(away):
        away[seat] = 0 if seat in table.round.bets.playing else away[seat] + 1
        if away[seat] >= assuming.ROUNDS_REMEMBERED:
            free(table, seat)


def _claim(table: Table, seat: int, card: str) -> list[int]:
    """Give a card the cash that was keyed just before it, and list those entries."""
    cash = table.players.cash
    lines = [line for line in table.day.lines if line.seat == seat and line.awaits_card]
    if counted := [line for line in lines if line.buyer]:
        before = cash.get(card, 0)
        cash[card] = before + sum(line.amount for line in counted)
        _amend(table, lambda line: line in counted, buyer=card)
        # If the seat's own cash had passed the limit, that has been said.
        _report_if_passed(table, seat, max(before, cash[_at(seat)]), cash[card])
    return [line.entry for line in lines]


def _report_if_passed(table: Table, seat: int | None, before: int, after: int) -> None:
    limit, spoken = table.game.report_cash, table.setup.currency.spoken
    if limit is not None and before <= limit < after:
        facts = {"amount": spoken(after), "limit": spoken(limit), "at": f"{seat}"}
        remind(table, "reportable_cash", "seated" if seat else "standing", facts, seat)


def _at(seat: int) -> str:
    return f"seat {seat}"


def _disown(table: Table, buyers: set[str]) -> None:
    """Striking these buyers' lines must take nothing off whoever comes next."""
    _amend(table, lambda line: line.buyer in buyers, buyer=None)


def _amend(table: Table, which: Callable[[Line], bool], **changes: Any) -> None:
    table.day.lines = tuple(replace(x, **changes) if which(x) else x for x in table.day.lines)
