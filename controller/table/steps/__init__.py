"""The kinds of step. Each module here adds its own, and nothing else in the machine names them."""

import importlib
import pkgutil


def load() -> None:
    for module in pkgutil.iter_modules(__path__):
        importlib.import_module(f"{__name__}.{module.name}")
