from pathlib import Path

import click

from controller import words
from controller.audit.state_dir import InUse
from controller.audit.writing.journal import WRITE_ERRORS
from controller.audit.writing.recovery import DamagedHistory, DamagedJournal
from controller.cli.options import config_option
from controller.daemon.config import load_config
from controller.daemon.lean import lean_imports
from controller.daemon.service import is_service, say_down
from controller.errors import BadInput, CheckFailed, Unavailable


@click.command("run")
@config_option
def command(config_file: Path) -> None:
    """Run the table, until SIGTERM or Ctrl-C.

    A round that was open goes on where it was. The exit status is 2 for what only a person can
    mend, such as a bad config or a damaged journal, and 1 where starting again may do.

    \b
    Example:
      tablectl run --config /etc/tablectl/table.yaml
    """
    try:
        config = load_config(config_file)
    except BadInput as problem:
        say_down(words.BAD_CONFIG, problem)
        raise
    with lean_imports():
        from controller.daemon.run import run
    try:
        run(config)
    except (DamagedJournal, DamagedHistory):
        say_down(words.DAMAGED_JOURNAL, words.SEE_THE_LOG)  # its cause may quote a record
        raise
    except Unavailable as problem:
        if isinstance(problem, InUse) and not is_service():
            raise  # somebody has started a second table by hand
        raise _for_now(str(problem)) from None
    except BadInput as problem:
        say_down(words.CANNOT_START, problem)
        raise
    except WRITE_ERRORS as error:
        raise _for_now(f"{config.state.root}: the journal can't be written: {error}") from None


def _for_now(cause: str) -> CheckFailed:
    say_down(words.WAITING, cause)
    return CheckFailed(cause)
