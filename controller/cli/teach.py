from pathlib import Path

import click

from controller.cli.options import config_option
from controller.cli.printing import print_warnings
from controller.commission.probe import Probe, probing
from controller.daemon.codes import code_warnings, load_codes, save_codes
from controller.daemon.config import load_config
from controller.daemon.hardware import CodeReader
from controller.daemon.wiring import Wired, reader_device
from controller.errors import BadInput, CheckFailed, listed
from controller.poker.cards import DECK, Card, parse_card
from drivers import readings


@click.command("teach")
@config_option
@click.option("--reader", "name", help="The reader's name, if the table has several.")
@click.option("--from", "first", metavar="CARD", default=DECK[0], help="Go on from this card.")
def command(config_file: Path, name: str | None, first: str) -> None:
    """Learn a deck's barcodes or tags, card by card. Run it again for each further deck.

    Sort the deck from two to ace in clubs, diamonds, hearts and spades. Each card is saved at once.

    \b
    Example:
      sudo -u tablectl tablectl teach
    """
    config = load_config(config_file)
    able = [r for r in config.keys.readers if isinstance(r, CodeReader) and name in (None, r.name)]
    if len(able) != 1:
        names = listed(reader.name for reader in able)
        if able:
            raise BadInput(f"choose among {names} with --reader")
        called = f" called {name}" if name else ""
        raise BadInput(f"there is no barcode or tag reader{called}; a shoe needs no teaching")
    path, cards = config.path_of(able[0].codes), DECK[DECK.index(parse_card(first)) :]
    with (
        config.state.locked(),
        probing([Wired(able[0].name, "reader", reader_device(able[0]))]) as probe,
    ):
        codes = load_codes(path) if path.exists() else {}
        for card in cards:
            codes[_code_of(card, codes, probe, first=card == cards[0])] = card
            save_codes(path, codes)
    click.echo(f"{path} now has {len(codes)} codes for {len(set(codes.values()))} cards.")
    print_warnings(code_warnings(codes))


def _code_of(card: Card, codes: dict[str, Card], probe: Probe, *, first: bool) -> str:
    if not first:
        click.echo(f"Present {card}")
    for _, reading in probe.listen():
        match reading:
            case readings.Connected():
                click.echo(f"Present {card}")
            case readings.CodeRead(code) if codes.get(code, card) == card:
                return code
            case readings.CodeRead(code):
                click.echo(f"That is already known as {codes[code]}. Present {card}")
            case readings.MessageDamaged():
                click.echo(f"That didn't read. Present {card}")
            case readings.Disconnected(why):
                raise CheckFailed(f"{why}. To go on where it stopped: tablectl teach --from {card}")
    raise AssertionError("listening has no end")
