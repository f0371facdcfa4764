import importlib
import os
import platform
import sys

from benchmarks.common import WORK

PARTS = ("latency", "ranking", "odds", "replay", "footprint", "history", "floor")

asked = sys.argv[1:] or PARTS
if unknown := set(asked) - set(PARTS):
    sys.exit(f"unknown: {', '.join(unknown)}. Choose among {', '.join(PARTS)}")
print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
print(f"Histories are kept in {WORK}")
for part in asked:
    print(f"\n{part}")
    importlib.import_module(f"benchmarks.{part}").run()
