"""One contract, on every kind of bank."""

import time
from functools import partial

import pytest

from drivers import gpio
from drivers.modbus import Block, Bus
from drivers.poller import Pace, Poller
from drivers.readings import CaughtUp, Connected, Disconnected, InputChanged
from hardware_sim.devices.modbus import ModbusUnit
from hardware_sim.devices.pins import OwnPins, ShiftChain

INPUTS, PACE = 11, Pace(0.005, 0.02, 100)
CABLED = ["amounts", "presence", "echo", "chain"]


@pytest.fixture
def bank(request, wire, header):
    """A driver and its twin."""
    if request.param == "pins":
        pins = range(2, 2 + INPUTS)
        return Poller(
            partial(gpio.own_pins, gpio.load_library(), pins, active_low=True), PACE
        ), OwnPins(header, pins)
    if request.param == "chain":
        chain = gpio.Chain(5, 6, 13, INPUTS, (1, 0))
        opened = partial(gpio.shift_registers, gpio.load_library(), chain, active_low=True)
        return Poller(opened, PACE), ShiftChain(header, (5, 6, 13), INPUTS, (1, 0))
    twin = ModbusUnit(wire, INPUTS)
    twin.echo = request.param == "echo"
    block = Block(1, 0, INPUTS, words=0 if request.param == "presence" else 2)
    return Poller(partial(Bus(str(wire.path), 115200, echo=twin.echo).bank, block), PACE), twin


def values(readings):
    return {each.channel: each.value for each in readings if isinstance(each, InputChanged)}


@pytest.mark.parametrize("bank", [*CABLED, "pins"], indirect=True)
def test_every_input_is_reported_at_first_and_then_on_its_own_channel(bank, start):
    driver, twin = bank
    twin.set(0, 1)
    heard = start(driver)
    assert values(heard.until(Connected)) == {0: 1} | dict.fromkeys(range(1, INPUTS), 0)
    for channel in range(1, INPUTS):
        twin.set(channel, 1)
        assert values([heard.next()]) == {channel: 1}


@pytest.mark.parametrize("bank", [*CABLED, "pins"], indirect=True)
def test_chips_that_were_down_are_reported_before_the_bank_has_caught_up(bank, start):
    driver, twin = bank
    heard = start(driver)
    heard.until(Connected)
    twin.set(3, 1)
    driver.catch_up(moment := time.monotonic())
    change, caught_up = heard.until(CaughtUp)
    assert (change.channel, change.since < moment, caught_up.moment) == (3, True, moment)


@pytest.mark.parametrize("bank", CABLED, indirect=True)
def test_a_pulled_cable_is_unknown_and_never_empty_and_it_comes_back_by_itself(bank, start):
    driver, twin = bank
    twin.set(2, 1)
    heard = start(driver)
    heard.until(Connected)
    twin.unplug()
    assert isinstance(heard.next(), Disconnected)
    twin.set(4, 1)
    twin.plug()
    assert [channel for channel, on in values(heard.until(Connected)).items() if on] == [2, 4]
