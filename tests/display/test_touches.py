"""What light sensors cost the dealer. TOUCH_ROUNDS=100 lengthens the run; -s prints the count."""

import os
import random
import re
from decimal import Decimal

import pytest
from playwright.sync_api import expect

from controller.poker.cards import DECK
from controller.table.values import Spot
from tests.browser import QuickDisplay
from tests.pit import HOLDEM, STUD

ROUNDS = int(os.environ.get("TOUCH_ROUNDS", "5"))
SEATS, ANTES, SIDE_BET = range(1, 7), (5, 10, 15, 20, 25, 50, 100), 5
COUNT_TOUCHES = "window.touches = 0; addEventListener('pointerdown', () => touches++, true)"


class Shift:
    """Six players, of whom three make a side bet. Each changes the Ante once in five rounds."""

    def __init__(self, page, table, game):
        self.page, self.table, self.game = page, table, game
        self.chance = random.Random(game)
        page.add_init_script(COUNT_TOUCHES)
        self.display = QuickDisplay.open(page, table)
        self.side_spot = "five_card_bonus" if game == HOLDEM else "bonus"
        self.antes, self.turns, self.stakes = {}, {seat: [] for seat in SEATS}, {}

    @property
    def touches(self):
        return self.page.evaluate("touches") + self.table.view["wire"]["presses"]

    def play_round(self):
        """Its first card closes the round before."""
        self.deck = self.chance.sample(DECK, len(DECK))
        changed = self.place_bets()
        self.draw(1)
        self.display.at_step("deal")
        for seat, amounts in changed.items():
            self.display.tap(self.display.seat(seat))
            for amount in amounts:
                self.display.quick(amount)
            expect(self.display.sheet).to_be_hidden()
        self.holdem() if self.game == HOLDEM else self.stud()
        self.table.press()
        self.check_the_money()

    def place_bets(self):
        """Gives what the dealer has to key, by seat."""
        self.table.clear()
        self.stakes, changed = {}, {}
        for seat in SEATS:
            side = {self.side_spot: SIDE_BET} if seat % 2 else {}
            if seat not in self.antes:
                self.antes[seat] = self.chance.choice(ANTES)
                changed[seat] = [self.antes[seat], *side.values()]
            elif self.changes_now(seat):
                self.antes[seat] = self.chance.choice([a for a in ANTES if a != self.antes[seat]])
                changed[seat] = [self.antes[seat]]
            blind = {"blind": self.antes[seat]} if self.game == HOLDEM else {}
            self.bet(seat, ante=self.antes[seat], **blind, **side)
        return changed

    def changes_now(self, seat):
        self.turns[seat] = self.turns[seat] or self.chance.sample([True, *[False] * 4], 5)
        return self.turns[seat].pop()

    def bet(self, seat, **amounts):
        self.stakes |= {Spot(seat, name): amount for name, amount in amounts.items()}
        self.table.chips(seat, **amounts)

    def draw(self, count):
        cards, self.deck = self.deck[:count], self.deck[count:]
        self.table.draw(cards)
        return cards

    def holdem(self):
        plays = {seat: self.chance.choice((4, 4, 2, 1, 0)) for seat in SEATS}
        for cards, times in (2 * len(SEATS) + 1, 4), (3, 2), (2, 1):
            self.draw(cards)
            for seat in SEATS:
                if plays[seat] == times:
                    self.bet(seat, play=times * self.antes[seat])

    def stud(self):
        """A discard is passed over the reader."""
        second_cards = self.draw(5 * len(SEATS) + 4)[len(SEATS) :]
        plays = {seat: self.chance.choice(("bet", "bet", "exchange", "fold")) for seat in SEATS}
        for seat, play in plays.items():
            if play != "fold":
                self.bet(seat, bet=2 * self.antes[seat])
            if play == "exchange":
                self.bet(seat, exchange=self.antes[seat])
        for seat in (seat for seat, play in plays.items() if play == "exchange"):
            self.table.draw([second_cards[seat - 1]])
            self.draw(1)

    def check_the_money(self):
        """Each seat's total, as it reads on the screen, against what really lay on the felt."""
        self.display.at_step("showdown")
        for seat in SEATS:
            net = Decimal(0)
            for name, wager in self.table.view["seats"][seat - 1]["result"]["wagers"].items():
                stake = self.stakes.pop(Spot(seat, name))
                if wager["result"] == "win":
                    won, staked = map(int, wager["odds"].split(":"))
                    net += Decimal(stake * won) / staked
                elif wager["result"] == "lose":
                    net -= stake
            shown = self.display.seat(seat).locator(".total b").inner_text()
            assert Decimal(re.sub("[,?]", "", shown).replace("\N{MINUS SIGN}", "-")) == net
        assert not self.stakes


@pytest.mark.parametrize("game", [HOLDEM, STUD])
def test_six_players_on_light_sensors_cost_at_most_four_touches_a_round(page, new_table, game):
    shift = Shift(page, new_table(game, sensors="presence"), game)
    shift.play_round()
    sitting_down = shift.touches
    for _ in range(ROUNDS):
        shift.play_round()
    average = (shift.touches - sitting_down) / ROUNDS
    print(f"{game}: {sitting_down} touches in the first round, then {average:.2f} a round")
    assert average <= 4
