"""Real daemons, shippers and PostgreSQL on one meter, each of them killed now and then.

Cards come down the shoe's wire. Stakes and NEXT are keyed at the screen's API: twenty banks of
sensors would spend a small machine's whole time on polling.
"""

import random
import signal
import threading
import time
from collections import Counter
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import ExitStack, suppress
from itertools import cycle

from controller.audit.proving.source import StateSource
from controller.display.control import call
from controller.floor.admin import migrate
from controller.floor.database import Database
from controller.floor.shipping import Shipper
from controller.poker.cards import DECK
from hardware_sim.bench import Layout, virtual_table
from hardware_sim.postgres import private_postgres
from tests.floor import linked
from tests.simulation.linked_books import check_books

KEYED = {"sensors": [], "without_sensor": ["ante", "play", "jackpot"], "next_key": None}
MISHAP_CHANCE = 0.015
PATIENCE_PER_TABLE = 20  # seconds: a process that is starting competes with all the others


def run_floor(seed, tables, rounds, database_kills, mishap_chance=MISHAP_CHANCE, say=print):
    """Returns counts of what happened, once the books have been checked."""
    with ExitStack() as stack:
        server = stack.enter_context(private_postgres())
        migrate(Database.at(dsn := server.dsn()))
        linked.add(dsn)
        together, stopping = threading.Barrier(2), threading.Event()
        mishaps, invited, crews = cycle(MISHAPS), threading.Semaphore(0), []
        for number in range(1, tables + 1):
            layout = Layout(game=linked.GAME, seats=3, rules=linked.felt())
            table = stack.enter_context(virtual_table(layout, table=f"T{number}", **KEYED))
            table.screen.patience = PATIENCE_PER_TABLE * tables
            crews.append(Crew(table, linked.shipper_of(table, dsn), f"{seed} {number}", together))
            stack.callback(crews[-1].shipper.stop, signal.SIGKILL)
            crews[-1].shipper.start()
        for crew in crews:
            crew.wait_for_link()

        def played():
            return sum(crew.tally["rounds with the wager open"] for crew in crews)

        def next_mishap(chance):
            if invited.acquire(blocking=False):
                return hit_with_another_table
            mishap = next(mishaps) if chance.random() < mishap_chance else None
            if mishap is hit_with_another_table:
                invited.release()
            return mishap

        def work(crew):
            while played() < rounds and not stopping.is_set():
                crew.play(next_mishap(crew.chance))

        pool = stack.enter_context(ThreadPoolExecutor(tables))
        stack.callback(stopping.set)
        runs = [pool.submit(work, crew) for crew in crews]
        tally = Counter()
        while (state := wait(runs, 0.1, FIRST_EXCEPTION)).not_done:
            for run in state.done:
                run.result()
            if played() >= rounds * (tally["PostgreSQL kills"] + 1) / (database_kills + 1) < rounds:
                server.signal_all(signal.SIGKILL)
                server.start()
                tally["PostgreSQL kills"] += 1
                say(f"PostgreSQL was killed after {played():,} rounds")
        for run, crew in zip(runs, crews, strict=True):
            run.result()
            tally.update(crew.tally)
            crew.shipper.stop()
            crew.table.stop()
            with Database.at(dsn).connect() as db:
                Shipper(StateSource(crew.table.state)).push(db)
        return {**dict(sorted(tally.items())), **check_books(dsn, [c.table.state for c in crews])}


