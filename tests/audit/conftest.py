import pytest

from controller.audit.state_dir import StateDir
from controller.audit.writing.journal import Journal
from controller.audit.writing.recorder import Recorder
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
