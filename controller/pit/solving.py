"""Working out the odds of house rules that aren't shipped, when a report first needs them.

That takes up to a few minutes, so the console leaves it to a process of its own: this module, which
reads the rules and prints its progress and then the figures.
"""

import json
import os
import subprocess
import sys
import threading
from collections.abc import Callable
from dataclasses import dataclass
from importlib.util import find_spec

from pydantic import TypeAdapter

from controller.errors import BadInput
from controller.games.catalog import game_named
from controller.games.game import Game
from controller.odds import store
from controller.odds.figures import MainGame
from controller.poker.money import Currency

NEEDS_NUMPY = "working out the odds of these rules needs NumPy, from the `odds` extra"
UNDER_WAY = "the odds of these rules are being worked out"
_ANSWER: TypeAdapter[float | MainGame | str] = TypeAdapter(float | MainGame | str)


def worked_out(game: Game, progress: Callable[[float], None]) -> MainGame | str:
    """The figures, or why there are none."""
    if answer := _at_once(game):
        return answer
    try:
        return store.work_out(game, progress)
    except BadInput as why:
        return str(why)


def _at_once(game: Game) -> MainGame | str | None:
    """None if the figures can be worked out, and have yet to be."""
    return store.load(game) or (None if find_spec("numpy") else NEEDS_NUMPY)


@dataclass
class _Job:
    done: float = 0
    answer: MainGame | str | None = None


class Background:
    """Solves one game at a time, and remembers each, since a service may have no cache."""

    def __init__(self) -> None:
        self._jobs: dict[str, _Job] = {}
        self._one_at_a_time = threading.Lock()

    @property
    def progress(self) -> float | None:
        """None when there is nothing left to do."""
        left = [job.done for job in list(self._jobs.values()) if job.answer is None]
        return sum(left) / len(left) if left else None

    def figures(self, game: Game) -> MainGame | str:
        if answer := _at_once(game):
            return answer
        new = _Job()
        if (job := self._jobs.setdefault(json.dumps(store.terms_of(game)), new)) is new:
            threading.Thread(target=self._solve, args=(game, job), daemon=True).start()
        return job.answer or UNDER_WAY

    def _solve(self, game: Game, job: _Job) -> None:
        asked = [game.name, game.revision, game.rules.model_dump(mode="json"), dict(game.currency)]
        command = [sys.executable, "-P", "-m", __name__, json.dumps(asked)]
        answer: MainGame | str = "working out the odds failed, and `tablectl odds` will say why"
        try:
            with self._one_at_a_time, subprocess.Popen(command, stdout=subprocess.PIPE) as solver:
                for said in map(_ANSWER.validate_json, solver.stdout or ()):
                    if isinstance(said, float):
                        job.done = said
                    else:
                        answer = said
        finally:
            job.answer = answer


def _main(asked: str) -> None:
    def say(answer: float | MainGame | str) -> None:
        """This fails once the console has gone, which ends the work."""
        os.write(sys.stdout.fileno(), _ANSWER.dump_json(answer) + b"\n")

    os.nice(5)
    name, revision, rules, currency = json.loads(asked)
    game = game_named(name).of_revision(revision, rules, Currency(**currency))
    say(worked_out(game, lambda share: say(float(share))))


if __name__ == "__main__":
    try:
        _main(sys.argv[1])
    except (BrokenPipeError, KeyboardInterrupt):
        sys.exit(1)
