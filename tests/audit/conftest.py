import shutil

import pytest

from controller.audit import sealed
from controller.audit.state_dir import StateDir
from controller.audit.writing.journal import Journal
from controller.audit.writing.recorder import Recorder
from tests import logs
from tests.pit import Pit, new_setup


class RecordedPit(Pit):
    """Commits after each input, as the daemon does. Publishing is left to the test."""

    def apply_part(self, input):
        outcome = super().apply_part(input)
        self.recorder.commit()
        return outcome

    @property
    def journal(self):
        return self.recorder.journal


@pytest.fixture
def state(tmp_path):
    state = StateDir(tmp_path / "state")
    with state.locked():
        pass
    return state


@pytest.fixture
def open_pit():
    def opened(state, **setup):
        return RecordedPit(recorder=Recorder(Journal(state), new_setup(**setup)))

    return opened


@pytest.fixture(scope="session")
def eight_rounds_dealt(tmp_path_factory):
    folder = tmp_path_factory.mktemp("eight")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sealed, "FILE_BYTES", 1)
        for _ in range(4):
            logs.history(folder, rounds=2)
    return folder


@pytest.fixture
def eight_rounds(eight_rounds_dealt, tmp_path):
    """A state of the test's own, with two rounds to a file."""
    return StateDir(shutil.copytree(eight_rounds_dealt, tmp_path / "state"))
