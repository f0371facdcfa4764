"""Rounds for any seats, and the lists that are read from them."""

import json

from controller.audit.proving.source import StateSource
from controller.audit.searching.query import Search
from controller.floor.admin import enroll
from controller.floor.database import Database
from controller.floor.shipping import Shipper
from controller.pit.exceptions.kinds import parse_kinds
from controller.pit.exceptions.listing import exceptions
from controller.pit.rating.players import players
from controller.table import inputs as i
from controller.table.values import Person
from tests import logs
from tests.books.keeping import kept

HANDS = {1: ("Ah", "9h"), 2: ("2c", "8d"), 3: ("5d", "6c")}  # seat 1 nets 17.50; the others lose 15
CARELESS = Person("2", "Careless <b>Dealer</b>")


def show_down(pit, *seats):
    pit.clock += 59
    for seat in seats:
        pit.chips(seat, ante=5, blind=5)
    for n, dealer_s in enumerate(("Kc", "Kd")):
        pit.draw(" ".join([*(HANDS[seat][n] for seat in seats), dealer_s]))
    pit.draw("2h 7h Jh 3c Qs")
    for seat in seats:
        pit.chips(seat, play=5)
    pit.press()


def deal(pit, *seats):
    show_down(pit, *seats)
    close(pit)


def close(pit):
    refusal = pit.press()
    if pit.holds:
        pit.does("resume")
        refusal = pit.press()
    assert refusal is None, refusal
    for seat in HANDS:
        pit.chips(seat, ante=0, blind=0, play=0, five_card_bonus=0)
    pit.clock += 1


def peeking(folder):
    """On 1 March card 77 throws a good hand away whenever the dealer's first card is an ace.

    On 2 March it plays three dull rounds, beside a player with no card.
    """
    with kept(folder) as pit:
        pit.does("seat_player", seat=1, player="77")
        pit.take(i.SignIn, dealer=CARELESS)
        for ace in ["As", "Ah", "Ad", "Ac"] * 3:
            pit.clock += 60
            pit.chips(1, ante=5, blind=5)
            pit.draw(f"Kc {ace} Qd 7d 9h Th 2d 4d 6s")
            pit.press()
            close(pit)
        pit.at("2026-03-02 20:00")
        pit.take(i.SignIn, dealer=Person("1", "Test Dealer"))
        for _ in range(3):
            deal(pit, 1, 2)
        pit.publish()
    return folder


def rated(pit, **search):
    return players(pit.index(), Search(**search))


def listed(pit, *kinds, **search):
    return exceptions(pit.index(), Search(**search), parse_kinds(kinds))


def columns(lines, *names):
    return [tuple(line[name] for name in names) if names[1:] else line[names[0]] for line in lines]


def json_lines(done):
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def ship(dsn, pit):
    pit.publish()
    own = enroll(Database.at(dsn), pit.table.setup.table, logs.key_of(pit.state), None)
    with Database.at(own).connect() as db:
        Shipper(StateSource(pit.state)).push(db)