class Crew:
    """One table's dealer and supervisor. They go by the screen, so a kill can come at any time."""

    def __init__(self, table, shipper, seed, together):
        self.table, self.shipper, self.together = table, shipper, together
        self.chance, self.tally = random.Random(seed), Counter()
        self.token = table.sign_in()

    def play(self, mishap):
        try:
            self._play(mishap)
        except Exception as error:
            error.add_note(f"{self.table.config['table']} shows {self.table.screen.view}")
            for process in self.table.daemon, self.shipper:
                error.add_note(process.log.read_text()[-1000:])
            raise

    def _play(self, mishap):
        table, chance = self.table, self.chance
        if mishap or chance.random() < 0.8:  # or deal on, whether or not the wager is open
            self.wait_for_link()
        number, seats = table.view["round"], 3 if mishap else chance.choice([1, 1, 1, 2])
        cards = chance.sample(DECK, 3 * seats + 3)
        if mishap:
            shares = chance.choices(["100%", "25%", "10%"], k=2)
            cards = linked.cards_for(*shares, None).split()
        self.deal(seats, cards, kill=mishap is daemon_killed_in_the_deal)
        self.tally["rounds with the wager open"] += self.is_open
        if mishap and self.is_open:
            self.tally[mishap.__name__.replace("_", " ")] += 1
            mishap(self)
        if table.view["round"] == number:
            self.settle()
            self.key({"do": "next"})
            table.screen.wait("the close", lambda view: view["round"] > number)
        if mishap and not self.is_open:  # the link dropped just before the deal
            self._play(mishap)

    def deal(self, seats, cards, kill):
        table, seats = self.table, range(1, seats + 1)
        for seat in seats:
            for spot, amount in ("ante", 5), ("jackpot", 1):
                self.key({"do": "stake", "seat": seat, "spot": spot, "amount": amount})
        view = self.draw(cards[:-1] if kill else cards)
        self.is_open = not next(w for w in view["wagers"] if w["name"] == "jackpot").get("closed")
        if kill:
            self.kill_daemon()
            self.draw(cards[-1:])
        for seat in seats:
            self.key({"do": "fold", "seat": seat})  # its jackpot stake stays in action
        self.key({"do": "next"})
        table.screen.wait("the showdown", lambda view: view["step"] == "showdown")

    def draw(self, cards):
        due = len(self.table.view["reads"]) + len(cards)
        for card in cards:
            self.table.shoe.draw(card)
        return self.table.screen.wait("the cards", lambda view: len(view["reads"]) == due)

    def key(self, command):
        """As the dealer, without waiting for the screen."""
        status, answer = call(self.table.screen.port, "/api/command", command, self.token)
        assert status == 200, answer

    def settle(self):
        """Confirm whatever is held, and wait for the floor's amounts."""
        while holds := self.table.view["holds"]:
            if any("resume" in hold["rulings"] for hold in holds):
                self.table.supervisor("resume")
            else:
                self.table.screen.wait("an award", lambda view, was=holds: view["holds"] != was)

    def confirm(self):
        """And let the claim get a little way."""
        self.table.supervisor("resume")
        time.sleep(self.chance.choice([0, 0.002, 0.005, 0.02, 0.05]))  # the random moment

    def key_shares(self):
        self.table.screen.wait("the link to drop", lambda view: not view["meters"][0]["amount"])
        for seat in {hold["seat"] for hold in self.table.view["holds"] if hold["seat"]}:
            amount = f"{self.chance.uniform(50, 1500):.2f}"
            self.table.supervisor("key_share", seat=seat, amount=amount)

    def wait_for_link(self):
        self.table.screen.wait("the link", lambda view: view["meters"][0]["amount"])

    def kill_daemon(self):
        self.table.cut_power()
        self.token = self.table.sign_in()
        self.tally["daemon kills"] += 1

    def kill_shipper(self):
        self.shipper.stop(signal.SIGKILL)
        self.tally["shipper kills"] += 1


# Each mishap begins at a showdown where seats 1 and 2 have won shares, and seat 3 has not.


def voided_after_the_award(crew):
    crew.settle()
    crew.table.supervisor("void")
    crew.table.dealer("next")


def voided_with_the_claim_in_flight(crew):
    crew.confirm()
    crew.table.supervisor("void")
    crew.table.dealer("next")


def one_winner_dead_after_the_award(crew):
    crew.settle()
    crew.table.supervisor("dead_hand", seat=crew.chance.choice([1, 2]))


def both_winners_dead_with_the_claim_in_flight(crew):
    crew.confirm()
    for seat in 1, 2:
        crew.table.supervisor("dead_hand", seat=seat)


def another_stake_ruled_out_after_the_award(crew):
    crew.settle()
    crew.table.supervisor("set_stake", seat=3, spot="jackpot", amount=0)


def daemon_killed_in_the_deal(crew):
    """The deal has seen to it."""


def daemon_killed_with_the_claim_in_flight(crew):
    crew.confirm()
    crew.kill_daemon()


def daemon_killed_at_the_close(crew):
    crew.settle()

    def press():
        with suppress(Exception):  # whatever the kill makes of the request
            crew.key({"do": "next"})

    (pressing := threading.Thread(target=press)).start()
    time.sleep(crew.chance.uniform(0, 0.03))  # the random moment
    crew.table.stop(signal.SIGKILL)
    pressing.join()
    crew.kill_daemon()


def shipper_killed_with_the_claim_in_flight(crew):
    crew.confirm()
    crew.kill_shipper()
    crew.shipper.start()


def keyed_with_no_shipper(crew):
    crew.kill_shipper()
    crew.confirm()
    crew.kill_daemon()  # which drops the link without the wait
    crew.key_shares()
    crew.settle()
    crew.table.dealer("next")
    crew.shipper.start()


def keyed_with_the_claim_in_flight(crew):
    """The floor may have awarded it, and is asked again before the close or after."""
    crew.confirm()
    crew.kill_shipper()
    crew.key_shares()
    crew.shipper.start()
    if crew.chance.random() < 0.5:
        crew.wait_for_link()


def hit_with_another_table(crew):
    try:
        crew.tally["pairs of tables that confirmed at once"] += crew.together.wait(timeout=10)
    except threading.BrokenBarrierError:
        crew.together.reset()


MISHAPS = [
    hit_with_another_table,
    voided_after_the_award,
    one_winner_dead_after_the_award,
    keyed_with_no_shipper,
    shipper_killed_with_the_claim_in_flight,
    daemon_killed_with_the_claim_in_flight,
    voided_with_the_claim_in_flight,
    hit_with_another_table,
    both_winners_dead_with_the_claim_in_flight,
    another_stake_ruled_out_after_the_award,
    daemon_killed_at_the_close,
    daemon_killed_in_the_deal,
    keyed_with_the_claim_in_flight,
]
