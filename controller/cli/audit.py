import click


@click.group("audit")
def command() -> None:
    """Read the sealed log."""
