"""The case for reviewing a player's video. This module imports without NumPy."""

import importlib.util
from collections.abc import Callable, Sequence
from itertools import pairwise
from math import log10
from typing import TYPE_CHECKING, NamedTuple

from typing_extensions import TypedDict

from controller.audit.searching.catalog import Catalog, Found
from controller.protection.guesses import GUESSES, Fit
from controller.protection.telling import tell
from controller.protection.verdicts import Judged

if TYPE_CHECKING:
    from controller.protection.docket import Docket

BOUND = 1000.0
MOST_LOG10 = 100  # `evidence` goes no higher
WORTH_A_GUESS = 10.0  # below this, whichever guess leads is only noise
WEIGHTIEST = 8
NO_NUMPY = "judging decisions needs NumPy: in the checkout, run pip install '.[odds]'"
OTHER_GAME = "only hold'em and Caribbean Stud are watched for players who see cards"
NO_DECISIONS = "no decision was recorded in a round that was dealt without a mishap"


class RoundName(TypedDict):
    log: int
    table: str
    round: int


class Point(RoundName):
    closed: str
    dealer: str
    log10: float  # of the evidence after this round


class Weighty(RoundName):
    seat: int
    dealer: str
    factor: float  # how much likelier the real cards make these decisions than the others do
    text: str


class DealerPart(TypedDict):
    id: str
    name: str
    rounds: int
    log10: float  # how far the evidence moved in this dealer's rounds


class Case(TypedDict):
    suspect: bool | None
    why_not: str | None
    rounds_judged: int
    bound: float
    evidence: float  # the highest that it has been
    guess: str | None
    flagged_at: RoundName | None
    trail: list[Point]
    weightiest: list[Weighty]
    dealers: list[DealerPart]
    decisions: int
    best_play: float | None
    best_play_is_estimate: bool


class _Turn(NamedTuple):
    """A round, with the seats at which the player made a decision."""

    found: Found
    judged: Judged
    seats: list[int]

    def fits(self) -> list[list[Fit]]:
        return [self.judged.seats[seat].fits for seat in self.seats]


class Cases:
    def __init__(self, catalog: Catalog) -> None:
        self._docket: Docket | None = None
        if importlib.util.find_spec("numpy"):
            from controller.protection import docket

            self._docket = docket.Docket(catalog)

    def judge(self, rounds: Sequence[Found], progress: Callable[[float], None]) -> None:
        """Judge those that aren't in the reader's cache yet."""
        if self._docket:
            self._docket.judge(rounds, progress)

    def case(self, played: Sequence[tuple[Found, tuple[int, ...]]]) -> Case:
        """Of one player's rounds in order, each with the seats that they played."""
        if not self._docket:
            return _no_case(NO_NUMPY)
        seats: dict[Found, set[int]] = {}
        for found, own in played:
            seats.setdefault(found, set()).update(own)
        rounds = list(zip(seats, self._docket.judged(list(seats)), strict=True))
        turns = [
            _Turn(found, judged, decided)
            for found, judged in rounds
            if (decided := sorted(seats[found] & judged.seats.keys()))
        ]
        watched = not rounds or any(judged.game in GUESSES for _, judged in rounds)
        case = _no_case(NO_DECISIONS if watched else OTHER_GAME)
        if trials := [turn for turn in turns if turn.judged.game in GUESSES]:
            _add_evidence(case, trials)
        verdicts = [turn.judged.seats[seat] for turn in turns for seat in turn.seats]
        if decisions := sum(verdict.decisions for verdict in verdicts):
            case["decisions"] = decisions
            case["best_play"] = sum(verdict.best for verdict in verdicts) / decisions
            case["best_play_is_estimate"] = any(verdict.estimate for verdict in verdicts)
        return case


def _no_case(why_not: str) -> Case:
    return {
        "suspect": None,
        "why_not": why_not,
        "rounds_judged": 0,
        "bound": BOUND,
        "evidence": 1.0,
        "guess": None,
        "flagged_at": None,
        "trail": [],
        "weightiest": [],
        "dealers": [],
        "decisions": 0,
        "best_play": None,
        "best_play_is_estimate": False,
    }


def _add_evidence(case: Case, turns: list[_Turn]) -> None:
    from controller.protection.evidence import Trial, weigh

    trail, game, guess = weigh([Trial(t.judged.game, t.found.dealer, t.fits()) for t in turns])
    steps = list(zip((turn.found for turn in turns), trail, strict=True))
    past = [found for found, level in steps if level >= log10(BOUND)]
    case["suspect"], case["why_not"], case["rounds_judged"] = bool(past), None, len(turns)
    case["evidence"] = 10 ** min(max(0.0, *trail), MOST_LOG10)
    case["flagged_at"] = _name(past[0]) if past else None
    case["trail"] = [
        {**_name(found), "closed": found.closed, "dealer": found.dealer, "log10": round(level, 3)}
        for found, level in steps
    ]
    case["dealers"] = _dealers([turn.found for turn in turns], trail)
    if max(trail) >= log10(WORTH_A_GUESS):
        case["guess"] = GUESSES[game][guess].words
        case["weightiest"] = _weightiest([t for t in turns if t.judged.game == game], guess)


def _name(found: Found) -> RoundName:
    return {"log": found.log, "table": found.table, "round": found.round}


def _dealers(rounds: list[Found], trail: list[float]) -> list[DealerPart]:
    parts: dict[str, DealerPart] = {}
    for found, (before, after) in zip(rounds, pairwise([0.0, *trail]), strict=True):
        new = DealerPart(id=found.dealer, name=found.dealer_name, rounds=0, log10=0.0)
        part = parts.setdefault(found.dealer, new)
        part["rounds"] += 1
        part["log10"] += after - before
    return sorted(parts.values(), key=lambda part: -part["log10"])


def _weightiest(turns: list[_Turn], guess: int) -> list[Weighty]:
    weighed = [
        (t.judged.seats[seat].fits[guess].factor, t, seat) for t in turns for seat in t.seats
    ]
    weighed.sort(key=lambda each: -each[0])
    return [
        {
            **_name(found),
            "seat": seat,
            "dealer": found.dealer,
            "factor": round(factor, 2),
            "text": tell(played, played.seats[seat], GUESSES[game][guess]),
        }
        for factor, (found, (game, played, _), _), seat in weighed[:WEIGHTIEST]
        if played and factor > 1
    ]
