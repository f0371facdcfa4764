"""The real command line, without starting Python again: for tests that run many commands."""

import io
import sys
from contextlib import redirect_stderr, redirect_stdout
from subprocess import CompletedProcess
from unittest import mock

from controller.cli.main import main


def tablectl(*arguments):
    words = ["tablectl", *map(str, arguments)]
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
    with mock.patch.object(sys, "argv", words), redirect_stdout(out), redirect_stderr(err):
        try:
            main()
        except SystemExit as done:
            status = done.code
    return CompletedProcess(words, status, *(x.buffer.getvalue().decode() for x in (out, err)))


def done(*words):
    """The output of a command that must succeed."""
    result = tablectl(*words)
    assert result.returncode == 0, result.stderr
    return result.stdout
