"""Failing one real system call at a time, SQLite's included, with strace."""

import ctypes
import gc
import os
import re
import subprocess
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from tests.tools import tool

FILE_CALLS = "%file,%desc,%statfs,%fstatfs"
_ANY_MAY_TRACE_US = 0x59616D61, ctypes.c_ulong(-1)  # PR_SET_PTRACER, which Yama asks for


class Call(NamedTuple):
    name: str
    nth: int  # among the thread's calls of that name
    line: str

    def kind(self, folder):
        """Its name and its file. Files that differ only in a number are alike."""
        file = re.search(rf"{folder}([^\"<>]*)", self.line)[1]
        return self.name, re.sub(r"\d", "", file)


def calls_in(trace, folder):
    """Those that touch the folder, but for giving up a lock, which needs no disk."""
    seen, calls = Counter(), []
    for line in trace.splitlines():
        if found := re.match(r"(\w+)\(", line):
            seen[found[1]] += 1
            if str(folder) in line and "F_UNLCK" not in line:
                calls.append(Call(found[1], seen[found[1]], line))
    return calls


def one_of_each_kind(calls, folder):
    """The last, since by then there is most to lose."""
    return list({call.kind(folder): call for call in calls}.values())


class FailingDisk:
    """Runs things in a thread of their own, so that the test's own calls are never failed."""

    def __init__(self, folder, trace):
        self.folder, self._trace = folder, trace
        self._thread = ThreadPoolExecutor(1)
        ctypes.CDLL(None).prctl(*_ANY_MAY_TRACE_US, 0, 0, 0)

    def run(self, function, *arguments):
        return self._thread.submit(function, *arguments).result()

    @property
    def calls(self):
        return calls_in(self._trace.read_text(), self.folder)

    @contextmanager
    def failing(self, call=None):
        words = [tool("strace"), "-y", "-s", "0", "-e", f"trace={FILE_CALLS}", "-o", self._trace]
        if call:
            error = "ENOSPC" if "write" in call.name and call.nth % 2 else "EIO"
            words += ["-e", f"inject={call.name}:error={error}:when={call.nth}"]
        words += ["-p", str(self.run(threading.get_native_id))]
        with subprocess.Popen(words, stderr=subprocess.PIPE) as strace:
            try:
                assert b"attached" in strace.stderr.readline()
                yield
            finally:
                strace.terminate()
        if call:
            [failed] = [each for each in self.calls if "(INJECTED)" in each.line]
            found = re.match(r"close\((\d+)<(.*?)>", failed.line)
            if found and str(Path("/proc/self/fd", found[1]).resolve()) == found[2]:
                os.close(int(found[1]))  # as the kernel does, even when it reports an error
            # While a database that the failure left open lives on, SQLite makes other calls.
            gc.collect()

    def close(self):
        self._thread.shutdown()
