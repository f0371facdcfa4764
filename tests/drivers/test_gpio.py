"""GPIO that isn't there yet, in each way that the two libraries fail."""

import sys

import pytest

from drivers import gpio
from drivers.device import DeviceError
from drivers.readings import Connected
from hardware_sim.devices.pins import ENVIRONMENT, NO_ACCESS, NO_CHIP, NO_TROUBLE
from tests.waiting import until


def test_off_a_pi_the_library_s_error_becomes_advice_and_it_can_be_loaded_later(
    header, monkeypatch
):
    with monkeypatch.context() as off_a_pi:
        off_a_pi.delenv(ENVIRONMENT)
        sys.modules.pop("hardware_sim.devices.gpio", None)
        with pytest.raises(DeviceError, match=r"can't run here: .* Raspberry Pi"):
            gpio.load_library()
    assert gpio.load_library().getmode()


@pytest.mark.parametrize(
    ("trouble", "cause"),
    [(NO_CHIP, "RPI_LGPIO_CHIP"), (NO_ACCESS, "GPIO27 can't be used: No access")],
)
def test_the_lamp_waits_for_its_pin_and_then_shows_what_was_asked(header, start, trouble, cause):
    header.set_trouble(trouble)
    heard = start(lamp := gpio.LampOutput(27, active_low=False))
    assert cause in heard.next().why
    lamp.light(True)
    header.set_trouble(NO_TROUBLE)
    assert (heard.next(), header.output(27)) == (Connected(), True)
    lamp.light(False)
    until(lambda: not header.output(27))
