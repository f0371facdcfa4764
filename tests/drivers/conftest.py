import queue
import sys

import pytest

from hardware_sim.devices.pins import ENVIRONMENT, Header
from hardware_sim.devices.wire import Wire


class Heard:
    """What a running driver posts."""

    def __init__(self):
        self.readings = queue.Queue()

    def next(self):
        return self.readings.get(timeout=10)

    def until(self, kind):
        """Everything up to and including the next reading of this kind."""
        heard = [self.next()]
        while not isinstance(heard[-1], kind):
            heard.append(self.next())
        return heard


@pytest.fixture
def start():
    started = []

    def run(device):
        started.append(device)
        heard = Heard()
        device.start(heard.readings.put)
        return heard

    yield run
    for device in started:
        device.stop()
        device.join()


@pytest.fixture
def wire(tmp_path):
    cable = Wire(tmp_path / "port")
    yield cable
    cable.unplug()


@pytest.fixture
def header(tmp_path, monkeypatch):
    """A simulated header, with its module importable as RPi.GPIO for this test alone."""
    pins = Header(tmp_path / "pins")
    monkeypatch.setenv(ENVIRONMENT, pins.environment[ENVIRONMENT])
    monkeypatch.syspath_prepend(pins.environment["PYTHONPATH"].split(":")[0])
    yield pins
    for name in "RPi", "RPi.GPIO", "hardware_sim.devices.gpio":
        sys.modules.pop(name, None)
