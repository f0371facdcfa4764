"""Sealed logs, and the cases that are made from them."""

from contextlib import closing, contextmanager

from controller.audit.proving.source import StateSource
from controller.audit.searching.index import Index
from controller.audit.searching.query import Search
from controller.audit.state_dir import StateDir
from controller.audit.writing.journal import Journal
from controller.audit.writing.recorder import Recorder
from controller.games.defaults import house_game
from controller.protection.cases import Cases
from controller.protection.played import read_round
from hardware_sim.history import SEATS, write_history
from hardware_sim.patrons.regulars import seat_regulars
from tests.pit import Pit, new_setup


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


@contextmanager
def recording(folder, game="ultimate-holdem", rules=None, **options):
    """A table to tell a story to, whose rounds are sealed when it ends."""
    state = StateDir(folder)
    with state.locked(), closing(Journal(state)) as journal:
        recorder = Recorder(journal, new_setup(game, rules))
        yield Pit(recorder=recorder, **options)
        recorder.commit()
        journal.publish()


def last_round(folder):
    """As the detector reads it."""
    index, (*_, found) = indexed(folder)
    return read_round(index.setup(found.setup).house, index.segment(found.log, found.seq).records)
