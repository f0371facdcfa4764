"""Six-seat rounds by the thousand, straight through the real state machine and journal."""

import random
import time
from collections.abc import Callable, Mapping
from contextlib import closing
from datetime import datetime
from typing import Any

from controller.audit.state_dir import StateDir
from controller.audit.writing.archive import pack_finished
from controller.audit.writing.journal import Journal
from controller.audit.writing.recorder import Recorder
from controller.games.game import Game
from controller.games.layout import ANTE, DEALER
from controller.poker.cards import DECK, Card
from controller.table import inputs as i
from controller.table.chips.paying import is_checking
from controller.table.chips.stakes import closed_wagers, deciding_seats
from controller.table.day.entries import SeatPlayer
from controller.table.holds import holds
from controller.table.setup import Setup
from controller.table.values import Person, Spot
from controller.view.prompts import next_card
from hardware_sim.patrons.guests import Guests
from hardware_sim.patrons.habits import sight_from, stakes_for
from hardware_sim.patrons.regulars import Regular, deal_order, deal_to
from hardware_sim.patrons.strategy import decide, opening_stakes

SEATS = 6
ROUND_SECONDS = 90  # 40 rounds an hour
DEALERS = [Person(str(100 + n), f"Test Dealer {n}") for n in range(1, 6)]
ROUNDS_PER_DEALER, ROUNDS_PER_SYNC = 40, 25
SUPERVISOR = {"by": "9", "reason": "Simulated"}


def history_setup(game: Game, table: str) -> Setup:
    rules = game.rules.model_dump(mode="json")
    kind = {"table": table, "test": True, "game": game.name, "rules": rules, "seats": SEATS}
    return Setup.model_validate(
        kind | {"currency": game.currency, "grace_ms": 0, "double_press_ms": 0}
    )


def write_history(
    game: Game,
    rounds: int,
    seed: int,
    state: StateDir,
    table: str,
    progress: Callable[[float], None],
    regulars: Mapping[int, Regular] | None = None,
    *,
    packed: bool = False,
) -> None:
    """The rounds are dated so that the last one ends about now, or follow those already there.

    Seats that have no regular are played casually, by guests who come and go. With `packed`,
    each finished file is compressed, as a running table has it.
    """
    setup = history_setup(game, table)
    history = _History(seed, time.time() - rounds * ROUND_SECONDS, regulars or {})
    with state.locked(), closing(Journal(state, lambda: history.ms / 1000)) as journal:
        history.begin(Recorder(journal, setup), setup)
        for number in range(1, rounds + 1):
            history.play_round()
            if number % ROUNDS_PER_SYNC == 0 or number == rounds:
                history.recorder.commit()
                file = journal.current_file
                journal.publish()
                if packed and (journal.current_file != file or number == rounds):
                    list(pack_finished(state, journal.current_file))
                progress(number / rounds)


