"""Six-seat rounds replayed by a whole process, against six-player hands called down in pokerkit."""

from pokerkit import Automation, NoLimitTexasHoldem

from benchmarks.common import history, report, tablectl, timed

ROUNDS, HANDS = 2000, 400


def pokerkit_hands():
    for _ in range(HANDS):
        state = NoLimitTexasHoldem.create_state(tuple(Automation), True, 0, (1, 2), 2, 200, 6)
        while state.status:
            state.check_or_call()


def run():
    state = history(ROUNDS)
    turns = [
        (tablectl("audit", "replay", "--state", state.root)[0], timed(pokerkit_hands))
        for _ in range(3)
    ]
    ours, theirs = map(min, zip(*turns, strict=True))
    report(
        "rounds replayed, against pokerkit's hands",
        ROUNDS / ours,
        HANDS / theirs,
        "a second",
        at_least=3,
    )
