"""A casino table's controller."""

__version__ = "0.1.0"
