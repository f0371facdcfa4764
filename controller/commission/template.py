"""A commented config for a game and a kind of wiring."""

import yaml

from controller.errors import BadInput
from controller.games.game import Game
from controller.games.layout import Role
from controller.games.spot_order import spot_order
from controller.poker.money import pay_text

WIRINGS = ("chain", "pins", "modbus-presence", "modbus-amounts")
READERS = ("beetek", "barcode", "pn532")

# Clear of the serial console (14, 15), the HAT EEPROM (0, 1) and the I2C pull-ups (2, 3).
_FREE_PINS = (*range(4, 14), *range(16, 26))

_MODBUS = """\
  - driver: modbus
    port: /dev/serial/by-id/REPLACE-WITH-THE-RS485-ADAPTER
    baud: 19200
    parity: none   # or even, odd
    stop_bits: 1
    echo: false   # true for an adapter that hears its own requests
    unit: 1
    reads: {reads}
    first: 0   # the first address
"""
_AMOUNTS = """\
    registers: input   # function 04; or holding, function 03
    words: 1   # registers for each amount
    word_order: high_first   # or, with two words, low_first
    scale: 1   # money for each count
"""


def config_text(
    game: Game, table: str, seats: int, wiring: str, reader: str, rules_file: str | None = None
) -> str:
    wagers = spot_order(game)
    currency = yaml.safe_dump(
        game.currency.model_dump(), default_flow_style=True, sort_keys=False, allow_unicode=True
    )
    codes = "" if reader == "beetek" else "    codes: /var/lib/tablectl/codes.yaml   # see: teach\n"
    if reader == "barcode":
        codes += "    pause: 0.1   # seconds of silence that end a code, if no character does\n"
    return f"""\
# After any change: tablectl check, and then restart the table between rounds.
table: {table}
game: {game.name}
seats: {seats}
currency: {currency.strip()}
# locale: cs_CZ   # how screens and pages write amounts and dates
state: /var/lib/tablectl
gaming_day: {{starts: "06:00"}}   # for reports; add zone: Europe/Malta to fix the time zone
# chips: [500, 100, 25, 5, 1, 0.50]   # the house's values, for counting the tray

{yaml.safe_dump({"rules": rules_file}, allow_unicode=True) if rules_file else _rules(game)}
readers:
  - driver: {reader}
    port: /dev/serial/by-id/REPLACE-WITH-THE-READER   # ls /dev/serial/by-id
{codes}
sensors:
{_sensors(wiring, wagers, seats)}
next_key: {{pin: 26}}             # a switch to ground; pins have BCM numbers
lamp: {{pin: 27}}                 # high while a round is held
"""


def _rules(game: Game) -> str:
    text = """\
rules:                          # or the name of a file of these, which tables can share
  limits: {ante: {min: 5, max: 500}}
  confirm_payout: 2500          # a win from this amount up needs a supervisor
  side_bets:                    # the sensors below must have a spot for each
    # To drop one, write `NAME: none` in its place. docs/felt.md shows how to add others.
"""
    for wager in game.wagers.values():
        if wager.role is Role.SIDE:
            text += f"    {wager.name}:\n"
            text += "      pays:                     # A SAMPLE: use the odds on the felt\n"
            for line, pays in game.rules.paytables[wager.name].items():
                text += f"        {line}: {pay_text(pays).removesuffix(':1')}\n"
    return text


def _sensors(wiring: str, wagers: list[str], seats: int) -> str:
    order = "    # Seat 1's inputs in this order, then seat 2's, and so on.\n"
    order += f"    wagers: [{', '.join(wagers)}]\n"
    spots = [f"{seat}.{wager}" for seat in range(1, seats + 1) for wager in wagers]
    if wiring == "pins":
        if len(spots) > len(_FREE_PINS):
            raise BadInput(
                f"{len(spots)} spots need more than the {len(_FREE_PINS)} free pins: "
                "use --wiring chain, or fewer --seats"
            )
        pins = "".join(
            f"      {spot}: {pin}\n" for spot, pin in zip(spots, _FREE_PINS, strict=False)
        )
        return f"  - driver: gpio\n    active: low\n    pins:\n{pins}"
    if wiring == "chain":
        chips = (len(spots) + 2 + 7) // 8
        check = [1, 0, 1, 1, 0, 0, 1, 0, 1][: 8 * chips - len(spots)]
        return (
            f"  - driver: gpio\n    chain: {{load: 5, clock: 6, data: 13}}   # {chips} 74HC165s\n"
            f"    active: low\n{order}    check: {check}   # the spare inputs, tied high or low\n"
        )
    reads = wiring.removeprefix("modbus-")
    return _MODBUS.format(reads=reads) + _AMOUNTS * (reads == "amounts") + order
