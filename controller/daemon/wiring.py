"""From the config to drivers, each with what its readings mean on this table."""

from dataclasses import dataclass, field
from functools import partial
from typing import Literal

from controller.daemon import hardware
from controller.daemon.codes import load_codes
from controller.daemon.config import KEY_NAME, Config
from controller.poker.cards import Card
from controller.poker.money import TOO_MUCH
from controller.table.values import Level, Spot
from drivers import gpio, modbus
from drivers.barcode import BarcodeParser
from drivers.beetek import BeeTekParser
from drivers.device import Device
from drivers.pn532 import Pn532
from drivers.poller import Bank, Pace, Poller
from drivers.reader import SerialReader
from drivers.readings import CardRead, CodeRead, MessageDamaged, Reading

# A key is polled faster than a spot, since a press is brief, and may rightly change more often.
KEY_POLL_SECONDS, KEY_STEADY_SECONDS, KEY_CHATTER = 0.025, 0.02, 5


@dataclass(eq=False)
class Wired:
    name: str
    role: Literal["reader", "sensors", "keys"]
    device: Device
    spots: tuple[Spot | None, ...] = ()  # by channel
    scale: int | None = None  # minor units for each count; None for presence
    empty: int = 0  # what a presence input reads with nothing on it
    codes: dict[str, Card] = field(default_factory=dict, repr=False)

    def as_card(self, reading: Reading) -> Reading:
        """A code that was never taught may be noise or a foreign card, so it takes no place."""
        if not isinstance(reading, CodeRead):
            return reading
        return (
            CardRead(self.codes[reading.code]) if reading.code in self.codes else MessageDamaged()
        )

    def level(self, value: int) -> Level:
        if self.scale:
            amount = value * self.scale
            return amount if amount < TOO_MUCH else None
        return 0 if value == self.empty else None


@dataclass
class Wiring:
    devices: list[Wired] = field(default_factory=list)
    lamp: gpio.LampOutput | None = None


def wire(config: Config) -> Wiring:
    """Nothing is opened yet: each device does that in its own thread, for as long as it takes."""
    keys, wiring = config.keys, Wiring()
    buses: dict[str, modbus.Bus] = {}
    for reader in keys.readers:
        taught = isinstance(reader, hardware.CodeReader) and load_codes(
            config.path_of(reader.codes)
        )
        wiring.devices.append(
            Wired(reader.name, "reader", reader_device(reader), codes=taught or {})
        )
    wiring.devices += [_sensors(config, bank, buses) for bank in keys.sensors]
    if key := keys.next_key:
        pins = _own_pins([key.pin], key.active)
        pace = Pace(KEY_POLL_SECONDS, KEY_STEADY_SECONDS, KEY_CHATTER * keys.timing.chatter)
        wiring.devices.append(Wired(KEY_NAME, "keys", Poller(pins, pace)))
    if lamp := keys.lamp:
        wiring.lamp = gpio.LampOutput(lamp.pin, active_low=lamp.active == "low")
    return wiring


def reader_device(reader: hardware.Reader) -> Device:
    if reader.driver == "pn532":
        return Pn532(reader.port, reader.baud)
    if isinstance(reader, hardware.BarcodeReader):
        return SerialReader(reader.port, reader.baud, partial(BarcodeParser, reader.pause))
    return SerialReader(reader.port, reader.baud, BeeTekParser)


def _sensors(config: Config, bank: hardware.Sensors, buses: dict[str, modbus.Bus]) -> Wired:
    timing = config.keys.timing
    spots = tuple(spot for spot, _ in bank.channels(config.keys.seats))
    pace = Pace(timing.poll, timing.debounce, timing.chatter)
    if isinstance(bank, hardware.GpioSensors):
        return Wired(bank.name, "sensors", Poller(_gpio_bank(bank, len(spots)), pace), spots)

    assert isinstance(bank, hardware.ModbusSensors)
    amounts = bank.reads == "amounts"
    line = modbus.Bus(bank.port, **vars(bank.framing), echo=bank.echo)
    block = bank.block(config.keys.seats)
    poller = Poller(partial(buses.setdefault(bank.port, line).bank, block), pace)
    scale = config.keys.currency.minor(bank.scale) if amounts else None
    return Wired(bank.name, "sensors", poller, spots, scale, empty=int(bank.active == "low"))


def _gpio_bank(bank: hardware.GpioSensors, inputs: int) -> Bank:
    if bank.chain is None:
        return _own_pins(list(bank.pins.values()), bank.active)
    chain = gpio.Chain(bank.chain.load, bank.chain.clock, bank.chain.data, inputs, bank.check)
    return lambda: gpio.shift_registers(gpio.load_library(), chain, active_low=bank.active == "low")


def _own_pins(pins: list[int], active: hardware.Active) -> Bank:
    return lambda: gpio.own_pins(gpio.load_library(), pins, active_low=active == "low")
