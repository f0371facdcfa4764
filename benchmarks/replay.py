"""Six-seat rounds replayed by a whole process, against six-player hands called down in pokerkit."""

from statistics import mean

from pokerkit import Automation, NoLimitTexasHoldem

from benchmarks.common import history, report, tablectl, timed

# At the goal both take as long, so a machine whose speed wanders treats them alike.
ROUNDS, HANDS, TURNS = 2000, 286, 7


def pokerkit_hands():
    for _ in range(HANDS):
        state = NoLimitTexasHoldem.create_state(tuple(Automation), True, 0, (1, 2), 2, 200, 6)
        while state.status:
            state.check_or_call()


def run():
    state = history(ROUNDS)
    turns = [
        (tablectl("audit", "replay", "--state", state.root)[0], timed(pokerkit_hands))
        for _ in range(TURNS)
    ]
    ours, theirs = map(mean, zip(*turns, strict=True))
    report(
        "rounds replayed, against pokerkit's hands",
        ROUNDS / ours,
        HANDS / theirs,
        "a second",
        at_least=7,
    )
