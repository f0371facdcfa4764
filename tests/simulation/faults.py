"""Seeded rounds with mistakes, rulings and restarts, over the real state machine and journal."""

import random
from collections import Counter
from contextlib import ExitStack

from controller.audit.state_dir import StateDir
from controller.table import inputs as i
from tests.pit import HOLDEM, STUD
from tests.simulation import model
from tests.simulation.model import owed_as_it_lay, paid
from tests.simulation.watched import WatchedPit

TABLES = [
    (HOLDEM, {}),
    (HOLDEM, {"deal": "packets", "board": "first"}),
    (HOLDEM, {"burn": ["deal_flop", "deal_river"], "confirm_payout": 200}),
    (HOLDEM, {"board": "after_hands", "hold_on": ["late_bet"]}),
    (STUD, {}),
    (STUD, {"deal": "packets", "limits": {"ante": {"max": 20}}}),
    (STUD, {"exchange": False}),
]
MISTAKE = 0.012  # the chance at each move


def simulate(seed, rounds, folder):
    """Returns how often each thing happened. Any failure names its seed."""
    with ExitStack() as stack:
        state = StateDir(folder)
        stack.enter_context(state.locked())
        simulation = Simulation(random.Random(seed), state, *TABLES[seed % len(TABLES)])
        stack.callback(lambda: simulation.recorder.journal.close())
        for number in range(1, rounds + 1):
            try:
                simulation.play_round()
            except Exception as error:
                error.add_note(
                    f"Seed {seed}, round {number}: make soak SEED={seed} ROUNDS={number} KILLS=0"
                )
                raise
        return simulation.tally


