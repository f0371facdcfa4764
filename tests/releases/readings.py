"""What people read in a log, without its wording: `python -m tests.releases.readings STATE`."""

import json
import sys
from pathlib import Path

from controller.audit.proving.source import StateSource
from controller.audit.searching.index import Index
from controller.audit.searching.query import Search
from controller.audit.state_dir import StateDir
from controller.pit.reporting.report import report
from controller.surveillance.evidence import evidence


def read_state(folder):
    index = Index(StateSource(StateDir(folder)))
    index.refresh()
    return read(index, Search())


def read(catalog, search):
    catalog.override_day(zone="UTC")
    rounds = [evidence(catalog, found) for found in catalog.find(search)]
    readings = {
        "summaries": [each["summary"] for each in rounds],
        "recall": [[_shown(frame["view"]) for frame in each["frames"]] for each in rounds],
        "report": report(catalog, search, "dealer"),
    }
    return _unnumbered(json.loads(json.dumps(readings)))


def _shown(view):
    return {
        "step": view["step"],
        "reads": " ".join(view["reads"]),
        "incidents": [incident["kind"] for incident in view["incidents"]],
        "stakes": {
            f"{seat['seat']}.{name}": spot["stake"]
            for seat in view["seats"]
            for name, spot in seat["spots"].items()
            if spot.get("locked") and spot["stake"]
        },
        "results": {
            seat["seat"]: {name: result[name] for name in ("wagers", "net", "paid", "corrected")}
            for seat in view["seats"]
            if (result := seat.get("result"))
        },
    }


def _unnumbered(readings):
    """A log's number belongs to the catalog that holds it."""
    for summary in readings["summaries"]:
        for amendment in summary["amendments"]:
            del amendment["log"]
    return readings


def lost_from(found, frozen, path=""):
    """Where `found` doesn't hold all of `frozen`. A later release may add fields."""
    if isinstance(found, dict) and isinstance(frozen, dict):
        for key, value in _corrected(frozen, found).items():
            yield from lost_from(found.get(key, "missing"), value, f"{path}.{key}")
    elif isinstance(found, list) and isinstance(frozen, list) and len(found) == len(frozen):
        for index, pair in enumerate(zip(found, frozen, strict=True)):
            yield from lost_from(*pair, f"{path}[{index}]")
    elif found != frozen:
        yield f"{path} was {frozen!r:.100}, and is {found!r:.100}"


def _corrected(frozen, found):
    """Reports once called a sum with unknown stakes the house win, and had no odds of their own."""
    if frozen.get("unknown_stakes") and "house_win" in frozen:
        frozen = frozen | {"house_win": None}
    if "theoretical_win" in frozen and frozen["theoretical_win"] is None:
        frozen = frozen | {"theoretical_win": found.get("theoretical_win", "missing")}
    return frozen


if __name__ == "__main__":
    json.dump(read_state(Path(sys.argv[1])), sys.stdout)
