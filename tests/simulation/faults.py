"""Seeded rounds with mistakes, rulings and restarts, over the real state machine and journal."""

import random
from collections import Counter
from contextlib import ExitStack
from dataclasses import replace
from decimal import Decimal

from controller import __version__
from controller.audit.journal import Journal
from controller.audit.recorder import Recorder
from controller.audit.state_dir import StateDir
from controller.table import inputs as i
from controller.table import machine
from controller.table.view import public_view
from tests.pit import HOLDEM, STUD, Pit, new_setup
from tests.simulation import model

TABLES = [
    (HOLDEM, {}),
    (HOLDEM, {"deal": "packets", "board": "first"}),
    (HOLDEM, {"burn": ["deal_flop", "deal_river"], "confirm_payout": 200}),
    (HOLDEM, {"board": "after_hands", "hold_on": ["late_bet"]}),
    (STUD, {}),
    (STUD, {"deal": "packets", "limits": {"ante": {"max": 20}}}),
    (STUD, {"exchange": False}),
]
MISTAKE, RESTART = 0.012, 0.004  # the chance at each move, and at each input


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


class Simulation(Pit):
    def __init__(self, chance, state, game, rules):
        self.chance, self.state, self.game, self.rules = chance, state, game, rules
        self.setup = new_setup(game, rules, grace_ms=chance.choice((0, 3000)))
        self.tally, self.twin, self.may_restart = Counter(), None, False
        super().__init__(recorder=Recorder(Journal(state), self.setup))

    def apply_part(self, input):
        outcome = super().apply_part(input)
        assert outcome.refusal is None or "failed" not in outcome.refusal, (
            self.recorder.journal.records[-3]
        )
        self.recorder.commit()
        self.recorder.journal.publish()
        self.tally.update(
            e.data.get("kind") or e.data["do"]
            for e in outcome.events
            if e.type in ("incident", "ruling")
        )
        self.compare_twin(input, outcome)
        return outcome

    def apply(self, input):
        refusal = super().apply(input)
        if self.may_restart and self.chance.random() < RESTART:
            self.cut_power()
        return refusal

    def compare_twin(self, input, outcome):
        """The same round with every card swapped for another must look the same from outside."""
        if self.twin is None:
            return
        if isinstance(input, i.Draw):
            input = replace(input, card=self.swap.get(input.card, input.card))
        twin = machine.apply(self.twin, input)
        closed = any(event.type == "round_closed" for event in outcome.events)
        self.twin = None if closed or outcome.table.step == "showdown" else twin.table
        if self.twin:
            assert (public_view(twin.table), twin.refusal) == (
                public_view(outcome.table),
                outcome.refusal,
            )
            assert [e for e in twin.events if e.type != "ruling"] == [
                e for e in outcome.events if e.type != "ruling"
            ]
            self.tally["twin views"] += 1

    def cut_power(self):
        self.may_restart, before = False, self.table
        self.recorder.journal.close()
        self.recorder = Recorder(Journal(self.state), self.setup)
        self.table = self.recorder.table
        assert vars(self.table) == vars(before)
        settled = machine.apply(
            before, i.Settled(ms=self.now + 1, covers=self.now + 1, timed_out=True)
        ).table
        expected = machine.apply(settled, i.Tick(ms=self.now + 2)).table
        self.restart()
        assert without_gaps(self.table) == without_gaps(expected)
        self.tally["restarts"] += 1
        self.may_restart = True

    def play_round(self):
        chance, self.events = self.chance, []
        self.twin = self.table if chance.random() < 0.05 else None
        self.swap = dict(zip(model.DECK, chance.sample(model.DECK, 52), strict=True))
        self.may_restart = True
        round = model.honest_round(chance, self.game, self.rules)
        if chance.random() < 0.1:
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
            elif any("resume" in hold["rulings"] for hold in view["holds"]):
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


def paid(summary):
    return {
        seat["seat"]: {
            name: int(Decimal(wager["net"]) * 100) for name, wager in seat["wagers"].items()
        }
        for seat in summary["seats"]
    }


def owed_as_it_lay(summary):
    """What the model pays on the cards and stakes that a summary lists."""
    spare = iter(c for c in model.DECK if f"'{c}'" not in str(summary))
    fill = lambda cards: [next(spare) if card == "??" else card for card in cards]  # noqa: E731
    dealer, board, owed = fill(summary["dealer"]["cards"]), fill(summary["board"]), {}
    for seat in summary["seats"]:
        wagers = seat["wagers"]
        if all(wager["result"] == "returned" for wager in wagers.values()):
            owed[seat["seat"]] = dict.fromkeys(wagers, 0)
            continue
        final = fill(seat["cards"])
        if board:
            odds = model.holdem_odds(final, dealer, board, "play" in wagers)
        else:
            first = final[:4] + fill([seat["discard"]]) if seat.get("discard") else final
            odds = model.stud_odds(first, final, dealer, "bet" in wagers)
        owed[seat["seat"]] = {n: int(float(w["stake"]) * 100 * odds[n]) for n, w in wagers.items()}
    return owed


def without_gaps(table):
    view = public_view(table)
    incidents = [each for each in view["incidents"] if each["kind"] != "gap"]
    return (
        view["step"],
        view["reads"],
        view["seats"],
        view["dealer"],
        incidents,
        table.engine == __version__,
    )
