"""A casino table's controller."""

import sys

from controller.old_paths import OldPaths

__version__ = "0.2.0"

sys.meta_path.append(OldPaths())
