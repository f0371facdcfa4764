"""Imports the whole product once, and then forks a `tablectl` for each request on its socket."""

import atexit
import gc
import json
import os
import pkgutil
import runpy
import socket
import sys
from importlib import import_module

import controller
from controller.games.catalog import GAMES
from controller.stored import codec
from tests.pit import Pit
from tests.warm.starting import Forks

MOST_BYTES = 1 << 17
START_OTHERS = ["demo"], ["sim"]


def warm_up():
    gc.disable()
    for module in pkgutil.walk_packages(controller.__path__, "controller."):
        if not module.name.endswith(".__main__"):
            import_module(module.name)
    for game in GAMES:  # schemas and rankings are built when they are first used
        codec.snapshot(Pit(game).table)
    gc.freeze()
    gc.enable()


def serve(line):
    """Returns only in a new process, which then has all that was asked for but its command."""
    while True:
        request, files, *_ = socket.recv_fds(line, MOST_BYTES, 4)
        if not request:
            os._exit(0)
        reply, *streams = files
        if not (go_between := os.fork()):
            # It leaves an orphan, which the asker adopts, and so can wait for like any child.
            if pid := os.fork():
                os.write(reply, b"%d" % pid)
                os._exit(0)
            line.close()
            become(streams, **json.loads(request))
            return os.close(reply)
        os.waitpid(go_between, 0)
        for file in files:
            os.close(file)


def become(streams, words, folder, environment, path, group, session):
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
        os.close(stream)
    sys.stdout.reconfigure(line_buffering=os.isatty(1))
    if session:
        os.setsid()
    if group >= 0:
        os.setpgid(0, group)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    sys.path[:0] = path
    sys.orig_argv, sys.argv = words, words[words.index("controller") :]


def fork_a_server():
    """One for this command alone, since a process can adopt only its own descendants."""
    line, far_end = socket.socketpair(type=socket.SOCK_SEQPACKET)
    if server := os.fork():
        far_end.close()
        Forks(lambda: line).in_use().start()
        atexit.register(lambda: (line.close(), os.waitpid(server, 0)))
    else:
        line.close()
        os.setpgid(0, 0)  # out of the way of Ctrl-C
        serve(far_end)


def leave(statuses):
    """The last thing at an exit. Freeing each module would cost more than most commands do."""
    for status in statuses:
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(status)


if __name__ == "__main__":
    atexit.register(leave, statuses := [])
    warm_up()
    del sys.path[0]
    serve(socket.socket(fileno=int(sys.argv[1])))
    if sys.argv[1:2] in START_OTHERS:
        fork_a_server()
    try:
        runpy.run_module("controller", run_name="__main__", alter_sys=True)
    except SystemExit as done:
        statuses.append(done.code or 0)
