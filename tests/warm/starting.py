"""`python -m controller` imports for most of a second, and the tests run it about a thousand times.

So `subprocess` has such a command forked from a server that has done the importing. It is still
a child of ours, with its own pid, streams, signals, environment, folder and exit status.
"""

import ctypes
import json
import os
import socket
import sys
import threading
from contextlib import ExitStack, contextmanager
from functools import cache
from inspect import signature
from pathlib import Path
from subprocess import PIPE, Popen
from unittest import mock

from hardware_sim import devices

_start_cold = Popen._execute_child
_COMMANDS = [sys.executable, "-m", "controller"], [sys.executable, "-P", "-m", "controller"]
_UNSERVED = "executable", "preexec_fn", "pass_fds", "uid", "gid"
_PIPE_ENDS = "p2cread", "p2cwrite", "c2pread", "c2pwrite", "errread", "errwrite"
_READ_AT_START = "PYTHON", "LANG", "LC_", "LD_", "TZ"
_GPIO = str(Path(devices.__file__).with_name("site"))  # it adds a module, and hides none
_SET_CHILD_SUBREAPER = 36
_prctl = ctypes.CDLL(None).prctl


@contextmanager
def warm_starts():
    line, far_end = socket.socketpair(type=socket.SOCK_SEQPACKET)
    environment = dict(os.environ)
    with ExitStack() as stack, line, far_end:

        @cache
        def served():
            """The server starts when it is first needed, and stops when the line is closed."""
            with far_end:
                number, root = far_end.fileno(), Path(__file__).parents[2]
                words = [sys.executable, "-m", "tests.warm.server", str(number)]
                how = {"pass_fds": [number], "cwd": root, "env": environment}
                stack.enter_context(Popen(words, stdin=PIPE, stdout=PIPE, **how))
            return line

        with Forks(served).in_use():
            yield


class Forks:
    """`line` gives the socket to a server, which is a child of this process."""

    def __init__(self, line):
        self._line, self._fixed, self._one_at_a_time = line, _fixed(os.environ), threading.Lock()

    def in_use(self):
        return mock.patch.object(Popen, "_execute_child", lambda *given: self._start(*given))

    def _start(self, process, *given):
        asked = signature(_start_cold).bind(process, *given).arguments
        environment = os.environ if asked["env"] is None else asked["env"]
        if not _can_be_forked(asked) or _fixed(environment) != self._fixed:
            _start_cold(process, *given)
            return
        streams = [asked[name] for name in ("p2cread", "c2pwrite", "errwrite")]
        process.pid = self._fork(
            [number if stream < 0 else stream for number, stream in enumerate(streams)],
            words=list(map(os.fsdecode, asked["args"])),
            folder=str(Path(asked["cwd"] or ".").resolve()),
            environment={name: os.fsdecode(value) for name, value in environment.items()},
            path=[_GPIO] * (_GPIO in environment.get("PYTHONPATH", "")),
            group=asked["process_group"],
            session=asked["start_new_session"],
        )
        process._child_created = True
        process._close_pipe_fds(*map(asked.get, _PIPE_ENDS))

    def _fork(self, streams, **request):
        replies, reply = os.pipe()
        with self._one_at_a_time, os.fdopen(replies, "rb") as pid, _adopting_orphans():
            socket.send_fds(self._line(), [json.dumps(request).encode()], [reply, *streams])
            os.close(reply)
            return int(pid.read())  # which ends when the new process is ready, and is ours


def _can_be_forked(asked):
    words = asked["args"]
    return (
        isinstance(words, list)
        and any(words[: len(command)] == command for command in _COMMANDS)
        and not any(asked[option] for option in _UNSERVED)
        # Tests look for a password in the process list, where a fork's own words never show.
        and not any("password=" in str(word) for word in words)
    )


def _fixed(environment):
    """What an interpreter takes from its environment as it starts, which a fork can't be given."""
    fixed = {name: value for name, value in environment.items() if name.startswith(_READ_AT_START)}
    path = fixed.pop("PYTHONPATH", "").split(os.pathsep)
    return fixed, [each for each in path if each not in ("", _GPIO)]


@contextmanager
def _adopting_orphans():
    _prctl(_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    try:
        yield
    finally:
        _prctl(_SET_CHILD_SUBREAPER, 0, 0, 0, 0)
