"""`audit events` and `floor events`."""

from controller.cli.catalogs import Reader


def add_to(reader: Reader) -> None:
    """It has no command yet."""
