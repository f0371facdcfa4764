import os
import random
import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from controller.audit.state_dir import StateDir
from controller.games.defaults import house_game
from hardware_sim.bench import Layout, virtual_table
from hardware_sim.demo import crew
from hardware_sim.demo.felt import Felt
from hardware_sim.demo.house import demo_rules


@contextmanager
def demo_felt(game="ultimate-holdem", sensors="amounts", rules=None):
    """The demo's felt on the real daemon, with no page and no pauses."""
    layout = Layout(game=game, seats=5, sensors=sensors, rules=rules or demo_rules(game))
    with virtual_table(layout) as bench:
        crew.hire_pit_boss(bench)
        yield Felt(bench, layout.house(), random.Random(1))


@contextmanager
def running_demo(*arguments, cold=False):
    """Gives the demo's address, and checks that Ctrl-C leaves nothing behind."""
    script = Path(sys.executable).with_name("tablectl")
    command = [script] if cold else [sys.executable, "-m", "controller"]
    with subprocess.Popen(
        [*command, "demo", "--seed", "1", *arguments],
        stdout=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as demo:
        try:
            [address] = re.findall(r"http://\S+", demo.stdout.readline())
            [state] = re.findall(r"--state (.+)", demo.stdout.readline())
            assert StateDir(Path(state)).sealed.is_dir()
            yield address
        finally:
            os.killpg(demo.pid, signal.SIGINT)
        assert demo.wait(30) == 0
    assert not Path(state).exists()
    stats = (
        path.read_text().rpartition(")")[2].split()
        for path in Path("/proc").glob("[0-9]*/stat")
        if path.exists()
    )
    assert not [stat for stat in stats if int(stat[3]) == demo.pid]


def generous_felt(game):
    """The most side bets that a seat may have, with shares that come every few rounds."""
    on_two = game in ("ultimate-holdem", "mississippi-stud")
    pays = {"TT+": "100%", "22-99": "10%"} if on_two else {"flush": "100%", "pair J+": "10%"}
    meter = {"seed": 100, "contribution": "17.5%", "reserve": "2.25%"}
    bet = {"cards": ["seat"], "pays": pays, "meter": meter}
    side_bets = {
        "jackpot": bet | {"label": "Jackpot", "stake": "2.50", "envy": dict.fromkeys(pays, 5)},
        "mini": bet | {"label": "Mini <b>", "stake": 1},
    }
    while len(house_game(game, {"side_bets": side_bets}).rules.side_bets) < 4:
        name = f"extra_{len(side_bets)}"
        side_bets[name] = {"label": name, "cards": ["seat"], "pays": dict.fromkeys(pays, 2)}
    limits = {"ante": {"min": 20, "max": 40}}
    return {"side_bets": side_bets, "limits": limits, "max_table_payout": 300}
