"""Sealed logs, and the cases that are made from them."""

from controller.audit.proving.source import StateSource
from controller.audit.searching.index import Index
from controller.audit.searching.query import Search
from controller.audit.state_dir import StateDir
from controller.games.defaults import house_game
from controller.protection.cases import Cases
from hardware_sim.history import SEATS, write_history
from hardware_sim.regulars import seat_regulars


def dealt(folder, rounds, *players, game="ultimate-holdem", rules=None, seed=1):
    house = house_game(game, rules)
    regulars = seat_regulars(players, house, SEATS)
    write_history(house, rounds, seed, StateDir(folder), "SIM", lambda _: None, regulars)
    return folder


def indexed(folder):
    index = Index(StateSource(StateDir(folder)))
    index.refresh()
    return index, list(index.find(Search(tests=True)))


def case_of(folder, *seats):
    index, rounds = indexed(folder)
    return Cases(index).case([(found, seats) for found in rounds])
