import os
from pathlib import Path

import click

from controller.audit.writing.trial import try_checkpoint
from controller.cli.options import INSTALLED_CONFIG, PATH
from controller.cli.paytables import paytable_warnings, print_limits, print_paytables
from controller.cli.printing import console, print_table, print_warnings
from controller.commission.checks import modbus_lines
from controller.daemon.codes import code_warnings, load_codes
from controller.daemon.config import Config, load_config
from controller.daemon.hardware import HEADER_PINS, CodeReader, GpioSensors
from controller.display.sign.card import rack_card
from controller.errors import BadInput
from controller.odds.side_bets import worst_case_edges
from controller.poker.cards import DECK


@click.command("check")
@click.argument("file", type=PATH, default=INSTALLED_CONFIG)
@click.option(
    "--card", type=PATH, metavar="FILE.html", help="Also write the paytables as a rack card."
)
def command(file: Path, card: Path | None) -> None:
    """Validate a table's config, and print its paytables, side-bet edges and pin map.

    It also restores the table's last checkpoint, as a start would, and changes nothing.

    \b
    Example:
      tablectl check /etc/tablectl/table.yaml --card card.html
    """
    if card and card.suffix.lower() not in (".html", ".htm"):  # it could be the config itself
        raise BadInput(f"--card names the file to write, such as card.html, and not {card}")
    config = load_config(file)
    setup = config.setup
    kind = "test table" if setup.test else "live table"
    console.print(
        f"{setup.table}: {setup.house.title}, {setup.seats} seats, a {kind}\n", style="bold"
    )
    worst = worst_case_edges(setup.house)
    print_paytables(setup.house, worst)
    print_limits(setup)
    for reader in config.keys.readers:
        if isinstance(reader, CodeReader):
            path = config.path_of(reader.codes)
            codes = load_codes(path) if os.access(path, os.R_OK) else {}
            cards = len(set(codes.values()))
            advice = "" if cards == len(DECK) else ": run teach, as the table's user"
            console.print(f"The {reader.name} knows {cards} of {len(DECK)} cards{advice}\n")
            print_warnings(code_warnings(codes))
    _print_wiring(config)
    if found := try_checkpoint(config.state, setup):
        console.print(found, soft_wrap=True)
    print_warnings(paytable_warnings(setup.house, worst))
    slow = (line for line in modbus_lines(config) if line.verdict != "ok")
    print_warnings(f"on {line.subject}, {line.detail}" for line in slow)
    console.print("The config is valid.", style="green")
    if card:
        card.write_text(rack_card(setup, config.notation), encoding="utf-8")
        console.print(f"Wrote the rack card to {card}. Print it from a browser.", soft_wrap=True)


def _print_wiring(config: Config) -> None:
    keys = config.keys
    devices = (
        [d.name, d.driver, getattr(d, "port", "GPIO"), d.settings()]
        for d in (*keys.readers, *keys.sensors)
    )
    print_table(["Device", "Driver", "Port", "Settings"], devices, "Devices")
    if pins := sorted((pin, user) for pin, _, user in keys.pins_used()):
        print_table(
            [">GPIO", ">Header pin", "Use"], ([p, HEADER_PINS[p], use] for p, use in pins), "Pins"
        )
    for bank in keys.sensors:
        inputs: dict[int, list[str]] = {}
        for channel, (spot, _) in enumerate(bank.channels(keys.seats)):
            if spot:
                inputs.setdefault(spot.seat, []).append(f"{spot.wager} {bank.input_name(channel)}")
        if not (isinstance(bank, GpioSensors) and bank.pins):
            rows = ([seat, ", ".join(wired)] for seat, wired in inputs.items())
            print_table([">Seat", "Inputs"], rows, f"The {bank.name}")
