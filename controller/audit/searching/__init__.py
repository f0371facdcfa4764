"""Searching a log, and reading its rounds back as they were recorded."""
