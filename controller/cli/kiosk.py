import signal
import sys
from urllib.parse import urlsplit

import click

from controller import logs
from controller.cli.options import WholeRange
from controller.kiosk.browser import launched
from controller.kiosk.keeper import Keeper


@click.command("kiosk", context_settings={"allow_interspersed_args": False})
@click.argument("browser", nargs=-1, required=True)
@click.argument("page")
@click.option(
    "--patience",
    type=WholeRange(1, 3600),
    default=15,
    show_default=True,
    envvar="TABLECTL_KIOSK_PATIENCE",
    help="The seconds after which a silent or empty page has hung.",
)
def command(browser: tuple[str, ...], page: str, patience: int) -> None:
    """Keep Chromium on a PAGE of the installed table, or on why the table is down.

    The kiosk's unit runs this, and runs it again if the browser ends or hangs. Only the path of
    PAGE counts: the port is the table's own.

    \b
    Example:
      tablectl kiosk chromium --kiosk --user-data-dir=/tmp/sign /sign
    """
    logs.configure("info")
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # which takes the browser along
    with launched(browser, patience) as running:
        Keeper(running, "/" + urlsplit(page).path.lstrip("/"), patience).run()
