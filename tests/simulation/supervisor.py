"""A supervisor who compares the felt with the screen, and does just what docs/supervisor.md says.

A stake is corrected only where no controller could have known it. Anything else that is wrong is
left wrong, for the model to find in the payout.
"""

from itertools import groupby

from controller.table.values import Spot

STUCK = "voids, since every remedy would have left the showdown"


class Voided(Exception):
    """Says why."""


class Supervisor:
    def __init__(self, pit, felt, round):
        self.pit, self.felt, self.round = pit, felt, round
        self.laid = {}  # the decisions made so far: dollars by spot
        self.seats_are_wrong = False
        self.owed_rulings = []  # stakes of a wrong size that is made good, or collected unseen
        self.burned, self.fees_set = set(), set()
        self.added_places = False

    @property
    def is_called(self):
        """By a hold, or by a dealer who has seen what no sensor can."""
        exposed = (out.place == "exposed" and id(out) not in self.burned for out in self.felt.out)
        return self.pit.held_by or self.seats_are_wrong or any(exposed)

    def rule(self, do, **fields):
        return self.pit.rule(do, round=self.pit.table.rounds, **fields)

    def mend(self):
        if self.seats_are_wrong and "sensors" in self.felt.down:
            self.felt.find("sensors")  # an added seat plays what they see
        while remedies := list(self._remedies()):
            if self.pit.table.game.steps[-1].kind == "deal":
                remedies.sort(key=lambda each: each[0]["do"] == "missed_card")
            for fields, done in remedies:
                if (refusal := self.rule(**fields)) is None:
                    done()
                    break
                assert "out of the showdown" in refusal, refusal
            else:
                raise Voided(STUCK)
        self._burn_what_took_a_place()
        self._correct_bets()
        while self.owed_rulings:
            assert self.rule("set_stake", **self.owed_rulings.pop()) is None
        if numbers := self.pit.held_by:
            assert self.rule("resume", incidents=numbers) is None

    def _remedies(self):
        """Those that move cards, in the order in which to try them."""
        out, at = self.felt.out, 1
        burns = []
        for missed, group in groupby(out, key=lambda each: each.missed):
            cards = list(group)
            if missed:
                yield self._missed(at, cards)
                continue
            for each in cards:
                if each.place in ("exposed", "twice") and id(each) not in self.burned:
                    burns.append(({"do": "burn_card", "at": at}, self._marking(each)))
                at += 1
        if self.seats_are_wrong:
            yield {"do": "set_seats", "seats": list(self.round.stakes)}, self._seats_set
        yield from burns
        if not (burns or self.seats_are_wrong or any(each.missed for each in out)):
            yield from self._fees()

    def _missed(self, at, cards):
        """Amounts tell the order of cards and chips. On light sensors the supervisor says it."""
        fields = {"do": "missed_card", "at": at, "cards": len(cards)}
        earlier = self.felt.out[: self.felt.out.index(cards[0])][-1:]
        before = any(each.acted_in_a_gap for each in earlier)
        # A card is put in the last gap, so one from an earlier gap lands after what came between.
        between = True in cards[-1].acted_blind and not cards[-1].acted_blind[0]
        if self.pit.presence and (before or between or any(each.then_acted for each in cards[:-1])):
            self.felt.unknowable.update(*(each.then_acted for each in cards))  # some of each
        elif self.pit.presence and cards[-1].then_acted:
            fields["first"] = "card"

        def done():
            for each in cards:
                each.missed = False

        return fields, done

    def _marking(self, out):
        return lambda: self.burned.add(id(out))

    def _seats_set(self):
        self.seats_are_wrong, self.added_places = False, True

    def _fees(self):
        drawn = any(each.place.endswith(".6") for each in self.felt.out)
        for seat in sorted(self.felt.unknowable):
            spot = Spot(seat, "exchange")
            fee, lock = self.laid.get(spot, 0), self.pit.table.round.bets.locks.get(spot)
            taken = fee and not self.felt.chips[spot]
            shown = bool(lock and lock.stake != 0) or spot in self.pit.table.round.script.bought
            wrong = bool(fee) != shown or (fee and self._new_card_is_astray())
            if (drawn or taken) and wrong and spot not in self.fees_set:
                fields = {"do": "set_stake", "seat": seat, "spot": "exchange", "amount": fee}
                yield fields, lambda spot=spot: self._fee_set(spot)

    def _new_card_is_astray(self):
        pairs = zip(self.felt.out, self.pit.table.round.reads, strict=True)
        return any(out.place.endswith(".6") and read.went != out.place for out, read in pairs)

    def _fee_set(self, spot):
        self.fees_set.add(spot)
        self.added_places = True

    def _burn_what_took_a_place(self):
        for at, out in enumerate(self.felt.out, 1):
            went = self.pit.table.round.reads[at - 1].use
            unknown = out.place == "discard" and went != "discard"
            dealt = out.place == "extra" and went == "dealt" and self.added_places
            if (unknown or dealt) and id(out) not in self.burned:
                if self.rule("burn_card", at=at):
                    raise Voided(STUCK)
                self.burned.add(id(out))

    def _correct_bets(self):
        bets = self.pit.table.round.bets
        for seat in sorted(self.felt.unknowable - bets.dead):
            for spot in (Spot(seat, name) for name in self.round.stays):
                dollars, lock = self.laid.get(spot, 0), self.pit.table.round.bets.locks.get(spot)
                guessed = self.pit.presence and lock and lock.size  # at which decision it was made
                if guessed or (lock.stake if lock else 0) != dollars * 100:
                    fields = {"seat": seat, "spot": spot.wager, "amount": dollars}
                    assert self.rule("set_stake", **fields) is None
                    self.pit.tally["bets that no sensor saw"] += 1
