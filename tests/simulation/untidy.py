"""One round with mishaps, whose remedies come seconds or minutes later, while play goes on."""

from controller.table.values import Spot
from controller.view.seats import seat_view
from tests.simulation.felt import DECISION_SPOTS, Felt
from tests.simulation.habits import with_habits
from tests.simulation.house import over_cap
from tests.simulation.model import paid
from tests.simulation.paytables import STREETS
from tests.simulation.supervisor import Supervisor, Voided

MISHAPS_A_ROUND = (0, 1, 1, 2, 3, 5)  # on average; each round takes one of these
CHOSEN = ("play", *STREETS)  # bets that a light sensor leaves the dealer to key
OUTAGES = ("shoe", "sensors", "power")
NEVER_OPENED = "misdeals of which no card was read"
PRESSED_AGAIN = "presses of NEXT that a ruling took back"


class UntidyRound:
    def __init__(self, pit, round):
        self.pit, self.round, self.chance = pit, round, pit.chance
        self.moves, self.felt = with_habits(self.chance, round), Felt(pit)
        self.supervisor = Supervisor(pit, self.felt, round)
        self.rate = self.chance.choice(MISHAPS_A_ROUND) / len(self.moves)
        self.promptness = self.chance.choice((0, 0.03, 0.1, 0.5))  # the supervisor's, at each move
        self.opening = [move for move in self.moves if move[0] == "chips" and self.opens(move[2])]
        self.hurried, self.dead, self.tokes = False, set(), {}
        seats = list(round.stakes)
        self.late = self.chance.choice(seats) if len(seats) > 1 and self.happens(4) else None

    def happens(self, weight=1):
        return self.chance.random() < self.rate * weight / 4

    def opens(self, wager):
        return wager not in DECISION_SPOTS

    def play(self):
        try:
            self.bet()
            self.moves = self.moves[len(self.opening) :]
            while self.moves:
                self.act(self.moves[0])
                del self.moves[0]
                self.let_time_pass()
            self.settle()
        except Voided as why:
            self.restore(*OUTAGES)
            if self.is_open:
                assert self.supervisor.rule("void") is None
                assert {w["result"] for w in self.wagers().values()} <= {"returned"}
            else:
                assert self.pit.table.doubt, "the table said nothing of the cards that it missed"
                assert self.pit.rule("void") is None
            self.pit.tally[str(why)] += 1

    # On the felt

    def bet(self):
        for _, seat, wager, dollars in self.opening:
            if seat == self.late:
                continue
            if wager == "blind" and not self.pit.presence and self.happens():
                self.owe(seat, wager, dollars)
                dollars += 5
            elif self.pit.presence and wager != "blind" and self.chance.random() < 0.5:
                self.lay(seat, wager, dollars, keyed=True)
                continue
            self.lay(seat, wager, dollars)

    def lay(self, seat, wager, dollars, keyed=False):
        pit, spot, tidy = self.pit, Spot(seat, wager), not self.felt.out or not self.rate
        toked = tidy and wager not in ("exchange", "jackpot") and not self.supervisor.owed_rulings
        toke = toked and self.chance.random() < 0.02
        self.felt.lay(seat, wager, dollars + toke)
        if toke:
            assert pit.dealer("toke", seat=seat, spot=wager, amount=1) is None
            self.tokes[spot] = 1
        if keyed and "power" not in self.felt.down:
            pit.dealer("stake", seat=seat, spot=wager, amount=dollars)
            if tidy and pit.setup.grace_ms and self.chance.random() < 0.2:
                self.felt.lay(seat, wager, 0)  # to tuck the cards under it
                self.felt.lay(seat, wager, dollars + toke)
                assert spot in pit.table.felt.keyed

    def act(self, move):
        felt = self.felt
        match move:
            case "chips", seat, wager, dollars if seat not in self.dead:
                self.supervisor.laid[Spot(seat, wager)] = dollars
                if wager == "exchange" and not self.pit.presence and self.happens(4):
                    self.owe(seat, wager, dollars)
                    dollars -= 1
                keyed = self.pit.presence and wager in CHOSEN and self.chance.random() < 0.3
                self.lay(seat, wager, dollars, keyed)
            case "cover", seat, wager, covered if self.pit.presence:
                felt.lay(seat, wager, int(covered))
            case "take", seat, wager if not (seat == self.late and self.supervisor.seats_are_wrong):
                if not self.is_open and felt.chips.get(Spot(seat, wager)):
                    self.owe(seat, wager, felt.chips[Spot(seat, wager)])  # no card has been read
                    self.pit.tally["stakes collected before a card was read"] += 1
                felt.lay(seat, wager, 0)
            case "hurry", hurried:
                self.hurried = hurried
            case "card", card, place:
                self.deal(card, place)
            case ("next",):
                self.press()

    def deal(self, card, place):
        felt, spare = self.felt, self.round.deck
        if not felt.out and self.happens(4) and self.moves[1][0] in ("card", "take"):
            felt.lose("shoe")  # before the round has opened
        last = len(self.moves) == 1  # it starts the showdown, so another would close the round
        self.mend_before_a_card_shows_down()
        if (
            place != "discard"
            and not last
            and spare
            and self.happens(6 if place.endswith(".6") else 1)
        ):
            felt.draw(spare.pop(), "exposed")
            self.hurried = self.hurried and bool(felt.down or felt.out[-1].place != "exposed")
            self.let_time_pass()
            self.mend_before_a_card_shows_down()
        fault = self.chance.choice(("unread", "damaged")) if felt.out and self.happens(2) else None
        felt.draw(card, place, fault=None if place == "discard" else fault)
        if place != "discard" and not last and felt.out[-1].read and self.happens():
            felt.draw(card, "twice")
        if not self.is_open:
            self.restore("shoe")
        elif self.late and not self.supervisor.added_places and not self.supervisor.seats_are_wrong:
            self.supervisor.seats_are_wrong = True
            for _, seat, wager, dollars in self.opening:
                if seat == self.late:
                    felt.lay(seat, wager, dollars)

    def press(self):
        """If it is refused, the dealer waits for the supervisor."""
        self.restore("power")
        if self.pit.press():
            self.put_all_right()
            assert self.pit.press() is None, self.pit.view["prompt"]

    def mend_before_a_card_shows_down(self):
        *_, before, last = self.pit.table.game.steps
        near = last.kind == "deal" and self.pit.step in (before.name, last.name)
        if near and self.supervisor.is_called:
            self.restore(*OUTAGES)
            self.call_supervisor()

    @property
    def is_open(self):
        return self.pit.table.open_round is not None

    def restore(self, *devices):
        for device in devices:
            if device in self.felt.down:
                self.felt.find(device)

    def let_time_pass(self):
        chance, felt = self.chance, self.felt
        if self.is_open and self.pit.step != "showdown":
            self.restore(*(device for device in OUTAGES if chance.random() < 0.3))
            if self.happens(3):
                felt.lose(chance.choice(OUTAGES))
            if self.happens(2) and "power" not in felt.down:
                self.meddle()
        if "power" in felt.down:
            self.pit.now += chance.choice((400, 60_000))
            return
        if not self.hurried or self.pit.held_by:
            self.pit.wait(chance.choice((12, 40, 300)) if chance.random() < 0.15 else 0.4)
        if self.is_open and chance.random() < self.promptness and self.rate:
            self.call_supervisor()

    def meddle(self):
        chance, felt = self.chance, self.felt
        seat, what = chance.choice(list(self.round.stakes)), chance.randrange(8)
        ante = felt.chips.get(Spot(seat, "ante"))
        if what == 0 and ante and not self.hurried:
            felt.lay(seat, "ante", chance.choice((0, ante + 25)))
            self.pit.wait(chance.choice((0, 4)))
            felt.lay(seat, "ante", ante)
        elif what == 1:
            felt.make_noise()
        elif what == 2 and felt.sees_chips and not self.fee_to_come(seat):
            self.rule_dead(seat)
        elif what == 3 and chance.random() < 0.1:
            raise Voided("voids for a misdeal")
        elif what > 3 and self.round.deck and self.no_card_is_due():
            felt.draw(self.round.deck.pop(), "extra")

    def fee_to_come(self, seat):
        return any(move[:3] == ("chips", seat, "exchange") for move in self.moves)

    def no_card_is_due(self):
        places = [move[2] for move in self.moves if move[0] == "card"]
        no_fee_yet = not any(spot.wager == "exchange" for spot in self.supervisor.laid)
        only_new_cards = all(place == "discard" or place.endswith(".6") for place in places)
        return not places or (only_new_cards and no_fee_yet)

    # With the supervisor

    def owe(self, seat, wager, dollars):
        self.supervisor.owed_rulings.append({"seat": seat, "spot": wager, "amount": dollars})

    def call_supervisor(self):
        if self.supervisor.is_called:
            self.supervisor.mend()

    def put_all_right(self):
        """When play can go no further."""
        self.restore(*OUTAGES)
        if not self.is_open:
            raise Voided(NEVER_OPENED)
        self.call_supervisor()

    def rule_dead(self, seat):
        self.supervisor.mend()
        if seat in self.dead or seat not in self.pit.table.round.bets.seats:
            return
        assert self.supervisor.rule("dead_hand", seat=seat) is None
        if self.chance.random() < 0.2:  # the wrong seat
            assert self.supervisor.rule("dead_hand", seat=seat, dead=False) is None
        else:
            self.dead.add(seat)

    def settle(self):
        self.put_all_right()
        # A press doesn't count for an added seat whose sensor was out.
        while self.late and self.felt.unknowable and self.pit.view["prompt_code"] == "decided":
            assert self.pit.press() is None
            self.pit.tally[PRESSED_AGAIN] += 1
        assert self.pit.step == "showdown", self.pit.view["prompt"]
        self.answer()
        if self.pit.presence:
            for seat in self.round.stakes.keys() - self.dead:
                self.key_stakes(seat, trusting=True)
            self.answer()
        assert self.pit.press() is None
        self.check()

    def answer(self):
        """Whatever keeps the round from closing."""
        pit, round, rule = self.pit, self.round, self.supervisor.rule
        for _ in range(60):
            showdown = pit.table.round.showdown
            seat, question = next(iter(showdown.questions.items()), (None, None))
            if showdown.unread:
                hand, index = place = showdown.unread[0]
                where = {"hand" if hand in ("dealer", "board") else "seat": hand, "index": index}
                assert rule("enter_card", card=round.card_at(str(place)), **where) is None
            elif pit.held_by:
                assert rule("resume") is None
            elif question == "discard":
                index = round.hands[seat].index(round.discards[seat]) + 1
                assert pit.dealer("discard", seat=seat, index=index) is None
            elif question == "stake":
                self.key_stakes(seat, trusting=False)
            else:
                return

    def key_stakes(self, seat, trusting):
        """Those that are unknown. With `trusting`, one that is assumed rightly is left so."""
        for wager, dollars in self.round.stakes[seat].items():
            spots = seat_view(self.pit.table, seat, {})["spots"]
            follows = wager in ("blind", "bet", "exchange")
            right = trusting and spots[wager].get("assumed") == f"{dollars}.00"
            if spots[wager]["stake"] == "?" and not (follows or right):
                assert self.pit.dealer("stake", seat=seat, spot=wager, amount=dollars) is None

    def wagers(self):
        seats = self.pit.summary["seats"]
        return {Spot(s["seat"], name): w for s in seats for name, w in s["wagers"].items()}

    def check(self):
        owed, wagers, hands = self.round.owed, self.wagers(), self.round.jackpot_hands()
        won = self.pit.meter.settle({seat: hands[seat] for seat in hands.keys() - self.dead})
        live = {seat: owed[seat] | won.get(seat, {}) for seat in owed.keys() - self.dead}
        seats = self.pit.summary["seats"]
        capped = {s["seat"]: round(100 * float(s["over_cap"])) for s in seats if "over_cap" in s}
        found = paid(self.pit.summary, leaving_out=self.dead)
        assert found == live, {
            s: (found.get(s), live.get(s)) for s in found | live if found.get(s) != live.get(s)
        }
        assert capped == over_cap(live, self.pit.rules)
        assert {w["result"] for spot, w in wagers.items() if spot.seat in self.dead} <= {"returned"}
        for spot, wager in wagers.items():
            if spot.seat not in self.dead:
                odds = live[spot.seat][spot.wager] / self.round.stakes[spot.seat][spot.wager] / 100
                toke = {"stake": "1.00", "net": f"{odds:.2f}"} if spot in self.tokes else None
                assert wager.get("toke") == toke
        self.pit.tally.update(
            {
                "capped seats": len(capped),
                "shares": sum("share" in wager for wager in wagers.values()),
                "tokes": len(self.tokes),
                "assumed stakes": sum("assumed" in w for w in wagers.values()),
            }
        )
