"""Seeded commands and previews, sensible and wild, sent to the real daemon in every phase."""

import dataclasses
import json
import random
from collections import Counter

from controller import words
from controller.display.control import call
from controller.display.desk import COMMANDS
from controller.games.catalog import GAMES
from controller.poker.cards import DECK, UNREAD
from controller.table.values import Spot
from hardware_sim.bench import DEALER, SUPERVISOR, Layout, virtual_table
from tests.in_process import tablectl
from tests.logs import lines_of, records

COMMANDS_PER_TABLE = 1000
SEATS = 3
ANSWERS = {200, 400, 403, 409, 413}
WILD = [
    *(None, True, False, 0, -1, 8, 53, 2**31, 2**63, -(2**63) - 1, 10**199, 10**400),
    *(0.5, 1e15, 1e300, 1e-300, float("inf"), float("nan")),
    *("", " ", "0", "1.000", "1e9", "9" * 14, "9" * 199, "\u0663", "\xb2", "1_0", "NaN", "??"),
    *("\x00", "\x1b[2J", "\ud800", "\u202e", "a\nb", "{seat}", "%s", "<b>", "=1+1", "\u0130"),
    *("x" * 200, "\U0001f0a1" * 200, "x" * 201, "x" * 200_000),
    *([], [0], [-1, 99], [1] * 2000, [2**64], [[1]], [None], ["1"], {}, {"": ""}, {"\ud800": 1}),
    *({"5": -1}, {"5": 10**30}, {"0": 1}, {"5": 1, "5.00": 1}, {"1e400": 1}),
]
HOUSES = [
    {},
    {"confirm_payout": 20, "max_payout": 100, "report_cash": 30, "hold_on": ["late_bet"]},
    {"check_payouts": True, "max_table_payout": 50, "limits": {"ante": {"min": 5, "max": 20}}},
]


def fuzz(seed, amount):
    """Send about `amount` commands, to one table after another, and give a tally."""
    chance, tally = random.Random(seed), Counter()
    for start in range(0, amount, COMMANDS_PER_TABLE):
        rules = chance.choice(HOUSES)
        sensors = "amounts" if "check_payouts" in rules else chance.choice(["amounts", "presence"])
        game = chance.choice(sorted(GAMES))
        layout = Layout(game=game, seats=SEATS, sensors=sensors, rules=rules)
        with virtual_table(layout) as table:
            fuzzer = Fuzzer(table, layout.house(), chance, tally)
            try:
                for _ in range(min(COMMANDS_PER_TABLE, amount - start)):
                    fuzzer.step()
                fuzzer.check_log()
            except Exception as error:
                error.add_note(f"seed {seed}, {layout}, after {fuzzer.sent!a:.400}")
                raise
    return tally


