import os
import subprocess
import sys

KILLED_SIMULATOR = """
import os, pathlib, sys
from hardware_sim.devices.wire import Wire
wire = Wire(pathlib.Path(sys.argv[1]))
print(wire.path.is_char_device(), flush=True)
os.kill(os.getpid(), 9)
"""


def test_a_killed_simulator_s_wire_never_leads_to_somebody_else_s_terminal(tmp_path):
    """Its daemon outlives it, and goes on trying the port."""
    words = [sys.executable, "-c", KILLED_SIMULATOR, tmp_path / "shoe"]
    assert subprocess.run(words, capture_output=True, text=True).stdout == "True\n"
    ends = [end for _ in range(20) for end in os.openpty()]  # one of them reuses its number
    try:
        assert not (tmp_path / "shoe").exists()
    finally:
        for end in ends:
            os.close(end)
