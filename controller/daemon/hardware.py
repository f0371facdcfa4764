"""The part of a table's config that says what is wired where."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, PlainValidator, SerializeAsAny, model_validator

from controller.errors import BadInput, suggest
from controller.files.paths import TypedPath
from controller.files.schema import AnyCase, BadKey, KeyPath, Model, matching, under
from controller.poker.money import TypedAmount
from controller.table.values import Spot, SpotName, parse_spot
from drivers.barcode import PAUSE_SECONDS
from drivers.modbus import Block
from drivers.rs485 import Framing

UNUSED = "unused"
SETTLE_MARGIN = 1.0  # seconds beyond the debounce time that a lock waits for the sensors
# Where each BCM pin is on the 40-pin header.
HEADER_PINS = (
    *(27, 28, 3, 5, 7, 29, 31, 26, 24, 21, 19, 23, 32, 33),
    *(8, 10, 36, 11, 12, 35, 38, 40, 15, 16, 18, 22, 37, 13),
)
_SCHEMES = ("socket", "rfc2217", "loop", "hwgrep", "alt")  # not spy://, which copies out the cards


def _known_scheme(port: str) -> str:
    scheme, is_url, _ = port.partition("://")
    if is_url and scheme not in _SCHEMES:
        raise BadInput(f"not a pyserial URL that a table can use; {suggest(scheme, _SCHEMES)}")
    return port


Port = Annotated[str, Field(min_length=1), AfterValidator(_known_scheme)]
Baud = Annotated[int, Field(ge=300, le=4_000_000)]
Pin = Annotated[int, Field(ge=0, le=27)]
Active = Annotated[Literal["low", "high"], AnyCase]
Parity = Annotated[Literal["none", "even", "odd"], AnyCase]
StopBits = Annotated[int, Field(ge=1, le=2)]
Registers = Annotated[Literal["input", "holding"], AnyCase]
WordOrder = Annotated[Literal["high_first", "low_first"], AnyCase]
Name = Annotated[str, matching(r"[\w .-]{1,30}", "use up to 30 letters, digits and spaces")]


def _with_a_real_port(address: str) -> str:
    if int(address.rpartition(":")[2]) > 65535:
        raise BadInput("choose a port up to 65535")
    return address


Address = Annotated[
    str,
    matching(r"([\w-]{1,63}\.)*[\w-]{1,63}\.?:[1-9]\d{0,4}", "write address:port"),
    AfterValidator(_with_a_real_port),
]
Marker = Annotated[str, matching(r"[\0-\x7f]{0,20}", "use up to 20 ASCII characters")]
Channel = Annotated[
    Spot | None,
    PlainValidator(lambda typed: None if str(typed).lower() == UNUSED else parse_spot(typed)),
]


class DeviceKeys(Model):
    driver: Annotated[str, AnyCase]
    name: Name

    @abstractmethod
    def settings(self) -> str:
        """What the device itself must be set to."""


class Reader(DeviceKeys):
    name: Name = "shoe"
    port: Port
    baud: Baud = 9600

    def settings(self) -> str:
        return str(Framing(self.baud))


class CodeReader(Reader):
    codes: TypedPath  # beside the config, unless the path is absolute


class BarcodeReader(CodeReader):
    pause: float = Field(PAUSE_SECONDS, ge=0.05, le=2)  # seconds of silence that end a code


class Pn532Reader(CodeReader):
    baud: Baud = 115200


class Sensors(DeviceKeys):
    name: Name = "sensor bank"
    # The inputs in order: either each spot by name, or the same wagers for seat after seat.
    spots: tuple[Channel, ...] = ()
    wagers: tuple[Annotated[str, AnyCase], ...] = ()
    seats: tuple[int, ...] = ()

    def channels(self, seats: int) -> list[tuple[Spot | None, KeyPath]]:
        """The spot on each input, with the key that says so."""
        if self.spots:
            return [(spot, ("spots", i)) for i, spot in enumerate(self.spots)]
        return [
            (None if wager == UNUSED else Spot(seat, wager), ("wagers", i))
            for seat in self.seats or range(1, seats + 1)
            for i, wager in enumerate(self.wagers)
        ]

    def pins_used(self) -> Iterator[tuple[int, KeyPath, str]]:
        yield from ()

    @abstractmethod
    def input_name(self, channel: int) -> str:
        """What the technician finds that input under."""

    def _check_inputs_are_listed(self) -> None:
        if bool(self.spots) == bool(self.wagers):
            raise BadInput("list the inputs in order, under either `wagers` or `spots`")


class ModbusSensors(Sensors):
    port: Port
    baud: Baud = 19200
    parity: Parity = "none"
    stop_bits: StopBits = 1
    echo: bool = False
    unit: int = Field(1, ge=1, le=247)
    reads: Annotated[Literal["amounts", "presence"], AnyCase]
    first: int = Field(0, ge=0, le=65_000)
    registers: Registers = "input"
    words: int = Field(1, ge=1, le=2)
    word_order: WordOrder = "high_first"
    scale: Annotated[TypedAmount, Field(gt=0)] = Decimal(1)
    active: Active = "high"

    @model_validator(mode="after")
    def _complete(self) -> Self:
        self._check_inputs_are_listed()
        if self.reads == "presence" and self.registers == "holding":
            raise BadKey(("registers",), "is for amounts: presence is read from discrete inputs")
        if self.word_order == "low_first" and (self.reads, self.words) != ("amounts", 2):
            raise BadKey(("word_order",), "is for amounts in two registers: add `words: 2`")
        return self

    @property
    def framing(self) -> Framing:
        return Framing(self.baud, self.parity[0].upper(), self.stop_bits)

    def block(self, seats: int) -> Block:
        return Block(
            self.unit,
            self.first,
            len(self.channels(seats)),
            self.words if self.reads == "amounts" else 0,
            low_first=self.word_order == "low_first",
            holding=self.registers == "holding",
        )

    def settings(self) -> str:
        table = f"{self.registers} registers" if self.reads == "amounts" else "discrete inputs"
        order = f", {self.word_order.replace('_', ' word ')}"
        two_words = (self.reads, self.words) == ("amounts", 2)
        return f"{self.framing}, unit {self.unit}, {table}{order * two_words}"

    def input_name(self, channel: int) -> str:
        return f"@{self.first + channel * (self.words if self.reads == 'amounts' else 1)}"


class ChainPins(Model):
    load: Pin
    clock: Pin
    data: Pin


class GpioSensors(Sensors):
    pins: dict[SpotName, Pin] = Field(default_factory=dict)
    chain: ChainPins | None = None
    check: tuple[Annotated[int, Field(ge=0, le=1)], ...] = ()
    active: Active = "low"

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if bool(self.pins) == bool(self.chain):
            raise BadInput("give either `pins`, one for each spot, or a shift register `chain`")
        if self.pins and (self.spots or self.wagers or self.check):
            raise BadInput("`pins` names its own spots: remove `spots`, `wagers` and `check`")
        if self.chain:
            self._check_inputs_are_listed()
            if set(self.check) != {0, 1}:
                raise BadKey(
                    ("check",),
                    "list the levels wired to the spare inputs, with a 0 and a 1 among them: "
                    "they tell a broken chain from an empty table",
                )
        return self

    def channels(self, seats: int) -> list[tuple[Spot | None, KeyPath]]:
        return [(spot, ("pins", str(spot))) for spot in self.pins] or super().channels(seats)

    def pins_used(self) -> Iterator[tuple[int, KeyPath, str]]:
        for spot, pin in self.pins.items():
            yield pin, ("pins", str(spot)), f"spot {spot}"
        for line, pin in self.chain or ():
            yield pin, ("chain", line), f"the {self.name}'s {line} line"

    def settings(self) -> str:
        return f"active {self.active}"

    def input_name(self, channel: int) -> str:
        if self.pins:
            return f"GPIO{list(self.pins.values())[channel]}"
        return f"{channel // 8 + 1}{'HGFEDCBA'[channel % 8]}"  # the chip, and its input


class Key(Model):
    pin: Pin
    active: Active = "low"


class AlarmLamp(Model):
    pin: Pin
    active: Active = "high"


class SmallDisplay(Model):
    driver: Annotated[Literal["cd5220"], AnyCase] = "cd5220"
    port: Port
    baud: Baud = 9600


class Cctv(Model):
    """Text for a video recorder: sent to `port`, or to whoever connects to `listen`."""

    port: Port | None = None
    baud: Baud = 9600
    listen: Address | None = None
    start: Marker = ""
    end: Marker = "\r\n"
    width: int = Field(48, ge=40, le=200)

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if (self.port is None) == (self.listen is None):
            raise BadInput("give either `port`, a serial port or socket://host:port, or `listen`")
        return self


def by_driver(models: Mapping[str, type[Model]]) -> PlainValidator:
    def choose(typed: Any) -> Model:
        driver = str(typed.get("driver", "")).lower() if isinstance(typed, dict) else ""
        if driver not in models:
            raise BadKey(("driver",), f"is missing or unknown; {suggest(driver, models)}")
        with under():
            return models[driver].model_validate(typed)

    return PlainValidator(choose)


AnyReader = Annotated[
    SerializeAsAny[Reader],
    by_driver({"beetek": Reader, "barcode": BarcodeReader, "pn532": Pn532Reader}),
]
AnySensors = Annotated[
    SerializeAsAny[Sensors], by_driver({"modbus": ModbusSensors, "gpio": GpioSensors})
]