class Simulation(WatchedPit):
    def play_round(self, wild=False):
        chance, self.events = self.chance, []
        self.twin = self.table if chance.random() < 0.05 else None
        self.swap = dict(zip(model.DECK, chance.sample(model.DECK, 52), strict=True))
        self.may_restart = True
        round = model.honest_round(chance, self.game, self.rules)
        if wild or chance.random() < 0.1:
            self.play_wildly(round)
        else:
            self.play_with_mistakes(round)
        self.may_restart, self.twin = False, None
        for spot in list(self.table.felt.sensed):
            self.chips(spot.seat, **{spot.wager: 0})
        self.wait(11)
        assert self.table.between_rounds
        self.tally["rounds"] += 1

    def play_with_mistakes(self, round):
        """Each mistake gets its right remedy, sooner or later, so the model's result must stand."""
        chance, remedies, drawn, unread = self.chance, [], [], set()
        late = self.late_seat(round)
        for move in round.moves:
            if move[0] == "next" or chance.random() < 0.1:
                while remedies:
                    assert self.supervisor(**remedies.pop(0)) is None
            if drawn and chance.random() < MISTAKE / 8:
                self.end_in_a_void()
                return
            if drawn and chance.random() < MISTAKE:
                self.meddle(round, remedies)
            match move:
                case "chips", seat, wager, dollars if drawn or seat != late:
                    self.chips(seat, **{wager: dollars})
                case "card", card, "discard" if card in unread or remedies:
                    pass  # left for the dealer to tap
                case "card", card, place:
                    self.deal(round, card, place, drawn, unread, remedies)
                    if late and len(drawn) < 3:
                        opening = [
                            m for m in round.moves[: round.moves.index(move)] if m[1] == late
                        ]
                        self.chips(late, **{wager: dollars for *_, wager, dollars in opening})
                        assert self.supervisor("set_seats", seats=list(round.stakes)) is None
                        late = None
                case ("next",):
                    assert self.press() is None
        self.finish(round.card_at, round.discards)
        assert paid(self.summary) == round.owed

    def late_seat(self, round):
        return max(round.stakes) if len(round.stakes) > 1 and self.chance.random() < 0.03 else None

    def deal(self, round, card, place, drawn, unread, remedies):
        ordinary = drawn and place != "discard" and not place.endswith(".6")
        mistake = (
            self.chance.choice(("unread", "missed", "exposed", "twice"))
            if ordinary and self.chance.random() < 2 * MISTAKE
            else None
        )
        if mistake in ("exposed", "twice") and round.deck:
            drawn.append(round.deck.pop() if mistake == "exposed" else drawn[0])
            self.draw([drawn[-1]])
            remedies.append({"do": "burn_card", "at": len(drawn)})
        drawn.append(card)
        if mistake in ("unread", "missed"):
            unread.add(card)
        if mistake == "missed":
            self.take(i.Lost, device="shoe", role="reader")
            self.take(i.Found, device="shoe")
            remedies.append({"do": "missed_card", "at": len(drawn)})
        else:
            self.draw(["??" if mistake == "unread" else card])

    def meddle(self, round, remedies):
        seat = self.chance.choice(list(round.stakes))
        what = self.chance.choice(("cap", "pinch", "correct", "dead", "noise"))
        ante = round.stakes[seat]["ante"]
        if what in ("cap", "pinch"):
            self.chips(seat, ante=ante + 25 if what == "cap" else 0)
            self.wait(self.chance.choice((0, 4)))
            self.chips(seat, ante=ante)
        elif what == "correct":
            self.supervisor("set_stake", seat=seat, spot="ante", amount=ante + 1)
            self.supervisor("set_stake", seat=seat, spot="ante", amount=ante)
        elif what == "noise":
            self.take(i.Damaged, device="shoe")
        elif not round.discards and round.moves[-2][0] == "card" and not remedies:
            stays = [
                m
                for m in round.moves
                if m[0] == "chips" and m[1] == seat and m[2] in ("play", "bet")
            ]
            if not stays:
                self.supervisor("dead_hand", seat=seat)
                round.owed[seat] = dict.fromkeys(round.owed[seat], 0)

    def end_in_a_void(self):
        assert self.supervisor("void") is None
        assert {net for seat in paid(self.summary).values() for net in seat.values()} <= {0}

    def play_wildly(self, round):
        """Anything at any time. Whatever comes of it, there must be a way on, and right results."""
        chance = self.chance
        wagers = list(self.table.game.wagers)
        for move in round.moves:
            self.settles = chance.random() < 0.7
            if chance.random() < 0.25:
                seat, spot, card = (
                    chance.randint(1, 7),
                    chance.choice(wagers),
                    chance.choice(model.DECK),
                )
                amount, at = (
                    chance.choice((0, 5, 10, 20)),
                    chance.choice((None, chance.randint(1, 20))),
                )
                act, arguments = chance.choice(
                    [
                        (self.chips, {"seat": seat, spot: amount}),
                        (self.draw, {"cards": [chance.choice((card, "??"))]}),
                        (self.press, {}),
                        (self.wait, {"seconds": 4}),
                        (
                            self.dealer,
                            {"do": "stake", "seat": seat, "spot": spot, "amount": amount},
                        ),
                        (self.dealer, {"do": "fold", "seat": seat}),
                        (self.dealer, {"do": "discard", "seat": seat, "card": card}),
                        (self.supervisor, {"do": "resume"}),
                        (
                            self.supervisor,
                            {"do": "set_stake", "seat": seat, "spot": spot, "amount": amount},
                        ),
                        (
                            self.supervisor,
                            {"do": "enter_card", "seat": seat, "index": 1, "card": card},
                        ),
                        (self.supervisor, {"do": "set_discard", "seat": seat, "index": 2}),
                        (self.supervisor, {"do": "missed_card", "at": at}),
                        (self.supervisor, {"do": "burn_card", "at": at}),
                        (
                            self.supervisor,
                            {"do": "set_seats", "seats": chance.sample(range(1, 8), seat)},
                        ),
                        (self.supervisor, {"do": "dead_hand", "seat": seat}),
                    ]
                )
                act(**arguments)
            match move:
                case "chips", seat, wager, dollars:
                    self.chips(seat, **{wager: dollars})
                case "card", card, _:
                    self.draw([card])
                case _:
                    self.press()
        self.settles = True
        self.settle()
        self.finish(lambda _: self.fresh_card(), {})
        for closed in self.recorded("round_closed"):
            assert paid(closed["summary"]) == owed_as_it_lay(closed["summary"])
        self.tally["wild rounds"] += 1

    def fresh_card(self):
        return self.chance.choice(
            [c for c in model.DECK if c not in self.table.round.cards.values()]
        )

    def finish(self, card_at, discards):
        """Do only what the screen asks, with no void, until the round closes."""
        for _ in range(200):
            if self.step == "betting":
                return
            view = self.view
            taps = [seat for seat in view["seats"] if seat.get("needs_discard")]
            clash = Counter(self.table.round.cards.values())
            foul = [
                p for p, card in self.table.round.cards.items() if clash[card] > 1 and card != "??"
            ]
            if view["step"] == "showdown" and (places := view["unread"] or foul):
                hand, index = str(places[0]).split(".")
                where = {"seat" if hand.isdigit() else "hand": hand, "index": index}
                assert self.supervisor("enter_card", card=card_at(str(places[0])), **where) is None
            elif view["step"] == "showdown" and view["held"]:
                self.supervisor("resume")
            elif taps:
                first, card = taps[0]["as_dealt"], discards.get(taps[0]["seat"])
                self.dealer(
                    "discard", seat=taps[0]["seat"], index=first.index(card) + 1 if card else 1
                )
            elif view["next_key"]:
                self.press()
            elif view["next_card"]:
                self.draw([self.fresh_card()])
            else:
                spots = (
                    (s["seat"], n)
                    for s in view["seats"]
                    for n, spot in s["spots"].items()
                    if "problem" in spot
                )
                seat, name = next(spots)
                self.dealer("stake", seat=seat, spot=name, amount=0)
        raise AssertionError(f"a dead end: {self.view['prompt']}")
