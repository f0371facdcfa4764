"""Modules that have moved since a release. Programs may still import them by their old paths."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED = {
    "controller.audit.archive": "controller.audit.writing.archive",
    "controller.audit.calendar": "controller.audit.searching.calendar",
    "controller.audit.catalog": "controller.audit.searching.catalog",
    "controller.audit.chain": "controller.audit.proving.chain",
    "controller.audit.export": "controller.audit.searching.export",
    "controller.audit.index": "controller.audit.searching.index",
    "controller.audit.journal": "controller.audit.writing.journal",
    "controller.audit.query": "controller.audit.searching.query",
    "controller.audit.recall": "controller.audit.telling.recall",
    "controller.audit.recheck": "controller.audit.proving.replay",
    "controller.audit.recorder": "controller.audit.writing.recorder",
    "controller.audit.recovery": "controller.audit.writing.recovery",
    "controller.audit.replay": "controller.audit.playback",
    "controller.audit.rows": "controller.audit.searching.rows",
    "controller.audit.source": "controller.audit.proving.source",
    "controller.audit.store": "controller.audit.writing.journal_db",
    "controller.audit.verify": "controller.audit.proving.verify",
    "controller.odds.holdem": "controller.odds.solving.holdem",
    "controller.odds.stud": "controller.odds.solving.stud",
    "controller.surveillance.report": "controller.pit.reporting.report",
    "controller.surveillance.spreadsheet": "controller.pit.spreadsheet",
    "controller.table.codec": "controller.stored.codec",
    "controller.table.fees": "controller.table.steps.fees",
    "controller.table.narration": "controller.audit.telling.narration",
    "controller.table.prompts": "controller.view.prompts",
    "controller.table.stakes": "controller.table.chips.stakes",
    "controller.table.view": "controller.view.public",
}


class OldPaths:
    """An import hook: an old path gives the very module that is at the new one."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MOVED else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """The usual empty module will do, since it is about to be replaced."""

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(MOVED[module.__name__])
