"""Each change to the rules that would settle old inputs otherwise.

A round records the revision that it was dealt under, and is followed by that one for ever. So the
old behaviour stays in the code, behind `if not game.mends(ERRATUM)`.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Erratum:
    name: str
    revision: int  # the first that has the correction
    sentence: str  # what earlier rounds got wrong, for whoever must decide if money is owed


# Each revision, with the first version of the software that deals by it. One that has been
# released takes no more errata: add the next, and raise the version.
REVISIONS = {1: "0.1.0"}
REVISION = max(REVISIONS)

ERRATA: tuple[Erratum, ...] = ()


def errata_since(revision: int) -> list[Erratum]:
    return [erratum for erratum in ERRATA if erratum.revision > revision]