class Fuzzer:
    def __init__(self, table, game, chance, tally):
        self.table, self.game, self.chance, self.tally = table, game, chance, tally
        self.sent = None

    def step(self):
        chance = self.chance
        if chance.random() < 0.25:
            self.play_on()
        self.sent = command = self.command()
        badge = chance.choices([DEALER, SUPERVISOR], [1, 4])[0]
        token, step = self.table.screen.token(badge), self.table.view["step"]
        if chance.random() < 0.4:
            preview = self.send("preview", command, token)
            assert words.NO_PREVIEW not in preview.get("warnings", ())
            command["seen"] = preview.get("seen", chance.choice(WILD))
        self.send("command", command, token)
        self.tally[f"commands in {step if step in ('betting', 'showdown') else 'play'}"] += 1
        assert not self.table.screen.catch_up()["stopped"]

    def send(self, route, command, token):
        status, answer = call(self.table.screen.port, f"/api/{route}", command, token)
        assert status in ANSWERS, (status, answer)
        assert answer.get("error") != words.FAILED
        self.tally[f"{route}s answered {status}"] += 1
        return answer

    def command(self):
        chance = self.chance
        do = chance.choice(sorted(COMMANDS))
        if do == "void" and chance.random() < 0.6:  # or few rounds would reach a showdown
            do = "resume"
        command = {"do": do}
        for field in dataclasses.fields(COMMANDS[do]):
            needed = field.default is dataclasses.MISSING
            if field.name not in ("do", "ms", "by") and (needed or chance.random() < 0.5):
                command[field.name] = self.sensible(field.name)
        if chance.random() < 0.4:
            name = chance.choice([*command, *command, "ms", "by", "form", "refused", "\ud800"])
            command[name] = chance.choice(WILD)
            if chance.random() < 0.1:
                del command[name]
        return command

    def sensible(self, name):
        chance, view = self.chance, self.table.view
        amounts, chips = [0, 1, 5, 10, "15.00", 20, 5000], [{"5": 20}, {"25": 4, "0.50": 3}, {}]
        wagers = list(self.game.wagers)
        choices = {
            **dict.fromkeys(("amount", "toke", "min", "max", "pay", "collect"), amounts),
            **dict.fromkeys(("spot", "wager"), wagers),
            **dict.fromkeys(("dead", "closed", "by_hand"), (True, False, False)),
            **dict.fromkeys(("tray", "chips"), chips),
            **dict.fromkeys(("index", "entry"), range(1, 6)),
            "seat": range(1, SEATS + 1),
            "seats": [[1], [1, 2], [3, 1], [1, 2, 3]],
            "round": [view["round"], view["round"], view["round"] - 1],
            "at": range(1, len(view["reads"]) + 2),
            "cards": [1, 1, 1, 1, 2, 5, 52],
            "incidents": [[hold["number"] for hold in view["holds"]], [1]],
            "card": DECK,
            "hand": ["dealer", "board"],
            "first": ["chips", "card"],
            "what": ["stub", "deck"],
            "player": ["1234", "A-77", "none"],
            "slip": [f"F-{chance.randrange(20)}"],
            "reason": ["fuzzing"],
            "gaming_day": ["2026-01-01"],
        }
        return chance.choice(choices[name])

    def play_on(self):
        """A move on the felt, mostly the one that the round is waiting for."""
        table, chance = self.table, self.chance
        view = table.view
        is_deaf = view["lost"] or view["alerts"]  # a round that is too full hears no device
        if is_deaf or (view["held"] and view["step"] == "showdown" and chance.random() < 0.2):
            table.supervisor("void")
        elif view["next_key"] and chance.random() < 0.7:
            table.press()
        elif view["next_card"] and chance.random() < 0.8:
            table.draw(chance.sample([*DECK, UNREAD], 1 if view["step"] == "betting" else 2))
        else:
            seat, wager = chance.randint(1, SEATS), chance.choice(list(self.game.wagers))
            named = {"ante", "blind", wager} & self.game.wagers.keys()
            stakes = {Spot(seat, name): 500 for name in sorted(named)}
            table.lay(stakes | {Spot(seat, wager): chance.choice([0, 500, 500, 1000, 2000])})

    def check_log(self):
        table = self.table
        table.supervisor("void")
        assert table.stop() == 0
        assert not any("fault" in each or each["do"] == "fault" for each in records(table, "input"))
        assert max(map(len, lines_of(table.state))) < 100_000
        for line in map(json.loads, table.daemon.log.read_text().splitlines()):
            assert line["level"] not in ("error", "critical") or line.get("alert") == "ration", line
        rounds = [each["summary"]["round"] for each in records(table, "round_closed")]
        shown = [("show", round, *form) for round in rounds for form in ((), ("--html",))]
        listings = [(name,) for name in ("verify", "replay", "rounds", "events", "days", "report")]
        for command in listings + shown:
            done = tablectl("audit", *command, "--state", table.state.root)
            assert done.returncode == 0, (command, done.stderr)
            assert "\x1b" not in done.stdout, command
        self.tally["fuzzed rounds verified, replayed and shown"] += len(rounds)
