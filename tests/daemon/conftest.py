import pytest

from controller.audit.writing.journal import Journal
from controller.audit.writing.recorder import Recorder
from controller.daemon.config import load_config
from controller.daemon.loop import TableLoop
from hardware_sim.bench import Layout, virtual_table


@pytest.fixture
def loop():
    with virtual_table(Layout(game="ultimate-holdem"), started=False) as bench:
        config = load_config(bench.write_config())
        with config.state.locked():
            yield TableLoop(config, Recorder(Journal(config.state), config.setup))