class _History:
    recorder: Recorder

    def __init__(self, seed: int, start: float, regulars: Mapping[int, Regular]) -> None:
        self.chance, self.ms, self.regulars = random.Random(seed), round(start * 1000), regulars
        self.guests = Guests(SEATS, regulars, seed)
        self.last_dealer: list[Card] = []

    def begin(self, recorder: Recorder, setup: Setup) -> None:
        self.recorder = recorder
        last = datetime.fromisoformat(recorder.journal.records[-1].time).timestamp()
        self.ms = max(self.ms, recorder.table.now, round(last * 1000))
        if not recorder.table.between_rounds:
            self.take(i.Void, **SUPERVISOR)
        if recorder.table.setup != setup:
            self.take(i.Configure, setup=setup)
        if recorder.table.felt.starting:
            self.take(i.Found, device=i.POWER)
        self.sweep()
        self.take(i.Press)

    def take(self, kind: Callable[..., i.Input], **fields: Any) -> None:
        self.ms += self.chance.randint(400, 1300)
        self.recorder.take(kind(ms=self.ms, **fields))
        if self.recorder.table.waiting:
            self.ms += 3
            self.recorder.take(i.Settled(ms=self.ms, covers=self.ms))

    def lay(self, seat: int, stakes: dict[str, int]) -> None:
        for wager, amount in stakes.items():
            if self.recorder.table.felt.level(Spot(seat, wager)) != amount:
                self.take(i.Chips, spot=Spot(seat, wager), amount=amount, since=self.ms)

    def sweep(self) -> None:
        for spot in list(self.recorder.table.felt.sensed):
            self.lay(spot.seat, {spot.wager: 0})

    def play_round(self) -> None:
        table, chance, began = self.recorder.table, self.chance, self.ms
        dealer = DEALERS[table.rounds // ROUNDS_PER_DEALER % len(DEALERS)]
        if table.dealer != dealer:
            self.take(i.SignIn, dealer=dealer)
        for seat, card in self.guests.arrivals():
            self.recorder.take(SeatPlayer(ms=self.ms, by=dealer.id, seat=seat, player=card))
        if table.rounds and chance.random() < 0.002:
            self.take(
                i.Amend, round=table.rounds, seat=1, pay=table.game.currency.minor(5), **SUPERVISOR
            )
        for seat in range(1, SEATS + 1):
            self.lay(seat, opening_stakes(table.game, chance, closed_wagers(table)))
        deck = chance.sample(DECK, len(DECK))
        cards = deal_to(self.regulars, deal_order(table.game, range(1, SEATS + 1)), deck, chance)
        self.take(i.Draw, card=deck.pop())
        self.maybe_mishap()
        self.collect()
        while (round := self.recorder.table.open_round) and not round.at_showdown:
            self.play_step(deck)
        for seat in round.showdown.questions if round else ():
            self.tap_discard(seat, dealer)
        self.last_dealer = [card for place, card in cards.items() if place.hand == DEALER]
        self.confirm()
        self.pay()
        self.sweep()
        self.take(i.Press)
        self.ms = max(self.ms, began + ROUND_SECONDS * 1000)

    def pay(self) -> None:
        """Onto the spots, where the house checks that."""
        table = self.recorder.table
        for seat, result in table.round.showdown.results.items() if is_checking(table) else ():
            wins = {name: w for name, w in result.wagers.items() if w.verdict.result == "win"}
            self.lay(seat, {name: (w.stake or 0) + (w.net or 0) for name, w in wins.items()})

    def tap_discard(self, seat: int, dealer: Person) -> None:
        if seat in self.regulars:
            self.take(i.Discard, by=dealer.id, seat=seat, card=self.regulars[seat].discard)
        else:
            index = self.chance.randint(1, self.recorder.table.game.hand_size)
            self.take(i.Discard, by=dealer.id, seat=seat, index=index)

    def collect(self) -> None:
        for seat in range(1, SEATS + 1):
            self.lay(seat, dict.fromkeys(self.recorder.table.game.progressives, 0))

    def confirm(self) -> None:
        """A share, a large win, or whatever else this house holds a round for."""
        if holds(self.recorder.table):
            self.take(i.Resume, **SUPERVISOR)

    def play_step(self, deck: list[str]) -> None:
        self.confirm()
        table = self.recorder.table
        if step := table.round.decision:
            for seat in deciding_seats(table):
                ante = table.round.bets.locks[Spot(seat, ANTE)].stake or 0
                sight = sight_from(seat, table.game, step, table.round.cards, self.last_dealer)
                if seat in self.regulars:
                    move = self.regulars[seat].decide(sight, self.chance)
                    self.lay(seat, stakes_for(move, table.game, step, ante))
                else:
                    self.lay(
                        seat, decide(table.game, step, ante, sight.own, sight.board, self.chance)
                    )
        if table.round.progress.due or next_card(self.recorder.table):
            self.take(i.Draw, card=deck.pop())
        else:
            self.take(i.Press)

    def maybe_mishap(self) -> None:
        roll, table = self.chance.random(), self.recorder.table
        if roll < 0.02:
            seat = self.chance.randint(1, SEATS)
            self.lay(seat, {ANTE: 2 * (table.felt.level(Spot(seat, ANTE)) or 0)})
        elif roll < 0.03:
            self.take(i.Damaged, device="shoe")
            self.take(i.Resume, **SUPERVISOR)
        elif roll < 0.035:
            self.take(i.Void, **SUPERVISOR)
