"""The process that a table starts to compress its finished files. It says only what went wrong."""

import os
import sys
from pathlib import Path

from controller.audit.proving.source import BadLog
from controller.audit.state_dir import StateDir
from controller.audit.writing.archive import pack_finished


def main(state: str, current_file: str, daemon: str) -> int:
    try:
        for _ in pack_finished(StateDir(Path(state)), int(current_file)):
            if os.getppid() != int(daemon):  # it was killed, and its next start will go on
                break
    except (BadLog, OSError) as problem:
        print(problem)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
