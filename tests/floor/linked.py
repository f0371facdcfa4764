"""A felt with a linked meter whose shares are common, and tables that play it."""

from contextlib import closing, contextmanager
from decimal import Decimal
from functools import cached_property

from controller.audit.proving.source import StateSource
from controller.audit.state_dir import StateDir
from controller.audit.writing.journal import Journal
from controller.audit.writing.recorder import Recorder
from controller.daemon.offers import terms_of
from controller.floor.admin import enroll
from controller.floor.database import Database
from controller.floor.linking import answer
from controller.floor.messages import Offer, Question
from controller.floor.meters import add_meter, statements
from controller.floor.shipping import Shipper
from controller.games.side_bets import MeterTerms
from controller.table import inputs as i
from controller.table.meters.shares import open_claims
from hardware_sim.process import Process
from tests import logs
from tests.pit import Pit, new_setup

GAME, METER = "three-card-poker", "Mega"
TERMS = MeterTerms(seed="1000", contribution="20.5%", reserve="5%")
PAYS = {"straight_flush": "100%", "three_of_a_kind": "100%", "straight": "25%", "flush": "10%"}
# Three seats can hold any of these at once.
HANDS = {
    "100%": ["2c 2d 2h", "3c 3d 3h", "4c 4d 4h"],
    "25%": ["5c 6d 7h", "5d 6h 7c", "5h 6c 7d"],
    "10%": ["8c Tc Kc", "8d Td Kd", "8h Th Kh"],
    None: ["2s 9c Jd", "3s 9d Jh", "4s 9h Jc"],
}


def felt(**changes):
    jackpot = {"label": "Jackpot", "cards": ["seat"], "stake": 1, "pays": PAYS}
    jackpot |= {"meter": {"linked": METER}, **changes}
    return {"deal": "packets", "side_bets": {"pair_plus": "none", "jackpot": jackpot}}


def cards_for(*shares):
    """A deal in which each seat, from the first, wins that share."""
    return " ".join([*(HANDS[share][n] for n, share in enumerate(shares)), "As Qd 8s"])


def sql(dsn, query, *values):
    with Database.at(dsn).connect() as db:
        cursor = db.execute(query, values or None)
        return cursor.fetchall() if cursor.description else None


def add(dsn, name=METER, terms=TERMS):
    with Database.at(dsn).connect() as db:
        add_meter(db, name, terms)


def statement(dsn):
    with Database.at(dsn).connect() as db:
        return statements(db)[0]


def account(dsn):
    return {name: Decimal(total) for name, total in statement(dsn)["account"].items()}


def shipper_of(table, dsn):
    """The real shipper for a bench, under the table's own role. It is yet to be started."""
    own = enroll(Database.at(dsn), table.config["table"], logs.key_of(table.state), None)
    where = ["--state", str(table.state.root), "--live-port", str(table.screen.port)]
    words = ["floor", "push", "--follow", *where]
    return Process(words, table.folder / "push.log", {"TABLECTL_DSN": own})


class LinkedPit(Pit):
    """A table with a journal and a role on the floor. Nothing passes between them unless told."""

    def __init__(self, recorder, dsn):
        super().__init__(recorder=recorder)
        self.state, self.name = recorder.journal.state, self.table.setup.table
        key, restored = recorder.journal.public_key, bool(self.state.earlier())
        self.dsn = enroll(Database.at(dsn), self.name, key, None, restored=restored)
        self.db = Database.at(self.dsn).open()

    def ship(self):
        self.recorder.commit()
        self.recorder.journal.publish()
        return self.push()

    def push(self):
        return Shipper(StateSource(self.state)).push(self.db)

    @cached_property
    def offers(self):
        game = self.table.game
        return [
            Offer(wager=wager, meter=meter.linked, terms=terms_of(game, wager), break_even=None)
            for wager, meter in game.progressives.items()
        ]

    def question(self):
        claims = list(open_claims(self.table))
        return Question(table=self.name, closed=0, offers=self.offers, claims=claims)

    def ask(self):
        """The floor's answers, which the table doesn't hear."""
        self.ship()
        return answer(self.db, self.question())

    def exchange(self):
        answers = self.ask()
        for award in answers.awards:
            assert not self.hear(award)
        for value in answers.values:
            amounts = {"amount": value.amount, "contribution": value.contribution}
            self.take(i.FloorMeter, wager=value.offer.wager, **amounts)
        return answers

    def hear(self, award):
        shares = {seat: int(100 * won) for seat, won in award.shares.items()}
        claim = award.model_dump(include={"wager", "round", "claim"})
        return self.take(i.FloorAward, **claim, shares=shares)

    def deal(self, *shares):
        """Up to the showdown, with any shares confirmed."""
        self.wait(11)  # the quiet after a void
        for seat in range(1, len(shares) + 1):
            self.chips(seat, ante=5, **dict.fromkeys(self.table.game.progressives, 1))
        self.draw(cards_for(*shares))
        self.press()
        if any(shares):
            assert not self.supervisor("resume")

    def key(self, seat, amount):
        self.take(i.FloorMeter, wager="jackpot", amount=None)
        assert not self.supervisor("key_share", seat=seat, amount=amount)

    def close(self):
        assert not (self.table.open_round and self.press())
        for spot in list(self.table.felt.sensed):
            self.chips(spot.seat, **{spot.wager: 0})
        self.exchange()

    def play(self, *shares):
        self.deal(*shares)
        self.exchange()
        self.close()


@contextmanager
def linked_pit(dsn, folder, name, rules=None, state=None, **setup):
    state = state or StateDir(folder / name)
    with state.locked(), closing(Journal(state)) as journal:
        recorder = Recorder(journal, new_setup(GAME, rules or felt(), table=name, **setup))
        pit = LinkedPit(recorder, dsn)
        with pit.db:
            yield pit
