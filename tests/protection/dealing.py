"""Simulated players' rounds with no table or journal, for measuring by the hundred thousand."""

import random
from collections import defaultdict
from math import log10

from controller.games.layout import BOARD, DEALER, Place
from controller.poker.cards import DECK
from controller.poker.ranking import strength
from controller.protection.cases import BOUND
from controller.protection.evidence import Trial, weigh
from controller.protection.judging import FITS
from controller.protection.played import Choice, Played, Seat
from hardware_sim.history import DEALERS, ROUNDS_PER_DEALER
from hardware_sim.patrons.habits import sight_from
from hardware_sim.patrons.regulars import deal_order, deal_to


def deal(game, regulars, rounds, seed):
    chance, order, last_dealer = random.Random(seed), deal_order(game, list(regulars)), []
    for _ in range(rounds):
        deck = chance.sample(DECK, len(DECK))
        cards = deal_to(regulars, order, deck, chance)
        del deck[-len(order) :]
        choices = _play(game, regulars, cards, deck, last_dealer, chance)
        hands = defaultdict(list)
        for place, card in cards.items():
            hands[place.hand].append(card)
        last_dealer, size = hands[DEALER], game.hand_size
        up = tuple(cards[place] for place in game.places_of(["up_card"]))
        seats = {
            seat: Seat(
                tuple(hands[seat][:size]), tuple(choices[seat]), *hands[seat][size:]
            )._replace(discard=regular.discard)
            for seat, regular in regulars.items()
        }
        hole = tuple(card for card in last_dealer if card not in up)
        yield Played(up, hole, tuple(hands[BOARD]), (), seats)


def _play(game, regulars, cards, deck, last_dealer, chance):
    choices, deciding = defaultdict(list), list(regulars)
    for step in game.decisions():
        if step.payers_only:
            cards |= {Place(seat, game.hand_size + 1): deck.pop() for seat in deciding}
        for seat in deciding:
            move = regulars[seat].decide(sight_from(seat, game, step, cards, last_dealer), chance)
            move = move if move != "pass" else "fold" if step.folds else "check"
            choices[seat].append(Choice(step.name, move, step.size.high if move == "bet" else None))
        deciding = [seat for seat in deciding if choices[seat][-1].move in ("check", "exchange")]
    return choices


def judged(game, rounds, seats=None):
    """Each round's trials, by seat. Other seats' cards count, though their decisions are spared."""
    for number, played in enumerate(rounds):
        for seat in played.seats.keys() - (seats or played.seats):
            played.seats[seat] = played.seats[seat]._replace(choices=())
        dealer = number // ROUNDS_PER_DEALER % len(DEALERS)
        fits = FITS[game.name](game, played)
        yield {seat: Trial(game.name, dealer, [each]) for seat, each in fits.items()}


def flagged_after(trials):
    """How many rounds it took to pass the bound, or None."""
    trail = weigh(trials).trail
    return next((n for n, level in enumerate(trail, 1) if level >= log10(BOUND)), None)


def flags_by_seat(game, rounds):
    trials = list(judged(game, rounds))
    return {seat: flagged_after([each[seat] for each in trials]) for seat in trials[0]}


def showdowns_won(rounds, number):
    """The antes that a seat bet on hands that beat the dealer's, less those on hands that lost."""
    won = 0
    for played in rounds:
        seat = played.seats[number]
        own = [card for card in (*seat.cards, seat.draw) if card and card != seat.discard]
        mine, dealers = (
            strength([*cards, *played.board]) for cards in (own, played.up + played.hole)
        )
        won += ((mine > dealers) - (mine < dealers)) * (seat.choices[-1].antes or 0)
    return won
